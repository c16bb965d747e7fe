//! The flight model against published figures, and against what pilots expect.

mod files;
mod ground;
mod handling;
mod instructor;
mod reference;

use std::sync::Arc;

use alula_flight::{Aircraft, Airframe, Controls, FlatGround, Wind};
use alula_math::DVec3;

const DT: f64 = 1.0 / 120.0;
const NAVION: &str = include_str!("../navion.toml");

fn airframe(name: &str) -> Arc<Airframe> {
    let path = format!("{}/../../assets/aircraft/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Arc::new(std::fs::read_to_string(path).unwrap().parse().unwrap())
}

/// Each aircraft with a slow, a middling and a fast speed.
fn fleet() -> [(Arc<Airframe>, [f64; 3]); 3] {
    [
        (airframe("trainer"), [36.0, 48.0, 58.0]),
        (airframe("fighter"), [50.0, 80.0, 105.0]),
        (airframe("jet"), [90.0, 180.0, 290.0]),
    ]
}

fn cruising(airframe: &Arc<Airframe>, speed: f64) -> Aircraft {
    Aircraft::trimmed(airframe.clone(), DVec3::Y * 1_500.0, 0.0, speed).unwrap()
}

/// Flies in still air over a runway at sea level, asking `pilot` for the controls at each step.
#[track_caller]
fn fly(aircraft: &mut Aircraft, seconds: f64, mut pilot: impl FnMut(&Aircraft) -> Controls) {
    for _ in 0..(seconds / DT).round() as usize {
        aircraft.step(&pilot(aircraft), &Wind::CALM, &FlatGround(0.0), DT).unwrap();
    }
}

#[track_caller]
fn assert_within(what: &str, found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{what}: found {found}, expected {expected}");
}
