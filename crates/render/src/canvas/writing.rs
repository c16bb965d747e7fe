//! Text on a canvas, and labels in the world.

use std::{fmt::Display, ops::Range};

use alula_assets::{Color, Mesh};
use alula_math::{Affine2, DVec3, Vec2};

use super::{Canvas, Rect, paint::premultiplied, triangles::pack};
use crate::{Font, FontId, TextStyle, text::GlyphKey};

/// Text that follows a point in the world. Its triangles are in pixels from that point.
pub(crate) struct Label {
    pub position: DVec3,
    pub indices: Range<u32>,
}

/// Where text is written.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Screen,
    World,
}

/// Text is anything that implements `Display`. With `format_args!`, a changing number allocates nothing.
impl Canvas {
    /// Makes a font available to styles, and as a source of the characters that other fonts lack.
    pub fn add_font(&mut self, font: Font) -> FontId {
        self.layouts.add_font(font)
    }

    /// Writes text and gives the rectangle that it takes up.
    pub fn text(&mut self, position: impl Into<Vec2>, text: impl Display, style: impl Into<TextStyle>) -> Rect {
        let position = position.into();
        self.triangles(None);
        self.write(Surface::Screen, self.transform * Affine2::from_translation(position), &text, &style.into())
            .moved(position)
    }

    /// Writes text at a point in the world. It faces the camera, keeps its size on screen, and is hidden by whatever
    /// is in front of that point.
    pub fn label(&mut self, position: impl Into<DVec3>, text: impl Display, style: impl Into<TextStyle>) {
        let start = self.world.indices.len() as u32;
        self.write(Surface::World, Affine2::from_scale(Vec2::splat(self.scale)), &text, &style.into());
        self.labels.push(Label { position: position.into(), indices: start..self.world.indices.len() as u32 });
    }

    /// The width and height that [`text`](Self::text) would take up.
    pub fn measure(&mut self, text: impl Display, style: impl Into<TextStyle>) -> Vec2 {
        let style = style.into();
        self.layouts.get(&text, &style).0.size(&style)
    }

    /// Solid letters, `depth` thick, that read along X from the +Z side. The style's size is in metres and its anchor
    /// is the origin; its colours are not used.
    pub fn text_mesh(&mut self, text: impl Display, style: impl Into<TextStyle>, depth: f32) -> Mesh {
        self.layouts.extrude(&text, &style.into(), depth)
    }

    /// `to_pixels` takes the anchor to its place.
    fn write(&mut self, surface: Surface, to_pixels: Affine2, text: &dyn Display, style: &TextStyle) -> Rect {
        let (layout, fonts) = self.layouts.get(text, style);
        let size = layout.size(style);
        let mut bounds = Rect::anchored(style.anchor, Vec2::ZERO, size);
        if style.anchor.down().is_none() {
            bounds = bounds.moved([0.0, size.y - layout.ascent(style)]);
        }

        let magnification = to_pixels.matrix2.determinant().abs().sqrt();
        let em = style.size * magnification;
        if !(to_pixels.is_finite() && em.is_finite() && em >= 1.0) {
            return bounds;
        }
        let upright = to_pixels.matrix2.abs_diff_eq(Affine2::IDENTITY.matrix2 * magnification, 1e-4);
        let (triangles, visible) = match surface {
            Surface::Screen => (&mut self.screen, self.clip.shrunk(-2.0 * em)),
            Surface::World => (&mut self.world, Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY }),
        };

        let border = style.outline.map_or(0.0, |(width, _)| width * magnification);
        let blur = self.scale + em * 0.09;
        let faded = |color: Color| color.with_alpha(color.a * style.color.a);
        let layers = [
            style.shadow.map(|color| (GlyphKey::new(em, border + 0.8 * self.scale, blur), faded(color), blur * 0.3)),
            style.outline.map(|(_, color)| (GlyphKey::new(em, border, 0.0), faded(color), 0.0)),
            Some((GlyphKey::new(em, 0.0, 0.0), style.color, 0.0)),
        ];
        for (mut key, color, drop) in layers.into_iter().flatten() {
            let color = pack(premultiplied(color) * self.opacity);
            // From the pixels of the atlas to the screen's, and from ems to the screen's pixels.
            let (stretch, from_ems) = (to_pixels.matrix2 * (style.size / key.em()), to_pixels.matrix2 * style.size);
            let exact = upright && (key.em() - em).abs() <= (em / 256.0).max(0.125);
            for (origin, glyphs) in layout.lines(style) {
                let origin = to_pixels.transform_point2(origin);
                let origin = if upright { origin.round() + Vec2::Y * drop.round() } else { origin + Vec2::Y * drop };
                for placed in glyphs {
                    let pen = origin + from_ems * placed.position;
                    if !visible.contains(pen) {
                        continue;
                    }
                    (key.font, key.glyph) = (placed.font, placed.glyph);
                    let pen = if exact { Vec2::new(key.shift_to(pen.x), (pen.y + 0.5).floor()) } else { pen };
                    let Some(slot) = self.atlas.slot(fonts, key) else { continue };
                    let min = slot.offset.as_vec2();
                    let ink = Rect { min, max: min + slot.size.as_vec2() };
                    let (corners, margin) = if exact {
                        (ink.moved(pen).corners(), 0)
                    } else {
                        // Filtering spreads the ink into the empty pixels round it.
                        (ink.shrunk(-1.0).corners().map(|corner| pen + stretch * corner), 1)
                    };
                    let uvs = [slot.corner - margin, slot.corner + slot.size + margin];
                    triangles.quad(corners, uvs.map(|uv| [uv.x as u16, uv.y as u16]), color);
                }
            }
        }
        bounds
    }
}
