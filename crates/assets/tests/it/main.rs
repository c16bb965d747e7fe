//! Tests of the public API.

mod editing;
mod gltf;
mod heightmap;
mod images;
mod rig;
mod shapes;
mod x;
