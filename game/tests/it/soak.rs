//! Every mission in turn, drawn under validation, at the hands of a monkey.

use alula::prelude::*;
use alula_ridgeline::{Ridgeline, Screen, content::Library};

/// All that flies, shoots, looks or pauses. Space also takes a menu's first choice.
const KEYS: [Key; 19] = {
    use Key::*;
    [W, S, A, D, Q, E, LeftShift, LeftCtrl, F, G, B, Space, X, Z, Tab, V, C, H, P]
};

/// Plays each mission for `seconds` a round, and returns the process's resident mebibytes after each round.
fn soak(rounds: usize, seconds: f64) -> Vec<f64> {
    let mut run = Headless::<Ridgeline>::start(["free", "--size", "96x54", "--quality", "low", "--validate"]).unwrap();
    run.game.stops_at_end = false;
    let (mut random, missions) = (fastrand::Rng::with_seed(8), Library::load(None).unwrap().missions);
    let mut round = |round: usize| {
        for (index, mission) in missions.iter().enumerate() {
            // A monkey seldom lives to see a fight or a runway, so the autopilot flies one turn in three.
            run.cx.options.set("autopilot", (round + index).is_multiple_of(3).then_some(""));
            run.cx.options.set("mission", Some(&mission.id));
            run.cx.input.tap("flight.restart");
            run.frame(0.0);
            assert_eq!(run.game.flight.sortie.mission.id, mission.id);
            let end = run.cx.time.seconds() + seconds;
            while run.cx.time.seconds() < end {
                play_a_second(&mut run, &mut random);
            }
        }
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let resident = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
        let resident = resident.parse::<f64>().unwrap() / 1024.0;
        println!("{:.0} s: {resident:.0} MiB, {} entities", run.cx.time.seconds(), run.cx.world.len());
        resident
    };
    let memory = (0..rounds).map(&mut round).collect();
    assert_eq!(run.finish().unwrap().get("validation_errors"), 0);
    memory
}

fn play_a_second(run: &mut Headless<Ridgeline>, random: &mut fastrand::Rng) {
    for _ in 0..4 {
        KEYS.iter().for_each(|key| {
            run.cx.input.feed(*key, f32::from(random.f32() < if *key == Key::P { 0.01 } else { 0.07 }))
        });
        for motion in [Motion::X, Motion::Y] {
            run.cx.input.feed(motion, 500.0 * (random.f32() - 0.47) * f32::from(random.bool()));
        }
        run.cx.input.feed(Stick::RightX, (2.0 * random.f32() - 1.0).powi(9));
        run.frame(0.25);
    }
    run.draw().unwrap();
    let sortie = &run.game.flight.sortie;
    let is_sound = sortie.planes.iter().all(|plane| plane.transform().is_finite() && plane.velocity().is_finite());
    assert!(is_sound && run.cx.camera.transform.is_finite(), "{} at {} s", sortie.mission.id, sortie.seconds);
    while run.game.screen == Screen::Paused {
        run.cx.input.tap("ui.back");
        run.frame(0.0);
    }
}

#[test]
fn a_short_soak_is_clean() {
    soak(1, 2.0);
}

#[test]
#[ignore = "takes minutes, and must have the process to itself"]
fn an_hour_is_clean_and_memory_is_flat() {
    let memory = soak(8, 50.0);
    let most = |rounds: &[f64]| rounds.iter().copied().fold(0.0, f64::max);
    assert!(most(&memory[4..]) < 1.05 * most(&memory[..4]), "{memory:.0?}");
}
