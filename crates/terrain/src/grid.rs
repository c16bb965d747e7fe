//! Where a terrain's samples lie in the world, and what their values mean.

use alula_assets::HeightField;
use alula_math::{DVec2, UVec2};

use crate::TerrainError;

/// The lattice of a terrain, centred on the world's origin. Row 0 is north (-Z) and column 0 is west (-X).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Samples along X and along Z.
    pub samples: UVec2,
    /// Metres between neighbouring samples, along X and along Z.
    pub cell: DVec2,
    /// The height that a stored 0 stands for.
    pub base: f64,
    /// Metres for each step of a stored value.
    pub step: f64,
}

impl Grid {
    /// The most samples along a side.
    pub const MAX_SAMPLES: u32 = 65_537;

    /// A grid whose 16-bit values span the heights from `lowest` to `highest`.
    pub fn new(samples: UVec2, cell: DVec2, lowest: f64, highest: f64) -> Result<Self, TerrainError> {
        // Steps of a power of two, counted from sea level, keep whole metres exact: a runway, a shore, an SRTM tile.
        let step = ((highest - lowest) / f64::from(u16::MAX - 1)).log2().ceil().max(-14.0).exp2();
        let grid = Self { samples, cell, base: (lowest / step).floor() * step, step };
        if lowest <= highest { grid.checked() } else { Err(TerrainError::Heights) }
    }

    /// The grid of a height field.
    pub fn of(field: &HeightField) -> Result<Self, TerrainError> {
        let expected = field.width as usize * field.height as usize;
        if field.metres.len() != expected {
            return Err(TerrainError::SampleCount { expected, found: field.metres.len() });
        }
        let (lowest, highest) = extremes(&field.metres).ok_or(TerrainError::Heights)?;
        Self::new(UVec2::new(field.width, field.height), field.cell, lowest.into(), highest.into())
    }

    pub(crate) fn checked(self) -> Result<Self, TerrainError> {
        if self.samples.min_element() < 2 || self.samples.max_element() > Self::MAX_SAMPLES {
            Err(TerrainError::Size(self.samples.x, self.samples.y))
        } else if !self.cell.to_array().iter().all(|side| (1e-3..=1e5).contains(side)) {
            Err(TerrainError::Cell(self.cell.x, self.cell.y))
        } else if !(self.base.abs() <= 1e6 && self.step > 0.0 && self.step <= 32.0) {
            Err(TerrainError::Heights)
        } else {
            Ok(self)
        }
    }

    /// Cells along X and along Z.
    #[inline]
    pub fn cells(&self) -> UVec2 {
        self.samples - 1
    }

    /// Metres from edge to edge, along X and along Z.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.cells().as_dvec2() * self.cell
    }

    /// The world's X and Z at a column and row.
    #[inline]
    pub fn to_world(&self, sample: DVec2) -> DVec2 {
        (sample - self.cells().as_dvec2() * 0.5) * self.cell
    }

    /// The column and row, with their fractions, at the world's X and Z.
    #[inline]
    pub fn to_sample(&self, world: DVec2) -> DVec2 {
        world / self.cell + self.cells().as_dvec2() * 0.5
    }

    /// The height that a stored value stands for.
    #[inline]
    pub fn metres(&self, value: impl Into<f64>) -> f64 {
        self.base + value.into() * self.step
    }

    /// The finest level of the pyramid that is at most `most_cells` across.
    pub(crate) fn level_within(&self, most_cells: u32) -> u32 {
        self.cells().max_element().div_ceil(most_cells).next_power_of_two().ilog2()
    }

    /// Rounds heights to the nearest stored values.
    pub(crate) fn quantise(&self, metres: &[f32], values: &mut [u16]) {
        let (base, per_metre) = (self.base as f32, self.step.recip() as f32);
        for (value, metres) in values.iter_mut().zip(metres) {
            *value = ((metres - base) * per_metre + 0.5) as u16;
        }
    }
}

/// The lowest and highest of some heights, unless one is not finite.
fn extremes(metres: &[f32]) -> Option<(f32, f32)> {
    let first = metres.first().copied().unwrap_or_default();
    let (mut lowest, mut highest, mut finite) = (first, first, true);
    for &height in metres {
        lowest = if height < lowest { height } else { lowest };
        highest = if height > highest { height } else { highest };
        finite &= height.is_finite();
    }
    finite.then_some((lowest, highest))
}
