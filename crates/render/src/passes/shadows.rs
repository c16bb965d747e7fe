//! The shadows that objects cast in the sun, in cascades.
//!
//! Each cascade covers a sphere around a slice of the view and moves by whole texels, so shadows hold still as the
//! camera turns and travels. Only the texels that casters can reach are cleared and drawn.

use alula_gpu::{
    Attachment, BufferSlice, Compare, Format, Gpu, Image, ImageDesc, ImageShape, ImageUse, Load, PassDesc, Rect,
    RenderPass, Sampler, SamplerDesc,
};
use alula_math::{Aabb, DAffine3, DMat3, DMat4, DVec2, DVec3, Frustum, Plane, Vec2, Vec4};
use bytemuck::{Pod, Zeroable};

use super::{
    culling::{Culling, Sight},
    solids,
};
use crate::{
    Result,
    view::{Stage, ViewUniforms, feature, slot},
};

const MOST_CASCADES: usize = 4;
/// Texels that the filter and the lift against acne may reach beyond a surface.
const MARGIN: f64 = 5.0;

/// `Shadows` in `shadow.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    axes: [Vec4; 3],
    cascades: [Vec4; MOST_CASCADES],
    ends: [f32; MOST_CASCADES],
    texel: Vec4,
}

pub(crate) struct Shadows {
    map: Image,
    sampler: Sampler,
    /// The part of each cascade that is not known to be clear.
    marked: [Option<Rect>; MOST_CASCADES],
}

/// What the scene's shaders need to read the shadows.
pub(crate) struct ShadowBindings<'a> {
    shadows: &'a Shadows,
    uniforms: BufferSlice,
}

impl ShadowBindings<'_> {
    pub(crate) fn bind(&self, pass: &mut RenderPass<'_>) {
        pass.bind(slot::SHADOWS, &self.uniforms);
        pass.bind(slot::SHADOW_MAP, &self.shadows.map);
        pass.bind(slot::SHADOW_SAMPLER, &self.shadows.sampler);
    }
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let sampler = SamplerDesc { compare: Some(Compare::GreaterOrEqual), nearest_level: true, ..Default::default() };
        Ok(Self { map: gpu.image(map_desc(1, 1))?, sampler: gpu.sampler(sampler)?, marked: [None; MOST_CASCADES] })
    }

    pub(crate) fn draw(
        &mut self,
        stage: &Stage<'_>,
        view: ViewUniforms,
        culling: &Culling,
        bind_view: impl Fn(&mut RenderPass<'_>),
    ) -> Result<ShadowBindings<'_>> {
        let mut uniforms = Uniforms::zeroed();
        if stage.has(feature::SHADOWS) {
            let count = (stage.settings.shadow_cascades as usize).min(MOST_CASCADES);
            let side = stage.settings.shadow_size.clamp(64, stage.gpu.max_image_side());
            if *self.map.desc() != map_desc(side, count) {
                self.map = stage.gpu.image(map_desc(side, count))?;
                self.marked = [Some(Rect::sized([side; 2])); MOST_CASCADES];
            }
            let (to_sun_axes, distance) = (sun_axes(stage), stage.environment.sun.shadow_distance.min(1e6));
            uniforms.axes = [0, 1, 2].map(|row| to_sun_axes.row(row).as_vec3().extend(0.0));
            uniforms.ends = [f32::MAX, f32::MAX, f32::MAX, distance];
            uniforms.texel = Vec4::splat(1.0 / side as f32);

            let mut near = f64::from(stage.camera.projection.near()).min(0.0);
            for index in 0..count {
                let far = cascade_end(index, count) * f64::from(distance);
                let cascade = Cascade::around(stage, to_sun_axes, [near, far], side);
                uniforms.cascades[index] = cascade.offset.extend(cascade.scale).as_vec4();
                if index + 1 < count {
                    uniforms.ends[index] = far as f32;
                }
                self.draw_cascade(stage, index, &cascade, view, culling, &bind_view)?;
                near = far;
            }
        }
        Ok(ShadowBindings { shadows: self, uniforms: stage.gpu.stream(&[uniforms])? })
    }

    fn draw_cascade(
        &mut self,
        stage: &Stage<'_>,
        index: usize,
        cascade: &Cascade,
        mut view: ViewUniforms,
        culling: &Culling,
        bind_view: &impl Fn(&mut RenderPass<'_>),
    ) -> Result<()> {
        let reach = cascade.reach_of(stage, stage.scene.objects.caster_bounds());
        let marked = reach.map(|reach| cascade.texels(reach));
        let stale = std::mem::replace(&mut self.marked[index], marked);
        let Some(area) = marked.into_iter().chain(stale).reduce(Rect::union) else { return Ok(()) };
        if let Some(reach) = reach {
            culling.run(stage, &Sight::of_sun(stage, cascade.frustum(reach), cascade.texel_metres() as f32))?;
        }

        view.to_clip = cascade.to_clip().as_mat4();
        let view = stage.gpu.stream(&[view])?;
        let depth = Attachment { layer: index as u32, ..Attachment::new(&self.map, Load::Clear([0.0; 4])) };
        stage.gpu.render(&PassDesc { name: "shadows", color: None, depth: Some(depth), area: Some(area) }, |pass| {
            let Some(marked) = marked else { return Ok(()) };
            bind_view(pass);
            pass.bind(slot::VIEW, &view);
            pass.set_scissor(marked);
            solids::draw_shadows(stage, pass, culling)
        })
    }
}

fn map_desc(side: u32, cascades: usize) -> ImageDesc {
    let desc = ImageDesc::new([side; 2], Format::Depth16, ImageUse::Target);
    ImageDesc { shape: ImageShape::Array(cascades as u32), ..desc }
}

/// From the world's axes to the shadow map's: across it, down it, and towards the sun.
fn sun_axes(stage: &Stage<'_>) -> DMat3 {
    let to_sun = stage.environment.sun.unit_direction().as_dvec3().normalize();
    let across = DVec3::Y.cross(to_sun).normalize_or(DVec3::X);
    DMat3::from_cols(across, across.cross(to_sun), to_sun).transpose()
}

/// The share of the shadow distance at which a cascade ends. Each is the same multiple of the one before.
fn cascade_end(index: usize, count: usize) -> f64 {
    let steps_left = (count - 1 - index) as f64 / (count - 1).max(1) as f64;
    (5.0 * count as f64).powf(-steps_left)
}

/// Places are measured from the camera. The map's space runs from 0 to 1 across, down and towards the sun.
struct Cascade {
    to_sun_axes: DMat3,
    scale: f64,
    offset: DVec3,
    side: u32,
    /// The corners of its slice of the view.
    slice: [DVec3; 8],
}

impl Cascade {
    fn around(stage: &Stage<'_>, to_sun_axes: DMat3, [near, far]: [f64; 2], side: u32) -> Self {
        let (camera, aspect) = (&stage.camera, f64::from(stage.aspect()));
        let half_size = |depth| DVec2::new(aspect, 1.0) * camera.projection.height_at(depth) / 2.0;
        let [near_reach, far_reach] = [near, far].map(|depth| half_size(depth).length_squared());
        let middle = ((near + far + (far_reach - near_reach) / (far - near)) / 2.0).min(far);
        let diameter = 2.0 * ((far - middle).powi(2) + far_reach).sqrt();
        let texel = diameter / (f64::from(side) - 2.0 * MARGIN);

        let turn = camera.transform.rotation.as_dquat();
        let eye = to_sun_axes * camera.position();
        let center = ((eye + to_sun_axes * (turn * DVec3::NEG_Z * middle)) / texel).round() * texel - eye;
        let scale = 1.0 / (texel * f64::from(side));
        let slice = Aabb::new([-1.0, -1.0, near], [1.0, 1.0, far]).corners();
        let slice = slice.map(|corner| turn * (corner.truncate() * half_size(corner.z)).extend(-corner.z));
        Self { to_sun_axes, scale, offset: 0.5 - center * scale, side, slice }
    }

    fn to_map(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.to_sun_axes * self.scale, self.offset)
    }

    fn to_clip(&self) -> DMat4 {
        let widen =
            DAffine3::from_translation(DVec3::new(-1.0, -1.0, 0.0)) * DAffine3::from_scale(DVec3::new(2.0, 2.0, 1.0));
        (widen * self.to_map()).into()
    }

    fn texel_metres(&self) -> f64 {
        1.0 / (self.scale * f64::from(self.side))
    }

    /// The box, in the map's space, of those `casters` that can shade the slice.
    fn reach_of(&self, stage: &Stage<'_>, casters: Aabb) -> Option<Aabb> {
        let overlap =
            |a: Aabb, b: Aabb| Some(Aabb { min: a.min.max(b.min), max: a.max.min(b.max) }).filter(|it| !it.is_empty());
        let (eye, margin) = (stage.camera.position(), MARGIN * self.texel_metres());
        let casters = Aabb { min: casters.min - eye, max: casters.max - eye };
        let slice = Aabb::from_points(self.slice).grown(margin);
        let sunward = self.to_sun_axes.row(2) * 1e9;
        let near_enough = overlap(casters, slice.including(slice.min + sunward).including(slice.max + sunward))?;

        let mut shaded = Aabb::from_points(self.slice.map(|corner| self.to_map().transform_point3(corner)));
        shaded.max.z = f64::MAX;
        overlap(near_enough.grown(margin).transformed(&self.to_map()), shaded.grown(margin * self.scale))
    }

    fn texels(&self, reach: Aabb) -> Rect {
        let side = self.side as f32;
        let start = (reach.min.truncate().as_vec2() * side).floor().clamp(Vec2::ZERO, Vec2::splat(side - 1.0));
        let end = (reach.max.truncate().as_vec2() * side).ceil().clamp(start + 1.0, Vec2::splat(side));
        Rect { origin: start.as_uvec2().into(), size: (end - start).as_uvec2().into() }
    }

    fn frustum(&self, reach: Aabb) -> Frustum {
        let plane = |axis: usize, inward: f64, at: DVec3| Plane {
            normal: self.to_sun_axes.row(axis) * inward,
            offset: (self.offset[axis] - at[axis]) / self.scale * inward,
        };
        Frustum {
            planes: [0, 1, 2, 3, 4, 5]
                .map(|i| if i < 3 { plane(i, 1.0, reach.min) } else { plane(i - 3, -1.0, reach.max) }),
        }
    }
}
