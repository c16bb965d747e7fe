//! What can go wrong in making or opening a terrain.

use std::{io, path::PathBuf};

use crate::Grid;

/// Why a terrain could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// Too few or too many samples along a side.
    #[error("a terrain has 2 to {max} samples a side, not {0} x {1}", max = Grid::MAX_SAMPLES)]
    Size(u32, u32),
    /// The samples are not as many as the size says.
    #[error("the height field holds {found} samples where its size needs {expected}")]
    SampleCount {
        /// Width times height.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// The cells have no sensible size.
    #[error("a terrain's cells are 1 mm to 100 km wide, not {0} x {1} m")]
    Cell(f64, f64),
    /// A height is infinite, not a number or absurd.
    #[error("a terrain's heights are finite and within 1,000 km of sea level")]
    Heights,
    /// A baked file could not be read or written, or is damaged.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: io::Error,
    },
}
