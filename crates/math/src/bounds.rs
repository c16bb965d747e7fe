//! Boxes and spheres.

use glam::{DAffine3, DVec3};

/// A box whose faces lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: DVec3,
    /// The corner with the highest.
    pub max: DVec3,
}

impl Aabb {
    /// Holds nothing, and grows to fit the first thing added to it.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box between two opposite corners.
    pub fn new(a: impl Into<DVec3>, b: impl Into<DVec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that reaches `half_size` each way from `center`.
    #[inline]
    pub fn around(center: DVec3, half_size: DVec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The smallest box that holds the points.
    pub fn from_points(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.including(point.into()))
    }

    /// Whether it holds no point at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// Its width, height and depth.
    #[inline]
    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    /// Its corners. Bits 0, 1 and 2 of the index choose the high side in X, Y and Z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select([i & 1 != 0, i & 2 != 0, i & 4 != 0].into(), self.max, self.min))
    }

    /// The smallest box that also holds `point`.
    #[inline]
    #[must_use]
    pub fn including(&self, point: DVec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each face moved out by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds this one once it has been transformed.
    #[must_use]
    pub fn transformed(&self, affine: &DAffine3) -> Self {
        if self.is_empty() {
            return *self;
        }
        Self::around(affine.transform_point3(self.center()), affine.matrix3.abs() * (self.size() * 0.5))
    }

    /// Whether the point is inside or on it.
    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The point of the box that is nearest to `point`.
    #[inline]
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    /// How far `point` is from the box; 0 inside it.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.closest_point(point).distance(point)
    }

    /// The smallest sphere that holds it. An empty box gives a point at the origin.
    pub fn bounding_sphere(&self) -> Sphere {
        if self.is_empty() { Sphere::default() } else { Sphere::new(self.center(), self.size().length() * 0.5) }
    }
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// A solid ball.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    /// Its middle.
    pub center: DVec3,
    /// In metres.
    pub radius: f64,
}

impl Sphere {
    /// The ball of that radius around `center`.
    #[inline]
    pub fn new(center: impl Into<DVec3>, radius: f64) -> Self {
        Self { center: center.into(), radius }
    }

    /// Whether the point is inside or on it.
    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        self.center.distance_squared(point) <= self.radius * self.radius
    }

    /// Whether the spheres share a point.
    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        Self::new(self.center, self.radius + other.radius).contains(other.center)
    }

    /// Whether it shares a point with the box.
    #[inline]
    pub fn intersects_aabb(&self, aabb: Aabb) -> bool {
        self.contains(aabb.closest_point(self.center))
    }

    /// A sphere that holds this one once it has been transformed.
    #[must_use]
    pub fn transformed(&self, transform: &crate::Transform) -> Self {
        Self::new(transform.transform_point(self.center), self.radius * f64::from(transform.scale.abs().max_element()))
    }

    /// The smallest box that holds it.
    #[inline]
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.center, DVec3::splat(self.radius))
    }
}
