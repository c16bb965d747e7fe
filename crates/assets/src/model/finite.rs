//! Keeping NaN and infinity out of models.

use super::Model;

pub(super) fn finite_or_zero(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}

/// Replaces NaN and infinity with zero, and returns whether there were any.
pub(super) fn zero_non_finite(floats: &mut [f32]) -> bool {
    let any = floats.iter().fold(false, |any, float| any | !float.is_finite());
    if any {
        floats.iter_mut().for_each(|float| *float = finite_or_zero(*float));
    }
    any
}

impl Model {
    /// Zeroes what has overflowed, for readers that do sums with a file's numbers.
    pub(super) fn zero_overflows(&mut self) {
        for mesh in &mut self.meshes {
            zero_non_finite(bytemuck::cast_slice_mut(&mut mesh.positions));
            zero_non_finite(bytemuck::cast_slice_mut(&mut mesh.uvs));
            zero_non_finite(bytemuck::cast_slice_mut(&mut mesh.colors));
        }
        for material in &mut self.materials {
            for color in [&mut material.color, &mut material.emissive] {
                *color = bytemuck::cast(color.to_array().map(finite_or_zero));
            }
            [material.roughness, material.metallic] = [material.roughness, material.metallic].map(finite_or_zero);
        }
        for track in self.clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
            zero_non_finite(bytemuck::cast_slice_mut(&mut track.translation.values));
            zero_non_finite(bytemuck::cast_slice_mut(&mut track.scale.values));
        }
    }
}
