//! The things that a player can press or move.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Key;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mouse {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
}

/// How far the mouse has moved since the last step or frame. It is a distance, so don't multiply it by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Motion {
    /// To the right, in the mouse's own counts (about pixels).
    X,
    /// Away from the player, like a stick's Y.
    Y,
    /// Notches away from the player.
    Wheel,
}

/// A gamepad's button. The triggers run smoothly from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pad {
    /// A, or cross.
    South,
    /// B, or circle.
    East,
    /// X, or square.
    West,
    /// Y, or triangle.
    North,
    /// LB, or L1.
    LeftBumper,
    /// RB, or R1.
    RightBumper,
    /// LT, or L2.
    LeftTrigger,
    /// RT, or R2.
    RightTrigger,
    /// The left stick, pressed.
    LeftThumb,
    /// The right stick, pressed.
    RightThumb,
    /// Back, view or share.
    Select,
    /// Start, menu or options.
    Start,
    /// Up on the D-pad.
    Up,
    /// Down on the D-pad.
    Down,
    /// Left on the D-pad.
    Left,
    /// Right on the D-pad.
    Right,
}

/// One axis of a gamepad's stick, from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stick {
    /// The left stick, positive to the right.
    LeftX,
    /// The left stick, positive away from the player.
    LeftY,
    /// The right stick, positive to the right.
    RightX,
    /// The right stick, positive away from the player.
    RightY,
}

/// What nearly every flight stick has, on the first one that is connected. Each also reports as a [`Joystick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FlightStick {
    /// Positive to the right.
    X,
    /// Positive away from the player.
    Y,
    /// Positive clockwise.
    Twist,
    /// A lever, which is bound from 0 (closed) to 1.
    Throttle,
    /// The first button.
    Trigger,
    /// The second button.
    Thumb,
    /// The third button.
    Third,
    /// The fourth button.
    Fourth,
}

/// Any axis or button of one flight stick, throttle or wheel. Players bind these by moving them: see
/// [`Input::listen_for`](crate::Input::listen_for).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Joystick {
    /// The make and model.
    pub uuid: [u8; 16],
    /// Tells identical devices apart, by the order in which they were connected.
    pub twin: u8,
    /// The platform's number for the axis or button.
    pub code: u32,
    /// Whether it is an axis.
    pub is_axis: bool,
}

/// Anything that a player can press or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(Mouse),
    /// The mouse's movement or wheel.
    Motion(Motion),
    /// A gamepad's button or trigger.
    Pad(Pad),
    /// A gamepad's stick.
    Stick(Stick),
    /// One of a flight stick's usual controls.
    FlightStick(FlightStick),
    /// Part of any other device.
    Joystick(Joystick),
}

/// A kind of device, for choosing which prompts to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Keys and mouse.
    #[default]
    Keyboard,
    /// A gamepad with the usual layout.
    Gamepad,
    /// Anything else.
    Joystick,
}

impl Control {
    /// The kind of device that it is on.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) | Self::Motion(_) => Device::Keyboard,
            Self::Pad(_) | Self::Stick(_) => Device::Gamepad,
            Self::FlightStick(_) | Self::Joystick(_) => Device::Joystick,
        }
    }

    /// Whether it has a position from -1 to 1.
    pub fn is_axis(self) -> bool {
        use FlightStick::{Throttle, Twist, X, Y};
        matches!(
            self,
            Self::Stick(_)
                | Self::FlightStick(X | Y | Twist | Throttle)
                | Self::Joystick(Joystick { is_axis: true, .. })
        )
    }
}

macro_rules! into_control {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Control {
            fn from(control: $kind) -> Self {
                Self::$kind(control)
            }
        }
    )*};
}

into_control!(Key, Mouse, Motion, Pad, Stick, FlightStick, Joystick);

/// Its name in a prompt.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match *self {
            Self::Key(key) => key.cap(),
            Self::Mouse(button) => return write!(f, "{button:?} click"),
            Self::Motion(Motion::X) => "Mouse X",
            Self::Motion(Motion::Y) => "Mouse Y",
            Self::Motion(Motion::Wheel) => "Wheel",
            Self::Pad(Pad::South) => "(A)",
            Self::Pad(Pad::East) => "(B)",
            Self::Pad(Pad::West) => "(X)",
            Self::Pad(Pad::North) => "(Y)",
            Self::Pad(Pad::LeftBumper) => "LB",
            Self::Pad(Pad::RightBumper) => "RB",
            Self::Pad(Pad::LeftTrigger) => "LT",
            Self::Pad(Pad::RightTrigger) => "RT",
            Self::Pad(Pad::LeftThumb) => "Left stick click",
            Self::Pad(Pad::RightThumb) => "Right stick click",
            Self::Pad(Pad::Select) => "Select",
            Self::Pad(Pad::Start) => "Start",
            Self::Pad(direction) => return write!(f, "D-pad {direction:?}"),
            Self::Stick(Stick::LeftX) => "Left stick X",
            Self::Stick(Stick::LeftY) => "Left stick Y",
            Self::Stick(Stick::RightX) => "Right stick X",
            Self::Stick(Stick::RightY) => "Right stick Y",
            Self::FlightStick(FlightStick::X) => "Joystick X",
            Self::FlightStick(FlightStick::Y) => "Joystick Y",
            Self::FlightStick(FlightStick::Twist) => "Twist",
            Self::FlightStick(FlightStick::Throttle) => "Lever",
            Self::FlightStick(FlightStick::Trigger) => "Trigger",
            Self::FlightStick(FlightStick::Thumb) => "Button 2",
            Self::FlightStick(FlightStick::Third) => "Button 3",
            Self::FlightStick(FlightStick::Fourth) => "Button 4",
            // The upper half of a code holds its kind.
            Self::Joystick(Joystick { code, is_axis, .. }) => {
                return write!(f, "Joystick {} {}", if is_axis { "axis" } else { "button" }, code & 0xffff);
            }
        };
        f.write_str(name)
    }
}
