//! What an aircraft lands on, or hits.

use std::fmt;

use alula_math::DVec3;

/// The land and water under an aircraft.
pub trait Ground {
    /// The surface straight above or below `position`.
    fn surface(&self, position: DVec3) -> Surface;
}

/// One spot of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Its Y.
    pub height: f64,
    /// The unit vector straight out of it.
    pub normal: DVec3,
    /// What it is made of.
    pub footing: Footing,
}

/// What the ground is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// A runway.
    Paved,
    /// Open country: wheels roll worse and grip less.
    Rough,
    /// Nothing lands on it.
    Water,
}

/// An endless level runway at this height.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlatGround(pub f64);

impl Ground for FlatGround {
    fn surface(&self, _: DVec3) -> Surface {
        Surface { height: self.0, normal: DVec3::Y, footing: Footing::Paved }
    }
}

/// A meeting with the ground that no aircraft survives. It displays as a sentence for the pilot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    /// The nose or the top touched.
    Ground,
    /// A wing tip touched.
    WingTip,
    /// The belly touched, with the gear up.
    Belly,
    /// Anything touched water.
    Water,
    /// A wheel came down faster than the gear can bear.
    GearCollapsed {
        /// The speed into the ground, in m/s.
        sink_rate: f64,
    },
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ground => f.write_str("Flew into the ground"),
            Self::WingTip => f.write_str("A wing tip struck the ground"),
            Self::Belly => f.write_str("Touched down with the gear up"),
            Self::Water => f.write_str("Hit the water"),
            Self::GearCollapsed { sink_rate } => write!(f, "The gear collapsed, coming down at {sink_rate:.1} m/s"),
        }
    }
}
