//! The figures of a pilot's handbook.

use super::Trim;
use crate::{Air, Airframe, Controls};

/// An airframe's performance at one height. Speeds are true airspeeds in m/s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speeds {
    /// The stall with flaps up.
    pub stall: f64,
    /// The stall with full flaps.
    pub stall_with_flaps: f64,
    /// The fastest level flight, if it can fly level at all.
    pub top: Option<f64>,
    /// The best steady rate of climb, in m/s.
    pub climb_rate: f64,
    /// The speed that gives it.
    pub climb_speed: f64,
    /// The most metres flown for each metre lost, with the engine off.
    pub glide_ratio: f64,
    /// The speed that gives it.
    pub glide_speed: f64,
}

impl Speeds {
    /// Trims the airframe at every speed, half a percent apart, and keeps the best.
    pub fn of(airframe: &Airframe, height: f64) -> Self {
        let density = Air::at(height).density;
        let stall = airframe.stall_speed(density, 0.0);
        let mut speeds = Self { stall, stall_with_flaps: airframe.stall_speed(density, 1.0), ..Self::default() };
        for speed in (0..600).map(|step| stall * 1.005f64.powi(step)) {
            let climb = |throttle| {
                Trim::with_power(airframe, speed, height, Controls { throttle, ..Default::default() })
                    .map(|it| it.climb)
            };
            if Trim::level(airframe, speed, height).is_ok() {
                speeds.top = Some(speed);
            }
            if let Ok(angle) = climb(1.0)
                && speed * angle.sin() > speeds.climb_rate
            {
                (speeds.climb_rate, speeds.climb_speed) = (speed * angle.sin(), speed);
            }
            if let Ok(angle) = climb(0.0)
                && -1.0 / angle.tan() > speeds.glide_ratio
            {
                (speeds.glide_ratio, speeds.glide_speed) = (-1.0 / angle.tan(), speed);
            }
        }
        speeds
    }

    /// A comfortable speed to start a flight at.
    pub fn cruise(&self) -> f64 {
        self.top.map_or(self.glide_speed.max(1.3 * self.stall), |top| (0.82 * top).clamp(self.stall, 3.2 * self.stall))
    }
}
