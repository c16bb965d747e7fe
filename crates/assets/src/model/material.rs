//! How a surface looks.

use crate::Color;

/// A physically based surface. `T` names a texture: an index within a model, a handle within a renderer.
#[derive(Clone, Debug, PartialEq)]
pub struct Material<T> {
    /// May be empty.
    pub name: String,
    /// Multiplies the texture and the vertex colours.
    pub color: Color,
    /// The surface's colours, in sRGB.
    pub texture: Option<T>,
    /// Tangent-space normals, with green pointing up the picture.
    pub normal_map: Option<T>,
    /// Light that the surface gives off.
    pub emissive: Color,
    /// Multiplies `emissive`.
    pub emissive_map: Option<T>,
    /// From a mirror at 0 to chalk at 1.
    pub roughness: f32,
    /// From paint at 0 to bare metal at 1.
    pub metallic: f32,
    /// Multiplies `roughness` by its green and `metallic` by its blue.
    pub roughness_map: Option<T>,
    /// Shows `color` as it is, whatever the light.
    pub unlit: bool,
    /// What alpha means.
    pub blend: Blend,
    /// Which side is left out.
    pub cull: Cull,
    /// Front faces are wound clockwise.
    pub clockwise: bool,
    /// Draws only the triangles' edges.
    pub wireframe: bool,
    /// What the textures show outside 0 to 1, along U and along V.
    pub wrap: [Wrap; 2],
    /// Magnifies textures as sharp squares, for pixel art.
    pub pixelated: bool,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blend {
    /// Nothing.
    #[default]
    Opaque,
    /// The surface has holes where alpha is below this value.
    Cutout(f32),
    /// The surface lets what is behind it show through.
    Alpha,
    /// The surface adds its light to what is behind it.
    Additive,
}

/// Which side of a triangle is not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// The inside.
    #[default]
    Back,
    /// The outside.
    Front,
    /// Both sides are drawn.
    None,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Copies of itself.
    #[default]
    Repeat,
    /// Copies that are flipped in turn.
    Mirror,
    /// Its edge.
    Clamp,
}

impl<T> Material<T> {
    /// The same material with its textures named another way. A texture that maps to `None` is left off.
    pub fn map_textures<U>(&self, mut rename: impl FnMut(&T) -> Option<U>) -> Material<U> {
        Material {
            name: self.name.clone(),
            color: self.color,
            texture: self.texture.as_ref().and_then(&mut rename),
            normal_map: self.normal_map.as_ref().and_then(&mut rename),
            emissive: self.emissive,
            emissive_map: self.emissive_map.as_ref().and_then(&mut rename),
            roughness: self.roughness,
            metallic: self.metallic,
            roughness_map: self.roughness_map.as_ref().and_then(&mut rename),
            unlit: self.unlit,
            blend: self.blend,
            cull: self.cull,
            clockwise: self.clockwise,
            wireframe: self.wireframe,
            wrap: self.wrap,
            pixelated: self.pixelated,
        }
    }
}

impl<T> Default for Material<T> {
    fn default() -> Self {
        Color::WHITE.into()
    }
}

/// Plain paint of that colour, translucent if the colour is.
impl<T> From<Color> for Material<T> {
    fn from(color: Color) -> Self {
        Self {
            name: String::new(),
            color,
            texture: None,
            normal_map: None,
            emissive: Color::BLACK,
            emissive_map: None,
            roughness: 0.5,
            metallic: 0.0,
            roughness_map: None,
            unlit: false,
            blend: if color.a < 1.0 { Blend::Alpha } else { Blend::Opaque },
            cull: Cull::Back,
            clockwise: false,
            wireframe: false,
            wrap: [Wrap::Repeat; 2],
            pixelated: false,
        }
    }
}

/// The roughness that looks most like a Phong highlight. A power of zero turns highlights off. A highlight's strength is
/// fixed here, so a faint one is spread instead.
pub(super) fn phong_roughness(power: f32, strength: f32) -> f32 {
    let glossy = (2.0 / (power.max(0.0) + 2.0)).sqrt().sqrt();
    1.0 + (glossy - 1.0) * (strength * 2.0).clamp(0.0, 1.0)
}
