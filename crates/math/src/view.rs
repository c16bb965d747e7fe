//! Cameras: from the world to pixels and back.

use glam::{DMat4, DVec2, DVec3, Mat4, Vec2, Vec3, camera::rh::proj::vulkan};

use crate::{Frustum, Ray, Transform};

/// How a camera flattens what it sees. Depth is reversed: 1 at the near plane, falling to 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things look small. There is no far plane.
    Perspective {
        /// The angle from the bottom of the picture to its top, in radians.
        fov_y: f32,
        /// Nothing nearer than this is seen, in metres.
        near: f32,
    },
    /// Things look the same size at any distance.
    Orthographic {
        /// Metres from the bottom of the picture to its top.
        height: f32,
        /// Nothing nearer than this is seen. It may be negative.
        near: f32,
        /// Nothing farther than this is seen.
        far: f32,
    },
}

impl Projection {
    /// A perspective with that vertical field of view in radians, and its near plane at 10 cm.
    pub const fn perspective(fov_y: f32) -> Self {
        Self::Perspective { fov_y, near: 0.1 }
    }

    /// From view space to Vulkan's clip space, for a picture `aspect` times as wide as it is high.
    ///
    /// This is the one place where Y is flipped.
    pub fn matrix(&self, aspect: f32) -> Mat4 {
        match *self {
            Self::Perspective { fov_y, near } => vulkan::perspective_infinite_reverse(fov_y, aspect, near),
            Self::Orthographic { height, near, far } => {
                let (x, y) = (0.5 * height * aspect, 0.5 * height);
                vulkan::orthographic(-x, x, -y, y, far, near)
            }
        }
    }

    /// The distance to the near plane.
    pub fn near(&self) -> f32 {
        let (Self::Perspective { near, .. } | Self::Orthographic { near, .. }) = *self;
        near
    }

    /// How many metres the picture's height spans, `depth` metres ahead.
    pub fn height_at(&self, depth: f64) -> f64 {
        match *self {
            Self::Perspective { fov_y, .. } => 2.0 * depth * (0.5 * f64::from(fov_y)).tan(),
            Self::Orthographic { height, .. } => height.into(),
        }
    }
}

/// A perspective of 60 degrees.
impl Default for Projection {
    fn default() -> Self {
        Self::perspective(std::f32::consts::FRAC_PI_3)
    }
}

/// A rectangle of pixels, counted from the top left of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its top left corner.
    pub origin: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Viewport {
    /// The whole of a picture of that size.
    pub const fn sized(width: f32, height: f32) -> Self {
        Self { origin: Vec2::ZERO, size: Vec2::new(width, height) }
    }

    /// Width over height; 1 if it has no area.
    pub fn aspect(&self) -> f32 {
        if self.size.min_element() > 0.0 { self.size.x / self.size.y } else { 1.0 }
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.origin + self.size * 0.5
    }

    /// Whether the pixel is in it.
    pub fn contains(&self, pixel: Vec2) -> bool {
        pixel.cmpge(self.origin).all() && pixel.cmplt(self.origin + self.size).all()
    }
}

/// An eye in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// It looks along its -Z. Scale is ignored.
    pub transform: Transform,
    /// Its lens.
    pub projection: Projection,
}

impl Camera {
    /// Puts it at `eye`, upright and facing `target`.
    pub fn look_from(&mut self, eye: impl Into<DVec3>, target: impl Into<DVec3>) {
        self.transform = self.transform.with_translation(eye).looking_at(target, Vec3::Y);
    }

    /// Where it is.
    pub fn position(&self) -> DVec3 {
        self.transform.translation
    }

    /// Takes a point from the world to view space.
    pub fn to_view(&self, point: DVec3) -> DVec3 {
        self.transform.precise_rotation().conjugate() * (point - self.position())
    }

    /// From offsets from the eye, along the world's axes, to view space. Leaving the eye's position out of the matrix
    /// keeps `f32` precise anywhere.
    pub fn relative_view(&self) -> Mat4 {
        Mat4::from_quat(self.transform.rotation.conjugate())
    }

    /// From offsets from the eye, along the world's axes, to clip space.
    pub fn relative_view_projection(&self, aspect: f32) -> Mat4 {
        self.projection.matrix(aspect) * self.relative_view()
    }

    /// What it sees of the world.
    pub fn frustum(&self, aspect: f32) -> Frustum {
        let view = DMat4::from_quat(self.transform.precise_rotation().conjugate());
        Frustum::from_matrix(self.projection.matrix(aspect).as_dmat4() * view).translated(self.position())
    }

    /// The pixel where a point appears, which may lie outside the viewport. `None` behind the near plane.
    pub fn project(&self, point: impl Into<DVec3>, viewport: Viewport) -> Option<Vec2> {
        let view = self.to_view(point.into());
        let offset = DVec2::new(view.x, -view.y) / self.metres_per_pixel(-view.z, viewport);
        (-view.z >= self.projection.near().into()).then(|| viewport.center() + offset.as_vec2())
    }

    /// The point that appears at `pixel` and lies `depth` metres ahead, measured along the line of sight.
    pub fn unproject(&self, pixel: Vec2, depth: f64, viewport: Viewport) -> DVec3 {
        self.position() + self.offset_to(pixel, depth, viewport)
    }

    /// The ray through a pixel, from the eye or, if orthographic, from the near plane.
    pub fn ray(&self, pixel: Vec2, viewport: Viewport) -> Ray {
        match self.projection {
            Projection::Perspective { .. } => Ray::new(self.position(), self.offset_to(pixel, 1.0, viewport)),
            Projection::Orthographic { near, .. } => {
                Ray::new(self.unproject(pixel, near.into(), viewport), self.transform.precise_rotation() * DVec3::NEG_Z)
            }
        }
    }

    /// How much of the world one pixel covers, `depth` metres ahead.
    pub fn metres_per_pixel(&self, depth: f64, viewport: Viewport) -> f64 {
        self.projection.height_at(depth) / f64::from(viewport.size.y.max(1.0))
    }

    fn offset_to(&self, pixel: Vec2, depth: f64, viewport: Viewport) -> DVec3 {
        let offset = (pixel - viewport.center()).as_dvec2() * self.metres_per_pixel(depth, viewport);
        self.transform.precise_rotation() * DVec3::new(offset.x, -offset.y, -depth)
    }
}
