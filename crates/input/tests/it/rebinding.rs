use alula_input::{Input, Joystick, Key, Pad, Stick};

use crate::{flight, step_axis, tap};

const THROTTLE: Joystick = Joystick { uuid: [7; 16], twin: 0, code: 2, is_axis: true };

#[test]
fn a_slot_keeps_its_direction_and_the_chosen_key_does_not_fire() {
    let mut input = flight();
    input.listen_for("flight.roll", 0);
    tap(&mut input, Key::Space);
    input.begin_step();
    assert!(!input.is_listening() && !input.pressed("flight.fire"));
    assert_eq!(input.describe("flight.roll"), "Space / D");
    assert_eq!(input.conflicts("flight.roll"), ["flight.fire"]);
    input.feed(Key::Space, 1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), -1.0);
}

#[test]
fn a_stick_in_a_keys_slot_drives_only_that_half() {
    let mut input = flight();
    input.listen_for("flight.roll", 0);
    input.feed(Stick::RightY, 1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), -1.0);
    input.feed(Stick::RightY, -1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), 0.0);
}

#[test]
fn escape_cancels() {
    let mut input = flight();
    input.listen_for("flight.fire", 0);
    tap(&mut input, Key::Escape);
    assert!(!input.is_listening());
    assert_eq!(input.describe("flight.fire"), "Space");
}

#[test]
fn an_idle_throttle_is_not_heard_and_a_pushed_one_becomes_a_lever() {
    let mut input = Input::default();
    input.listen_for("throttle", 0);
    input.feed(THROTTLE, 1.0);
    input.feed(THROTTLE, 0.98);
    assert!(input.is_listening());
    input.feed(THROTTLE, 0.2);
    for (raw, value) in [(1.0, 0.0), (0.0, 0.5), (-1.0, 1.0)] {
        input.feed(THROTTLE, raw);
        assert!((step_axis(&mut input, "throttle") - value).abs() < 0.02);
    }
}

#[test]
fn saved_bindings_apply_to_actions_declared_later_and_can_be_reset() {
    let mut first = flight();
    first.rebind("flight.fire", Key::F);
    let stored = serde_json::to_string(first.saved_bindings()).unwrap();

    let mut input = Input::default();
    input.restore_bindings(serde_json::from_str(&stored).unwrap());
    input.bind("flight.fire", Key::Space);
    assert_eq!(input.describe("flight.fire"), "F");
    input.reset("flight.fire");
    assert_eq!(input.describe("flight.fire"), "Space");
    assert_eq!(*input.saved_bindings(), Default::default());
}

#[test]
fn prompts_follow_the_device_in_use() {
    let mut input = flight();
    input.feed(Pad::South, 1.0);
    assert_eq!(input.describe("flight.fire"), "RT");
}
