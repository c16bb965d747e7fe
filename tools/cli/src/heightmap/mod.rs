//! The commands' work on heightmaps.

mod describe;
mod load;
mod relief;
mod write;

pub(crate) use self::{
    describe::{InspectArgs, inspect},
    load::ReadArgs,
    write::{WriteArgs, check_target, convert},
};

pub(crate) const NOT_FOR_MODELS: &str = "an option for heightmaps was given, but this is a model";
