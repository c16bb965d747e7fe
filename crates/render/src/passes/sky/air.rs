//! What `atmosphere.wgsl` is given.

use alula_gpu::{BufferSlice, Image, RenderPass};
use alula_math::{Vec2, Vec3, Vec4};
use bytemuck::{Pod, Zeroable};

use super::{
    Daylight,
    scattering::{Air, SCALE_HEIGHTS},
};
use crate::{
    Result,
    view::{Stage, slot},
};

/// `Air` in `atmosphere.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    extinction: Vec4,
    sun_bearing: Vec2,
    eye_heights: Vec2,
    low_sunlight: Vec3,
    fog: f32,
    sunlight_gain: Vec3,
    night: f32,
    fog_light: Vec3,
    cloud_base: f32,
    shade_map: ShadePlacement,
}

/// Where the shade map lies, as seen from the camera.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadePlacement {
    pub scale: Vec2,
    pub offset: Vec2,
    pub lowest: f32,
    pub span: f32,
    pub texel: f32,
    pub padding: f32,
}

/// What a landscape adds to the air around one camera.
pub(crate) struct Weather {
    pub shade_map: Image,
    pub placement: ShadePlacement,
    /// From 0 in clear air to 1 deep in a cloud.
    pub cloudiness: f32,
}

pub(crate) struct AirBindings {
    uniforms: BufferSlice,
    sky_table: Image,
    shade_map: Image,
}

impl AirBindings {
    pub(crate) fn new(stage: &Stage<'_>, daylight: &Daylight, weather: Option<Weather>) -> Result<Self> {
        let [low, high] = daylight.sunlight;
        let sun_bearing = stage.environment.sun.bearing();
        let uniforms = Uniforms {
            extinction: Air::of(stage.environment).extinction(),
            sun_bearing,
            eye_heights: stage.camera.position().y as f32 / SCALE_HEIGHTS,
            low_sunlight: low,
            fog: weather.as_ref().map_or(0.0, |weather| weather.cloudiness.powi(2) / 70.0),
            sunlight_gain: high - low,
            night: daylight.night,
            fog_light: 0.1 * (low + high) + 1.2 * daylight.ambient(sun_bearing).mean,
            cloud_base: stage.environment.clouds.base,
            shade_map: weather.as_ref().map(|weather| weather.placement).unwrap_or_default(),
        };
        // With no landscape the shade map is never read, but its slot must hold something.
        let shade_map = weather.map_or_else(|| daylight.table.clone(), |weather| weather.shade_map);
        Ok(Self { uniforms: stage.gpu.stream(&[uniforms])?, sky_table: daylight.table.clone(), shade_map })
    }

    pub(crate) fn bind(&self, pass: &mut RenderPass<'_>) {
        pass.bind(slot::AIR, &self.uniforms);
        pass.bind(slot::SKY_TABLE, &self.sky_table);
        pass.bind(slot::SHADE_MAP, &self.shade_map);
    }
}
