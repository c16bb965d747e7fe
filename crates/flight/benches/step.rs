//! The cost of one step at 120 Hz: `cargo bench -p alula-flight`.

use std::{hint::black_box, sync::Arc, time::Instant};

use alula_flight::{Aircraft, Airframe, FlatGround, Wind, instructor};
use alula_math::DVec3;

const STEPS: u32 = 2_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trainer: Arc<Airframe> = Arc::new(include_str!("../../../assets/aircraft/trainer.toml").parse()?);
    let (ground, gusty) = (FlatGround(0.0), Wind::from_bearing(270.0, 5.0, 2.0));
    let flying = Aircraft::trimmed(trainer.clone(), DVec3::Y * 1_000.0, 0.0, 51.0)?;
    let parked = Aircraft::parked(trainer, DVec3::ZERO, 0.0, &ground);
    for (name, start, wind, instructed) in [
        ("trimmed in still air", &flying, Wind::CALM, false),
        ("in gusts", &flying, gusty, false),
        ("on its wheels", &parked, gusty, false),
        ("in gusts, with the instructor", &flying, gusty, true),
    ] {
        let mut best = f64::INFINITY;
        for _ in 0..200 {
            let (mut aircraft, clock) = (start.clone(), Instant::now());
            for _ in 0..STEPS {
                let held = start.surfaces;
                let controls = if instructed { instructor::fly_along(&aircraft, DVec3::X, held) } else { held };
                black_box(&mut aircraft).step(&controls, &wind, &ground, 1.0 / 120.0).map_err(|it| it.to_string())?;
            }
            best = best.min(clock.elapsed().as_secs_f64() / f64::from(STEPS));
        }
        println!("{name:<32}{:.0} ns a step", best * 1e9);
    }
    Ok(())
}
