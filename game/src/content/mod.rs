//! What the game is made of: aircraft and missions, ours and the player's.

mod aircraft;
mod files;
mod fit;
mod library;
mod mission;
mod weather;

pub(crate) use self::{aircraft::is_rigged, files::FileKind, library::unknown};
pub use self::{
    aircraft::{AircraftType, Guns, Traits},
    fit::{Nose, fit_model, guess_axes},
    library::{Library, built_in_model},
    mission::{Figure, Goal, Medal, Medals, Mission, OtherAircraft, Side, Skill, Spot, Start, TargetKind, TargetRow},
    weather::{Weather, WindSetting},
};
