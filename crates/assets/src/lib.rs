//! Models, images and heightmaps, and their file formats.

mod color;
pub mod heightmap;
pub mod image;
pub mod model;

pub use self::{
    color::Color,
    heightmap::HeightField,
    image::{Image, PixelFormat},
    model::{Material, Mesh, Model},
};
