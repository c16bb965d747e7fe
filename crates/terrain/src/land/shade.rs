//! The shadows of mountains, as the height below which the sun is hidden.

use alula_math::{DVec2, IVec2, UVec2, Vec2, Vec3};

use super::sheet::Sheet;
use crate::Terrain;

/// Half the angle over which a shadow's edge softens, in radians. It is about twice the sun's, to hide the texels.
const PENUMBRA: f32 = 0.011;

/// For each of a lattice of places, how high the shadows of the land reach. One read of it shades anything, at any
/// height, at any distance.
pub struct ShadeMap {
    /// The world's X and Z of the first place.
    pub origin: DVec2,
    /// Metres between places.
    pub spacing: DVec2,
    ground: Sheet<f32>,
}

impl ShadeMap {
    /// A map with at most `most_cells` cells a side.
    pub fn new(terrain: &Terrain, most_cells: u32) -> Self {
        let (grid, (level, ground)) = (terrain.grid(), terrain.overview(most_cells));
        Self { origin: grid.to_world(DVec2::ZERO), spacing: grid.cell * f64::from(1 << level), ground }
    }

    /// Places along X and along Z.
    pub fn size(&self) -> UVec2 {
        self.ground.region.size.as_uvec2()
    }

    /// The ground's height at each place, row by row.
    pub fn ground(&self) -> &[f32] {
        &self.ground.values
    }

    /// At each place, row by row: the height up to which all of the sun is hidden, and up to which some of it is.
    pub fn shadows(&self, to_sun: Vec3) -> Vec<Vec2> {
        let (size, spacing) = (self.ground.region.size, self.spacing.as_vec2());
        let towards = Vec2::new(to_sun.x, to_sun.z).normalize_or(Vec2::X) / spacing;
        // Lines of places across the light are swept in turn, each from the one nearer the sun.
        let (along, across) = if towards.x.abs() > towards.y.abs() { (0, 1) } else { (1, 0) };
        let step = towards / towards[along].abs();
        let elevation = to_sun.normalize_or(Vec3::Y).y.asin().clamp(-0.2, 1.5);
        let fall = Vec2::new((elevation + PENUMBRA).tan(), (elevation - PENUMBRA).tan()) * (step * spacing).length();
        let (shift, share) = (step[across].floor() as i32, step[across] - step[across].floor());

        let mut shadows = Sheet::from_fn(self.ground.region, |_| Vec2::ZERO);
        let lowest = self.ground.values.iter().copied().fold(0.0, f32::min);
        let mut casters = vec![Vec2::splat(lowest); size[across] as usize];
        let mut next = casters.clone();
        for count in 0..size[along] {
            let mut at = IVec2::splat(if step[along] > 0.0 { size[along] - 1 - count } else { count });
            for (index, next) in (0..).zip(&mut next) {
                at[across] = index;
                let [left, right] =
                    [0, 1].map(|side| casters[(index + shift + side).clamp(0, size[across] - 1) as usize]);
                shadows[at] = left.lerp(right, share) - fall;
                *next = shadows[at].max(Vec2::splat(self.ground[at]));
            }
            std::mem::swap(&mut casters, &mut next);
        }
        shadows.values
    }
}
