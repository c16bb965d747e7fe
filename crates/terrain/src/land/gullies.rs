//! Invents the relief that lies between a map's samples.
//!
//! Each doubling of the resolution adds noise that is smeared along the fall line, so it reads as ribs and gullies. The
//! next doubling follows their flanks, so they branch. Flat ground stays flat.

use alula_math::{IVec2, Vec2};

use super::sheet::{Region, Sheet, hash, ramp, saturate};

/// Texels that a gully is smeared up and down the slope.
const REACH: i32 = 4;
/// A gully's depth for each metre of its width, on a slope of 45 degrees.
const DEPTH: f32 = 1.0;

/// Cuts gullies a texel wide into `region` of some heights, which reach one texel beyond it.
pub(crate) fn carve(smooth: &Sheet<f32>, region: Region, spacing: Vec2, salt: u32) -> Sheet<f32> {
    let noise = Sheet::from_fn(region.grown(REACH + 1), |at| hash(at, salt) as i32 as f32 / i32::MAX as f32);
    let width = noise.region.size.x as usize;
    // Soil smooths the smallest gullies away.
    let depth = DEPTH * spacing.min_element() * (spacing.min_element() / 16.0).min(1.0).powf(0.3);
    Sheet::from_fn(region, |at| {
        let gradient = smooth.gradient(at, spacing);
        let slope = gradient.length();
        let (along, corner) = (gradient / (slope + 1e-6), noise.offset(at - REACH));
        let tap = |steps: f32| {
            let place = along * steps + REACH as f32;
            let texel = IVec2::new(place.x as i32, place.y as i32);
            let (share, near) =
                (place - texel.as_vec2(), &noise.values[corner + texel.y as usize * width + texel.x as usize..]);
            let [north, south] = [0, width].map(|row| near[row] + (near[row + 1] - near[row]) * share.x);
            north + (south - north) * share.y
        };
        let smeared = 0.24 * noise[at] + 0.27 * (tap(1.3) + tap(-1.3)) + 0.17 * (tap(2.8) + tap(-2.8));
        // Cliffs also break into ledges, along layers that dip.
        let layer = (smooth[at] / spacing.x + 0.23 * at.x as f32 - 0.14 * at.y as f32) * 0.13 + 0.12 * smeared;
        let ledge = ((layer - layer as i32 as f32).abs() - 0.5).abs() - 0.25;
        let crags = ramp(0.7, 1.3, slope) * (0.2 * noise[at] + 0.8 * ledge);
        smooth[at] + depth * (smeared * saturate(slope * (0.5 + 0.5 * slope)) + crags)
    })
}
