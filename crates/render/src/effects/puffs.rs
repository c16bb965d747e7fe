//! Draws the picture that smoke and fire are made of.

use alula_math::{IVec2, Vec2, ivec2, vec2};

/// The picture is this many pixels a side, and holds two by two puffs.
pub(super) const SIDE: u32 = 256;
/// Cells across the picture, and the share of the bumps, for each size of billow.
const OCTAVES: [(i32, f32); 3] = [(6, 0.62), (12, 0.27), (27, 0.11)];

/// Red and green are the surface's slope, blue is how far a billow stands out, and alpha is density.
/// Blue alone is seamless, for ribbons to repeat.
pub(super) fn draw() -> Vec<[u8; 4]> {
    let side = SIDE as i32;
    let pixels = || (0..side * side).map(|index| ivec2(index % side, index / side));
    let bumps: Vec<f32> = pixels().map(|pixel| billows((pixel.as_vec2() + 0.5) / side as f32)).collect();
    let bump = |pixel: IVec2| bumps[(pixel.y.rem_euclid(side) * side + pixel.x.rem_euclid(side)) as usize];
    let shade = |pixel: IVec2| {
        let from_middle = ((pixel.as_vec2() + 0.5) * 2.0 / side as f32).fract() * 2.0 - 1.0;
        let depth = 1.0 - from_middle.length();
        let density = (depth * 1.55 + (bump(pixel) - 0.72) * 1.1).clamp(0.0, 1.0) * (depth * 7.0 - 0.2).clamp(0.0, 1.0);
        let fall = |step: IVec2| bump(pixel - step * 2) - bump(pixel + step * 2);
        let slope = (from_middle * 1.05 + vec2(fall(IVec2::X), fall(IVec2::Y)) * 2.8).clamp_length_max(1.0);
        let channels = [slope.x * 0.5 + 0.5, slope.y * 0.5 + 0.5, (bump(pixel) - 0.3) / 0.65, density];
        channels.map(|channel| (channel * 255.0).round() as u8)
    };
    pixels().map(shade).collect()
}

/// From 1 on top of a rounded bump down towards 0 in the creases between them. It repeats every unit.
fn billows(point: Vec2) -> f32 {
    let octave = |(cells, share): (i32, f32)| {
        let point = point * cells as f32;
        let neighbours = (0..9).map(|index| point.as_ivec2() + ivec2(index % 3, index / 3) - 1);
        let summit = |cell: IVec2| {
            let wrapped = cell.rem_euclid(IVec2::splat(cells));
            let mut random = fastrand::Rng::with_seed(((cells * 64 + wrapped.y) * 64 + wrapped.x) as u64);
            cell.as_vec2() + vec2(random.f32(), random.f32())
        };
        let nearest = neighbours.map(|cell| summit(cell).distance_squared(point)).fold(1.0, f32::min);
        share * (1.0 - nearest * 1.5).max(0.0)
    };
    OCTAVES.into_iter().map(octave).sum()
}
