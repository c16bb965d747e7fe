//! Elevation files, and the heights made from them.
//!
//! A [`Heightmap`] is what a file holds: samples that may have voids and may lack a scale. A [`HeightField`] is what a
//! game needs: metres everywhere, on a grid of known size.
//!
//! ```no_run
//! use alula_assets::heightmap::{Heightmap, Sizing};
//!
//! let field = Heightmap::load("N42E001.hgt")?.into_field(Sizing::default());
//! # Ok::<(), alula_assets::heightmap::Error>(())
//! ```

mod edit;
mod error;
mod field;
mod formats;
mod grid;
mod place;
mod sea;
mod terraces;
mod voids;

use alula_math::DVec2;

pub use self::{
    error::Error,
    field::{HeightField, Sizing},
    formats::{ByteOrder, Encoded, Format, Packing, RawOptions, RawSample, ReadOptions, WriteOptions},
    place::{Coordinates, Place},
};

/// The most samples that a heightmap may have: a square of 23,170 a side.
pub const MAX_SAMPLES: u64 = 1 << 29;

/// The samples of an elevation file. Row 0 is north and column 0 is west.
#[derive(Clone, Debug)]
pub struct Heightmap {
    /// Samples from west to east.
    pub width: u32,
    /// Samples from north to south.
    pub height: u32,
    /// `width * height` samples, row by row. A void is NaN.
    pub samples: Vec<f32>,
    /// What the samples measure.
    pub unit: Unit,
    /// Ground metres between neighbouring samples at the map's centre, along X and along Z.
    pub cell: Option<DVec2>,
    /// Where the map lies on the Earth.
    pub place: Option<Place>,
    /// What was guessed or mended while reading.
    pub warnings: Vec<String>,
}

/// What a heightmap's samples measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Metres above sea level.
    Metres,
    /// Grey levels with no scale.
    Levels {
        /// The highest level that the file could hold, such as 255, 65535 or 1.
        white: f32,
    },
}

impl Unit {
    /// The levels of an 8-bit picture.
    pub const BYTE: Self = Self::Levels { white: 255.0 };
    /// The levels of a 16-bit picture.
    pub const WORD: Self = Self::Levels { white: 65535.0 };

    /// Floats with no stated unit are either fractions of the full height or metres.
    fn of_floats(samples: &[f32]) -> Self {
        // Filters overshoot a little.
        let in_metres = grid::position(samples, |sample| (1.5..1e30).contains(&sample.abs())).is_some();
        if in_metres { Self::Metres } else { Self::Levels { white: 1.0 } }
    }
}

/// Figures about a heightmap's samples, voids left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The lowest sample.
    pub min: f32,
    /// The highest sample.
    pub max: f32,
    /// The mean sample.
    pub mean: f64,
    /// How many samples are void.
    pub voids: usize,
}

impl Heightmap {
    /// A map with no cell size or place.
    ///
    /// # Panics
    /// If there are no samples, or not `width * height` of them.
    pub fn new(width: u32, height: u32, samples: Vec<f32>, unit: Unit) -> Self {
        assert!(!samples.is_empty() && samples.len() == width as usize * height as usize, "wrong number of samples");
        Self { width, height, samples, unit, cell: None, place: None, warnings: Vec::new() }
    }

    /// The sample at a position, unless it is void or off the map.
    pub fn get(&self, column: u32, row: u32) -> Option<f32> {
        let index = row as usize * self.width as usize + column as usize;
        (column < self.width && row < self.height).then(|| self.samples[index]).filter(|sample| !sample.is_nan())
    }

    /// The range and mean of the samples, which are 0 if all are void.
    pub fn summary(&self) -> Summary {
        let (min, max) = grid::range(&self.samples).unwrap_or_default();
        let known = self.samples.iter().filter(|sample| !sample.is_nan());
        let (count, sum) = known.fold((0, 0.0), |(count, sum), &sample| (count + 1, sum + f64::from(sample)));
        Summary { min, max, mean: sum / count.max(1) as f64, voids: self.samples.len() - count }
    }

    /// Puts the map on the Earth, which also settles its cell size.
    fn placed(mut self, place: Place) -> Self {
        match place.ground_cell(self.height) {
            Some(cell) => (self.cell, self.place) = (Some(cell), Some(place)),
            None => self.warnings.push(format!("the cell size {} makes no sense, and is ignored", place.step)),
        }
        self
    }

    fn shape(&self) -> grid::Shape {
        grid::Shape { width: self.width as usize, height: self.height as usize }
    }
}

impl From<HeightField> for Heightmap {
    fn from(field: HeightField) -> Self {
        Self { cell: Some(field.cell), ..Self::new(field.width, field.height, field.metres, Unit::Metres) }
    }
}
