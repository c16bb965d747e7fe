//! DirectX `.x`.
//!
//! The format is left-handed, so every z is negated on the way in and out. Its front faces are clockwise in world space,
//! where Alula's are counter-clockwise in the mesh's own: a mesh under a mirroring frame is therefore wound differently
//! from the others.

mod material;
mod read;
mod surface;
mod write;

use alula_math::{Mat4, Quat, Vec4};

pub(super) use self::{
    read::read,
    write::{check, losses, write},
};
use super::Node;

/// The types of `AnimationKey`.
mod key_type {
    pub(super) const ROTATION: u32 = 0;
    pub(super) const SCALE: u32 = 1;
    pub(super) const POSITION: u32 = 2;
}

/// Starts the name of a frame that needs one only so that bones and animations can refer to it.
const UNNAMED: &str = "alula_unnamed";

/// What D3DX assumes, and what 3ds Max uses.
const D3DX_TICKS_PER_SECOND: u32 = 4800;

/// The same transform in the other handedness.
fn mirror_matrix(matrix: Mat4) -> Mat4 {
    const FLIP_Z: Vec4 = Vec4::new(1.0, 1.0, -1.0, 1.0);
    let flipped = Mat4::from_cols(
        matrix.x_axis * FLIP_Z,
        matrix.y_axis * FLIP_Z,
        matrix.z_axis * -FLIP_Z,
        matrix.w_axis * FLIP_Z,
    );
    // Adding zero turns -0 into 0.
    flipped + Mat4::ZERO
}

/// Keys hold the conjugate, with w first. Mirroring undoes two of the conjugate's three signs.
fn rotation_from_key([w, x, y, z]: [f32; 4]) -> Quat {
    Quat::from_xyzw(x, y, -z, w)
}

fn rotation_to_key(rotation: Quat) -> [f32; 4] {
    [rotation.w, rotation.x, rotation.y, -rotation.z]
}

fn mirrors(matrix: &Mat4) -> bool {
    matrix.x_axis.truncate().cross(matrix.y_axis.truncate()).dot(matrix.z_axis.truncate()) < 0.0
}

/// For each node, whether it is mirrored in the model's space.
fn mirrored_nodes(nodes: &[Node]) -> Vec<bool> {
    let mut mirrored: Vec<bool> = Vec::with_capacity(nodes.len());
    for node in nodes {
        mirrored.push(mirrors(&node.local) != node.parent.is_some_and(|parent| mirrored[parent]));
    }
    mirrored
}
