//! Upright rectangles.

use alula_math::{Vec2, vec2};

use crate::Anchor;

/// An upright rectangle, with Y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// The rectangle of that size whose `anchor` is at `position`.
    pub fn anchored(anchor: Anchor, position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        let min = position.into() - Self { min: Vec2::ZERO, max: size }.point(anchor);
        Self { min, max: min + size }
    }

    /// From its middle and its size.
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::anchored(Anchor::Center, center, size)
    }

    /// A corner, the middle of a side, or the middle. The baseline is the bottom.
    pub fn point(self, anchor: Anchor) -> Vec2 {
        self.min + self.size() * vec2(anchor.across(), anchor.down().unwrap_or(1.0))
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// From left to right.
    pub fn width(self) -> f32 {
        self.size().x
    }

    /// From top to bottom.
    pub fn height(self) -> f32 {
        self.size().y
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside it or on its top or left side.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// With each side moved inwards by `margin`, or outwards if it is negative.
    pub fn shrunk(self, margin: f32) -> Self {
        Self { min: self.min + margin, max: self.max - margin }
    }

    /// Moved by `offset`.
    pub fn moved(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The part that is also in `other`.
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// The smallest rectangle round some points.
    pub(crate) fn around(points: &[Vec2]) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.iter().fold(nothing, |rect, &point| Self { min: rect.min.min(point), max: rect.max.max(point) })
    }
}

/// `[x, y, width, height]`.
impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}
