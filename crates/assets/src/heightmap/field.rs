//! Heights ready to be flown over.

use alula_math::DVec2;

/// A grid of heights in metres with no voids. Row 0 is north (-Z) and column 0 is west (-X).
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    /// Samples from west to east.
    pub width: u32,
    /// Samples from north to south.
    pub height: u32,
    /// Metres between neighbouring samples, along X and along Z.
    pub cell: DVec2,
    /// The samples, row by row.
    pub metres: Vec<f32>,
}
