//! From a glTF file to a [`Model`].

mod animation;
mod data;
mod material;
mod mesh;
mod schema;

use std::collections::{HashMap, hash_map::Entry};

use alula_math::{Mat4, Quat, Vec3, Vec4};

use self::data::Data;
use super::glb;
use crate::model::{Cause, FileSource, Model, Node};

const SUPPORTED_EXTENSIONS: [&str; 5] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

struct Reader<'a> {
    root: &'a schema::Root,
    data: Data<'a>,
    /// Where each of the file's nodes is in the model.
    node_places: Vec<usize>,
    model: Model,
}

/// Reads either form.
pub(in crate::model) fn read(bytes: &[u8], files: &dyn FileSource) -> Result<Model, Cause> {
    let (json, own_data) = if bytes.starts_with(glb::MAGIC) { glb::split(bytes)? } else { (bytes, None) };
    let root = parse(json)?;
    let mut model = Model::default();
    check_extensions(&root, &mut model.warnings)?;

    let mut reader = Reader { root: &root, data: Data::load(&root, own_data, files)?, node_places: Vec::new(), model };
    let shown = reader.read_nodes()?;
    reader.read_materials()?;
    reader.place_meshes(&shown)?;
    reader.read_clips()?;
    reader.model.zero_overflows();
    reader.model.fetch_textures(files);
    Ok(reader.model)
}

fn parse(json: &[u8]) -> Result<schema::Root, Cause> {
    let (json, ..) = encoding_rs::UTF_8.decode(json);
    // Some writers pad the JSON chunk with zeros, not spaces.
    let json = json.trim_end_matches('\0');
    let wrong_version = |version: &str| match version {
        "" => Some("it is not glTF: it has no asset version".to_owned()),
        _ => (!version.starts_with('2')).then(|| format!("it is glTF {version:?}, and only version 2 is read")),
    };
    match serde_json::from_str::<schema::Root>(json) {
        Ok(root) => wrong_version(&root.asset.version).map_or(Ok(root), |problem| Err(problem.into())),
        // Version 1 has another shape altogether, and that is the thing to say of it.
        Err(error) => {
            let head = serde_json::from_str::<schema::Head>(json).ok();
            Err(head
                .and_then(|head| wrong_version(&head.asset.version))
                .unwrap_or(format!("it is not sound glTF 2: {error}"))
                .into())
        }
    }
}

fn check_extensions(root: &schema::Root, warnings: &mut Vec<String>) -> Result<(), Cause> {
    let is_unknown = |name: &&String| !SUPPORTED_EXTENSIONS.contains(&name.as_str());
    let is_only_looks = |name: &str| ["_materials_", "_texture_", "_lights_"].iter().any(|part| name.contains(part));
    if let Some(name) = root.extensions_required.iter().filter(is_unknown).find(|name| !is_only_looks(name)) {
        return Err(format!("it needs the extension {name:?}; export it again without that").into());
    }
    warnings.extend(
        root.extensions_used.iter().filter(is_unknown).map(|name| format!("the extension {name:?} is ignored")),
    );
    if !root.cameras.is_empty() {
        warnings.push("cameras are left out".into());
    }
    if root.scenes.len() > 1 {
        warnings.push(format!("only scene {} of the file's {} is read", root.scene, root.scenes.len()));
    }
    Ok(())
}

/// What the file refers to by an index.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, Cause> {
    list.get(index).ok_or_else(|| format!("it uses {kind} {index}, but has only {}", list.len()).into())
}

impl Reader<'_> {
    fn warn(&mut self, warning: &str) {
        // Each of these few is likely to repeat at once.
        if !self.model.warnings.iter().rev().take(16).any(|known| known == warning) {
            self.model.warnings.push(warning.into());
        }
    }

    /// Adds every node, parents first, since one outside the scene may be a bone. Returns which are in the scene.
    fn read_nodes(&mut self) -> Result<Vec<bool>, Cause> {
        let nodes = &self.root.nodes;
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                item(nodes, child, "node")?;
                if parents[child].replace(parent).is_some() {
                    return Err(format!("node {child} has two parents").into());
                }
            }
        }
        let mut shown = vec![self.root.scenes.is_empty(); nodes.len()];
        if !self.root.scenes.is_empty() {
            for &node in &item(&self.root.scenes, self.root.scene, "scene")?.nodes {
                item(nodes, node, "node")?;
                shown[node] = true;
            }
        }

        self.node_places = vec![0; nodes.len()];
        let mut open: Vec<_> = (0..nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
        while let Some(index) = open.pop() {
            let (node, parent) = (&nodes[index], parents[index]);
            let local = node.matrix.as_ref().map_or_else(|| compose(node), Mat4::from_cols_array);
            if !local.is_finite() {
                return Err(format!("node {index} has a number that is too large").into());
            }
            shown[index] |= parent.is_some_and(|parent| shown[parent]);
            self.node_places[index] = self.model.nodes.len();
            let parent = parent.map(|parent| self.node_places[parent]);
            self.model.nodes.push(Node { name: node.name.clone(), parent, local, meshes: Vec::new() });
            open.extend(node.children.iter().rev());
        }
        if self.model.nodes.len() < nodes.len() {
            return Err("a node is its own ancestor".into());
        }
        Ok(shown)
    }

    fn place_meshes(&mut self, shown: &[bool]) -> Result<(), Cause> {
        let nodes = self.root.nodes.iter().enumerate().filter(|(index, _)| shown[*index]);
        let mut wanted: Vec<_> =
            nodes.filter_map(|(i, node)| Some((self.node_places[i], node.mesh?, node.skin))).collect();
        if self.root.nodes.is_empty() && !self.root.meshes.is_empty() {
            // A library of meshes with no scene.
            self.model.nodes.push(Node::default());
            wanted.extend((0..self.root.meshes.len()).map(|mesh| (0, mesh, None)));
        }

        let mut known = HashMap::new();
        for (node, mesh, skin) in wanted {
            let index = match known.entry((mesh, skin)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => {
                    let read = self.read_mesh(mesh, skin).map_err(|cause| format!("mesh {mesh}: {cause}"))?;
                    self.model.meshes.push(read);
                    *slot.insert(self.model.meshes.len() - 1)
                }
            };
            self.model.nodes[node].meshes.push(index);
        }
        Ok(())
    }
}

fn compose(node: &schema::Node) -> Mat4 {
    let scale = node.scale.map_or(Vec3::ONE, Vec3::from);
    Mat4::from_scale_rotation_translation(scale, rotation(node.rotation.into()), node.translation.into())
}

/// No rotation, if the numbers are all zero.
fn rotation(xyzw: Vec4) -> Quat {
    Quat::from_vec4(xyzw.normalize_or(Vec4::W))
}
