//! Indexed triangles and their skin.

use std::ops::Range;

use alula_math::{Mat4, Vec2, Vec3};

use crate::Color;

/// Indexed triangles. Each vertex attribute is either empty or as long as `positions`.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// May be empty.
    pub name: String,
    /// Where the vertices are.
    pub positions: Vec<Vec3>,
    /// Unit normals. The loaders always fill them.
    pub normals: Vec<Vec3>,
    /// Texture coordinates, from the top left.
    pub uvs: Vec<Vec2>,
    /// Colours that multiply the material's.
    pub colors: Vec<Color>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// The runs of `indices` that share a material. They cover all of it, in order.
    pub subsets: Vec<Subset>,
    /// Present if bones move the vertices. The node that places a skinned mesh does not move it.
    pub skin: Option<Skin>,
}

/// The triangles of a mesh that share a material.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subset {
    /// A run of [`Mesh::indices`].
    pub indices: Range<u32>,
    /// Index into [`Model::materials`](crate::Model::materials).
    pub material: usize,
}

/// How bones move a mesh's vertices.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// The bones.
    pub joints: Vec<Joint>,
    /// One for each vertex.
    pub influences: Vec<Influence>,
}

/// A bone of a [`Skin`].
#[derive(Clone, Debug)]
pub struct Joint {
    /// Index into [`Model::nodes`](crate::Model::nodes).
    pub node: usize,
    /// From the mesh's space to the bone's.
    pub inverse_bind: Mat4,
}

/// The bones that move one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// Indices into [`Skin::joints`].
    pub joints: [u16; 4],
    /// Each bone's share. They sum to 1.
    pub weights: [f32; 4],
}

impl Mesh {
    /// The three vertex indices of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> {
        self.indices.as_chunks().0.iter().copied()
    }

    /// The indices of one subset.
    pub fn indices_of(&self, subset: &Subset) -> &[u32] {
        &self.indices[subset.indices.start as usize..subset.indices.end as usize]
    }

    /// Replaces the contents of `positions` with the vertices in the model's space, given every node's matrix. They
    /// follow the bones if there is a skin, and otherwise `node`.
    pub fn write_posed_positions(&self, node: usize, matrices: &[Mat4], positions: &mut Vec<Vec3>) {
        let Some(skin) = &self.skin else { return self.write_placed_positions(matrices[node], positions) };
        let vertices = skin.vertex_matrices(matrices).zip(&self.positions);
        positions.clear();
        positions.extend(vertices.map(|(matrix, &position)| matrix.transform_point3(position)));
    }

    pub(super) fn write_placed_positions(&self, matrix: Mat4, positions: &mut Vec<Vec3>) {
        positions.clear();
        positions.extend(self.positions.iter().map(|&position| matrix.transform_point3(position)));
    }
}

impl Skin {
    /// For each joint, the transform from the mesh's space to the model's, given every node's matrix.
    pub fn joint_matrices(&self, matrices: &[Mat4]) -> impl ExactSizeIterator<Item = Mat4> {
        self.joints.iter().map(|joint| matrices[joint.node] * joint.inverse_bind)
    }

    /// For each vertex, the transform from the mesh's space to the model's, given every node's matrix.
    pub fn vertex_matrices(&self, matrices: &[Mat4]) -> impl ExactSizeIterator<Item = Mat4> {
        let joints: Vec<Mat4> = self.joint_matrices(matrices).collect();
        self.influences.iter().map(move |influence| {
            let shares = influence.joints.iter().zip(influence.weights);
            shares.map(|(&joint, weight)| joints[usize::from(joint)] * weight).sum()
        })
    }
}

impl Influence {
    /// Adds to a joint's share. If four others already have one, the weakest of the five is dropped.
    pub(crate) fn offer(&mut self, joint: u16, weight: f32) {
        let known = (0..4).find(|&slot| self.joints[slot] == joint && self.weights[slot] > 0.0);
        let weakest = (0..4).min_by(|&a, &b| self.weights[a].total_cmp(&self.weights[b])).unwrap_or(0);
        match known {
            Some(slot) => self.weights[slot] += weight.max(0.0),
            None if weight > self.weights[weakest] => (self.joints[weakest], self.weights[weakest]) = (joint, weight),
            None => {}
        }
    }

    /// Makes the weights sum to 1. With none, the first place gets it all.
    pub(crate) fn normalize(&mut self) {
        let sum: f32 = self.weights.iter().sum();
        self.weights = if sum.is_normal() { self.weights.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] };
    }
}
