//! Models, images and heightmaps, and their file formats.

mod color;
pub mod file;
pub mod heightmap;
pub mod image;
pub mod model;
mod printable;
pub mod shapes;

pub use self::{
    color::Color,
    heightmap::{HeightField, Heightmap},
    image::{Image, PixelFormat},
    model::{Material, Mesh, Model, ModelError, Pose},
    printable::Printable,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
