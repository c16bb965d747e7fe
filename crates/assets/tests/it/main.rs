//! Tests of the public API.

mod editing;
mod gltf;
mod heightmap;
mod images;
mod obj;
mod rig;
mod shapes;
mod x;
