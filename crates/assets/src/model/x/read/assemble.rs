//! Following a file's references, to make one model of its contents.

use std::cell::LazyCell;

use alula_math::Vec3;

use super::{
    Link, Named, index_of, instances, materials::Materials, mesh::PendingMesh, parser::Contents, skin::Skeleton,
    warnings::Warnings, winding,
};
use crate::{
    Material, Mesh, Model,
    model::{Cause, FileSource, Node},
};

pub(super) fn model(contents: Contents<'_>, files: &dyn FileSource) -> Result<Model, Cause> {
    let Contents { nodes, frames, placements, mut meshes, materials, animations, mut warnings } = contents;
    let mut model = Model { nodes, ..Model::default() };
    let frame_references = place_meshes(&mut model.nodes, &frames, &placements, &meshes);
    let needs_plain_material = link_materials(&mut meshes, &materials, &mut warnings);

    let has_skins = meshes.iter().any(|pending| pending.skin.is_some());
    if has_skins || !animations.is_empty() {
        let frames = index_of(frames.iter());
        if has_skins {
            let skeleton = Skeleton::new(&frames, &model.nodes);
            for node in 0..model.nodes.len() {
                for slot in 0..model.nodes[node].meshes.len() {
                    let pending = &mut meshes[model.nodes[node].meshes[slot]];
                    if let Some(skin) = pending.skin.take() {
                        let vertex_count = pending.mesh.positions.len();
                        pending.mesh.skin =
                            Some(skeleton.bind(&skin, vertex_count, node, &mut model.nodes, &mut warnings)?);
                    }
                }
            }
        }
        model.clips = animations.finish(&frames, &mut model.nodes, &mut warnings);
    }
    let mut has_zero_normals: Vec<bool> = Vec::with_capacity(meshes.len());
    model.meshes = keep_drawn_meshes(meshes, &mut model.nodes, &mut has_zero_normals);
    if !frame_references.is_empty() {
        instances::expand(&mut model, &frame_references, &mut warnings)?;
    }
    winding::settle(&mut model, &mut has_zero_normals);
    model.meshes.iter_mut().zip(has_zero_normals).for_each(|(mesh, has_zeros)| complete_normals(mesh, has_zeros));

    model.warnings = warnings.into_lines();
    materials.finish(&mut model, files);
    model.materials.extend(needs_plain_material.then(|| Material { roughness: 1.0, ..Material::default() }));
    Ok(model)
}

/// Gives each mesh to the frames that hold it or refer to it, or else a node at the origin. Returns the references to
/// frames, as parent and child.
fn place_meshes(
    nodes: &mut Vec<Node>,
    frames: &[Named<'_>],
    placements: &[(usize, Named<'_>)],
    meshes: &[PendingMesh<'_>],
) -> Vec<(usize, usize)> {
    let mut frame_references = Vec::new();
    let mut is_referenced = Vec::new();
    if !placements.is_empty() {
        is_referenced.resize(meshes.len(), false);
        // A frame often has the name of its mesh, and does not mean itself.
        let (mesh_names, frame_names) = (index_of(meshes.iter().map(|mesh| &mesh.named)), index_of(frames.iter()));
        for (frame, Named { label, offset }) in placements {
            if let Some(mesh) = mesh_names.find(label, *offset) {
                nodes[*frame].meshes.push(mesh);
                is_referenced[mesh] = true;
            } else {
                frame_references.extend(frame_names.find(label, *offset).map(|child| (*frame, child)));
            }
        }
    }
    for (index, pending) in meshes.iter().enumerate() {
        match pending.frame {
            Some(frame) => nodes[frame].meshes.push(index),
            None if is_referenced.get(index) == Some(&true) => {}
            None => nodes.push(Node { name: pending.mesh.name.clone(), meshes: vec![index], ..Node::default() }),
        }
    }
    frame_references
}

/// Points each subset at the model's material. Returns whether any needs a plain one after the file's own.
fn link_materials(meshes: &mut [PendingMesh<'_>], materials: &Materials<'_>, warnings: &mut Warnings) -> bool {
    let names = LazyCell::new(|| index_of(materials.names()));
    let mut needs_plain = false;
    for pending in meshes.iter_mut().filter(|pending| !pending.mesh.indices.is_empty()) {
        for subset in &mut pending.mesh.subsets {
            let material = pending.materials.get(subset.material).and_then(|link| match link {
                Link::Index(index) => Some(*index),
                Link::Name(Named { label, offset }) => names.find(label, *offset).or_else(|| {
                    warnings.about("material", &label.name, "is referred to but not defined");
                    None
                }),
            });
            needs_plain |= material.is_none();
            subset.material = material.unwrap_or(materials.names().len());
        }
    }
    needs_plain
}

/// Leaves out the meshes that have no triangles.
fn keep_drawn_meshes(pending: Vec<PendingMesh<'_>>, nodes: &mut [Node], has_zero_normals: &mut Vec<bool>) -> Vec<Mesh> {
    let is_drawn = |pending: &PendingMesh<'_>| !pending.mesh.indices.is_empty();
    if !pending.iter().all(is_drawn) {
        let mut next_index = 0..;
        let new_indices: Vec<_> = pending.iter().map(|pending| is_drawn(pending).then(|| next_index.next())?).collect();
        for node in nodes {
            node.meshes = node.meshes.iter().filter_map(|&mesh| new_indices[mesh]).collect();
        }
    }
    let drawn = pending.into_iter().filter(is_drawn);
    drawn.inspect(|pending| has_zero_normals.push(pending.has_zero_normals)).map(|pending| pending.mesh).collect()
}

fn complete_normals(mesh: &mut Mesh, has_zeros: bool) {
    if mesh.normals.is_empty() || has_zeros && mesh.normals.iter().all(|&normal| normal == Vec3::ZERO) {
        mesh.compute_creased_normals();
    } else if has_zeros {
        let given = std::mem::take(&mut mesh.normals);
        mesh.compute_normals();
        mesh.normals
            .iter_mut()
            .zip(given)
            .filter(|(_, given)| *given != Vec3::ZERO)
            .for_each(|(slot, given)| *slot = given);
    }
}
