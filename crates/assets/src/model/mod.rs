//! 3D models: a tree of nodes that place meshes, with materials, skins and animation clips.
//!
//! Everything is in Alula's axes: right-handed, Y up. Triangles are counter-clockwise in their mesh's own space, so a
//! node that mirrors shows the same side of them.

mod clip;
mod error;
mod finite;
mod gltf;
mod io;
mod material;
mod measure;
mod merge;
mod mesh;
mod normals;
mod obj;
#[cfg(feature = "optimize")]
mod optimize;
mod polygon;
mod pose;
mod reshape;
mod source;
mod textures;
mod vertices;
mod x;

use std::{path::PathBuf, sync::Arc};

use alula_math::Mat4;
pub use alula_xfile::Encoding as XEncoding;

pub(crate) use self::error::Cause;
pub use self::{
    clip::{Clip, Keys, Track},
    error::ModelError,
    material::{Blend, Cull, Material, Wrap},
    measure::Extent,
    merge::MergeError,
    mesh::{Influence, Joint, Mesh, Skin, Subset},
    pose::Pose,
    reshape::Axis,
    source::{FileSource, Folders, FoundFile, MAX_FILE_BYTES},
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
    /// Where they were found, unless the model's file held them.
    pub path: Option<PathBuf>,
}

impl Model {
    /// The first node with this name.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The first clip with this name.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    /// The indices of each node's children.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                children[parent].push(index);
            }
        }
        children
    }

    /// The named nodes that skins follow, in order.
    pub fn bones(&self) -> Vec<usize> {
        let joints = self.meshes.iter().flat_map(|mesh| &mesh.skin).flat_map(|skin| &skin.joints);
        let mut bones: Vec<_> =
            joints.map(|joint| joint.node).filter(|&node| !self.nodes[node].name.is_empty()).collect();
        bones.sort_unstable();
        bones.dedup();
        bones
    }

    /// Each mesh with the index of the node that places it, once for each such node.
    pub fn placements(&self) -> impl Iterator<Item = (usize, &Mesh)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.flat_map(move |(index, node)| node.meshes.iter().map(move |&mesh| (index, &self.meshes[mesh])))
    }
}

/// The mesh at the origin, in plain white. Normals and subsets are filled in if it has none.
impl From<Mesh> for Model {
    fn from(mut mesh: Mesh) -> Self {
        if mesh.normals.is_empty() {
            mesh.compute_normals();
        }
        if mesh.subsets.is_empty() {
            mesh.subsets.push(Subset { indices: 0..mesh.indices.len() as u32, material: 0 });
        }
        let materials = mesh.subsets.iter().map(|subset| subset.material + 1).max().unwrap_or(1);
        Self {
            nodes: vec![Node { name: mesh.name.clone(), meshes: vec![0], ..Node::default() }],
            meshes: vec![mesh],
            materials: vec![Material::default(); materials],
            ..Self::default()
        }
    }
}
