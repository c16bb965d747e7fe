//! Elevation files.

mod field;

pub use field::HeightField;
