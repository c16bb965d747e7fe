//! Actions as a game sees them.

mod rebinding;

use alula_input::{Bind, Bindings, Input, Key, Motion, Pad, Stick, Tape, axis};
use alula_math::{DVec3, dvec3};
use winit::event::WindowEvent;

fn flight() -> Input {
    let mut input = Input::default();
    input.bind("flight.roll", axis(Key::A, Key::D).or(Stick::LeftX));
    input.bind("flight.fire", Key::Space.or(Pad::RightTrigger));
    input
}

fn tap(input: &mut Input, key: Key) {
    input.feed(key, 1.0);
    input.feed(key, 0.0);
}

fn step_axis(input: &mut Input, action: &str) -> f32 {
    input.begin_step();
    input.axis(action)
}

#[test]
fn a_tap_reaches_one_step_and_one_frame() {
    let mut input = flight();
    tap(&mut input, Key::Space);
    for begin in [Input::begin_frame, Input::begin_step] {
        begin(&mut input);
        assert!(input.pressed("flight.fire") && input.held("flight.fire") && input.released("flight.fire"));
        begin(&mut input);
        assert!(!input.pressed("flight.fire") && !input.held("flight.fire") && !input.released("flight.fire"));
    }
}

#[test]
fn controls_add_up_to_at_most_one() {
    let mut input = flight();
    input.feed(Key::D, 1.0);
    input.feed(Stick::LeftX, 1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), 1.0);
    input.feed(Stick::LeftX, 0.0);
    input.feed(Key::A, 1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), 0.0);
}

#[test]
fn dead_zone_and_curve_shape_a_stick() {
    let mut input = Input::default();
    input.bind("x", Stick::LeftX.dead_zone(0.2).curve(2.0));
    for (raw, shaped) in [(0.19, 0.0), (0.6, 0.25), (-0.6, -0.25), (1.0, 1.0)] {
        input.feed(Stick::LeftX, raw);
        assert!((step_axis(&mut input, "x") - shaped).abs() < 1e-6, "{raw}");
    }
}

#[test]
fn a_trembling_trigger_presses_once() {
    let mut input = flight();
    let presses = [0.55, 0.49, 0.56, 0.48, 0.55].into_iter().filter(|&pull| {
        input.feed(Pad::RightTrigger, pull);
        input.begin_step();
        input.pressed("flight.fire")
    });
    assert_eq!(presses.count(), 1);
}

#[test]
fn mouse_movement_is_counted_once() {
    let mut input = Input::default();
    input.bind("look", Motion::X.scaled(0.5));
    input.bind("next", Motion::Wheel.positive());
    input.feed(Motion::X, 30.0);
    input.feed(Motion::X, 10.0);
    input.feed(Motion::Wheel, -1.0);
    assert_eq!(step_axis(&mut input, "look"), 20.0);
    assert!(!input.pressed("next"));
    input.feed(Motion::Wheel, 1.0);
    assert_eq!(step_axis(&mut input, "look"), 0.0);
    assert!(input.pressed("next"));
}

#[test]
fn nothing_sticks_when_focus_or_a_gamepad_goes() {
    let mut input = flight();
    input.feed(Key::Space, 1.0);
    input.feed_from(Some(3), Stick::LeftX.into(), 1.0);
    assert_eq!(step_axis(&mut input, "flight.roll"), 1.0);
    input.handle_window_event(&WindowEvent::Focused(false));
    input.unplug(3);
    assert_eq!(step_axis(&mut input, "flight.roll"), 0.0);
    assert!(input.released("flight.fire") && !input.held("flight.fire"));
}

#[test]
fn each_player_has_a_gamepad() {
    let mut input = Input::default();
    input.bind("one", Stick::LeftX.on_gamepad(0));
    input.bind("two", Stick::LeftX.on_gamepad(1));
    input.feed_from(Some(1), Stick::LeftX.into(), -1.0);
    assert_eq!([step_axis(&mut input, "one"), input.axis("two")], [0.0, -1.0]);
}

#[test]
fn the_key_that_switches_context_does_not_act_in_the_new_one() {
    let mut input = flight();
    input.bind("menu.accept", Key::Space);
    input.enable("flight", false);
    input.feed(Key::Space, 1.0);
    input.begin_frame();
    assert!(input.pressed("menu.accept") && !input.held("flight.fire"));
    input.enable("menu", false);
    input.enable("flight", true);
    input.begin_step();
    assert!(!input.pressed("flight.fire") && !input.pressed("menu.accept"));
}

#[test]
fn a_pause_drops_the_players_presses_but_not_a_menus() {
    let mut input = flight();
    input.bind("restart", Bindings::NONE);
    tap(&mut input, Key::Space);
    input.tap("restart");
    input.skip_step();
    input.begin_step();
    assert!(input.pressed("restart") && !input.pressed("flight.fire"));
}

#[test]
fn typing_edits_a_line() {
    let (mut input, mut line) = (Input::default(), "Zoe".to_owned());
    input.type_text("\u{8}ë\r!");
    input.begin_frame();
    assert!(input.edit(&mut line));
    input.begin_frame();
    assert!(!input.edit(&mut line));
    assert_eq!(line, "Zoë!");
}

#[test]
fn a_stored_tape_repeats_every_step_exactly() {
    let read = |input: &Input| (input.axis("flight.roll"), input.pressed("flight.fire"), input.vector("aim"));
    let (mut rng, mut input, mut tape) = (fastrand::Rng::with_seed(1), flight(), Tape::default());
    let mut seen = Vec::new();
    input.bind("camera", Stick::LeftX);
    for _ in 0..2000 {
        match rng.u8(..8) {
            0 => input.feed(Stick::LeftX, rng.f32() * 2.0 - 1.0),
            1 => tap(&mut input, Key::Space),
            2 => input.set_vector("aim", dvec3(rng.f64(), rng.f64() * 1e5, rng.f64())),
            _ => {}
        }
        input.begin_step();
        tape.record(&input);
        seen.push(read(&input));
    }
    seen.push((0.0, false, DVec3::ZERO));

    tape.trim(&input);
    let stored = serde_json::to_string(&tape).unwrap();
    assert!(!stored.contains("camera"), "no step read it");
    let tape: Tape = serde_json::from_str(&stored).unwrap();
    let mut input = flight();
    input.feed(Key::D, 1.0);
    for (step, expected) in (0..).zip(seen) {
        input.begin_step();
        tape.play(step, &mut input);
        assert_eq!(read(&input), expected, "step {step}");
    }
}
