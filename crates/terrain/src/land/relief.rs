//! The shape and grain of the land at any resolution, built from coarse to fine.
//!
//! Each level adds one octave of noise to its parent's, so a texel costs the same however many octaves it holds, and
//! holds none too fine for it to show. Nothing repeats.

use alula_math::{IVec2, Vec2, Vec4};

use super::{
    Landscape, gullies,
    sheet::{Region, Sheet, white_noise},
};
use crate::Terrain;

/// No noise is coarser than this many metres a texel.
const COARSEST: f32 = 1500.0;
/// Woods and snowfields follow the shape that the land has at this many metres a texel.
const BROAD: f32 = 28.0;

/// A rectangle of the land. Its texels span `2^level` cells, so levels below 0 are finer than the terrain.
pub(crate) struct Relief {
    pub spacing: Vec2,
    /// In metres. It reaches one texel farther than the others, for gradients.
    pub heights: Sheet<f32>,
    /// Noise of about unit size: patches of some hundred metres, grain of some tens, mottle of every size, tree crowns.
    pub noise: Sheet<Vec4>,
    /// How hollow the ground is (negative on ridges), how wet, how much sky it sees, and how hollow its broad shape is.
    pub lie: Sheet<Vec4>,
    /// The slope of that broad shape.
    pub broad_slope: Sheet<f32>,
}

impl Relief {
    pub(crate) fn new(landscape: &Landscape, level: i32, region: Region) -> Self {
        let (terrain, survey) = (landscape.terrain(), landscape.survey());
        let spacing = terrain.spacing(level);
        let metres = spacing.min_element();
        let salt = landscape.scenery().seed.wrapping_mul(64).wrapping_add_signed(level);
        let surveyed = level >= survey.level as i32;
        let parent =
            (metres < COARSEST || !surveyed).then(|| Self::new(landscape, level + 1, region.grown(2).parent()));

        let heights = match &parent {
            Some(parent) if level < 0 => {
                let smooth = match level {
                    -1 => terrain.texel_heights(level, region.grown(2)),
                    _ => parent.heights.doubled(region.grown(2)),
                };
                gullies::carve(&smooth, region.grown(1), spacing, !salt)
            }
            _ => terrain.texel_heights(level, region.grown(1)),
        };
        let slope = |at| heights.gradient(at, spacing).length();
        let broad_slope = match &parent {
            Some(parent) if metres < BROAD => parent.broad_slope.doubled(region),
            _ => Sheet::from_fn(region, slope),
        };
        let [mut noise, mut lie] = match &parent {
            Some(parent) => [&parent.noise, &parent.lie].map(|sheet| sheet.doubled(region)),
            None => [(); 2].map(|()| Sheet::from_fn(region, |_| Vec4::ZERO)),
        };

        let octave = Vec4::new(
            band(metres, 560.0, 0.55),
            band(metres, 28.0, 0.35),
            0.5 * band(metres, 900.0, 0.04),
            band(metres, 4.0, 1.0),
        );
        let to_survey = ((level - survey.level as i32) as f32).exp2();
        let hollows = Vec4::new(band(metres, 60.0, 0.25), 0.0, 0.0, band(metres, 90.0, 1.0)) / metres;
        for ((at, noise), lie) in region.texels().zip(&mut noise.values).zip(&mut lie.values) {
            *noise += white_noise(at, salt) * octave;
            *lie += hollows * (0.25 * heights.neighbours(at).iter().sum::<f32>() - heights[at]);
            if surveyed {
                [lie.y, lie.z] = survey.samples.sample((at.as_vec2() + 0.5) * to_survey).to_array();
            }
        }
        Self { spacing, heights, noise, lie, broad_slope }
    }
}

/// The weight of an octave: 1 at `peak` metres, falling steeply above it and by the power `falloff` below.
fn band(metres: f32, peak: f32, falloff: f32) -> f32 {
    (metres / peak).powf(if metres > peak { -1.5 } else { falloff })
}

impl Terrain {
    /// Metres between the texels of a level, along X and along Z.
    pub(crate) fn spacing(&self, level: i32) -> Vec2 {
        self.grid().cell.as_vec2() * (level as f32).exp2()
    }

    /// The heights at the middles of a level's texels, with nothing invented. The level is -1 or more.
    pub(crate) fn texel_heights(&self, level: i32, region: Region) -> Sheet<f32> {
        match level {
            ..0 => {
                // Samples lie on texel corners, half a texel off the middles that doubling expects.
                let shifted = Region { origin: region.origin + 1, ..region };
                Sheet { region, ..self.samples(0, shifted.parent()).doubled(shifted) }
            }
            0 => {
                let corners = self.samples(0, Region { size: region.size + 1, ..region });
                Sheet::from_fn(region, |at| {
                    0.25 * (corners[at] + corners[at + IVec2::X] + corners[at + IVec2::Y] + corners[at + 1])
                })
            }
            _ => Sheet::from_fn(region, |at| self.sample(level as u32 - 1, at * 2 + 1)),
        }
    }

    /// The finest level that is at most `most_cells` across, and all its samples.
    pub(crate) fn overview(&self, most_cells: u32) -> (u32, Sheet<f32>) {
        let cells = self.grid().cells();
        let level = self.grid().level_within(most_cells);
        let size = cells.map(|cells| cells.div_ceil(1 << level) + 1).as_ivec2();
        (level, self.samples(level, Region { origin: IVec2::ZERO, size }))
    }

    fn samples(&self, level: u32, region: Region) -> Sheet<f32> {
        Sheet::from_fn(region, |at| self.sample(level, at))
    }

    /// The height of one of a level's samples. The map's edge repeats.
    #[inline]
    pub(crate) fn sample(&self, level: u32, at: IVec2) -> f32 {
        let (stored, at) = (level.min(self.layout().top), at.max(IVec2::ZERO).as_uvec2());
        self.grid().metres(self.words()[self.layout().sample(stored, at << (level - stored))]) as f32
    }
}
