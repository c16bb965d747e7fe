//! Landscapes that are left wholly to the seed.

use alula_math::Vec2;

use crate::{Ground, Noise, Plan, smoothstep};

/// An island with ranges, hills and plains.
#[derive(Clone, Copy, Debug)]
pub struct Wild {
    noise: Noise,
    radius: f32,
}

impl Wild {
    /// An island that fits in a square `extent` metres across.
    pub fn island(seed: u64, extent: f32) -> Self {
        Self { noise: Noise::new(seed), radius: extent / 2.0 }
    }
}

impl Plan for Wild {
    fn ground(&self, at: Vec2) -> Ground {
        let Self { noise, radius } = *self;
        let from_centre = at.length() / radius;
        let inland = (0.8 + 0.17 * noise.other(1).at(at, 0.55 * radius, 5)).min(0.96) - from_centre;
        if inland < 0.0 {
            return Ground::Outlet(-(30.0 - 0.04 * inland * radius).min(90.0) * (radius / 10_000.0).min(1.0));
        }
        let range_size = (0.6 * radius).min(12_000.0);
        let bent = at + noise.warp(at, range_size, 2) * range_size * 0.25;
        let range = smoothstep(0.7, 0.0, noise.other(2).at(bent, 1.5 * range_size, 2).abs());
        let hills = 0.2 + 0.15 * noise.other(3).at(at, 0.5 * range_size, 2);
        let uplift = (hills.max(0.1) + 1.3 * range * smoothstep(0.0, 0.45, inland))
            * (1.0 + 0.35 * noise.other(4).at(at, 900.0, 3));
        Ground::rising(uplift, noise.other(5).at(at, 600.0, 5))
    }
}
