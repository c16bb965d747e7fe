//! The game's actions, and their default controls.

use alula::{
    input::{Binding, Device, Input},
    prelude::*,
};

use crate::{
    content::unknown,
    sim::{Commands, Scheme},
};

/// The schemes, in the order of their numbers in the `scheme` action.
const SCHEMES: [Scheme; 3] = [Scheme::MouseAim, Scheme::Assisted, Scheme::Raw];

/// Every action that the player can rebind: its name within the `flight` context, its label and its controls.
pub(crate) fn actions() -> [(&'static str, &'static str, Bindings); 22] {
    [
        (
            "pitch",
            "Pitch",
            axis(Key::W, Key::S).or(axis(Key::Up, Key::Down)).or(Stick::LeftY.or(FlightStick::Y).inverted().curve(1.6)),
        ),
        (
            "roll",
            "Roll",
            axis(Key::A, Key::D).or(axis(Key::Left, Key::Right)).or(Stick::LeftX.or(FlightStick::X).curve(1.6)),
        ),
        ("yaw", "Yaw", axis(Key::Q, Key::E).or(axis(Pad::LeftBumper, Pad::RightBumper)).or(FlightStick::Twist)),
        ("throttle", "Throttle", axis(Key::LeftCtrl, Key::LeftShift).or(axis(Pad::LeftTrigger, Pad::RightTrigger))),
        ("notch", "Throttle in steps", Motion::Wheel.into_bindings()),
        ("lever", "Throttle lever", FlightStick::Throttle.into_bindings()),
        ("trim", "Trim (raw stick)", axis(Key::PageUp, Key::PageDown)),
        ("flaps", "Flaps", Key::F.or(Pad::Left)),
        ("gear", "Gear", Key::G.or(Pad::Down)),
        ("brake", "Brake", Key::B.or(Pad::LeftThumb)),
        ("guns", "Guns", Mouse::Left.or(Key::Space).or(Pad::South).or(FlightStick::Trigger)),
        ("missile", "Missile", Key::X.or(Mouse::Middle).or(Pad::East).or(FlightStick::Thumb)),
        ("flares", "Flares", Key::Z.or(Pad::West).or(FlightStick::Third)),
        ("next_target", "Next target", Key::Tab.or(Pad::North).or(FlightStick::Fourth)),
        ("target_view", "Watch the target", Key::V.or(Pad::Right)),
        ("camera", "Camera", Key::C.or(Pad::Up)),
        ("free_look", "Look around", Mouse::Right.or(Key::LeftAlt)),
        ("look_x", "Look sideways", axis(Key::Comma, Key::Period).or(Stick::RightX)),
        ("look_y", "Look up and down", Stick::RightY.into_bindings()),
        ("help", "Show the controls", Key::H.or(Pad::RightThumb)),
        ("restart", "Restart", Key::R.or(Pad::Select)),
        ("pause", "Pause", Key::Escape.or(Key::P).or(Mouse::Back).or(Pad::Start)),
    ]
}

pub(crate) fn bind(input: &mut Input) {
    for (name, _, controls) in actions() {
        input.bind(&format!("flight.{name}"), controls);
    }
    input.bind("mouse.x", Motion::X);
    input.bind("mouse.y", Motion::Y);
    // Frames set these, so that a replay holds them too.
    for name in ["aim", "scheme"] {
        input.bind(name, Bindings::NONE);
    }
}

/// Tells later steps how the player flies.
pub(crate) fn set_scheme(input: &mut Input, scheme: Scheme) {
    input.set("scheme", 0.25 * SCHEMES.iter().position(|other| *other == scheme).unwrap_or(0) as f32);
}

/// What the player does in this step.
pub(crate) fn commands(input: &Input) -> Commands {
    let axis = |name| f64::from(input.axis(name));
    Commands {
        scheme: SCHEMES.get((4.0 * axis("scheme")).round() as usize).copied().unwrap_or_default(),
        stick: DVec3::new(axis("flight.roll"), axis("flight.pitch"), axis("flight.yaw")),
        aim: input.vector("aim"),
        throttle: axis("flight.throttle"),
        notches: axis("flight.notch"),
        lever: axis("flight.lever"),
        trim: axis("flight.trim"),
        brake: axis("flight.brake"),
        gear: input.pressed("flight.gear"),
        flaps: input.pressed("flight.flaps"),
        guns: input.held("flight.guns"),
        missile: input.held("flight.missile"),
        flares: input.pressed("flight.flares"),
        next_target: input.pressed("flight.next_target"),
    }
}

/// A prompt with `{steer}` spelt out for the way that the player flies.
pub(crate) fn with_steering(prompt: &str, input: &Input, scheme: Scheme) -> String {
    let mouse = scheme == Scheme::MouseAim && input.last_device() == Device::Keyboard;
    prompt.replace("{steer}", if mouse { "the mouse, or {pitch} and {roll}" } else { "{pitch} and {roll}" })
}

/// Fails unless a prompt may hold that name in braces.
pub(crate) fn check_prompted(name: &str) -> Result<()> {
    let names = actions().map(|(action, ..)| action);
    let is_known = name == "steer" || names.contains(&name.trim_end_matches(['+', '-']));
    if is_known { Ok(()) } else { Err(unknown("control", name, names.into_iter().chain(["steer"]))) }
}

/// The player's first two controls for an action, such as `throttle`, or for one way of it, such as `throttle+`.
pub(crate) fn names_of(name: &str, input: &Input) -> Vec<String> {
    let action = match name.trim_end_matches(['+', '-']) {
        "throttle" if input.last_device() == Device::Joystick && !input.bindings("flight.lever").is_empty() => "lever",
        action => action,
    };
    let pushes =
        |binding: &&Binding| binding.control.is_axis() || !name.ends_with(if binding.scale < 0.0 { '+' } else { '-' });
    let bindings = input.bindings(&format!("flight.{action}")).iter().filter(pushes);
    let on = |device: Device| bindings.clone().filter(move |binding| binding.control.device() == device);
    let device = [input.last_device(), Device::Keyboard, Device::Gamepad, Device::Joystick]
        .into_iter()
        .find(|it| on(*it).count() > 0);
    device.map_or_else(|| vec!["Not bound".to_owned()], |device| on(device).take(2).map(Binding::to_string).collect())
}
