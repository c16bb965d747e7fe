//! An object as the device holds it, in one cache line.

use std::mem::offset_of;

use alula_assets::Color;
use alula_gpu::{VertexAttribute, VertexFormat, VertexLayout};
use alula_math::{DVec3, Quat, Transform, Vec3};
use bytemuck::{Pod, Zeroable};

/// `TINT_RANGE` in `material.wgsl`: the brightest tint that can be stored.
const TINT_RANGE: f32 = 15.0;

/// `Object` in `cull.wgsl`, and the second half of `Input` in `material.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    /// The nearest that 32 bits come.
    pub(super) position: Vec3,
    /// [`Self::NO_BATCH`] if it is hidden or removed. A vertex shader finds here the error of its level of detail.
    pub(super) batch: u32,
    rotation: [f32; 4],
    pub(super) scale: Vec3,
    pub(super) first_joint: u32,
    tint: [u16; 4],
    /// The top half of each float of what `position` leaves out: good to 0.03 mm at 100 km.
    remainder: [u16; 4],
}

/// The nearest 32-bit position, and what that leaves out.
#[inline]
pub(crate) fn split_position(position: DVec3) -> (Vec3, Vec3) {
    let high = position.as_vec3();
    (high, (position - high.as_dvec3()).as_vec3())
}

impl Record {
    pub(super) const NO_BATCH: u32 = u32::MAX;

    pub(crate) const LAYOUT: VertexLayout<'static> = VertexLayout {
        stride: size_of::<Self>(),
        per_instance: true,
        attributes: &[
            VertexAttribute::new(5, VertexFormat::Float32x3, offset_of!(Self, position)),
            VertexAttribute::new(6, VertexFormat::Float32x4, offset_of!(Self, rotation)),
            VertexAttribute::new(7, VertexFormat::Float32x3, offset_of!(Self, scale)),
            VertexAttribute::new(8, VertexFormat::Uint32, offset_of!(Self, first_joint)),
            VertexAttribute::new(9, VertexFormat::Unorm16x4, offset_of!(Self, tint)),
            VertexAttribute::new(10, VertexFormat::Float32, offset_of!(Self, batch)),
        ],
    };

    pub(super) fn new() -> Self {
        let mut record = Self { batch: Self::NO_BATCH, ..Self::zeroed() };
        record.set_tint(Color::WHITE);
        record
    }

    /// A transform that is not finite shrinks the object to nothing.
    #[inline]
    pub(super) fn set_transform(&mut self, transform: &Transform) {
        let (position, remainder) = split_position(transform.translation);
        // Any infinity or NaN carries through to the sum.
        let sum = (position + transform.scale).element_sum() + transform.rotation.length_squared();
        if sum.is_finite() {
            let [x, y, z] = remainder.to_array().map(|part| (part.to_bits() >> 16) as u16);
            (self.position, self.remainder) = (position, [x, y, z, 0]);
            (self.rotation, self.scale) = (transform.rotation.to_array(), transform.scale);
        } else {
            self.scale = Vec3::ZERO;
        }
    }

    pub(super) fn set_tint(&mut self, tint: Color) {
        self.tint = tint.to_array().map(|channel| (channel / TINT_RANGE * 65535.0).round() as u16);
    }

    #[inline]
    pub(super) fn is_mirrored(&self) -> bool {
        self.scale.element_product() < 0.0
    }

    pub(crate) fn transform(&self) -> Transform {
        let remainder = Vec3::from([0, 1, 2].map(|axis| f32::from_bits(u32::from(self.remainder[axis]) << 16)));
        let translation = self.position.as_dvec3() + remainder.as_dvec3();
        Transform { translation, rotation: Quat::from_array(self.rotation), scale: self.scale }
    }

    /// As the vertex shader takes it, for an object that casts no shadow on itself.
    pub(crate) fn seen_from(&self, eye: DVec3) -> Self {
        Self { position: (self.transform().translation - eye).as_vec3(), batch: 0.0_f32.to_bits(), ..*self }
    }
}
