//! glTF 2.0, as JSON (`.gltf`) and in its binary container (`.glb`). Its axes and winding are Alula's own.

mod glb;
mod read;
mod write;

pub(super) use self::{
    glb::MAGIC,
    read::read,
    write::{Container, write},
};
use super::Wrap;

/// The OpenGL numbers that glTF uses as names.
mod gl {
    pub(super) const I8: u32 = 5120;
    pub(super) const U8: u32 = 5121;
    pub(super) const I16: u32 = 5122;
    pub(super) const U16: u32 = 5123;
    pub(super) const U32: u32 = 5125;
    pub(super) const F32: u32 = 5126;

    pub(super) const TRIANGLES: u32 = 4;
    pub(super) const TRIANGLE_STRIP: u32 = 5;
    pub(super) const TRIANGLE_FAN: u32 = 6;

    pub(super) const ARRAY_BUFFER: u32 = 34962;
    pub(super) const ELEMENT_ARRAY_BUFFER: u32 = 34963;

    pub(super) const NEAREST: u32 = 9728;
    pub(super) const LINEAR: u32 = 9729;
    pub(super) const LINEAR_MIPMAP_LINEAR: u32 = 9987;
}

fn wrap_code(wrap: Wrap) -> u32 {
    match wrap {
        Wrap::Repeat => 10497,
        Wrap::Mirror => 33648,
        Wrap::Clamp => 33071,
    }
}

/// The type of an accessor whose elements have this many components.
fn element_type(components: usize) -> &'static str {
    match components {
        1 => "SCALAR",
        2 => "VEC2",
        3 => "VEC3",
        4 => "VEC4",
        _ => "MAT4",
    }
}
