//! The light of the sun and the sky at one height and hour, and the table that shaders read the sky from.

use alula_gpu::{Format, Gpu, Image, ImageDesc, ImageRegion, ImageUse};
use alula_math::{Vec2, Vec3, Vec3A};
use half::f16;

use super::scattering::Air;
use crate::{
    Result, Sky,
    environment::{Ambient, rgb},
    view::Stage,
};

const TABLE: [u32; 2] = [48, 40];
/// `HIGHEST_PEAKS` in `atmosphere.wgsl`.
const HIGHEST_PEAKS: f32 = 4000.0;
/// Sunlit white is this much brighter than the screen's, as in a photograph.
const EXPOSURE: f32 = 2.1;
/// The glow of a night sky, once the eye has adapted.
const NIGHT_SKY: Vec3 = Vec3::new(0.0035, 0.006, 0.013);
const NIGHT_AMBIENT: Vec3 = Vec3::new(0.030, 0.046, 0.085);

/// All that the light depends on, rounded so that it is worked out again only when the change could be seen.
#[derive(Clone, Copy, PartialEq)]
struct Conditions {
    air: Air,
    height: f32,
    sun_sine: f32,
    sun_color: Vec3,
}

pub(crate) struct Daylight {
    pub table: Image,
    conditions: Option<Conditions>,
    /// Sunlight at sea level and on the highest peaks.
    pub sunlight: [Vec3; 2],
    /// The ambient light's mean, and its change upwards and towards the sun.
    ambient: [Vec3; 3],
    /// From 0 by day to 1 when the stars are out.
    pub night: f32,
}

impl Daylight {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let table = gpu.image(ImageDesc::new(TABLE, Format::Rgba16Float, ImageUse::Texture))?;
        Ok(Self { table, conditions: None, sunlight: [Vec3::ZERO; 2], ambient: [Vec3::ZERO; 3], night: 0.0 })
    }

    pub(crate) fn update(&mut self, stage: &Stage<'_>) -> Result<()> {
        let (environment, eye_height) = (stage.environment, stage.camera.position().y);
        let conditions = Conditions {
            air: Air::of(environment),
            height: ((eye_height as f32).clamp(0.0, 40_000.0) / 25.0).round() * 25.0,
            sun_sine: (environment.sun.unit_direction().y * 4000.0).round() / 4000.0,
            sun_color: rgb(environment.sun.color),
        };
        if environment.sky != Sky::Atmosphere || self.conditions.replace(conditions) == Some(conditions) {
            return Ok(());
        }
        let Conditions { air, height, sun_sine, sun_color } = conditions;
        let gain = sun_color * EXPOSURE * adaptation(air, sun_sine);
        let sunlight = |height| Vec3::from(air.sunlight(height, sun_sine));
        self.night = ((-0.06 - sun_sine) / 0.12).clamp(0.0, 1.0);
        self.sunlight = [100.0, HIGHEST_PEAKS].map(|height| gain * sunlight(height));
        // What is lit is mostly the land, however high the eye is.
        let land = height.min(1500.0);
        self.ambient = air.ambient(land, sun_sine, sunlight(land)).map(|light| gain * light);
        self.ambient[0] += NIGHT_AMBIENT * self.night;
        self.ambient[1] += NIGHT_AMBIENT * self.night * 0.6;

        let mut texels = [[[0; 4]; TABLE[0] as usize]; TABLE[1] as usize];
        for (row, texels) in texels.iter_mut().enumerate() {
            for (column, texel) in texels.iter_mut().enumerate() {
                // As `sky_color` in `atmosphere.wgsl` reads it: finest at the horizon and towards the sun.
                let place = (Vec2::new(column as f32, row as f32) + 0.5) / Vec2::new(TABLE[0] as f32, TABLE[1] as f32);
                let (along, up) = (1.0 - 2.0 * place.x * place.x, place.y * place.y);
                let light =
                    gain * Vec3::from(air.sky(height, sun_sine, along, up)) + NIGHT_SKY * self.night * (2.0 - place.y);
                *texel = light.extend(1.0).to_array().map(|value| f16::from_f32(value).to_bits());
            }
        }
        Ok(stage.gpu.write_image(&self.table, ImageRegion::default(), texels.as_flattened())?)
    }

    pub(crate) fn ambient(&self, sun_bearing: Vec2) -> Ambient {
        let [mean, upwards, sunwards] = self.ambient;
        Ambient { mean, change: [sunwards * sun_bearing.x, upwards, sunwards * sun_bearing.y] }
    }
}

/// How much the eye brightens a dim hour. It makes up only part of the loss, so evening still looks like evening.
fn adaptation(air: Air, sun_sine: f32) -> f32 {
    let sunlight = air.sunlight(1500.0, sun_sine);
    let [mean, upwards, _] = air.ambient(1500.0, sun_sine, sunlight.into());
    let light = sunlight * (0.25 + 0.75 * sun_sine.max(0.0)) + Vec3A::from(mean + upwards);
    (0.85 / light.dot(Vec3A::new(0.21, 0.72, 0.07))).powf(0.55).clamp(1.0, 24.0)
}
