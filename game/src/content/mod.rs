//! What the game is made of: aircraft and missions, ours and the player's.

mod aircraft;
mod fit;
mod library;
mod mission;

pub(crate) use self::library::{MODEL_EXTENSIONS, unknown};
pub use self::{
    aircraft::{AircraftType, Guns, Traits},
    fit::{Nose, fit_model, guess_axes},
    library::{Library, built_in_model},
    mission::{
        Figure, Flight, Goal, Medal, Medals, Mission, Side, Skill, Spot, Start, TargetKind, TargetRow, Weather,
        WindSetting,
    },
};
