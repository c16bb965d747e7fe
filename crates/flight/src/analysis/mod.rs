//! What an airframe will do, worked out without flying it: trim, speeds and modes.

mod modes;
mod report;
mod speeds;
mod trim;

pub use self::{
    modes::{Linearisation, Modes, Root},
    report::Report,
    speeds::Speeds,
    trim::{Trim, TrimError},
};
