//! Position, rotation and scale.

use std::ops::Mul;

use glam::{DAffine3, DQuat, DVec3, Mat3, Mat4, Quat, Vec3};

/// Scales, then rotates, then moves: the way from an object's own space to its parent's.
///
/// A transform cannot hold shear. Mapping points is always exact, in both directions, and so is the origin of a
/// product. The rest of `a * b` is exact when `a`'s scale is uniform or `b` is not rotated, and
/// [`inverse`](Self::inverse) is exact when the scale is uniform or nothing is rotated. Where shear matters, multiply
/// the results of [`to_affine`](Self::to_affine).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where the origin is, in metres.
    pub translation: DVec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Along the object's own axes.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { translation: DVec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// At a place, facing -Z.
    pub fn from_translation(translation: impl Into<DVec3>) -> Self {
        Self { translation: translation.into(), ..Self::IDENTITY }
    }

    /// At a place, facing -Z.
    pub const fn from_xyz(x: f64, y: f64, z: f64) -> Self {
        Self { translation: DVec3::new(x, y, z), ..Self::IDENTITY }
    }

    /// Turned, at the origin.
    pub const fn from_rotation(rotation: Quat) -> Self {
        Self { rotation, ..Self::IDENTITY }
    }

    /// Splits a matrix, dropping any shear. A mirror becomes a negative X scale.
    pub fn from_matrix(matrix: Mat4) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        let rotation = if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY };
        Self { translation: translation.as_dvec3(), rotation, scale }
    }

    /// The same at another place.
    #[must_use]
    pub fn with_translation(self, translation: impl Into<DVec3>) -> Self {
        Self { translation: translation.into(), ..self }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale along each axis.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// The same with one scale along all axes.
    #[must_use]
    pub const fn with_uniform_scale(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// The same, facing `target` with its top towards `up`.
    #[must_use]
    pub fn looking_at(self, target: impl Into<DVec3>, up: Vec3) -> Self {
        self.looking_to((target.into() - self.translation).normalize_or_zero().as_vec3(), up)
    }

    /// The same, facing along `direction` with its top towards `up`.
    ///
    /// A zero direction changes nothing, and one along `up` keeps the present right-hand side as well as it can.
    #[must_use]
    pub fn looking_to(self, direction: Vec3, up: Vec3) -> Self {
        let Some(back) = (-direction).try_normalize() else { return self };
        let right = [up.normalize_or_zero().cross(back), self.right()]
            .into_iter()
            .map(|side| side.reject_from_normalized(back))
            .find(|side| side.length_squared() > 1e-8)
            .map_or_else(|| back.any_orthonormal_vector(), Vec3::normalize);
        self.with_rotation(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize())
    }

    /// The way it faces: its -Z.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Its +X.
    #[inline]
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// Its +Y.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Moves it within its parent's space.
    #[inline]
    pub fn translate(&mut self, offset: impl Into<DVec3>) {
        self.translation += offset.into();
    }

    /// Turns it on the spot, about its parent's axes.
    #[inline]
    pub fn rotate(&mut self, rotation: Quat) {
        self.rotation = (rotation * self.rotation).normalize();
    }

    /// Turns it on the spot, about its own axes.
    #[inline]
    pub fn rotate_local(&mut self, rotation: Quat) {
        self.rotation = (self.rotation * rotation).normalize();
    }

    /// Turns it about its parent's X axis.
    #[inline]
    pub fn rotate_x(&mut self, radians: f32) {
        self.rotate(Quat::from_rotation_x(radians));
    }

    /// Turns it about its parent's Y axis: to the left for a positive angle.
    #[inline]
    pub fn rotate_y(&mut self, radians: f32) {
        self.rotate(Quat::from_rotation_y(radians));
    }

    /// Turns it about its parent's Z axis.
    #[inline]
    pub fn rotate_z(&mut self, radians: f32) {
        self.rotate(Quat::from_rotation_z(radians));
    }

    /// Takes a point from the object's space to its parent's.
    #[inline]
    pub fn transform_point(&self, point: impl Into<DVec3>) -> DVec3 {
        self.translation + self.transform_vector(point)
    }

    /// Scales and turns an offset, without moving it.
    #[inline]
    pub fn transform_vector(&self, vector: impl Into<DVec3>) -> DVec3 {
        self.precise_rotation() * (vector.into() * self.scale.as_dvec3())
    }

    /// Takes a point from the parent's space to the object's.
    #[inline]
    pub fn inverse_transform_point(&self, point: impl Into<DVec3>) -> DVec3 {
        self.inverse_transform_vector(point.into() - self.translation)
    }

    /// Undoes [`transform_vector`](Self::transform_vector).
    #[inline]
    pub fn inverse_transform_vector(&self, vector: impl Into<DVec3>) -> DVec3 {
        self.precise_rotation().conjugate() * vector.into() / self.scale.as_dvec3()
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self {
            translation: self.inverse_transform_point(DVec3::ZERO),
            rotation: self.rotation.conjugate(),
            scale: self.scale.recip(),
        }
    }

    /// The blend from `self` at 0 to `other` at 1. It turns the short way, a little faster in the middle of a wide turn.
    #[inline]
    #[must_use]
    pub fn lerp(&self, other: &Self, amount: f32) -> Self {
        Self {
            translation: self.translation + (other.translation - self.translation) * f64::from(amount),
            rotation: self.rotation.lerp(other.rotation, amount),
            scale: self.scale + (other.scale - self.scale) * amount,
        }
    }

    /// The same mapping as a matrix.
    pub fn to_affine(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale.as_dvec3(), self.precise_rotation(), self.translation)
    }

    /// A single-precision matrix into a space whose origin is at `origin`, which should be nearby.
    pub fn to_matrix_around(&self, origin: DVec3) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, (self.translation - origin).as_vec3())
    }

    /// Whether no part is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// An `f32` quaternion is off unit length by 1e-7, which would stretch 100 km by a centimetre.
    #[inline]
    pub(crate) fn precise_rotation(&self) -> DQuat {
        self.rotation.as_dquat().normalize()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `parent * child` is the child's transform in the space that holds the parent.
impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self {
            translation: self.transform_point(child.translation),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}

impl From<DVec3> for Transform {
    fn from(translation: DVec3) -> Self {
        Self::from_translation(translation)
    }
}

impl From<[f64; 3]> for Transform {
    fn from(translation: [f64; 3]) -> Self {
        Self::from_translation(translation)
    }
}
