//! What gravity and the grain of the rock do to slopes.

use alula_math::Vec2;

use crate::{Grid, Noise, smoothstep};

/// The slope at which scree comes to rest: 35 degrees.
const REPOSE: f32 = 0.7;
/// How far the beds of rock sink for each metre east and south.
const DIP: Vec2 = Vec2::new(0.22, -0.12);
const SLIDES: usize = 3;
const CREEPS: usize = 14;

/// Breaks steep ground into crags and tilted ledges, which stand out by up to `relief` cells.
pub(crate) fn roughen(land: &mut Grid, noise: Noise, relief: f32) {
    let smooth = land.clone();
    let (noise, cell) = (noise.other(land.side as u32), land.cell);
    for index in smooth.inner() {
        let steepness = smoothstep(0.7, 1.25, smooth.slope(index));
        if steepness > 0.0 {
            let at = smooth.position(index);
            let crag = 0.3 - noise.at(at, 8.0 * cell, 2).abs();
            // Height across the dipping beds of rock, stretched so that ledges run along them.
            let across_beds = smooth.heights[index] + at.dot(DIP);
            let ledge = noise.other(7).at(Vec2::new(across_beds, 0.12 * at.element_sum()), 5.5 * cell, 1);
            land.heights[index] += relief * cell * steepness * (crag + 0.75 * ledge);
        }
    }
}

/// Rounds the tops of gentle hills, where soil creeps downhill faster than streams can cut.
pub(crate) fn round_hills(land: &mut Grid) {
    // Slopes are judged over a neighbourhood, since a crest is level however steep its sides.
    let mut slopes = Grid { heights: vec![0.0; land.heights.len()], ..*land };
    land.inner().for_each(|index| slopes.heights[index] = land.slope(index));
    for _ in 0..CREEPS {
        slopes.diffuse(|_, _| 0.8);
    }
    for _ in 0..CREEPS {
        land.diffuse(|index, _| 0.8 * smoothstep(0.62, 0.3, slopes.heights[index]));
    }
}

/// Lets loose rock slide into hollows until it lies at rest, and smooths gentle ground. Crests stay, being bare rock,
/// so ridges are left sharp above their scree.
pub(crate) fn shed_talus(land: &mut Grid) {
    for _ in 0..SLIDES {
        let before = land.clone();
        land.diffuse(|index, hollow| {
            let slope = before.slope(index);
            let soil =
                0.6 * smoothstep(0.8 * REPOSE, 0.2 * REPOSE, slope) * smoothstep(0.25, 0.05, -hollow / before.cell);
            let scree = if hollow > 0.0 { 0.3 * smoothstep(1.5 * REPOSE, REPOSE, slope) } else { 0.0 };
            soil.max(scree).max(0.03)
        });
    }
}
