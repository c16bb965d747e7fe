//! Flat drawing over the scene: shapes, sprites and text.

mod debug;
mod paint;
mod pass;
mod rect;
mod shapes;
mod sprite;
mod triangles;
mod writing;

use std::sync::Arc;

use alula_math::{Affine2, DVec3, UVec2, Vec2, Vec4};

pub(crate) use self::pass::CanvasPass;
pub use self::{
    paint::Paint,
    rect::Rect,
    sprite::{CanvasVertex, Sprite},
};
use self::{triangles::Triangles, writing::Label};
use crate::{
    TextureId,
    text::{Atlas, Layouts},
};

/// What is drawn over the scene. A game fills it afresh each frame, and later calls draw over earlier ones.
///
/// Positions are in logical pixels from the top left, with Y down. Each is [`scale`](Self::scale) of the screen's own.
///
/// ```
/// # use alula_assets::Color;
/// # use alula_render::{Anchor, Canvas, Rect, TextStyle};
/// let mut canvas = Canvas::new();
/// canvas.begin([1280, 720], 1.0);
/// let panel = Rect::new(20.0, 20.0, 160.0, 48.0);
/// canvas.rounded_rect(panel, 8.0, Color::BLACK.with_alpha(0.6));
/// canvas.text(panel.center(), format_args!("{:.0} km/h", 212.4), TextStyle::new(24.0).anchor(Anchor::Center));
/// ```
pub struct Canvas {
    pixels: UVec2,
    scale: f32,
    /// From the caller's positions to the screen's pixels.
    transform: Affine2,
    /// In the screen's pixels.
    clip: Rect,
    opacity: f32,

    screen: Triangles,
    batches: Vec<Batch>,
    world: Triangles,
    labels: Vec<Label>,
    lines: Vec<([DVec3; 2], [u16; 4])>,

    layouts: Layouts,
    atlas: Atlas,
    /// Shared with the pass that has a copy of the atlas.
    pairing: Arc<()>,
    /// The shape being drawn, and a colour for each of its points.
    path: Vec<Vec2>,
    colors: Vec<Vec4>,
}

/// The triangles from `first_index` to the next batch's, which one call draws.
struct Batch {
    first_index: u32,
    clip: Rect,
    /// A texture and whether it is pixelated. Shapes and text use the atlas instead.
    sprite: Option<(TextureId, bool)>,
}

impl Canvas {
    /// An empty canvas with the built-in fonts. It has no area until [`begin`](Self::begin).
    pub fn new() -> Self {
        Self {
            pixels: UVec2::ZERO,
            scale: 1.0,
            transform: Affine2::IDENTITY,
            clip: Rect::default(),
            opacity: 1.0,
            screen: Triangles::default(),
            batches: Vec::new(),
            world: Triangles::default(),
            labels: Vec::new(),
            lines: Vec::new(),
            layouts: Layouts::new(),
            atlas: Atlas::new(),
            pairing: Arc::default(),
            path: Vec::new(),
            colors: Vec::new(),
        }
    }

    /// Wipes the canvas for a frame of that many pixels, of which `scale` make one logical pixel.
    pub fn begin(&mut self, pixels: impl Into<UVec2>, scale: f32) {
        self.pixels = pixels.into();
        self.scale = if scale.is_normal() { scale.abs() } else { 1.0 };
        self.transform = Affine2::from_scale(Vec2::splat(self.scale));
        self.clip = Rect { min: Vec2::ZERO, max: self.pixels.as_vec2() };
        self.opacity = 1.0;
        self.screen.clear();
        self.batches.clear();
        self.world.clear();
        self.labels.clear();
        self.lines.clear();
        self.layouts.next_frame();
        self.atlas.next_frame();
    }

    /// The screen's width and height, in logical pixels or in the units of [`scaled`](Self::scaled).
    pub fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.magnification()
    }

    /// The whole screen: the rectangle of [`size`](Self::size).
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size() }
    }

    /// How many of the screen's pixels make a logical one.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The nearest corner of a pixel on screen. Rectangles between such points have crisp edges.
    pub fn snap(&self, point: impl Into<Vec2>) -> Vec2 {
        self.transform.inverse().transform_point2(self.transform.transform_point2(point.into()).round())
    }

    /// The position that would be drawn at one of the screen's own pixels, such as the cursor's.
    pub fn to_local(&self, pixel: impl Into<Vec2>) -> Vec2 {
        self.transform.inverse().transform_point2(pixel.into())
    }

    /// Draws only inside `rect`. If the canvas is turned, that means the upright rectangle round it.
    pub fn clipped<R>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let rect = rect.into();
        let corners = rect.corners().map(|corner| self.transform.transform_point2(corner).round());
        let inside = if rect.is_empty() { Rect::default() } else { Rect::around(&corners).intersection(self.clip) };
        let outside = std::mem::replace(&mut self.clip, inside);
        let result = draw(self);
        self.clip = outside;
        result
    }

    /// Draws moved, turned or scaled.
    pub fn transformed<R>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outside = self.transform;
        self.transform *= transform;
        let result = draw(self);
        self.transform = outside;
        result
    }

    /// Draws round a new origin at `center`, turned clockwise by `angle` radians.
    pub fn rotated<R>(&mut self, center: impl Into<Vec2>, angle: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.transformed(Affine2::from_angle_translation(angle, center.into()), draw)
    }

    /// Draws `factor` times as large, and as sharp. With `canvas.size().y / 720.0`, any screen is 720 units tall.
    pub fn scaled<R>(&mut self, factor: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.transformed(Affine2::from_scale(Vec2::splat(factor)), draw)
    }

    /// Draws each shape with its opacity multiplied by `opacity`.
    pub fn faded<R>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outside = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.opacity = outside;
        result
    }

    /// The screen's pixels in one of the caller's units.
    fn magnification(&self) -> f32 {
        self.transform.matrix2.determinant().abs().sqrt()
    }

    /// Where to put triangles that use this texture and the current clip.
    fn triangles(&mut self, sprite: Option<(TextureId, bool)>) -> &mut Triangles {
        if self.batches.last().is_none_or(|batch| (batch.clip, batch.sprite) != (self.clip, sprite)) {
            self.batches.push(Batch { first_index: self.screen.indices.len() as u32, clip: self.clip, sprite });
        }
        &mut self.screen
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}
