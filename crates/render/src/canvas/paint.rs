//! What shapes are filled with.

use alula_assets::Color;
use alula_math::{Vec2, Vec4};

use super::Rect;

/// What a shape is filled with. A [`Color`] converts to one. Gradients span the shape that they fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// From the top to the bottom.
    Vertical(Color, Color),
    /// From the left to the right.
    Horizontal(Color, Color),
    /// From the middle to the edge, of a shape that has no dents.
    Radial(Color, Color),
}

impl Paint {
    /// The premultiplied colour at a point on the edge of a shape that has these bounds.
    pub(super) fn at_edge(self, point: Vec2, bounds: Rect) -> Vec4 {
        let share = (point - bounds.min) / bounds.size().max(Vec2::splat(f32::EPSILON));
        match self {
            Self::Solid(color) | Self::Radial(_, color) => premultiplied(color),
            Self::Vertical(top, bottom) => premultiplied(top).lerp(premultiplied(bottom), share.y),
            Self::Horizontal(left, right) => premultiplied(left).lerp(premultiplied(right), share.x),
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

/// Mixing colours in this form keeps a fade to [`Color::CLEAR`] from turning grey on the way.
pub(super) fn premultiplied(color: Color) -> Vec4 {
    let color = Vec4::from(color.to_array()).clamp(Vec4::ZERO, Vec4::ONE);
    (color.truncate() * color.w).extend(color.w)
}
