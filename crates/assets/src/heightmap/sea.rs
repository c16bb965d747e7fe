//! Telling sea from land in files that have no sea bed.

use std::ops::Range;

use alula_math::DVec2;

use super::grid::Shape;

/// A void is sea if a quarter of its shore lies below this many metres.
const LOW_SHORE: f32 = 20.0;
/// Fewer samples at height 0 than this are a chance match on low ground.
const SMALLEST_SEA: usize = 32;
/// A map with more ground below this height than at 0 has a sea bed of its own.
const OWN_BED: f32 = -15.0;
const DEPTH: f32 = 80.0;
/// Metres from the shore at which the sea has half its depth.
const SHELF: f32 = 900.0;

fn is_sea_sized(patch: &[Range<usize>]) -> bool {
    patch.iter().map(Range::len).sum::<usize>() >= SMALLEST_SEA
}

/// Puts at sea level each void that is open to the map's edge and has a low shore.
pub(super) fn flood_open_voids(metres: &mut [f32], shape: Shape) {
    let mut sea = Vec::new();
    shape.for_each_patch(metres, f32::is_nan, |patch| {
        let (mut open, mut shore, mut low) = (false, 0, 0);
        for index in patch.iter().cloned().flatten() {
            for near in shape.neighbours(index) {
                open |= near == index;
                shore += usize::from(!metres[near].is_nan());
                low += usize::from(metres[near].abs() < LOW_SHORE);
            }
        }
        if open && is_sea_sized(patch) && 4 * low >= shore {
            sea.extend_from_slice(patch);
        }
    });
    sea.into_iter().for_each(|run| metres[run].fill(0.0));
}

/// Turns the flat 0 that stands for sea into a bed that shelves away from the shore, so that water can lie on it.
pub(super) fn dig_bed(metres: &mut [f32], shape: Shape, cell: DVec2) {
    let count = |holds: fn(f32) -> bool| metres.iter().filter(|&&height| holds(height)).count();
    let has_own_bed = count(|height| height < OWN_BED) >= count(|height| height == 0.0);
    if has_own_bed {
        return;
    }
    let mut to_shore = Vec::new();
    shape.for_each_patch(
        metres,
        |height| height == 0.0,
        |patch| {
            if is_sea_sized(patch) {
                to_shore.resize(metres.len(), 0.0);
                patch.iter().for_each(|run| to_shore[run.clone()].fill(1e3 * SHELF));
            }
        },
    );
    // A chamfer distance: one sweep from the north-west and, with the grid reversed, one from the south-east.
    let (across, down, diagonal) = (cell.x as f32, cell.y as f32, cell.length() as f32);
    for _ in 0..2 {
        for index in 0..to_shore.len() {
            if to_shore[index] > 0.0 {
                let [west, east, north, _] = shape.neighbours(index);
                let up = index - north;
                let steps = [(west, across), (north, down), (west - up, diagonal), (east - up, diagonal)];
                to_shore[index] =
                    steps.iter().fold(to_shore[index], |best, &(from, step)| best.min(to_shore[from] + step));
            }
        }
        to_shore.reverse();
    }
    for (height, distance) in metres.iter_mut().zip(to_shore) {
        *height -= DEPTH * distance / (distance + SHELF);
    }
}
