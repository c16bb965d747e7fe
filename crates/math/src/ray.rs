//! Rays, and where they meet shapes.

use glam::DVec3;

use crate::{Aabb, Plane, Sphere, Triangle};

/// A half-line.
///
/// Each `hit_` method gives the distance to the first point of the shape, in lengths of `direction`. That is 0 for a
/// ray that starts inside a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Of unit length, for distances in metres.
    pub direction: DVec3,
}

impl Ray {
    /// The ray from `origin` along `direction`, which may have any length.
    #[inline]
    pub fn new(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into().normalize_or_zero() }
    }

    /// The point that far along it.
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The same ray in an object's own space. Its direction is scaled, so distances along it stay the same.
    #[must_use]
    pub fn to_local(&self, transform: &crate::Transform) -> Self {
        Self {
            origin: transform.inverse_transform_point(self.origin),
            direction: transform.inverse_transform_vector(self.direction),
        }
    }

    /// Where it meets the plane, from either side.
    #[inline]
    pub fn hit_plane(&self, plane: Plane) -> Option<f64> {
        let distance = -plane.distance(self.origin) / plane.normal.dot(self.direction);
        (distance >= 0.0 && distance.is_finite()).then_some(distance)
    }

    /// Where it enters the sphere.
    #[inline]
    pub fn hit_sphere(&self, sphere: Sphere) -> Option<f64> {
        enter_ball(self.origin - sphere.center, self.direction, sphere.radius)
    }

    /// Where it enters the box.
    #[inline]
    pub fn hit_aabb(&self, aabb: Aabb) -> Option<f64> {
        self.span_in_aabb(aabb).map(|(enter, _)| enter)
    }

    /// Where it enters the box and where it leaves.
    #[inline]
    pub fn span_in_aabb(&self, aabb: Aabb) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let per_metre = self.direction[axis].recip();
            let [low, high] = [aabb.min, aabb.max].map(|side| (side[axis] - self.origin[axis]) * per_metre);
            let (near, far) = if per_metre < 0.0 { (high, low) } else { (low, high) };
            // A ray that runs along a face gives NaN, which `max` and `min` pass over.
            (enter, leave) = (near.max(enter), far.min(leave));
        }
        (enter <= leave && enter.is_finite()).then_some((enter, leave))
    }

    /// Where it meets the triangle, from either side. No ray slips between two triangles that share an edge.
    #[inline]
    pub fn hit_triangle(&self, triangle: Triangle) -> Option<f64> {
        const EDGE_SLACK: f64 = 1e-9;
        let [a, b, c] = triangle.0;
        let (ab, ac, from_a) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(ac), from_a.cross(ab));
        let scale = ab.dot(p).recip();
        let (u, v, distance) = (from_a.dot(p) * scale, self.direction.dot(q) * scale, ac.dot(q) * scale);
        (u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1.0 + EDGE_SLACK && distance >= 0.0).then_some(distance)
    }

    /// Where it first comes within `radius` of the segment from `a` to `b`.
    pub fn hit_capsule(&self, [a, b]: [DVec3; 2], radius: f64) -> Option<f64> {
        let side = (b - a).try_normalize().and_then(|axis| {
            let across = |vector: DVec3| vector.reject_from_normalized(axis);
            enter_ball(across(self.origin - a), across(self.direction), radius)
                .filter(|&distance| (0.0..=a.distance(b)).contains(&axis.dot(self.at(distance) - a)))
        });
        nearest([side, self.hit_sphere(Sphere::new(a, radius)), self.hit_sphere(Sphere::new(b, radius))])
    }

    /// How far a sphere whose centre follows the ray gets before it touches the triangle.
    pub fn sweep_triangle(&self, radius: f64, triangle: Triangle) -> Option<f64> {
        if Sphere::new(self.origin, radius).contains(triangle.closest_point(self.origin)) {
            return Some(0.0);
        }
        let normal = triangle.normal();
        let lift = normal * radius.copysign(normal.dot(self.origin - triangle.0[0]));
        let face = self.hit_triangle(Triangle(triangle.0.map(|corner| corner + lift)));
        let [ab, bc, ca] = triangle.edges().map(|edge| self.hit_capsule(edge, radius));
        nearest([face, ab, bc, ca])
    }
}

fn nearest<const N: usize>(hits: [Option<f64>; N]) -> Option<f64> {
    hits.into_iter().flatten().reduce(f64::min)
}

/// When a point that starts at `offset` and moves at `velocity` first comes within `radius` of the origin.
#[inline]
fn enter_ball(offset: DVec3, velocity: DVec3, radius: f64) -> Option<f64> {
    if offset.length_squared() <= radius * radius {
        return Some(0.0);
    }
    // Working from the closest approach stays precise for a small sphere far away.
    let closest = -offset.dot(velocity) / velocity.length_squared();
    let inside = radius * radius - (offset + velocity * closest).length_squared();
    (closest > 0.0 && inside >= 0.0).then(|| (closest - (inside / velocity.length_squared()).sqrt()).max(0.0))
}
