//! Draws a scene description.

mod canvas;
mod text;

pub use self::{
    canvas::{Canvas, Paint, Rect},
    text::{Anchor, Font, FontError, FontId, TextStyle},
};
