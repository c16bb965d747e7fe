//! What can only be learnt by looking at the whole map: where water gathers, and how much sky each place sees.

use alula_math::{IVec2, Vec2};

use super::sheet::{Sheet, ramp};
use crate::Terrain;

const MOST_CELLS: u32 = 512;
const AROUND: [IVec2; 8] =
    [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::new(-1, 1), IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::new(1, -1)];

pub(crate) struct Survey {
    pub level: u32,
    /// At each of that level's samples: wetness, and the share of the sky in view. Both run from 0 to 1.
    pub samples: Sheet<Vec2>,
}

impl Survey {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        let (level, heights) = terrain.overview(MOST_CELLS);
        let spacing = terrain.grid().cell.as_vec2() * (1 << level) as f32;
        let catchment = catchment(&heights, spacing);
        let samples = Sheet::from_fn(heights.region, |at| {
            Vec2::new(ramp(1.0, 8.0, catchment[at].log2()), open_sky(&heights, at, spacing))
        });
        Self { level, samples }
    }
}

/// How many samples drain through each. Water is shared among all lower neighbours, which hides the grid's directions.
fn catchment(heights: &Sheet<f32>, spacing: Vec2) -> Sheet<f32> {
    let mut downhill: Vec<(f32, IVec2)> = heights.region.grown(-1).texels().map(|at| (heights[at], at)).collect();
    downhill.retain(|&(height, _)| height > 0.0);
    downhill.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let per_metre = AROUND.map(|step| (step.as_vec2() * spacing).length_recip());
    let mut catchment = Sheet::from_fn(heights.region, |_| 1.0);
    for (height, at) in downhill {
        let pulls: [f32; 8] =
            std::array::from_fn(|way| ((height - heights[at + AROUND[way]]).max(0.0) * per_metre[way]).powi(2));
        let share = catchment[at] / (pulls.iter().sum::<f32>() + 1e-12);
        for (step, pull) in AROUND.into_iter().zip(pulls) {
            catchment[at + step] += share * pull;
        }
    }
    catchment
}

fn open_sky(heights: &Sheet<f32>, at: IVec2, spacing: Vec2) -> f32 {
    let height = heights[at];
    if height < 0.0 {
        return 1.0;
    }
    let hidden = AROUND.map(|step| {
        let rise = [1, 3, 8, 20].map(|steps| (heights.clamped(at + step * steps) - height) / steps as f32);
        let horizon = rise.into_iter().fold(0.0, f32::max) / (step.as_vec2() * spacing).length();
        horizon / (1.0 + horizon * horizon).sqrt()
    });
    1.0 - hidden.iter().sum::<f32>() / AROUND.len() as f32
}
