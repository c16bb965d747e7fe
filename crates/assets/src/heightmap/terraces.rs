//! Removing the steps that 8-bit data leaves on gentle slopes.

use super::{Heightmap, Unit};

/// The reach of each smoothing pass, in samples. Far ones level wide terraces; near ones remove the kinks they leave.
const REACHES: [usize; 12] = [8, 8, 4, 4, 2, 2, 2, 1, 1, 1, 1, 1];

impl Heightmap {
    /// Smooths a map of at most 256 levels, moving no sample by more than half a level. Level 0 stays, as it is the sea.
    /// Finer maps do not change.
    pub fn smooth_terraces(&mut self) {
        let Some(step) = self.terrace_step() else { return };
        let (width, height) = (self.width as usize, self.height as usize);
        let stored = self.samples.clone();
        let mut before = stored.clone();
        for reach in REACHES {
            std::mem::swap(&mut before, &mut self.samples);
            for row in 0..height {
                // Near an edge the reach shrinks on both sides, so that slopes stay straight.
                let down = reach.min(row).min(height - 1 - row) * width;
                for column in 0..width {
                    let across = reach.min(column).min(width - 1 - column);
                    let index = row * width + column;
                    let around =
                        before[index - across] + before[index + across] + before[index - down] + before[index + down];
                    let mean = (around + 2.0 * before[index]) / 6.0;
                    let level = stored[index];
                    self.samples[index] = if level == 0.0 || mean.is_nan() {
                        level
                    } else {
                        mean.max(level - step / 2.0).min(level + step / 2.0)
                    };
                }
            }
        }
    }

    /// The distance between levels, if the samples are 8-bit, or were before they were widened to 16.
    fn terrace_step(&self) -> Option<f32> {
        let steps: &[f32] = match self.unit {
            Unit::Levels { white } if white > 1.0 && white <= 255.0 => &[1.0],
            Unit::WORD => &[257.0, 256.0],
            _ => &[],
        };
        let on_levels = |step: &f32| self.samples.iter().all(|&sample| sample == (sample / step) as u32 as f32 * step);
        steps.iter().copied().find(on_levels)
    }
}
