//! The game's actions, and their default controls.

use alula::{
    input::{Device, Input},
    prelude::*,
};

use crate::sim::{Commands, Scheme};

/// The schemes, in the order of their numbers in the `scheme` action.
const SCHEMES: [Scheme; 3] = [Scheme::MouseAim, Scheme::Assisted, Scheme::Raw];

/// Every action that the player can rebind: its name within the `flight` context, its label and its controls.
pub(crate) fn actions() -> [(&'static str, &'static str, Bindings); 21] {
    [
        ("pitch", "Pitch", axis(Key::W, Key::S).or(Stick::LeftY.inverted().curve(1.6))),
        ("roll", "Roll", axis(Key::A, Key::D).or(Stick::LeftX.curve(1.6))),
        ("yaw", "Yaw", axis(Key::Q, Key::E).or(axis(Pad::LeftBumper, Pad::RightBumper))),
        ("throttle", "Throttle", axis(Key::LeftCtrl, Key::LeftShift).or(axis(Pad::LeftTrigger, Pad::RightTrigger))),
        ("lever", "Throttle lever", Bindings::NONE),
        ("trim", "Trim (raw stick)", axis(Key::Up, Key::Down)),
        ("flaps", "Flaps", Key::F.or(Pad::Left)),
        ("gear", "Gear", Key::G.or(Pad::Down)),
        ("brake", "Brake", Key::B.or(Pad::LeftThumb)),
        ("guns", "Guns", Mouse::Left.or(Key::Space).or(Pad::South)),
        ("missile", "Missile", Key::X.or(Mouse::Middle).or(Pad::East)),
        ("flares", "Flares", Key::Z.or(Pad::West)),
        ("next_target", "Next target", Key::Tab.or(Pad::North)),
        ("target_view", "Watch the target", Key::V.or(Pad::Right)),
        ("camera", "Camera", Key::C.or(Pad::Up)),
        ("free_look", "Look around", Mouse::Right.or(Key::LeftAlt)),
        ("look_x", "Look sideways", Bindings::NONE.or(Stick::RightX)),
        ("look_y", "Look up and down", Bindings::NONE.or(Stick::RightY)),
        ("help", "Show the controls", Key::H.or(Pad::RightThumb)),
        ("restart", "Restart", Key::R.or(Pad::Select)),
        ("pause", "Pause", Key::Escape.or(Key::P).or(Pad::Start)),
    ]
}

pub(crate) fn bind(input: &mut Input) {
    for (name, _, controls) in actions() {
        input.bind(&format!("flight.{name}"), controls);
    }
    input.bind("mouse.x", Motion::X);
    input.bind("mouse.y", Motion::Y);
    // Frames set these, so that a replay holds them too.
    for name in ["aim", "scheme", "retry"] {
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

/// A prompt with each action in braces replaced by the player's own controls for it.
pub(crate) fn fill_in(prompt: &str, input: &Input, scheme: Scheme) -> String {
    let mouse = scheme == Scheme::MouseAim && input.last_device() == Device::Keyboard;
    let prompt =
        prompt.replace("{steer}", if mouse { "the mouse, or with {pitch} and {roll}" } else { "{pitch} and {roll}" });
    let controls = |name: &str| input.describe(&format!("flight.{name}"));
    actions().iter().fold(prompt, |text, (name, ..)| text.replace(&format!("{{{name}}}"), &controls(name)))
}
