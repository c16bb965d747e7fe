//! Finding and filling samples that have no height.

use super::{
    Heightmap, Unit,
    grid::{self, Shape},
    sea,
};

/// Values that files use for "no data" without saying so.
const USUAL_MARKERS: [f32; 8] = [-999_999.0, -99_999.0, -32_768.0, -32_767.0, -9_999.0, 32_767.0, 65_535.0, 99_999.0];
/// Beyond this, a sample is the largest float or its like, never a height.
const ABSURD: f32 = 1e9;
/// A marker that comes this close to another sample may be a real height.
const MARKER_GAP: f32 = 500.0;
/// Smoothing sweeps at full size. Each coarser level can afford twice as many.
const SWEEPS: usize = 24;

/// NaN if `sample` is the file's no-data `marker`.
pub(super) fn unless_marker(sample: f32, marker: f32) -> f32 {
    if sample == marker { f32::NAN } else { sample }
}

impl Heightmap {
    /// Gives each void a height that joins smoothly with the ground around it. A void that is open to the map's edge and
    /// has a low shore is sea, and gets height 0. Other samples do not change.
    pub fn fill_voids(&mut self) {
        if grid::position(&self.samples, f32::is_nan).is_none() {
            return;
        }
        let shape = self.shape();
        if self.unit == Unit::Metres {
            sea::flood_open_voids(&mut self.samples, shape);
        }
        fill(&mut self.samples, shape, SWEEPS);
    }

    /// Voids the no-data values that the file did not declare.
    pub(super) fn void_undeclared_markers(&mut self) {
        if matches!(self.unit, Unit::Levels { white } if white > 1.0) {
            return;
        }
        let (low, high) = grid::range(&self.samples).unwrap_or_default();
        if low < -ABSURD || high > ABSURD {
            self.samples.iter_mut().for_each(|sample| *sample = if sample.abs() > ABSURD { f32::NAN } else { *sample });
            self.warnings.push("samples too large to be heights are taken for voids".into());
        }
        for marker in USUAL_MARKERS.into_iter().filter(|marker| (low..=high).contains(marker)) {
            let is_near = |other: f32| (other != marker) & ((other - marker).abs() < MARKER_GAP);
            if grid::position(&self.samples, |sample| sample == marker).is_some()
                && grid::position(&self.samples, is_near).is_none()
            {
                self.samples.iter_mut().for_each(|sample| *sample = unless_marker(*sample, marker));
                self.warnings.push(format!("{marker} is taken for a void, though the file does not say so"));
            }
        }
    }
}

/// Whether `sample` is one that files use for "no data".
pub(super) fn is_usual_marker(sample: f32) -> bool {
    sample.is_nan() || sample.abs() > 1e30 || USUAL_MARKERS.contains(&sample)
}

/// Stretches a membrane over the voids. A half-size copy, filled first, carries heights across the wide ones.
fn fill(samples: &mut [f32], shape: Shape, sweeps: usize) {
    let voids: Vec<u32> = (0..).zip(&*samples).filter(|(_, sample)| sample.is_nan()).map(|(index, _)| index).collect();
    if voids.is_empty() {
        return;
    }
    if voids.len() == samples.len() {
        return samples.fill(0.0);
    }
    let (mut coarse, coarse_shape) = halve(samples, shape);
    fill(&mut coarse, coarse_shape, (2 * sweeps).min(16 * SWEEPS));
    for index in voids.iter().map(|&index| index as usize) {
        let (column, row) = (index % shape.width, index / shape.width);
        let parent = row / 2 * coarse_shape.width + column / 2;
        let near = coarse_shape.neighbours(parent);
        samples[index] = (2.0 * coarse[parent] + coarse[near[column % 2]] + coarse[near[2 + row % 2]]) / 4.0;
    }
    for _ in 0..sweeps {
        for index in voids.iter().map(|&index| index as usize) {
            samples[index] = shape.neighbours(index).map(|near| samples[near]).iter().sum::<f32>() / 4.0;
        }
    }
}

/// The mean of the known samples in each block of 2 x 2.
fn halve(samples: &[f32], shape: Shape) -> (Vec<f32>, Shape) {
    let half = Shape { width: shape.width.div_ceil(2), height: shape.height.div_ceil(2) };
    let mut means = Vec::with_capacity(half.width * half.height);
    for rows in samples.chunks(2 * shape.width) {
        let (upper, lower) = (&rows[..shape.width], &rows[rows.len() - shape.width..]);
        means.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
            let known = upper.iter().chain(lower).filter(|sample| !sample.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), sample| (sum + sample, count + 1.0));
            sum / count
        }));
    }
    (means, half)
}
