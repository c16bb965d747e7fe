//! Each subset becomes a primitive with vertices of its own.

use alula_math::{Vec2, Vec3};
use serde_json::{Value, json};

use super::document::Document;
use crate::model::{Cause, Cull, Influence, Mesh, Model, gltf::gl};

const VERTICES: Option<u32> = Some(gl::ARRAY_BUFFER);

pub(super) fn add(document: &mut Document, model: &Model, mesh: &Mesh) -> Result<usize, Cause> {
    let mut primitives = Vec::new();
    for subset in mesh.subsets.iter().filter(|subset| !subset.indices.is_empty()) {
        let material = &model.materials[subset.material];
        let mut part = mesh.extract(mesh.indices_of(subset));
        // glTF always shows the counter-clockwise side.
        if material.clockwise != (material.cull == Cull::Front) {
            part.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let maps = [material.texture, material.normal_map, material.emissive_map, material.roughness_map];
        if maps.iter().any(Option::is_some) {
            part.uvs.resize(part.positions.len(), Vec2::ZERO);
        }
        let (attributes, indices) = (add_vertices(document, &part)?, add_indices(document, &part));
        primitives.push(json!({ "attributes": attributes, "indices": indices, "material": subset.material }));
    }
    Ok(document.add("meshes", json!({ "name": mesh.name, "primitives": primitives })))
}

fn add_vertices(document: &mut Document, part: &Mesh) -> Result<Value, Cause> {
    let mut attributes =
        json!({ "POSITION": document.add_floats(part.positions.iter().map(Vec3::to_array), VERTICES)? });
    if !part.normals.is_empty() {
        let normals = part.normals.iter().map(|normal| normal.normalize_or(Vec3::Y).to_array());
        attributes["NORMAL"] = document.add_floats(normals, VERTICES)?.into();
    }
    if !part.uvs.is_empty() {
        attributes["TEXCOORD_0"] = document.add_floats(part.uvs.iter().map(Vec2::to_array), VERTICES)?.into();
    }
    if !part.colors.is_empty() {
        let colors: Vec<_> = part.colors.iter().map(|color| document.fractions(color.to_array())).collect();
        attributes["COLOR_0"] = document.add_floats(colors, VERTICES)?.into();
    }
    if let Some(skin) = &part.skin {
        let (joints, weights): (Vec<_>, Vec<_>) =
            skin.influences.iter().map(tidy).map(|i| (i.joints, i.weights)).unzip();
        attributes["JOINTS_0"] =
            document.add_integers(bytemuck::cast_slice(&joints), gl::U16, [joints.len(), 4], VERTICES).into();
        attributes["WEIGHTS_0"] = document.add_floats(weights, VERTICES)?.into();
    }
    Ok(attributes)
}

/// No joint twice, joint 0 in the unused places, and weights that sum to 1.
fn tidy(influence: &Influence) -> Influence {
    let mut tidy = Influence::default();
    influence.joints.into_iter().zip(influence.weights).for_each(|(joint, weight)| tidy.offer(joint, weight));
    tidy.normalize();
    tidy
}

fn add_indices(document: &mut Document, part: &Mesh) -> usize {
    let (shape, target) = ([part.indices.len(), 1], Some(gl::ELEMENT_ARRAY_BUFFER));
    // The highest value of a type is reserved.
    if part.positions.len() > usize::from(u16::MAX) {
        return document.add_integers(bytemuck::cast_slice(&part.indices), gl::U32, shape, target);
    }
    let short: Vec<_> = part.indices.iter().map(|&index| index as u16).collect();
    document.add_integers(bytemuck::cast_slice(&short), gl::U16, shape, target)
}
