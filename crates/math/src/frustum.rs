//! Planes, and the volume that a camera sees.

use glam::{DMat4, DVec3, DVec4};

use crate::{Aabb, Sphere};

/// The points where `normal.dot(point) + offset` is zero. Its front is the side that the normal points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: DVec3,
    /// How far the origin is in front of the plane.
    pub offset: f64,
}

impl Plane {
    /// The plane through `point` that faces along `normal`, which may have any length but zero.
    pub fn new(point: impl Into<DVec3>, normal: impl Into<DVec3>) -> Self {
        let normal = normal.into().normalize();
        Self { normal, offset: -normal.dot(point.into()) }
    }

    /// How far the point is in front of the plane; negative behind it.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The point of the plane that is nearest to `point`.
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        point - self.normal * self.distance(point)
    }

    /// The normal and the offset, as a shader wants them.
    pub fn to_vec4(&self) -> DVec4 {
        self.normal.extend(self.offset)
    }
}

/// How much of a shape lies in a [`Frustum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// None of it.
    Outside,
    /// Perhaps some of it.
    Partial,
    /// All of it.
    Inside,
}

/// The volume that a camera sees.
///
/// Its tests never miss what is visible, but may pass a shape that lies just outside a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// Left, right, top, bottom, near and far, facing inwards. An infinite far plane has a zero normal and a huge
    /// offset, so that everything is in front of it.
    pub planes: [Plane; 6],
}

impl Frustum {
    /// What a matrix maps into Vulkan's clip volume.
    pub fn from_matrix(to_clip: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w - z, z].map(|plane| match plane.truncate().length() {
            0.0 => Plane { normal: DVec3::ZERO, offset: f32::MAX.into() },
            length => Plane { normal: plane.truncate() / length, offset: plane.w / length },
        });
        Self { planes }
    }

    /// The same volume, moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: DVec3) -> Self {
        Self { planes: self.planes.map(|plane| Plane { offset: plane.distance(-offset), ..plane }) }
    }

    /// Whether the point is inside.
    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        self.intersects_sphere(Sphere::new(point, 0.0))
    }

    /// Whether any of the sphere may be inside.
    #[inline]
    pub fn intersects_sphere(&self, sphere: Sphere) -> bool {
        self.planes.iter().all(|plane| plane.distance(sphere.center) >= -sphere.radius)
    }

    /// Whether any of the box may be inside.
    #[inline]
    pub fn intersects_aabb(&self, aabb: Aabb) -> bool {
        self.overlap(aabb) != Overlap::Outside
    }

    /// How much of the box is inside, so that a tree can stop testing below a node that is wholly in view.
    #[inline]
    pub fn overlap(&self, aabb: Aabb) -> Overlap {
        if aabb.is_empty() {
            return Overlap::Outside;
        }
        let (center, half_size) = (aabb.center(), aabb.size() * 0.5);
        let mut overlap = Overlap::Inside;
        for plane in &self.planes {
            let (distance, reach) = (plane.distance(center), plane.normal.abs().dot(half_size));
            if distance < -reach {
                return Overlap::Outside;
            } else if distance < reach {
                overlap = Overlap::Partial;
            }
        }
        overlap
    }
}
