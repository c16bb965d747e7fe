//! Heights ready to be flown over.

use alula_math::DVec2;

use super::{Heightmap, Unit, grid, sea};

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

/// The size to give a [`Heightmap`]. What is left out comes from the file or, failing that, is chosen to look natural.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sizing {
    /// Metres between neighbouring samples.
    pub cell: Option<f64>,
    /// The height of white in metres or, for a map that is already in metres, of its highest point.
    pub height: Option<f64>,
}

/// The root-mean-square slope of mountain country, which a map with a missing scale is given.
const NATURAL_SLOPE: f64 = 0.36;
/// The most metres between the lowest and highest points of a map with no vertical scale.
const GREATEST_RELIEF: f64 = 3200.0;
/// The greatest height of the lowest point of such a map.
const HIGHEST_FLOOR: f32 = 30.0;

impl Heightmap {
    /// Makes the map fit to fly over: scales it to metres, smooths 8-bit terraces, fills voids, and digs a bed under
    /// what the file gives as flat or missing sea.
    pub fn into_field(mut self, sizing: Sizing) -> HeightField {
        if self.width < 2 || self.height < 2 {
            self = self.widened_to_a_cell();
        }
        let shape = self.shape();
        self.fill_voids();
        self.smooth_terraces();
        self.apply_sizing(sizing);
        let cell = self.cell.unwrap_or(DVec2::ONE);
        sea::dig_bed(&mut self.samples, shape, cell);
        HeightField { width: self.width, height: self.height, cell, metres: self.samples }
    }

    /// Gives the map a cell size and puts its samples in metres, choosing what neither it nor `sizing` says.
    /// Figures in `sizing` that are not positive are ignored.
    pub fn apply_sizing(&mut self, sizing: Sizing) {
        let usable = |metres: &f64| metres.is_normal() && *metres > 0.0;
        if let Some(cell) = sizing.cell.filter(usable) {
            (self.cell, self.place) = (Some(DVec2::splat(cell)), None);
        }
        let (low, high) = grid::range(&self.samples).unwrap_or_default();
        let side = f64::from(self.width.max(self.height));
        // From 8 km across for 64 samples to 64 km for 4096.
        let usual_cell = 1000.0 / side.sqrt();

        match (self.unit, sizing.height.filter(usable)) {
            (Unit::Levels { white }, Some(height)) => self.rescale(height as f32 / white, 0.0),
            (Unit::Metres, Some(height)) if high > 0.0 => self.rescale(height as f32 / high, 0.0),
            (Unit::Metres, _) => {}
            (Unit::Levels { .. }, None) => {
                let cell = self.cell.get_or_insert(DVec2::splat(usual_cell)).element_sum() / 2.0;
                let by_slope = NATURAL_SLOPE * cell / self.typical_rise();
                let by_relief = GREATEST_RELIEF.min(cell * side / 7.0) / f64::from(high - low);
                let scale = if high - low > 1e-20 { by_slope.min(by_relief) as f32 } else { 1.0 };
                self.rescale(scale, (HIGHEST_FLOOR - low * scale).min(0.0));
            }
        }
        if self.cell.is_none() {
            let by_slope = self.typical_rise() / NATURAL_SLOPE;
            self.cell = Some(DVec2::splat(by_slope.clamp(usual_cell / 4.0, usual_cell * 4.0)));
        }
    }

    fn rescale(&mut self, scale: f32, offset: f32) {
        self.samples.iter_mut().for_each(|sample| *sample = *sample * scale + offset);
        self.unit = Unit::Metres;
    }

    /// The root-mean-square gradient of the land, in sample units per cell.
    fn typical_rise(&self) -> f64 {
        let width = self.width as usize;
        let (mut sum, mut count) = (0.0, 0_usize);
        for (row, below) in self.samples.chunks(width).zip(self.samples.chunks(width).skip(1)) {
            for (pair, south) in row.windows(2).zip(below).filter(|(pair, _)| pair[0] != 0.0) {
                let squared = (pair[1] - pair[0]).powi(2) + (south - pair[0]).powi(2);
                if !squared.is_nan() {
                    (sum, count) = (sum + f64::from(squared), count + 1);
                }
            }
        }
        (sum / count.max(1) as f64).sqrt()
    }

    /// Repeats a lone row or column, since a surface needs two of each.
    fn widened_to_a_cell(self) -> Self {
        let (across, down) = (if self.width < 2 { 2 } else { 1 }, if self.height < 2 { 2 } else { 1 });
        let samples: Vec<f32> = self.samples.iter().flat_map(|&sample| std::iter::repeat_n(sample, across)).collect();
        Self { width: self.width.max(2), height: self.height.max(2), samples: samples.repeat(down), ..self }
    }
}
