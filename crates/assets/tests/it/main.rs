//! Tests of the public API.

mod heightmap;
mod images;
mod shapes;
