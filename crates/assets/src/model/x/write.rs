//! From a model to a `.x` file.

use std::collections::HashSet;

use alula_math::{Mat4, Vec3};
use alula_xfile::{Child, Document, Encoding, Label, Object, Value, limits::MAX_DEPTH};

use super::{
    D3DX_TICKS_PER_SECOND, UNNAMED, key_type, material::Phong, mirror_matrix, mirrored_nodes, rotation_to_key, surface,
};
use crate::{
    Material, Mesh, Model,
    model::{Blend, Cause, Clip, Cull, Keys, Skin, pose::split},
};

/// Few readers follow a reference to a mesh, so each use is written out. This many triangles fill a few gigabytes.
const MAX_TRIANGLES: usize = 30_000_000;

/// Fails if the model is past what the format's readers take.
pub(in crate::model) fn check(model: &Model) -> Result<(), Cause> {
    if model.placements().map(|(_, mesh)| mesh.triangles().len()).sum::<usize>() > MAX_TRIANGLES {
        return Err(format!("it places more than {MAX_TRIANGLES} triangles").into());
    }
    let mut depths: Vec<usize> = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        let above = node.parent.map_or(Some(&0), |parent| depths.get(parent));
        depths.push(above.ok_or("a node comes before its parent")? + 1);
    }
    // A frame's mesh and the mesh's parts go deeper still.
    if depths.iter().any(|depth| depth + 2 > MAX_DEPTH) {
        return Err(format!("its nodes nest more than {} deep", MAX_DEPTH - 2).into());
    }
    Ok(())
}

/// A line for each thing that the format cannot hold.
pub(in crate::model) fn losses(model: &Model) -> Vec<String> {
    let is_modern = |material: &Material<usize>| {
        let has_maps = material.normal_map.or(material.roughness_map).is_some();
        has_maps || material.metallic > 0.0 || material.cull != Cull::Back || material.blend == Blend::Additive
    };
    let mut seen = HashSet::new();
    let is_renamed = |name| !String::is_empty(name) && (identifier(name) != *name || !seen.insert(name));
    let losses = [
        (
            model.materials.iter().any(is_modern),
            "only Alula will see the materials' metal, extra maps, sides and blending",
        ),
        (model.nodes.iter().map(|node| &node.name).any(is_renamed), "nodes are renamed, to be distinct identifiers"),
        (model.placements().count() > model.meshes.len(), "a mesh that is placed more than once is repeated"),
    ];
    losses.into_iter().filter(|(applies, _)| *applies).map(|(_, loss)| loss.into()).collect()
}

/// The file, with `texture_names` for the model's textures.
pub(in crate::model) fn write(model: &Model, texture_names: &[String], encoding: Encoding) -> Result<Vec<u8>, Cause> {
    check(model)?;
    let mut names = UniqueNames::default();
    let writer = Writer {
        model,
        node_names: model.nodes.iter().map(|node| names.claim(&node.name, UNNAMED)).collect(),
        material_names: model.materials.iter().map(|material| names.claim(&material.name, "material")).collect(),
        texture_names,
    };
    let mut document = Document::default();
    document.header.encoding = encoding;
    if !model.materials.is_empty() {
        document.templates.declare(surface::template());
    }
    let materials = model.materials.iter().zip(&writer.material_names);
    document.objects.extend(materials.map(|(material, name)| writer.material(material, name)));
    document.objects.extend(writer.frames());
    if !model.clips.is_empty() {
        document.objects.push(Object::new("AnimTicksPerSecond", "").with_values([D3DX_TICKS_PER_SECOND]));
    }
    // Nothing refers to a clip, so it may share a frame's name.
    let mut names = UniqueNames::default();
    document.objects.extend(model.clips.iter().map(|clip| writer.animation_set(clip, names.claim(&clip.name, "clip"))));
    if document.objects.is_empty() {
        document.objects.push(Object::new("Frame", "empty"));
    }
    Ok(document.to_bytes()?)
}

/// References go by name, and the format's names are identifiers.
#[derive(Default)]
struct UniqueNames(HashSet<String>);

impl UniqueNames {
    fn claim(&mut self, name: &str, fallback: &str) -> String {
        let mut name = if name.is_empty() { fallback.into() } else { identifier(name) };
        while !self.0.insert(name.clone()) {
            name = format!("{name}_{}", self.0.len());
        }
        name
    }
}

fn identifier(name: &str) -> String {
    let name = name.replace(|character| !Label::is_name_character(character), "_");
    if name.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '.')) {
        format!("_{name}")
    } else {
        name
    }
}

struct Writer<'a> {
    model: &'a Model,
    node_names: Vec<String>,
    material_names: Vec<String>,
    texture_names: &'a [String],
}

impl Writer<'_> {
    fn material(&self, material: &Material<usize>, name: &str) -> Object {
        let file_name = |texture: Option<usize>| {
            let name = texture.and_then(|texture| self.texture_names.get(texture)).filter(|name| !name.is_empty());
            let name = name.map_or(surface::NO_MAP, String::as_str);
            // Readers that skip an object by its braces do not all mind strings.
            name.replace(|character: char| character.is_control() || matches!(character, '"' | '{' | '}'), "_")
        };
        let mut object = Object::new("Material", name.to_owned()).with_values(Phong::values_of(material));
        if material.texture.is_some() {
            object.children.push(Object::new("TextureFilename", "").with_values([file_name(material.texture)]).into());
        }
        let maps = surface::maps(&mut material.clone()).map(|map| file_name(*map));
        object.with_child(Object::new(surface::TEMPLATE, "").with_values(surface::numbers(material)).with_values(maps))
    }

    /// The top-level frames, with the others inside them.
    fn frames(&self) -> Vec<Object> {
        let nodes = &self.model.nodes;
        let mirrored = mirrored_nodes(nodes);
        // Children are finished first, so these fill up backwards.
        let (mut children, mut roots) = (vec![Vec::new(); nodes.len()], Vec::new());
        for (index, node) in nodes.iter().enumerate().rev() {
            let matrix = Object::new("FrameTransformMatrix", "").with_values(matrix_values(node.local));
            let mut frame = Object::new("Frame", self.node_names[index].clone()).with_child(matrix);
            let meshes =
                node.meshes.iter().map(|&mesh| &self.model.meshes[mesh]).filter(|mesh| !mesh.indices.is_empty());
            frame.children.extend(meshes.map(|mesh| self.mesh(mesh, mirrored[index]).into()));
            frame.children.extend(children[index].drain(..).rev().map(Child::Object));
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(frame);
        }
        roots.reverse();
        roots
    }

    fn mesh(&self, mesh: &Mesh, is_mirrored: bool) -> Object {
        let keeps_winding = is_mirrored && mesh.skin.is_none();
        let with_faces = |object: Object, vectors: &[Vec3]| {
            let faces = mesh.triangles().flat_map(|[a, b, c]| if keeps_winding { [3, a, b, c] } else { [3, a, c, b] });
            let object =
                object.with_values([count(vectors)]).with_values(vectors.iter().flat_map(|&vector| mirror(vector)));
            object.with_values([mesh.triangles().len() as u32]).with_values(faces)
        };
        let mut parts = Vec::new();
        if !mesh.normals.is_empty() {
            parts.push(with_faces(Object::new("MeshNormals", ""), &mesh.normals));
        }
        if !mesh.uvs.is_empty() {
            let uvs = mesh.uvs.iter().flat_map(|uv| uv.to_array());
            parts.push(Object::new("MeshTextureCoords", "").with_values([count(&mesh.uvs)]).with_values(uvs));
        }
        if !mesh.colors.is_empty() {
            let entries = (0_u32..).zip(&mesh.colors);
            let entries =
                entries.flat_map(|(vertex, color)| [vertex.into()].into_iter().chain(color.to_srgb().map(Value::from)));
            parts.push(Object::new("MeshVertexColors", "").with_values([count(&mesh.colors)]).with_values(entries));
        }
        if !mesh.subsets.is_empty() {
            let slots = (0_u32..)
                .zip(&mesh.subsets)
                .flat_map(|(slot, subset)| std::iter::repeat_n(slot, subset.indices.len() / 3));
            let mut list = Object::new("MeshMaterialList", "");
            list.values.extend([count(&mesh.subsets), slots.clone().count() as u32].into_iter().chain(slots));
            let names = mesh.subsets.iter().filter_map(|subset| self.material_names.get(subset.material));
            list.children.extend(names.map(|name| Child::Reference(name.clone().into())));
            parts.push(list);
        }
        parts.extend(mesh.skin.iter().flat_map(|skin| self.skin(skin, mesh)));
        parts
            .into_iter()
            .fold(with_faces(Object::new("Mesh", identifier(&mesh.name)), &mesh.positions), Object::with_child)
    }

    fn skin(&self, skin: &Skin, mesh: &Mesh) -> Vec<Object> {
        let shares = |vertex: u32| {
            let influence = skin.influences[vertex as usize];
            influence.joints.into_iter().zip(influence.weights).filter(|&(_, weight)| weight > 0.0)
        };
        let mut weights: Vec<Vec<(u32, f32)>> = vec![Vec::new(); skin.joints.len()];
        let mut most_per_vertex = 0;
        for vertex in 0..count(&skin.influences) {
            shares(vertex).for_each(|(joint, weight)| weights[usize::from(joint)].push((vertex, weight)));
            most_per_vertex = most_per_vertex.max(shares(vertex).count());
        }
        let joints_of_face = |triangle: [u32; 3]| triangle.into_iter().flat_map(shares).map(|(joint, _)| joint);
        let distinct = |triangle| {
            (0..)
                .zip(joints_of_face(triangle))
                .filter(|&(index, joint)| joints_of_face(triangle).take(index).all(|other| other != joint))
                .count()
        };
        let most_per_face = mesh.triangles().map(distinct).max().unwrap_or(0);

        // Some readers reject a bone with no weights.
        let bones = skin.joints.iter().zip(&weights).filter(|(_, weights)| !weights.is_empty());
        let header = [most_per_vertex, most_per_face, bones.clone().count()].map(|number| number as u32);
        let bones = bones.map(|(joint, weights)| {
            (Object::new("SkinWeights", "").with_values([self.node_names[joint.node].as_str()]))
                .with_values([count(weights)].into_iter().chain(weights.iter().map(|&(vertex, _)| vertex)))
                .with_values(weights.iter().map(|&(_, weight)| weight).chain(matrix_values(joint.inverse_bind)))
        });
        [Object::new("XSkinMeshHeader", "").with_values(header)].into_iter().chain(bones).collect()
    }

    fn animation_set(&self, clip: &Clip, name: String) -> Object {
        let animations = clip.tracks.iter().map(|track| {
            // Other readers take a part with no keys to be the identity, so its rest value is written.
            let rest = split(self.model.nodes[track.node].local);
            (Object::new("Animation", "").with_child(Child::Reference(self.node_names[track.node].clone().into())))
                .with_child(keys(key_type::ROTATION, &track.rotation, rest.rotation, rotation_to_key))
                .with_child(keys(key_type::SCALE, &track.scale, rest.scale, Vec3::into))
                .with_child(keys(key_type::POSITION, &track.translation, rest.translation.as_vec3(), mirror))
        });
        animations.fold(Object::new("AnimationSet", name), Object::with_child)
    }
}

fn keys<T: Copy, const N: usize>(key_type: u32, keys: &Keys<T>, rest: T, values: impl Fn(T) -> [f32; N]) -> Object {
    let given = keys.times.iter().copied().zip(keys.values.iter().copied());
    let keys: Vec<_> = given.chain(keys.times.is_empty().then_some((0.0, rest))).collect();
    let mut object = Object::new("AnimationKey", "").with_values([key_type, count(&keys)]);
    let mut earliest = 0_u32;
    for (seconds, value) in keys {
        // Keys that are closer than a tick make a sudden step, which must survive.
        let tick = ((f64::from(seconds) * f64::from(D3DX_TICKS_PER_SECOND)).round() as u32).max(earliest);
        earliest = tick.saturating_add(1);
        object = object.with_values([tick, N as u32]).with_values(values(value));
    }
    object
}

fn count<T>(items: &[T]) -> u32 {
    items.len() as u32
}

/// Adding zero turns -0 into 0.
fn mirror(vector: Vec3) -> [f32; 3] {
    [vector.x, vector.y, -vector.z + 0.0]
}

fn matrix_values(matrix: Mat4) -> [f32; 16] {
    mirror_matrix(matrix).to_cols_array()
}
