//! Where free flight starts over a landscape that nobody has made a mission for.

use alula::math::DVec3;

use super::Map;
use crate::content::{Spot, Start};

impl Map {
    /// Heads past the highest peak from the lowest country near it, above all that the first half minute at `speed`
    /// will cross.
    pub(crate) fn scenic_start(&self, speed: f64) -> Start {
        let size = self.surveyed;
        let lattice = (0..96 * 96)
            .map(|index| (DVec3::new(f64::from(index % 96), 0.0, f64::from(index / 96)) / 95.0 - 0.5) * size);
        let peak =
            lattice.max_by(|a, b| self.surface_height(*a).total_cmp(&self.surface_height(*b))).unwrap_or_default();
        let distance = (0.45 * size.x.min(size.z)).clamp(2_500.0, 11_000.0);
        let approach = |degrees: f64| {
            let way = DVec3::new(degrees.to_radians().sin(), 0.0, -degrees.to_radians().cos());
            let start = peak - way * distance + way.cross(DVec3::Y) * 0.15 * distance;
            let highest = (0..=60)
                .map(|step| self.surface_height(start + way * 0.6 * speed * f64::from(step)))
                .fold(f64::MIN, f64::max);
            // From the south, the sun is behind and the mountain is lit.
            let outside = (start.abs() - 0.45 * size).max(DVec3::ZERO).with_y(0.0).length();
            let cost = highest + outside + 0.03 * distance * way.z;
            (cost, start.with_y(highest + 120.0), degrees)
        };
        let approaches = (0..24).map(|step| approach(15.0 * f64::from(step)));
        let (_, start, turn) = approaches.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let at = Spot { along: -start.z, right: start.x, altitude: Some(start.y), ..Spot::default() };
        Start { at, turn, ..Start::default() }
    }
}
