//! Makes eroded landscapes from a seed.
//!
//! A [`Plan`] says only where water ends up and how fast the land rises. Rivers then carve the shapes, first on a
//! coarse grid and then on finer ones, each of which adds smaller valleys to the slopes of the last. Rain and
//! rockfall finish the surface.

mod grid;
mod noise;
mod rain;
mod rivers;
mod rock;
mod wild;

use alula_math::Vec2;

pub use self::{
    grid::Grid,
    noise::{Noise, smoothstep},
    wild::Wild,
};

/// The forces that shape a landscape. Positions are metres east and south of its centre.
pub trait Plan {
    /// What happens at a position. The map's edge should be an outlet.
    fn ground(&self, at: Vec2) -> Ground;

    /// Changes the land after water has shaped it, and before rockfall softens it.
    fn sculpt(&self, _land: &mut Grid) {}
}

/// What a [`Plan`] wants at one position.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// Water ends here, and the height in metres is fixed: a sea bed, a lake bed or a chosen valley floor.
    Outlet(f32),
    /// Rising land.
    Land {
        /// How fast it rises against the rivers that wear it down: 0.1 makes plains, 0.5 hills and 2 alps.
        uplift: f32,
        /// The slope of its hillsides: 0.6 under soil, 1.2 in hard rock, and more for cliffs.
        steepest: f32,
    },
}

impl Ground {
    /// Land whose hillsides suit its uplift. `hardness`, from about -1 to 1, sets crags among softer slopes.
    pub fn rising(uplift: f32, hardness: f32) -> Self {
        let alpine = smoothstep(0.6, 2.6, uplift);
        let crags = smoothstep(0.05, 0.7, hardness) * (0.25 + 0.5 * alpine);
        Self::Land { uplift, steepest: (0.6 + 0.3 * alpine) * (1.0 + 0.2 * hardness) + crags }
    }
}

/// Rivers are worked out on grids down to this many metres a cell. Below that, slopes belong to rain and rockfall.
const FINEST_RIVERS: f32 = 14.0;
/// Grids are halved until they have about this many samples a side.
const COARSEST: usize = 100;

/// Makes a square of `side` samples, at least 2, that are `cell` metres apart. The same arguments give the same land.
/// `progress` hears what fraction of the work is done.
pub fn generate(plan: &impl Plan, side: usize, cell: f32, seed: u64, mut progress: impl FnMut(f32)) -> Grid {
    let extent = cell * (side - 1) as f32;
    let halved = |&side: &usize| (side > COARSEST).then_some(side / 2 + 1);
    let mut sides: Vec<usize> = std::iter::successors(Some(side), halved).collect();
    sides.reverse();
    let has_rivers =
        |level: usize| level == 0 || sides.get(level).is_some_and(|&side| extent / side as f32 > FINEST_RIVERS);

    let noise = Noise::new(seed);
    let mut random = fastrand::Rng::with_seed(seed);
    let mut land = Grid::flat(sides[0], extent);
    for (level, &level_side) in sides.iter().enumerate() {
        land = land.resized(level_side);
        if has_rivers(level) {
            let last = !has_rivers(level + 1);
            rivers::carve(&mut land, plan, level, last, &mut random);
            if last {
                rock::round_hills(&mut land);
            }
        }
        if level + 2 == sides.len() {
            rock::roughen(&mut land, noise, 1.3);
            rain::wash(&mut land, &mut random);
            rock::shed_talus(&mut land);
        }
        progress((level_side as f32 / side as f32).min(0.6));
    }
    rock::roughen(&mut land, noise, 0.8);
    rain::wash(&mut land, &mut random);
    plan.sculpt(&mut land);
    rock::roughen(&mut land, noise.other(1), 0.7);
    rock::shed_talus(&mut land);
    progress(1.0);
    land
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of the land that lies in a hollow with no way down.
    fn pits(land: &Grid) -> f32 {
        let is_pit = |&index: &usize| {
            land.neighbours()
                .iter()
                .all(|&(offset, _)| land.heights[index.wrapping_add_signed(offset)] > land.heights[index])
        };
        let dry = || land.inner().filter(|&index| land.heights[index] > 0.0);
        dry().filter(is_pit).count() as f32 / dry().count() as f32
    }

    /// Noise has as many pits as peaks. Eroded land drains.
    #[test]
    fn eroded_land_has_many_more_peaks_than_pits() {
        let land = generate(&Wild::island(3, 12_800.0), 321, 40.0, 3, |_| {});
        let upside_down =
            Grid { heights: land.heights.iter().map(|&h| if h > 0.0 { 9000.0 - h } else { h }).collect(), ..land };
        assert!(pits(&upside_down) > 3.0 * pits(&land), "{} and {}", pits(&upside_down), pits(&land));
        assert!(land.heights[..land.side].iter().all(|&height| height < 0.0));
        assert!(land.inner().all(|index| land.slope(index) < 3.0));
    }

    #[test]
    fn any_size_gives_finite_land() {
        for side in [2, 3, 16, 101, 130] {
            let land = generate(&Wild::inland(1, 9000.0), side, 9000.0 / (side - 1) as f32, 1, |_| {});
            assert!(land.heights.len() == side * side && land.heights.iter().all(|height| height.is_finite()));
        }
    }
}
