//! Triangles.

use glam::DVec3;

use crate::Aabb;

/// Three corners, counter-clockwise as seen from the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// The triangle with those corners.
    #[inline]
    pub fn new(a: impl Into<DVec3>, b: impl Into<DVec3>, c: impl Into<DVec3>) -> Self {
        Self([a.into(), b.into(), c.into()])
    }

    /// The unit normal of its front, or zero if it has no area.
    #[inline]
    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The ends of each side.
    #[inline]
    pub fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// The smallest box that holds it.
    #[inline]
    pub fn aabb(&self) -> Aabb {
        Aabb::from_points(self.0)
    }

    /// The point of the triangle that is nearest to `point`.
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let normal = self.normal();
        if normal != DVec3::ZERO && self.edges().iter().all(|&[a, b]| (b - a).cross(point - a).dot(normal) >= 0.0) {
            return point - normal * normal.dot(point - self.0[0]);
        }
        let on_edges = self.edges().map(|edge| closest_on_segment(edge, point));
        let nearer = |a: DVec3, b: DVec3| if a.distance_squared(point) <= b.distance_squared(point) { a } else { b };
        nearer(nearer(on_edges[0], on_edges[1]), on_edges[2])
    }
}

/// The point between `a` and `b` that is nearest to `point`.
#[inline]
pub fn closest_on_segment([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = b - a;
    a + along * (along.dot(point - a) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
