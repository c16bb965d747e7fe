//! Finds the lakes of an elevation file, which records each as a level patch, and gives them beds.

use std::collections::VecDeque;

use alula_assets::HeightField;
use alula_math::{DVec2, DVec3};

use crate::Grid;

const SMALLEST_M2: f64 = 150_000.0;
/// A patch of more samples than this, or than a twentieth of the map, is a plain.
const MOST_SAMPLES: usize = 1 << 23;
const DEPTH: f32 = 24.0;

/// Lowers the bed of each wide, level basin, and gives a point on its surface.
pub(super) fn dig(field: &mut HeightField, grid: &Grid) -> Vec<DVec3> {
    let (width, heights) = (field.width as usize, &mut field.metres);
    let count = heights.len();
    let sizes = (SMALLEST_M2 / grid.cell.element_product()).max(24.0) as usize..(count / 20).min(MOST_SAMPLES);
    let around = |at: usize| [at - 1, at + 1, at - width, at + width];
    let is_rim = |at: usize| !(width..count - width).contains(&at) || (at + 1) % width < 2;
    let mut seen = Seen(vec![0; count.div_ceil(64)]);

    let (mut lakes, mut flat, mut open) = (Vec::new(), Vec::new(), VecDeque::new());
    for start in width..count - width {
        let level = heights[start];
        if level <= 1.0
            || around(start).iter().any(|&near| heights[near] != level)
            || is_rim(start)
            || !seen.mark(start)
        {
            continue;
        }
        let (mut shore, mut lower, mut is_cut_off) = (0, 0, false);
        flat.clear();
        open.push_back(start);
        while let Some(at) = open.pop_front() {
            flat.extend((flat.len() < sizes.end).then_some(at));
            for near in around(at) {
                if heights[near] != level {
                    (shore, lower) = (shore + 1, lower + usize::from(heights[near] < level));
                } else if is_rim(near) {
                    is_cut_off = true;
                } else if seen.mark(near) {
                    open.push_back(near);
                }
            }
        }
        // Water that the map's edge cuts off would pour out over the coast that is added there.
        if !is_cut_off && sizes.contains(&flat.len()) && 8 * lower < shore {
            // The rim stays, as a dam against an outlet or a dip in the shore.
            flat.retain(|&at| around(at).iter().all(|&near| heights[near] >= level));
            flat.iter().for_each(|&at| heights[at] -= DEPTH);
            let place = grid.to_world(DVec2::new((start % width) as f64, (start / width) as f64));
            lakes.push(DVec3::new(place.x, f64::from(level) - 6.0, place.y));
        }
    }
    lakes
}

/// A bit for each sample, since the map may be far larger than memory.
struct Seen(Vec<u64>);

impl Seen {
    /// Says whether it was new.
    fn mark(&mut self, at: usize) -> bool {
        let (word, bit) = (&mut self.0[at / 64], 1 << (at % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
