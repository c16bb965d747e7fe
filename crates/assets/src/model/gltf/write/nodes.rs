//! The node tree. The model's nodes keep their indices, and more are added where glTF is stricter than a [`Model`].

use std::collections::{HashMap, HashSet};

use alula_math::{DMat3, DMat4, DQuat, DVec3, Mat4, Quat, Transform, Vec3, Vec4};
use serde_json::{Value, json};

use super::{document::Document, mesh};
use crate::model::{Cause, Joint, Mesh, Model, pose::split};

/// Axes whose cosine is below this count as square to each other, since files round their matrices.
const SHEAR_TOLERANCE: f32 = 1e-4;

/// A node of the file.
#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    transform: Transform,
    children: Vec<usize>,
    mesh: Option<usize>,
    skin: Option<usize>,
}

pub(super) fn add_all(document: &mut Document, model: &Model) -> Result<(), Cause> {
    let (mut nodes, mut roots) = tree(document, model)?;
    if roots.len() > 1 && model.meshes.iter().any(|mesh| mesh.skin.is_some()) {
        // A skin's joints must have an ancestor in common.
        roots = vec![add(&mut nodes, None, Node { children: roots, ..Node::default() })];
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
            let (index, skin) = add_skinned(document, &mut nodes, model, mesh, matrices[node]).map_err(in_mesh)?;
            let holder = Node { name: &mesh.name, mesh: Some(index), skin: Some(skin), ..Node::default() };
            roots.push(add(&mut nodes, None, holder));
            continue;
        }
        let index = match written.get(&index) {
            Some(&known) => known,
            None => *written.entry(index).or_insert(mesh::add(document, model, mesh).map_err(in_mesh)?),
        };
        // A node holds one mesh.
        if nodes[node].mesh.is_none() {
            nodes[node].mesh = Some(index);
        } else {
            add(&mut nodes, Some(node), Node { name: &mesh.name, mesh: Some(index), ..Node::default() });
        }
    }
    for node in nodes {
        document.add("nodes", describe(node));
    }
    document.add("scenes", json!({ "nodes": roots }));
    Ok(())
}

/// The nodes, and which are the roots.
fn tree<'a>(document: &mut Document, model: &'a Model) -> Result<(Vec<Node<'a>>, Vec<usize>), Cause> {
    let animated: HashSet<_> = model.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.node).collect();
    let mut nodes: Vec<_> = model.nodes.iter().map(|node| Node { name: &node.name, ..Node::default() }).collect();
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
            top = add(&mut nodes, None, Node { transform: outer, children: vec![index], ..Node::default() });
            own = Transform { rotation: inner, ..Transform::IDENTITY };
        }
        nodes[index].transform = own;
        node.parent.map_or(&mut roots, |parent| &mut nodes[parent].children).push(top);
    }
    Ok((nodes, roots))
}

fn describe(Node { name, transform: Transform { translation, rotation, scale }, children, mesh, skin }: Node) -> Value {
    json!({
        "name": name,
        "children": children,
        "mesh": mesh,
        "skin": skin,
        "translation": (translation != DVec3::ZERO).then_some(translation.to_array()),
        "rotation": (rotation != Quat::IDENTITY).then_some(Vec4::from(rotation).clamp(Vec4::NEG_ONE, Vec4::ONE).to_array()),
        "scale": (scale != Vec3::ONE).then_some(scale.to_array()),
    })
}

/// Returns the node's index.
fn add<'a>(nodes: &mut Vec<Node<'a>>, parent: Option<usize>, node: Node<'a>) -> usize {
    let index = nodes.len();
    nodes.push(node);
    if let Some(parent) = parent {
        nodes[parent].children.push(index);
    }
    index
}

/// glTF wants a skinned mesh at the root. Its node's matrix goes into the vertices, and comes out again through the
/// bind matrices, so that it also stands right in a program that ignores skins. Returns the mesh and the skin.
fn add_skinned(
    document: &mut Document,
    nodes: &mut Vec<Node>,
    model: &Model,
    mesh: &Mesh,
    placed: Mat4,
) -> Result<(usize, usize), Cause> {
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
    let node_of = |joint: &Joint| {
        if named.insert(joint.node) { joint.node } else { add(nodes, Some(joint.node), Node::default()) }
    };
    let joints: Vec<_> = joints.iter().map(node_of).collect();
    Ok((index, document.add("skins", json!({ "joints": joints, "inverseBindMatrices": binds }))))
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
