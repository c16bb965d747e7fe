//! Runoff, followed drop by drop. Drops run in any direction, so they cut gullies and spread fans that hide the grid.

use alula_math::Vec2;

use crate::Grid;

/// One drop falls on each square of this many samples a side in each shower.
const SPACING: usize = 4;
const SHOWERS: usize = 8;
const STEPS: usize = 36;
/// How much of its direction a drop keeps from one step to the next.
const INERTIA: f32 = 0.25;
/// The sediment that a drop can carry, for each metre that it falls in a step.
const CAPACITY: f32 = 0.8;
const PICK_UP: f32 = 0.09;
const SETTLE: f32 = 0.16;
/// Rain does nothing this far under the sea.
const SEA_REACH: f32 = -8.0;

pub(crate) fn wash(land: &mut Grid, random: &mut fastrand::Rng) {
    for _ in 0..SHOWERS {
        for row in (0..land.side).step_by(SPACING) {
            for column in (0..land.side).step_by(SPACING) {
                let within = Vec2::new(random.f32(), random.f32()) * SPACING as f32;
                run(land, Vec2::new(column as f32, row as f32) + within);
            }
        }
    }
}

fn run(land: &mut Grid, mut at: Vec2) {
    let Some(mut here) = Spot::at(land, at) else { return };
    let (mut heading, mut load) = (Vec2::ZERO, 0.0);
    for step in 0..STEPS {
        heading = (heading * INERTIA + here.downhill.normalize_or_zero() * (1.0 - INERTIA)).normalize_or_zero();
        at += heading;
        let Some(next) = Spot::at(land, at).filter(|next| next.height > SEA_REACH) else { return };
        let fall = here.height - next.height;
        // The drop soaks away over its last steps.
        let water = ((STEPS - step) as f32 / 12.0).min(1.0);
        let spare = CAPACITY * water * fall.max(0.0) - load;
        let taken =
            if spare > 0.0 { (PICK_UP * spare).min(0.5 * fall) } else { (SETTLE * spare).max(-0.03 * land.cell) };
        load += taken;
        here.corners.into_iter().zip(here.weights).for_each(|(index, weight)| land.heights[index] -= taken * weight);
        here = next;
    }
}

/// The ground under a drop.
struct Spot {
    corners: [usize; 4],
    weights: [f32; 4],
    height: f32,
    downhill: Vec2,
}

impl Spot {
    fn at(land: &Grid, at: Vec2) -> Option<Self> {
        if at.min_element() < 0.0 || at.max_element() >= (land.side - 1) as f32 {
            return None;
        }
        let (column, row) = (at.x as usize, at.y as usize);
        let (east, south) = (at.x - column as f32, at.y - row as f32);
        let (west, north) = (1.0 - east, 1.0 - south);
        let first = row * land.side + column;
        let corners = [first, first + 1, first + land.side, first + land.side + 1];
        let weights = [north * west, north * east, south * west, south * east];
        let [nw, ne, sw, se] = [0, 1, 2, 3].map(|corner| land.heights[corners[corner]]);
        let height = nw * weights[0] + ne * weights[1] + sw * weights[2] + se * weights[3];
        let downhill = Vec2::new((nw - ne) * north + (sw - se) * south, (nw - sw) * west + (ne - se) * east);
        Some(Self { corners, weights, height, downhill })
    }
}
