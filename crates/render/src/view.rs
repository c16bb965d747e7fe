//! One camera's picture: what a game asks for, and what the passes are told.

use alula_gpu::{Gpu, Rect, TargetFormat};
use alula_math::{Camera, Frustum, Mat4, Projection, Vec2, Vec3, Vec4, Viewport};
use bytemuck::{Pod, Zeroable};

use crate::{
    Environment, Settings, TextureId,
    environment::{Ambient, rgb},
    pipelines::Pipelines,
    scene::Scene,
};

/// A camera, and where its picture goes.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// What is seen.
    pub camera: Camera,
    /// The part of the target that it fills, in fractions of the target from its top left.
    pub area: Viewport,
    /// A texture from [`Renderer::add_target`](crate::Renderer::add_target), or none for the frame's own picture.
    pub target: Option<TextureId>,
}

impl View {
    /// The same view in part of its target: `within([0.0, 0.0], [0.5, 1.0])` is the left half.
    #[must_use]
    pub fn within(self, origin: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { area: Viewport { origin: origin.into(), size: size.into() }, ..self }
    }

    /// The same view, drawn into a texture.
    #[must_use]
    pub fn onto(self, target: TextureId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Its pixels in a target of that size. Views that meet share their edge exactly.
    pub(crate) fn pixels(&self, target: [u32; 2]) -> Rect {
        let size = Vec2::from(target.map(|side| side as f32));
        let corner = |at: Vec2| (at * size).round().as_uvec2();
        let (start, end) = (corner(self.area.origin), corner(self.area.origin + self.area.size));
        Rect { origin: start.into(), size: end.saturating_sub(start).into() }.within(Rect::sized(target))
    }
}

/// The whole of the frame's picture.
impl From<Camera> for View {
    fn from(camera: Camera) -> Self {
        Self { camera, area: Viewport::sized(1.0, 1.0), target: None }
    }
}

/// The slots that `view.wgsl`, `shadow.wgsl`, `lighting.wgsl` and `atmosphere.wgsl` name.
pub(crate) mod slot {
    pub(crate) const VIEW: u32 = 0;
    pub(crate) const CLAMPED: u32 = 1;
    pub(crate) const SHADOWS: u32 = 2;
    pub(crate) const SHADOW_MAP: u32 = 3;
    pub(crate) const SHADOW_SAMPLER: u32 = 4;
    pub(crate) const LAMPS: u32 = 5;
    pub(crate) const LAMP_CELLS: u32 = 6;
    pub(crate) const AIR: u32 = 7;
    pub(crate) const SKY_TABLE: u32 = 8;
    pub(crate) const SHADE_MAP: u32 = 9;
    pub(crate) const SKYBOX: u32 = 15;
    /// The first of those that each draw may use as it likes.
    pub(crate) const OWN: u32 = 16;
}

/// The variant bits that `view.wgsl` names.
pub(crate) mod feature {
    pub(crate) const SHADOWS: u32 = 1;
    pub(crate) const LIGHTS: u32 = 2;
    pub(crate) const TONE_MAPPED: u32 = 4;
    pub(crate) const ATMOSPHERE: u32 = 8;
    pub(crate) const SKYBOX: u32 = 16;
    pub(crate) const SOFT_SHADOWS: u32 = 32;
    pub(crate) const QUALITY_SHIFT: u32 = 6;
    /// In `atmosphere.wgsl`.
    pub(crate) const SHADED: u32 = 0x100;
}

/// All that a pass may read while a view is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub environment: &'a Environment,
    pub camera: Camera,
    /// The pixels that the scene is drawn with.
    pub size: [u32; 2],
    /// What the scene is drawn into.
    pub target: TargetFormat,
    /// The view's [`feature`]s, which every pipeline of the scene includes in its variant.
    pub variant: u32,
    pub seconds: f64,
}

/// `View` in `view.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ViewUniforms {
    pub to_clip: Mat4,
    eye: Vec3,
    seconds: f32,
    right: Vec3,
    half_width: f32,
    up: Vec3,
    half_height: f32,
    forward: Vec3,
    perspective: f32,
    size: Vec2,
    near: f32,
    exposure: f32,
    to_sun: Vec4,
    sunlight: Vec4,
    ambient: [Vec4; 4],
}

impl Stage<'_> {
    pub(crate) fn has(&self, feature: u32) -> bool {
        self.variant & feature != 0
    }

    pub(crate) fn viewport(&self) -> Viewport {
        Viewport::sized(self.size[0] as f32, self.size[1] as f32)
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.viewport().aspect()
    }

    /// What the camera sees, measured from the camera.
    pub(crate) fn relative_frustum(&self) -> Frustum {
        Frustum::from_matrix(self.camera.relative_view_projection(self.aspect()).as_dmat4())
    }

    pub(crate) fn uniforms(&self, ambient: Ambient) -> ViewUniforms {
        let Camera { transform, projection } = self.camera;
        let perspective = matches!(projection, Projection::Perspective { .. });
        // An orthographic view has no angle of its own, so its sky is given the usual one.
        let half_height = if perspective { projection } else { Projection::default() }.height_at(0.5) as f32;
        let [x, y, z] = ambient.change;
        ViewUniforms {
            to_clip: self.camera.relative_view_projection(self.aspect()),
            eye: transform.translation.as_vec3(),
            seconds: self.seconds as f32,
            right: transform.right(),
            half_width: half_height * self.aspect(),
            up: transform.up(),
            half_height,
            forward: transform.forward(),
            perspective: perspective.into(),
            size: self.viewport().size,
            near: projection.near(),
            exposure: self.environment.exposure,
            to_sun: self.environment.sun.unit_direction().extend(0.0),
            sunlight: rgb(self.environment.sun.color).extend(0.0),
            ambient: [ambient.mean, x, y, z].map(|light| light.extend(0.0)),
        }
    }
}
