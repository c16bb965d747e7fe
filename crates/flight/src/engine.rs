//! Thrust.

use std::f64::consts::FRAC_PI_4;

use crate::{Air, airframe::Engine};

/// The drag coefficient of a windmilling propeller, on the area of its disc.
const WINDMILL_DRAG: f64 = 0.11;

impl Engine {
    /// The push in newtons at a share of full power. An idle propeller gives drag.
    pub fn thrust(&self, power: f64, airspeed: f64, air: &Air) -> f64 {
        match *self {
            Self::Propeller { power_kw, efficiency, static_thrust, diameter } => {
                let useful = power_kw * 1_000.0 * efficiency;
                // Well below this speed thrust is constant, and well above it power is.
                let knee = useful / static_thrust;
                let full = useful * air.density_ratio() / (airspeed.abs().powi(3) + knee.powi(3)).cbrt();
                let disc = FRAC_PI_4 * diameter * diameter;
                let windmill = 0.5 * air.density * airspeed * airspeed.abs() * disc * WINDMILL_DRAG;
                full * power - windmill * (1.0 - power).powi(4)
            }
            Self::Jet { thrust, ram } => {
                power * thrust * air.density_ratio().powf(0.8) * (1.0 + ram * airspeed / air.speed_of_sound)
            }
            Self::Rocket { thrust } => power * thrust,
        }
    }

    /// Seconds from idle to full power.
    pub(crate) fn spool_time(&self) -> f64 {
        match self {
            Self::Jet { .. } => 2.5,
            Self::Propeller { .. } | Self::Rocket { .. } => 0.8,
        }
    }
}
