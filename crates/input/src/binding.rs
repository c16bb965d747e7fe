//! How a control's position becomes an action's value.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Control, FlightStick, Motion, Pad};

/// One control's share of an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written")]
pub struct Binding {
    /// What the player moves.
    pub control: Control,
    /// Which part of its movement counts.
    pub travel: Travel,
    /// The share of its travel, next to rest, that reads as zero.
    pub dead_zone: f32,
    /// The power to which the value is raised. Above 1 gives finer control near rest.
    pub curve: f32,
    /// Multiplies the result. Negative inverts it.
    pub scale: f32,
    /// Only this gamepad counts, from 0. By default they all do.
    pub gamepad: Option<usize>,
}

/// A binding in a file, where all but its control may be left out.
#[derive(Deserialize)]
struct Written {
    control: Control,
    travel: Option<Travel>,
    dead_zone: Option<f32>,
    curve: Option<f32>,
    scale: Option<f32>,
    gamepad: Option<usize>,
}

impl From<Written> for Binding {
    fn from(Written { control, travel, dead_zone, curve, scale, gamepad }: Written) -> Self {
        let usual = Self::new(control);
        Self {
            control,
            travel: travel.unwrap_or(usual.travel),
            dead_zone: dead_zone.unwrap_or(usual.dead_zone),
            curve: curve.unwrap_or(usual.curve),
            scale: scale.unwrap_or(usual.scale),
            gamepad,
        }
    }
}

/// Which part of an axis's movement a [`Binding`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// All of it, as it is.
    Full,
    /// From the middle to the positive end, as 0 to 1.
    Positive,
    /// From the middle to the negative end, as 0 to 1.
    Negative,
    /// From the negative end to the positive one, as 0 to 1: a throttle or a pedal.
    Lever,
    /// From the positive end to the negative one, as 0 to 1.
    ReversedLever,
}

impl Binding {
    /// The control with the dead zone that suits its kind.
    pub fn new(control: impl Into<Control>) -> Self {
        let control = control.into();
        let dead_zone = match control {
            Control::Stick(_) | Control::FlightStick(FlightStick::Twist) => 0.12,
            Control::Pad(Pad::LeftTrigger | Pad::RightTrigger) => 0.03,
            _ if control.is_axis() => 0.03,
            _ => 0.0,
        };
        // A throttle reads least when it is pushed forward.
        let travel = if control == FlightStick::Throttle.into() { Travel::ReversedLever } else { Travel::Full };
        Self { control, travel, dead_zone, curve: 1.0, scale: 1.0, gamepad: None }
    }

    /// What it adds to its action when its control reads `raw`.
    pub fn value(&self, raw: f32) -> f32 {
        let value = match self.travel {
            Travel::Full => raw,
            Travel::Positive => raw.max(0.0),
            Travel::Negative => (-raw).max(0.0),
            Travel::Lever => 0.5 + 0.5 * raw,
            Travel::ReversedLever => 0.5 - 0.5 * raw,
        };
        if let Control::Motion(_) = self.control {
            return value * self.scale;
        }
        let dead_zone = self.dead_zone.clamp(0.0, 0.99);
        let past_dead_zone = ((value.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
        past_dead_zone.powf(self.curve.max(0.1)).copysign(value) * self.scale
    }
}

/// Its name in a prompt.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let half = match (self.travel, self.control) {
            (Travel::Positive, Control::Motion(Motion::Wheel)) => " up",
            (Travel::Negative, Control::Motion(Motion::Wheel)) => " down",
            (Travel::Positive, _) => "+",
            (Travel::Negative, _) => "-",
            _ => "",
        };
        write!(f, "{}{half}", self.control)
    }
}

/// Controls whose values are summed into one action. Build it with the methods of [`Bind`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(pub Vec<Binding>);

impl Bindings {
    /// No control, for an action that only code sets or that players bind for themselves.
    pub const NONE: Self = Self(Vec::new());
}

/// An axis made of two buttons: -1 for the first and 1 for the second.
pub fn axis(negative: impl Bind, positive: impl Bind) -> Bindings {
    negative.inverted().or(positive)
}

/// What can be bound to an action: any control, or several joined by [`or`](Self::or).
pub trait Bind: Sized {
    /// The list that it stands for.
    fn into_bindings(self) -> Bindings;

    /// Either works.
    fn or(self, other: impl Bind) -> Bindings {
        let mut both = self.into_bindings();
        both.0.extend(other.into_bindings().0);
        both
    }

    /// With its value multiplied.
    fn scaled(self, scale: f32) -> Bindings {
        each(self, |binding| binding.scale *= scale)
    }

    /// With its sign flipped.
    fn inverted(self) -> Bindings {
        self.scaled(-1.0)
    }

    /// With another [dead zone](Binding::dead_zone).
    fn dead_zone(self, dead_zone: f32) -> Bindings {
        each(self, |binding| binding.dead_zone = dead_zone)
    }

    /// With another [curve](Binding::curve).
    fn curve(self, curve: f32) -> Bindings {
        each(self, |binding| binding.curve = curve)
    }

    /// Only an axis's positive half, as a button.
    fn positive(self) -> Bindings {
        each(self, |binding| binding.travel = Travel::Positive)
    }

    /// Only an axis's negative half, as a button.
    fn negative(self) -> Bindings {
        each(self, |binding| binding.travel = Travel::Negative)
    }

    /// Only on one gamepad, counted from 0, for games with several players.
    fn on_gamepad(self, index: usize) -> Bindings {
        each(self, |binding| binding.gamepad = Some(index))
    }
}

fn each(bindings: impl Bind, change: impl FnMut(&mut Binding)) -> Bindings {
    let mut bindings = bindings.into_bindings();
    bindings.0.iter_mut().for_each(change);
    bindings
}

impl<T: Into<Control>> Bind for T {
    fn into_bindings(self) -> Bindings {
        Binding::new(self).into_bindings()
    }
}

impl Bind for Binding {
    fn into_bindings(self) -> Bindings {
        Bindings(vec![self])
    }
}

impl Bind for Vec<Binding> {
    fn into_bindings(self) -> Bindings {
        Bindings(self)
    }
}

impl Bind for Bindings {
    fn into_bindings(self) -> Bindings {
        self
    }
}
