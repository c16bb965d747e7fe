//! Thin lines in the world, for seeing what a game is thinking.

use std::f64::consts::TAU;

use alula_assets::Color;
use alula_math::{Aabb, DVec3, Sphere, Transform};

use super::{Canvas, paint::premultiplied, triangles::pack};

const SIDES_IN_A_CIRCLE: u8 = 40;

/// These are one pixel wide, and are hidden by whatever is in front of them.
impl Canvas {
    /// Draws a line in the world.
    pub fn line_3d(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, color: Color) {
        let ends = [from.into(), to.into()];
        if ends.iter().all(|end| end.is_finite()) {
            self.lines.push((ends, pack(premultiplied(color) * self.opacity)));
        }
    }

    /// Draws a line with a head at `to`.
    pub fn arrow_3d(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, color: Color) {
        let (from, to) = (from.into(), to.into());
        let (right, up) = (to - from).normalize_or(DVec3::Y).any_orthonormal_pair();
        self.line_3d(from, to, color);
        for side in [right, up, -right, -up] {
            self.line_3d(to, to.lerp(from, 0.15) + side * from.distance(to) * 0.05, color);
        }
    }

    /// Draws the edges of a box that `transform` places.
    pub fn box_3d(&mut self, bounds: Aabb, transform: &Transform, color: Color) {
        let corner = |bits: u8| {
            let is_high = [1, 2, 4].map(|bit| bits & bit != 0);
            transform.transform_point(DVec3::select(is_high.into(), bounds.max, bounds.min))
        };
        for (from, bit) in
            (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0)
        {
            self.line_3d(corner(from), corner(from | bit), color);
        }
    }

    /// Draws a circle round `axis`.
    pub fn circle_3d(&mut self, center: impl Into<DVec3>, axis: impl Into<DVec3>, radius: f64, color: Color) {
        let (center, (right, up)) = (center.into(), axis.into().normalize_or(DVec3::Y).any_orthonormal_pair());
        let point = |side: u8| {
            let (sine, cosine) = (TAU * f64::from(side) / f64::from(SIDES_IN_A_CIRCLE)).sin_cos();
            center + (right * cosine + up * sine) * radius
        };
        (0..SIDES_IN_A_CIRCLE).for_each(|side| self.line_3d(point(side), point(side + 1), color));
    }

    /// Draws a sphere as three circles.
    pub fn sphere_3d(&mut self, sphere: Sphere, color: Color) {
        DVec3::AXES.into_iter().for_each(|axis| self.circle_3d(sphere.center, axis, sphere.radius, color));
    }

    /// Draws a transform's X, Y and Z axes in red, green and blue.
    pub fn axes_3d(&mut self, transform: &Transform, length: f64) {
        for (axis, color) in DVec3::AXES.into_iter().zip([0xff4040, 0x40e040, 0x4080ff]) {
            self.arrow_3d(transform.translation, transform.transform_point(axis * length), Color::hex(color));
        }
    }
}
