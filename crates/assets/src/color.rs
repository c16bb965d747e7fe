//! Colours in linear light.

use bytemuck::{Pod, Zeroable};

/// A colour in linear light with straight alpha. Channels above 1 are brighter than white.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity, from 0 to 1.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);
    /// Fully transparent.
    pub const CLEAR: Self = Self::BLACK.with_alpha(0.0);

    /// An opaque colour from amounts of light.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from the 0 to 1 values that a colour picker shows.
    pub fn srgb(r: f32, g: f32, b: f32) -> Self {
        let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        Self::linear(decode(r), decode(g), decode(b))
    }

    /// An opaque colour from sRGB digits such as `0xff8800`.
    pub fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_srgb8([r, g, b, u8::MAX])
    }

    /// An opaque colour from hue in degrees, and saturation and lightness from 0 to 1.
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let reach = saturation * lightness.min(1.0 - lightness);
        let channel = |offset: f32| {
            let sector = (offset + hue / 30.0).rem_euclid(12.0);
            lightness - reach * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0)
        };
        Self::srgb(channel(0.0), channel(8.0), channel(4.0))
    }

    /// The colour of an sRGB pixel.
    pub fn from_srgb8(pixel: [u8; 4]) -> Self {
        let [r, g, b, a] = pixel.map(|c| f32::from(c) / 255.0);
        Self::srgb(r, g, b).with_alpha(a)
    }

    /// Red, green and blue as a colour picker shows them, then alpha.
    pub fn to_srgb(self) -> [f32; 4] {
        let encode = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        [encode(self.r), encode(self.g), encode(self.b), self.a]
    }

    /// The nearest sRGB pixel.
    pub fn to_srgb8(self) -> [u8; 4] {
        self.to_srgb().map(|c| (c * 255.0).round() as u8)
    }

    /// Linear red, green and blue, then alpha.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The same hue with `factor` times the light.
    pub const fn scaled(self, factor: f32) -> Self {
        Self { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }

    /// The mix that is `self` at 0 and `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * t;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_srgb_level_survives_a_round_trip() {
        for level in 0..=u8::MAX {
            assert_eq!(Color::from_srgb8([level; 4]).to_srgb8(), [level; 4]);
        }
    }

    #[test]
    fn hues_land_on_the_primaries() {
        assert_eq!(Color::hsl(120.0, 1.0, 0.5).to_srgb8(), [0, 255, 0, 255]);
        assert_eq!(Color::hsl(-120.0, 1.0, 0.5).to_srgb8(), Color::hex(0x0000ff).to_srgb8());
    }
}
