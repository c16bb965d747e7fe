//! The rules of a flight. Nothing here draws, plays or reads a device: [`Commands`] go in and [`Event`]s come out.

mod goal;
mod marks;
mod pilot;
mod plane;
mod player;
mod sortie;
mod weapons;

use alula::math::DVec3;

use self::plane::Orders;
pub use self::{
    goal::{Gate, Progress, Touchdown},
    marks::{Mark, Target},
    plane::Plane,
    player::{Commands, Player, Scheme},
    sortie::{Outcome, Sortie},
    weapons::{Bullet, Flare, Missile, Ordnance},
};
use crate::map::Obstacle;

/// Something that happened in a step, for the eyes and ears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// This aircraft fired a round.
    Shot(usize),
    /// This aircraft launched a missile.
    Launch(usize),
    /// This aircraft dropped flares.
    Flares(usize),
    /// A round from `by` struck something that can be destroyed.
    Hit {
        /// Where.
        at: DVec3,
        /// What it struck.
        victim: Mark,
        /// The aircraft that fired it.
        by: usize,
    },
    /// A round struck the landscape.
    Splash(DVec3, Obstacle),
    /// Something blew up, with a fireball of this radius.
    Explosion(DVec3, f32),
    /// An aircraft went into the water.
    Ditching(DVec3),
    /// This was destroyed.
    Destroyed(Mark),
    /// This aircraft's wheels met the ground, at this sink rate.
    Touchdown(usize, f64),
    /// The player flew through a gate.
    GatePassed,
    /// The player flew past one.
    GateMissed,
}

/// The direction with the same bearing as `direction` that rises `slope` metres in each metre.
fn with_slope(direction: DVec3, slope: f64) -> DVec3 {
    direction.with_y(0.0).normalize_or(DVec3::NEG_Z).with_y(slope).normalize()
}

/// The metres that `direction` rises in each level metre.
fn slope_of(direction: DVec3) -> f64 {
    direction.y / direction.with_y(0.0).length().max(1e-6)
}
