//! Which way faces point under frames and bones that mirror.

use alula_math::{Mat4, Vec4};

use super::mesh::negate_z;
use crate::{
    Mesh, Model,
    model::{
        Node,
        x::{mirrored_nodes, mirrors},
    },
};

/// The file winds a mesh for how it appears once placed. Alula winds it for its own space. A mesh that is placed
/// both ways is copied, and so is its entry in `has_zero_normals`.
pub(super) fn settle(model: &mut Model, has_zero_normals: &mut Vec<bool>) {
    let Model { nodes, meshes, .. } = model;
    let mirrored = mirrored_nodes(nodes);
    if !mirrored.contains(&true) && meshes.iter().all(|mesh| mesh.skin.is_none()) {
        return;
    }
    let mut is_placed_unmirrored = vec![false; meshes.len()];
    for (node, _) in nodes.iter().zip(&mirrored).filter(|(_, is_mirrored)| !**is_mirrored) {
        node.meshes.iter().for_each(|&mesh| is_placed_unmirrored[mesh] = true);
    }
    let mut settled = vec![Settled::NotYet; meshes.len()];
    for (node, &is_mirrored) in mirrored.iter().enumerate() {
        let mut to_mirror_back = Vec::new();
        let mut placed = std::mem::take(&mut nodes[node].meshes);
        placed.retain_mut(|index| {
            let mesh = &mut meshes[*index];
            if let Settled::NotYet = settled[*index] {
                if mesh.skin.is_some() {
                    settled[*index] =
                        if unmirror_skin(mesh, &mirrored) { Settled::Unmirrored } else { Settled::As(*index) };
                } else if is_mirrored && is_placed_unmirrored[*index] {
                    let copy = reversed(mesh.clone());
                    settled[*index] = Settled::As(meshes.len());
                    meshes.push(copy);
                    has_zero_normals.push(has_zero_normals[*index]);
                } else if is_mirrored {
                    *mesh = reversed(std::mem::take(mesh));
                    settled[*index] = Settled::As(*index);
                }
            }
            match settled[*index] {
                Settled::As(replacement) if is_mirrored => *index = replacement,
                Settled::Unmirrored => to_mirror_back.push(*index),
                _ => {}
            }
            to_mirror_back.last() != Some(index)
        });
        nodes[node].meshes = placed;
        if !to_mirror_back.is_empty() {
            nodes.push(Node { name: String::new(), parent: Some(node), local: MIRROR_Z, meshes: to_mirror_back });
        }
    }
}

const MIRROR_Z: Mat4 = Mat4::from_diagonal(Vec4::new(1.0, 1.0, -1.0, 1.0));

#[derive(Clone, Copy)]
enum Settled {
    NotYet,
    /// The mesh to use under a node that mirrors.
    As(usize),
    /// Its vertices were mirrored, so whatever places it without its bones must mirror them back.
    Unmirrored,
}

fn reversed(mut mesh: Mesh) -> Mesh {
    mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    mesh
}

/// Renderers disagree on the winding of a mesh whose bones mirror it, so the mirror is moved into its vertices. Returns
/// whether that was needed.
fn unmirror_skin(mesh: &mut Mesh, mirrored_nodes: &[bool]) -> bool {
    let Some(skin) = &mut mesh.skin else { return false };
    let joints = skin.joints.iter().map(|joint| mirrored_nodes[joint.node] != mirrors(&joint.inverse_bind));
    let is_mirrored = joints.filter(|&is_mirrored| is_mirrored).count() * 2 > skin.joints.len();
    if is_mirrored {
        skin.joints.iter_mut().for_each(|joint| joint.inverse_bind *= MIRROR_Z);
        negate_z(&mut mesh.positions);
        negate_z(&mut mesh.normals);
    }
    is_mirrored
}
