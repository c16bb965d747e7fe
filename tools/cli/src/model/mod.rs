//! The commands' work on models.

mod describe;
mod load;
mod write;

pub(crate) use self::{
    describe::inspect,
    load::{Loader, ReadArgs},
    write::{WriteArgs, convert},
};
