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
