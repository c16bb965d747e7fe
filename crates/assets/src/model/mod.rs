//! 3D models: a tree of nodes that place meshes, with materials, skins and animation clips.
//!
//! Everything is in Alula's axes: right-handed, Y up. Triangles are counter-clockwise in their mesh's own space, so a
//! node that mirrors shows the same side of them.

mod clip;
mod material;
mod mesh;

use std::sync::Arc;

use alula_math::Mat4;

pub use self::{
    clip::{Clip, Keys, Track},
    material::{Blend, Cull, Material, Wrap},
    mesh::{Influence, Joint, Mesh, Skin, Subset},
};
use crate::Image;

/// A model, whatever format it came from.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The node tree. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// The meshes that the nodes place.
    pub meshes: Vec<Mesh>,
    /// The materials of the meshes' subsets. Their textures are indices into `textures`.
    pub materials: Vec<Material<usize>>,
    /// The materials' textures.
    pub textures: Vec<Texture>,
    /// The animations.
    pub clips: Vec<Clip>,
    /// What was odd about the file, and what was done about it.
    pub warnings: Vec<String>,
}

/// A named place in a model: a part, a bone or a marker.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// May be empty, and may repeat.
    pub name: String,
    /// Index into [`Model::nodes`].
    pub parent: Option<usize>,
    /// From this node's space to its parent's, at rest.
    pub local: Mat4,
    /// Indices into [`Model::meshes`].
    pub meshes: Vec<usize>,
}

/// A picture that a material names.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    /// The name as the model's file gives it.
    pub name: String,
    /// The pixels, if they were found.
    pub image: Option<Arc<Image>>,
}
