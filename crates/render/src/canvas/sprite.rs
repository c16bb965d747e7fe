//! Pictures on a canvas.

use alula_assets::Color;
use alula_math::{Vec2, Vec4};

use super::{
    Canvas, Rect,
    paint::premultiplied,
    triangles::{Vertex, pack},
};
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

/// A corner of the triangles of [`Canvas::mesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CanvasVertex {
    /// Where it is on the canvas.
    pub position: Vec2,
    /// Where it is on the texture, from 0 to 1.
    pub uv: Vec2,
    /// Multiplies the texture. It is linear and premultiplied, so a colour with no alpha adds light.
    pub color: Vec4,
}

impl Canvas {
    /// Stretches a picture over `rect`.
    pub fn sprite(&mut self, rect: impl Into<Rect>, sprite: impl Into<Sprite>) {
        let Sprite { texture, region, tint, pixelated } = sprite.into();
        let corners = rect.into().corners().map(|corner| self.transform.transform_point2(corner));
        let uvs = [region.min, region.max].map(pack_uv);
        let color = pack(premultiplied(tint) * self.opacity);
        if corners.iter().all(|corner| corner.is_finite()) {
            self.triangles(Some((texture, pixelated))).quad(corners, uvs, color);
        }
    }

    /// Draws textured triangles as they are given, without smoothing their edges. Each three `indices` name the
    /// corners of one, which is left out if there are no such corners.
    pub fn mesh(
        &mut self,
        texture: TextureId,
        pixelated: bool,
        vertices: impl IntoIterator<Item = CanvasVertex>,
        indices: &[u32],
    ) {
        let (transform, opacity) = (self.transform, self.opacity);
        let triangles = self.triangles(Some((texture, pixelated)));
        let first = triangles.vertices.len() as u32;
        triangles.vertices.extend(vertices.into_iter().map(|vertex| Vertex {
            position: transform.transform_point2(vertex.position),
            uv: pack_uv(vertex.uv),
            color: pack(vertex.color * opacity),
        }));
        let count = triangles.vertices.len() as u32 - first;
        let whole = indices.chunks_exact(3).filter(|corners| corners.iter().all(|&index| index < count));
        triangles.indices.extend(whole.flatten().map(|index| first + index));
    }
}

fn pack_uv(uv: Vec2) -> [u16; 2] {
    (uv * f32::from(u16::MAX) + 0.5).to_array().map(|at| at as u16)
}
