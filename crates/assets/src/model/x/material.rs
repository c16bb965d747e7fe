//! Between Direct3D's fixed-function materials and physically based ones.

use alula_math::Vec3;

use crate::{
    Color, Material,
    model::{Blend, finite::finite_or_zero, material::phong_roughness},
};

/// The values of a `Material` object. Colours are as a display shows them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phong {
    diffuse: Vec3,
    pub(super) alpha: f32,
    power: f32,
    specular: Vec3,
    emissive: Vec3,
}

impl Phong {
    /// Matt white.
    pub(super) const DEFAULT_VALUES: [f32; 11] = [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

    pub(super) fn from_values(values: [f32; 11]) -> Self {
        let [r, g, b, alpha, power, sr, sg, sb, er, eg, eb] = values.map(|value| finite_or_zero(value).clamp(0.0, 1e6));
        let [diffuse, specular, emissive] = [[r, g, b], [sr, sg, sb], [er, eg, eb]].map(Vec3::from);
        Self { diffuse, alpha: alpha.min(1.0), power, specular, emissive }
    }

    /// The nearest look to `material`, with colours that [`Phong::exact`] reads back.
    pub(super) fn values_of<T>(material: &Material<T>) -> [f32; 11] {
        let [r, g, b, alpha] = material.color.to_srgb();
        let [er, eg, eb, _] = material.emissive.to_srgb();
        let roughness = material.roughness.clamp(0.2, 1.0);
        let power = 2.0 / roughness.powi(4) - 2.0;
        let [sr, sg, sb] =
            (Vec3::splat(0.5).lerp(Vec3::new(r, g, b), material.metallic) * (1.0 - roughness)).to_array();
        [r, g, b, alpha, power, sr, sg, sb, er, eg, eb]
    }

    /// Takes the colours at their word.
    pub(super) fn exact(&self, material: &mut Material<usize>) {
        material.color = from_display(self.diffuse).with_alpha(self.alpha);
        material.emissive = from_display(self.emissive);
    }

    /// Makes `material`, whose texture is already set, look as the file's author saw it.
    pub(super) fn as_meant(&self, material: &mut Material<usize>) {
        // Direct3D clamps the sum of the lights, so full emission means that light makes no difference.
        material.unlit = self.emissive.min_element() >= 0.99;
        let is_tinted = !material.unlit && (material.texture.is_none() || self.tints_its_texture());
        let tint = if is_tinted { from_display(self.diffuse.min(Vec3::ONE)) } else { Color::WHITE };
        material.color = tint.with_alpha(self.alpha);
        material.blend = if self.alpha < 0.99 { Blend::Alpha } else { Blend::Opaque };
        if !material.unlit && self.emissive != Vec3::ZERO {
            material.emissive = from_display(self.emissive.min(Vec3::ONE));
            material.emissive_map = material.texture;
        }
        material.roughness = phong_roughness(self.power, self.specular.max_element());
    }

    /// In modelling programs a texture replaces the diffuse colour, and their exporters write whatever was left in it:
    /// black, a default grey, or one of 3ds Max's sample colours, which come with its default specular grey.
    fn tints_its_texture(&self) -> bool {
        let is_grey = self.diffuse.max_element() - self.diffuse.min_element() < 0.02;
        !is_grey && !self.specular.abs_diff_eq(Vec3::splat(0.9), 0.005)
    }
}

fn from_display(color: Vec3) -> Color {
    Color::srgb(color.x, color.y, color.z)
}
