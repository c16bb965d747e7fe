//! Cropping, flipping and resampling.

use alula_math::DVec2;

use super::{
    Heightmap, Place,
    error::{Result, fail},
    formats::sample_count,
};

impl Heightmap {
    /// The `width` x `height` samples whose north-west one is at `column` and `row`.
    pub fn crop(&self, column: u32, row: u32, width: u32, height: u32) -> Result<Self> {
        let fits = |start: u32, length: u32, whole: u32| length > 0 && start < whole && length <= whole - start;
        if !fits(column, width, self.width) || !fits(row, height, self.height) {
            fail!("{width} x {height} samples from {column},{row} do not fit in {} x {}", self.width, self.height);
        }
        let rows = self.samples.chunks(self.width as usize).skip(row as usize).take(height as usize);
        let samples = rows.flat_map(|row| &row[column as usize..][..width as usize]).copied().collect();
        let shift = DVec2::new(column.into(), -f64::from(row));
        let place = self.place.map(|place| Place { corner: place.corner + place.step * shift, ..place });
        let cell = place.and_then(|place| place.ground_cell(height)).or(self.cell);
        Ok(Self { width, height, samples, cell, place, warnings: self.warnings.clone(), ..*self })
    }

    /// The same ground with another number of samples; the corner samples stay where they are. Shrinking averages and
    /// enlarging interpolates, so no height leaves the old range. What was mostly void stays void.
    pub fn resample(&self, width: u32, height: u32) -> Result<Self> {
        if width.min(height).min(self.width).min(self.height) < 2 {
            fail!("resampling needs at least 2 x 2 samples, before and after");
        }
        let mut samples = Vec::with_capacity(sample_count(width.into(), height.into())?);
        let columns = taps(self.width, width);
        let old_width = self.width as usize;
        for (first_row, row_weights) in taps(self.height, height) {
            samples.extend(columns.iter().map(|(first_column, column_weights)| {
                let (mut sum, mut known) = (0.0, 0.0);
                for (row, row_weight) in (first_row..).zip(&row_weights) {
                    let line = self.samples[row * old_width + first_column..].iter().zip(column_weights);
                    for (&sample, column_weight) in line.filter(|(sample, _)| !sample.is_nan()) {
                        sum += row_weight * column_weight * f64::from(sample);
                        known += row_weight * column_weight;
                    }
                }
                if known >= 0.5 { (sum / known) as f32 } else { f32::NAN }
            }));
        }
        let cells = |width: u32, height: u32| DVec2::new(width.into(), height.into()) - 1.0;
        let stretch = cells(self.width, self.height) / cells(width, height);
        let place = self.place.map(|place| {
            let step = place.step * stretch;
            Place { corner: place.corner + (place.step - step) * DVec2::new(0.5, -0.5), step, ..place }
        });
        let cell = self.cell.map(|cell| cell * stretch);
        Ok(Self { width, height, samples, cell, place, warnings: self.warnings.clone(), ..*self })
    }

    /// Swaps north and south.
    pub fn flip_rows(&mut self) {
        let mut rows = self.samples.chunks_exact_mut(self.width as usize);
        while let (Some(north), Some(south)) = (rows.next(), rows.next_back()) {
            north.swap_with_slice(south);
        }
    }
}

/// For each of `new` positions along a line of `old` samples: the first sample under a tent filter, and its weights.
fn taps(old: u32, new: u32) -> Vec<(usize, Vec<f64>)> {
    let end = f64::from(old - 1);
    let stretch = end / f64::from(new - 1);
    let tap = |position: u32| {
        let centre = (f64::from(position) * stretch).min(end);
        // The tent narrows at the ends, where it would otherwise pull heights from one side only.
        let reach = stretch.min(centre).min(end - centre).max(1.0);
        let (first, last) = ((centre - reach).ceil().max(0.0) as usize, (centre + reach).min(end) as usize);
        let weights: Vec<f64> = (first..=last).map(|at| (1.0 - (at as f64 - centre).abs() / reach).max(0.0)).collect();
        let total: f64 = weights.iter().sum();
        (first, weights.into_iter().map(|weight| weight / total).collect())
    };
    (0..new).map(tap).collect()
}
