//! Draws egui's triangles on the canvas.

use std::collections::HashMap;

use alula_assets::Image;
use alula_math::{Vec2, vec2};
use alula_render::{Canvas, CanvasVertex, Rect, Renderer, Result, TextureId};
use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Pos2, Rgba, TextureFilter, TexturesDelta,
    epaint::{ImageDelta, Primitive},
};

#[derive(Default)]
pub(super) struct Painter {
    textures: HashMap<egui::TextureId, Texture>,
    /// egui is done with these, but the last frame may have drawn them.
    freed: Vec<egui::TextureId>,
}

struct Texture {
    id: TextureId,
    /// egui sends patches, and the renderer takes whole pictures.
    image: Image,
    pixelated: bool,
}

impl Painter {
    pub(super) fn update_textures(&mut self, renderer: &mut Renderer, mut changes: TexturesDelta) -> Result<()> {
        for name in std::mem::replace(&mut self.freed, changes.free.drain().collect()) {
            self.textures.remove(&name).into_iter().for_each(|texture| renderer.remove_texture(texture.id));
        }
        changes.set.drain().try_for_each(|(name, patches)| self.update_texture(renderer, name, &patches))
    }

    fn update_texture(&mut self, renderer: &mut Renderer, name: egui::TextureId, patches: &[ImageDelta]) -> Result<()> {
        let old = self.textures.remove(&name);
        let (id, mut image) = old.map_or((None, Image::filled(1, 1, [0; 4])), |old| (Some(old.id), old.image));
        for ImageDelta { image: ImageData::Color(patch), pos, .. } in patches {
            if pos.is_none() {
                image = Image::filled(patch.width() as u32, patch.height() as u32, [0; 4]);
            }
            paste(patch, &mut image, pos.unwrap_or_default(), name == egui::TextureId::default());
        }
        let id = match id {
            Some(id) => renderer.replace_texture(id, &image).map(|()| id)?,
            None => renderer.add_texture(&image)?,
        };
        let pixelated = patches.last().is_some_and(|patch| patch.options.magnification == TextureFilter::Nearest);
        self.textures.insert(name, Texture { id, image, pixelated });
        Ok(())
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, primitives: &[ClippedPrimitive]) {
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let vertices = mesh.vertices.iter().map(|vertex| CanvasVertex {
                position: point(vertex.pos),
                uv: point(vertex.uv),
                color: Rgba::from(vertex.color).to_array().into(),
            });
            // It may be endless.
            let clip = Rect { min: point(clip_rect.min), max: point(clip_rect.max) }.intersection(canvas.bounds());
            canvas.clipped(clip, |canvas| canvas.mesh(texture.id, texture.pixelated, vertices, &mesh.indices));
        }
    }
}

/// Filtering mixes in the colour of clear pixels, so between letters, which are white, they are made white too.
fn paste(patch: &ColorImage, image: &mut Image, [left, top]: [usize; 2], is_font: bool) {
    let rows = image.levels[0].as_chunks_mut::<4>().0.chunks_mut(image.width.max(1) as usize).skip(top);
    for (row, colors) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
        for (pixel, &color) in row.iter_mut().skip(left).zip(colors) {
            let is_gap = is_font && color == Color32::TRANSPARENT;
            *pixel = if is_gap { [255, 255, 255, 0] } else { color.to_srgba_unmultiplied() };
        }
    }
}

fn point(point: Pos2) -> Vec2 {
    vec2(point.x, point.y)
}
