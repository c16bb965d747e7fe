//! Transforms, bounds, frusta and rays on top of glam.

pub use glam::*;
