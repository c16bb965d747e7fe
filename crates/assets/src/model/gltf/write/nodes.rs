//! The node tree. The model's nodes keep their indices, and more are added where glTF is stricter than a [`Model`].

use std::collections::{HashMap, HashSet};

use alula_math::{DMat3, DMat4, DQuat, DVec3, Mat4, Quat, Transform, Vec3, Vec4};
use serde_json::{Value, json};

use super::{
    document::{Document, push},
    mesh,
};
use crate::model::{Cause, Joint, Mesh, Model, pose::split};

/// Axes whose cosine is below this count as square to each other, since files round their matrices.
const SHEAR_TOLERANCE: f32 = 1e-4;

pub(super) fn add_all(document: &mut Document, model: &Model) -> Result<(), Cause> {
    let mut roots = add_tree(document, model)?;
    if roots.len() > 1 && model.meshes.iter().any(|mesh| mesh.skin.is_some()) {
        // A skin's joints must have an ancestor in common.
        roots = vec![document.add("nodes", json!({ "children": roots }))];
    }

    let matrices = model.rest_matrices();
    let mut written = HashMap::new();
    for (node, index) in model.nodes.iter().enumerate().flat_map(|(i, node)| node.meshes.iter().map(move |&m| (i, m))) {
        let mesh = &model.meshes[index];
        let in_mesh = |cause| format!("mesh {:?}: {cause}", mesh.name);
        if mesh.indices.is_empty() {
            continue;
        }
        if mesh.skin.is_some() {
            roots.push(add_skinned(document, model, mesh, matrices[node]).map_err(in_mesh)?);
            continue;
        }
        let index = match written.get(&index) {
            Some(&known) => known,
            None => *written.entry(index).or_insert(mesh::add(document, model, mesh).map_err(in_mesh)?),
        };
        // A node holds one mesh.
        let is_free = document.root["nodes"][node]["mesh"].is_null();
        let holder = if is_free { node } else { add_child(document, node, &mesh.name) };
        document.root["nodes"][holder]["mesh"] = index.into();
    }
    document.root["scene"] = document.add("scenes", json!({ "nodes": roots })).into();
    Ok(())
}

/// Returns the roots.
fn add_tree(document: &mut Document, model: &Model) -> Result<Vec<usize>, Cause> {
    let animated: HashSet<_> = model.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.node).collect();
    document.root["nodes"] = vec![Value::Null; model.nodes.len()].into();
    let mut roots = Vec::new();
    for (index, node) in model.nodes.iter().enumerate() {
        if !node.local.is_finite() {
            return Err(format!("node {:?} holds a number that is infinite or NaN", node.name).into());
        }
        let (mut own, mut top) = (split(node.local), index);
        if is_sheared(node.local) && animated.contains(&index) {
            document.losses.insert(format!("glTF cannot shear the animated node {:?} at rest", node.name));
        } else if is_sheared(node.local) {
            let (outer, inner) = unshear(node.local);
            top = document.add("nodes", describe("", outer));
            push(&mut document.root["nodes"][top]["children"], index.into());
            own = Transform { rotation: inner, ..Transform::IDENTITY };
        }
        document.root["nodes"][index] = describe(&node.name, own);
        match node.parent {
            Some(parent) => _ = push(&mut document.root["nodes"][parent]["children"], top.into()),
            None => roots.push(top),
        }
    }
    Ok(roots)
}

fn describe(name: &str, Transform { translation, rotation, scale }: Transform) -> Value {
    json!({
        "name": name,
        "translation": (translation != DVec3::ZERO).then_some(translation.to_array()),
        "rotation": (rotation != Quat::IDENTITY).then_some(Vec4::from(rotation).clamp(Vec4::NEG_ONE, Vec4::ONE).to_array()),
        "scale": (scale != Vec3::ONE).then_some(scale.to_array()),
    })
}

fn add_child(document: &mut Document, parent: usize, name: &str) -> usize {
    let child = document.add("nodes", json!({ "name": name }));
    push(&mut document.root["nodes"][parent]["children"], child.into());
    child
}

/// glTF wants a skinned mesh at the root. Its node's matrix goes into the vertices, and comes out again through the
/// bind matrices, so that it also stands right in a program that ignores skins. Returns the new node.
fn add_skinned(document: &mut Document, model: &Model, mesh: &Mesh, placed: Mat4) -> Result<usize, Cause> {
    let placed = if placed.determinant().is_normal() { placed } else { Mat4::IDENTITY };
    let mut moved = mesh.clone();
    moved.transform_vertices(0, std::iter::repeat(placed));
    let index = mesh::add(document, model, &moved)?;

    let joints = moved.skin.map(|skin| skin.joints).unwrap_or_default();
    let undo = placed.as_dmat4().inverse();
    let bind = |joint: &Joint| {
        let mut matrix = (joint.inverse_bind.as_dmat4() * undo).as_mat4().to_cols_array();
        [matrix[3], matrix[7], matrix[11], matrix[15]] = [0.0, 0.0, 0.0, 1.0];
        matrix
    };
    let binds = document.add_floats(joints.iter().map(bind), None)?;
    // A skin names each node once.
    let mut named = HashSet::new();
    let nodes = joints
        .iter()
        .map(|joint| if named.insert(joint.node) { joint.node } else { add_child(document, joint.node, "") });
    let skin = json!({ "joints": nodes.collect::<Vec<_>>(), "inverseBindMatrices": binds });
    let skin = document.add("skins", skin);
    Ok(document.add("nodes", json!({ "name": mesh.name, "mesh": index, "skin": skin })))
}

fn is_sheared(matrix: Mat4) -> bool {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate().normalize_or_zero());
    [x.dot(y), y.dot(z), z.dot(x)].iter().any(|cosine| cosine.abs() > SHEAR_TOLERANCE)
}

/// A node cannot shear, but two can: any matrix is a rotation followed by a scale, a rotation and a move. Returns the
/// outer transform and the inner rotation, found by Jacobi's method of turning pairs of axes until they are square.
fn unshear(matrix: Mat4) -> (Transform, Quat) {
    const SWEEPS: usize = 8;
    let linear = DMat3::from_mat4(matrix.as_dmat4());
    let mut turn = DQuat::IDENTITY;
    for about in (0..3).cycle().take(3 * SWEEPS) {
        let axes = linear * DMat3::from_quat(turn);
        let (a, b) = (axes.col((about + 1) % 3), axes.col((about + 2) % 3));
        // The lesser of the two turns that do it, since the other swaps the axes and may never settle.
        let excess = a.length_squared() - b.length_squared();
        let angle = (2.0 * a.dot(b) * excess.signum()).atan2(excess.abs()) / 2.0;
        turn *= DQuat::from_axis_angle(DVec3::AXES[about], angle);
    }
    let outer = matrix.as_dmat4() * DMat4::from_quat(turn);
    (split(outer.as_mat4()), turn.inverse().as_quat().normalize())
}
