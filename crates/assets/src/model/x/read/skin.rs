//! `SkinWeights`: from lists of vertices for each bone to a few bones for each vertex.

use alula_math::Mat4;
use alula_xfile::{Names, Reader, Result};

use super::{Named, lists, warnings::Warnings};
use crate::model::{Cause, Influence, Joint, Node, Skin, normals::append_copies};

/// A mesh's bones, before their frames are known.
pub(super) struct PendingSkin<'a> {
    pub(super) bones: Vec<Bone<'a>>,
    /// For each vertex that was added after the file's own, the one that it is a copy of.
    pub(super) originals: Vec<u32>,
}

pub(super) struct Bone<'a> {
    frame: Named<'a>,
    vertices: Vec<u32>,
    weights: Vec<f32>,
    inverse_bind: Mat4,
}

impl<'a> Bone<'a> {
    /// `None` for a bone that moves nothing.
    pub(super) fn read(reader: &mut Reader<'a>, warnings: &mut Warnings) -> Result<Option<Self>> {
        let start = reader.clone();
        let name = lists::string(reader)?.ok_or_else(|| start.expected("a bone's name in quotes"))?;
        let stated_count = lists::count(reader)?;
        let start = reader.clone();
        let read_lists = |reader: &mut Reader<'_>, count| {
            let (vertices, weights, mut matrix) =
                (lists::integers(reader, count), lists::floats(reader, count), [0.0; 16]);
            let is_exact =
                vertices.len() == count && reader.floats(&mut matrix) == 16 && reader.floats(&mut [0.0]) == 0;
            is_exact.then_some((vertices, weights, matrix))
        };
        let (vertices, weights, matrix) = match read_lists(reader, stated_count) {
            Some(lists) => lists,
            None => {
                *reader = start.clone();
                let count = lists::remaining_numbers::<f64>(reader, 0).len().saturating_sub(16) / 2;
                lists::check_only_miscounted(reader, "the rest of a bone's weights and matrix")?;
                warnings.about("bone", &name, "miscounts its weights");
                let misfit = || reader.error("the numbers before here are not a bone's vertices, weights and matrix");
                read_lists(&mut start.clone(), count).ok_or_else(misfit)?
            }
        };
        if vertices.is_empty() {
            return Ok(None);
        }
        let Some(inverse_bind) = lists::to_matrix(&matrix) else {
            warnings.about("bone", &name, "has a matrix that is not all finite, so it is left out");
            return Ok(None);
        };
        Ok(Some(Self { frame: Named { label: name.into(), offset: reader.offset() }, vertices, weights, inverse_bind }))
    }
}

/// Finds the frames that bones name.
pub(super) struct Skeleton<'a> {
    frames: &'a Names<'a, usize>,
    /// For each frame, the one at the top of its tree.
    roots: Vec<usize>,
}

impl<'a> Skeleton<'a> {
    pub(super) fn new(frames: &'a Names<'a, usize>, nodes: &[Node]) -> Self {
        let mut roots = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            roots.push(node.parent.map_or(index, |parent| roots[parent]));
        }
        Self { frames, roots }
    }

    /// Two characters in one file share their bones' names, so a frame in the mesh's own tree comes first.
    fn find(&self, frame: &Named<'_>, mesh_node: usize) -> Option<usize> {
        self.frames.neighbours(&frame.label, frame.offset).min_by_key(|&node| self.roots[node] != self.roots[mesh_node])
    }

    /// Makes the skin of a mesh that `mesh_node` places, adding nodes for whatever has no frame to follow.
    pub(super) fn bind(
        &self,
        PendingSkin { bones, originals }: &PendingSkin<'_>,
        vertex_count: usize,
        mesh_node: usize,
        nodes: &mut Vec<Node>,
        warnings: &mut Warnings,
    ) -> Result<Skin, Cause> {
        if bones.len() >= usize::from(u16::MAX) {
            return Err(format!("a mesh has {} bones, and the limit is {}", bones.len(), u16::MAX - 1).into());
        }
        let mut add_node = |name: &str, local: Mat4| {
            nodes.push(Node { name: name.into(), parent: Some(mesh_node), local, meshes: Vec::new() });
            nodes.len() - 1
        };
        let mut influences = Vec::with_capacity(vertex_count);
        influences.resize(vertex_count - originals.len(), Influence::default());
        let (mut joints, mut frameless) = (Vec::with_capacity(bones.len()), Vec::new());
        for (joint, bone) in (0..).zip(bones) {
            let name = &bone.frame.label.name;
            let node = match self.find(&bone.frame, mesh_node) {
                Some(node) => {
                    if !add_weights(&mut influences, joint, bone, |_| true) {
                        warnings.about("bone", name, "has weights for vertices that its mesh lacks");
                    }
                    node
                }
                None => {
                    warnings.about("bone", name, "has no frame");
                    frameless.push((joint, bone));
                    add_node(name, bone.inverse_bind.try_inverse().filter(Mat4::is_finite).unwrap_or_default())
                }
            };
            joints.push(Joint { node, inverse_bind: bone.inverse_bind });
        }
        // Such a bone stands still, and would tear a vertex away from the bones that move.
        if !frameless.is_empty() {
            let is_free: Vec<bool> = influences.iter().map(|influence| influence.weights[0] == 0.0).collect();
            for (joint, bone) in frameless {
                add_weights(&mut influences, joint, bone, |vertex| is_free[vertex]);
            }
        }

        let mut has_loose_vertices = false;
        for Influence { joints, weights } in &mut influences {
            let total: f32 = weights.iter().sum();
            if total > 0.0 {
                *weights = weights.map(|weight| weight / total);
            } else {
                (joints[0], weights[0], has_loose_vertices) = (bones.len() as u16, 1.0, true);
            }
        }
        if has_loose_vertices {
            joints.push(Joint { node: add_node("", Mat4::IDENTITY), inverse_bind: Mat4::IDENTITY });
        }
        append_copies(&mut influences, originals);
        Ok(Skin { joints, influences })
    }
}

/// Gives the bone's weights to the vertices that `takes` them. Each vertex keeps its strongest, in falling order.
/// Returns whether all the vertices exist.
fn add_weights(influences: &mut [Influence], joint: u16, bone: &Bone<'_>, takes: impl Fn(usize) -> bool) -> bool {
    let mut all_exist = true;
    for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights) {
        let Some(Influence { joints, weights }) = influences.get_mut(vertex as usize) else {
            all_exist = false;
            continue;
        };
        if weight > weights[3] && weight < 1e6 && takes(vertex as usize) {
            let mut slot = 3;
            while slot > 0 && weights[slot - 1] < weight {
                (joints[slot], weights[slot]) = (joints[slot - 1], weights[slot - 1]);
                slot -= 1;
            }
            (joints[slot], weights[slot]) = (joint, weight);
        }
    }
    all_exist
}
