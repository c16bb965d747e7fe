//! Keeps the mix from clipping.

use crate::{BLOCK, Block};

const CEILING: f32 = 0.98;

/// The share of the way back to full gain that each block covers: about a quarter of a second in all.
const RELEASE: f32 = 0.01;

/// Holds one block back, so that the gain has already ramped down when a peak arrives.
pub(crate) struct Limiter {
    held: Block,
    /// The most gain that the held block can take.
    held_limit: f32,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { held: [[0.0; BLOCK]; 2], held_limit: 1.0, gain: 1.0 }
    }
}

impl Limiter {
    /// Takes a block and gives the one before it.
    pub(crate) fn process(&mut self, next: Block) -> [[f32; 2]; BLOCK] {
        let limit = CEILING / next.as_flattened().iter().fold(CEILING, |peak, sample| sample.abs().max(peak));
        let (from, to) = (self.gain, (self.gain + (1.0 - self.gain) * RELEASE).min(self.held_limit).min(limit));
        let [left, right] = std::mem::replace(&mut self.held, next);
        (self.gain, self.held_limit) = (to, limit);
        std::array::from_fn(|index| {
            let gain = from + (to - from) * index as f32 / BLOCK as f32;
            [left[index] * gain, right[index] * gain]
        })
    }
}
