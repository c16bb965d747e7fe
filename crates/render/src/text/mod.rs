//! Text from any TrueType or OpenType font: shaped, broken into lines, and turned into pixels or meshes.

mod atlas;
mod extrude;
mod font;
mod layout;
mod outline;
mod raster;
mod shaper;
mod style;

pub(crate) use self::{
    atlas::{Atlas, GlyphKey},
    layout::Layouts,
};
pub use self::{
    font::{Font, FontError, FontId},
    style::{Anchor, TextStyle},
};
