//! Pictures on a canvas.

use alula_assets::Color;

use super::{Canvas, Rect, paint::premultiplied, triangles::pack};
use crate::TextureId;

/// A texture, or part of one, for [`Canvas::sprite`]. A [`TextureId`] converts to one that shows all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// From [`Renderer::add_texture`](crate::Renderer::add_texture) or [`add_target`](crate::Renderer::add_target).
    pub texture: TextureId,
    /// The part to show, in fractions of the texture. With `min` and `max` swapped, it is flipped.
    pub region: Rect,
    /// Multiplies the texture.
    pub tint: Color,
    /// Magnifies it as sharp squares, for pixel art.
    pub pixelated: bool,
}

impl Sprite {
    /// One picture of a sheet that has `columns` by `rows` of them, counted along the rows.
    pub fn cell(texture: TextureId, [columns, rows]: [u32; 2], index: u32) -> Self {
        let (columns, rows) = (columns.max(1), rows.max(1));
        let (width, height) = (1.0 / columns as f32, 1.0 / rows as f32);
        let region =
            Rect::new((index % columns) as f32 * width, (index / columns % rows) as f32 * height, width, height);
        Self { region, ..texture.into() }
    }
}

impl From<TextureId> for Sprite {
    fn from(texture: TextureId) -> Self {
        Self { texture, region: Rect::new(0.0, 0.0, 1.0, 1.0), tint: Color::WHITE, pixelated: false }
    }
}

impl Canvas {
    /// Stretches a picture over `rect`.
    pub fn sprite(&mut self, rect: impl Into<Rect>, sprite: impl Into<Sprite>) {
        let Sprite { texture, region, tint, pixelated } = sprite.into();
        let corners = rect.into().corners().map(|corner| self.transform.transform_point2(corner));
        let uvs = [region.min, region.max].map(|uv| (uv * f32::from(u16::MAX) + 0.5).to_array().map(|at| at as u16));
        let color = pack(premultiplied(tint) * self.opacity);
        if corners.iter().all(|corner| corner.is_finite()) {
            self.triangles(Some((texture, pixelated))).quad(corners, uvs, color);
        }
    }
}
