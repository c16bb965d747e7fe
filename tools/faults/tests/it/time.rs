use std::{os::unix::process::ExitStatusExt, time::Duration};

use alula::{Replay, json::Value};

use crate::{
    desktop::Desktop,
    probe::{Probe, Setup},
};

#[test]
fn a_stall_of_five_seconds_causes_no_spiral_and_no_tunnelling() {
    let desktop = Desktop::x11();
    let mut probe = Probe::on(&desktop, "");
    desktop.xdotool("windowfocus --sync");
    probe.expect("has_focus", true);
    probe.process.signal("STOP");
    desktop.xdotool("keydown --window 0 w");
    std::thread::sleep(Duration::from_secs(5));
    probe.process.signal("CONT");
    probe.expect("run", 1.0);
    probe.goes_on("steps", 60);

    let state = probe.ask("state");
    assert_eq!(state["most_steps"], 30, "a quarter of a second is caught up");
    assert!((0.2..0.4).contains(&state["to_wall"].as_f64().unwrap()), "{state}");
    probe.quit();
}

#[test]
fn an_interrupt_ends_the_run_with_all_of_its_files() {
    let desktop = Desktop::x11();
    for (signal, number, args) in [("INT", 2, ""), ("TERM", 15, "--headless --seconds 1000000")] {
        let mut probe = Setup::on(&desktop, &format!("--record run.json --trace trace.json {args}")).start();
        probe.goes_on("steps", 10);
        probe.process.signal(signal);
        assert_eq!(probe.wait().signal(), Some(number), "a shell must see that it was interrupted");
        let replay = Replay::load(probe.path("run.json")).unwrap();
        assert!(replay.steps() >= 10 && replay.state_hash.is_some());
        let trace: Value = alula::json::from_slice(&std::fs::read(probe.path("trace.json")).unwrap()).unwrap();
        assert!(trace.as_array().unwrap().iter().any(|event| event["name"] == "step"));
        if args.is_empty() {
            probe.assert_saved();
        }
    }
}

#[test]
fn a_panic_leaves_the_replay_that_led_to_it() {
    let mut probe = Setup::after("true", "--headless --seconds 1000000 --record run.json").start();
    probe.goes_on("steps", 10);
    probe.tell("fly");
    assert_eq!(probe.wait().code(), Some(101));
    assert!(Replay::load(probe.path("run.json")).unwrap().steps() >= 10);
}
