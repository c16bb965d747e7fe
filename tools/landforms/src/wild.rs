//! Landscapes that are left wholly to the seed.

use alula_math::Vec2;

use crate::{Ground, Noise, Plan, smoothstep};

/// The height of an inland map's main valleys.
const VALLEY_FLOOR: f32 = 200.0;

/// Ranges, hills and plains.
#[derive(Clone, Copy, Debug)]
pub struct Wild {
    noise: Noise,
    radius: f32,
    is_island: bool,
}

impl Wild {
    /// An island that fits in a square `extent` metres across.
    pub fn island(seed: u64, extent: f32) -> Self {
        Self { noise: Noise::new(seed), radius: extent / 2.0, is_island: true }
    }

    /// Mountains between winding valleys, which fill a square `extent` metres across.
    pub fn inland(seed: u64, extent: f32) -> Self {
        Self { is_island: false, ..Self::island(seed, extent) }
    }
}

impl Plan for Wild {
    fn ground(&self, at: Vec2) -> Ground {
        let Self { noise, radius, is_island } = *self;
        let range_size = (0.6 * radius).min(12_000.0);
        let bent = at + noise.warp(at, range_size, 3) * range_size * 0.25;
        let ranges = if is_island {
            let inland = (0.78 + 0.2 * noise.other(1).at(bent, 0.6 * radius, 5)).min(0.95) - at.length() / radius;
            if inland < 0.0 {
                return Ground::Outlet((0.03 * inland * radius - 24.0).max(-90.0) * (radius / 10_000.0).min(1.0));
            }
            let crest = smoothstep(0.9, 0.0, noise.other(2).at(bent, 1.5 * range_size, 2).abs());
            (0.3 + 0.7 * crest) * smoothstep(0.0, 0.6, inland)
        } else {
            let from_valley = noise.other(2).at(bent, 2.2 * range_size, 1).abs();
            if from_valley < 0.025 || at.abs().max_element() > 0.999 * radius {
                return Ground::Outlet(VALLEY_FLOOR * (1.0 + 0.5 * noise.other(1).at(at, 4.0 * range_size, 1)));
            }
            0.2 + 0.7 * smoothstep(0.0, 0.7, from_valley)
        };
        let hills = (0.18 + 0.15 * noise.other(3).at(at, 0.5 * range_size, 2)).max(0.04);
        let uplift = (hills + 2.1 * ranges) * (1.0 + 0.35 * noise.other(4).at(at, 1100.0, 3));
        Ground::rising(uplift, noise.other(5).at(at, 640.0, 5))
    }
}
