//! The passes, one to a file. [`frame`](crate::frame) runs them in order.

pub(crate) mod culling;
pub(crate) mod lamps;
pub(crate) mod land;
pub(crate) mod post;
pub(crate) mod shadows;
pub(crate) mod sky;
pub(crate) mod solids;
mod surface;
pub(crate) mod targets;
pub(crate) mod translucent;
