//! Where a model's nodes are at one moment.

use std::sync::Arc;

use alula_math::{DVec3, Mat3A, Mat4, Quat, Transform, Vec3, Vec3A, Vec4};

use super::{Clip, Model};

/// The place of each of a model's nodes within its parent. Once made, a pose never allocates.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    rest: Arc<[RestNode]>,
    /// `None` for a node at rest, whose matrix may hold a shear that a `Transform` cannot.
    moved: Vec<Option<Transform>>,
}

#[derive(Debug)]
struct RestNode {
    parent: Option<usize>,
    matrix: Mat4,
    transform: Transform,
}

impl Pose {
    /// The pose that the model's file gives its nodes.
    pub fn rest(model: &Model) -> Self {
        let nodes = model.nodes.iter();
        let rest = nodes.map(|node| RestNode { parent: node.parent, matrix: node.local, transform: split(node.local) });
        Self { rest: rest.collect(), moved: vec![None; model.nodes.len()] }
    }

    /// Puts every node back at rest.
    pub fn reset(&mut self) {
        self.moved.fill(None);
    }

    /// Places the nodes that `clip` moves as they are `seconds` into it, and leaves the others, so that clips can be
    /// layered. Before the first key and after the last, that key holds.
    pub fn sample(&mut self, clip: &Clip, seconds: f32) {
        for track in &clip.tracks {
            let Some(RestNode { transform: rest, .. }) = self.rest.get(track.node) else { continue };
            self.moved[track.node] = Some(Transform {
                translation: track.translation.sample(seconds, Vec3::lerp).map_or(rest.translation, DVec3::from),
                rotation: track.rotation.sample(seconds, Quat::slerp).unwrap_or(rest.rotation),
                scale: track.scale.sample(seconds, Vec3::lerp).unwrap_or(rest.scale),
            });
        }
    }

    /// Moves towards another pose of the same model: not at all at a `weight` of 0, all the way at 1.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        for ((own, other), rest) in self.moved.iter_mut().zip(&other.moved).zip(self.rest.iter()) {
            if own.is_some() || other.is_some() {
                *own = Some(own.unwrap_or(rest.transform).lerp(&other.unwrap_or(rest.transform), weight));
            }
        }
    }

    /// Where a node is within its parent. Panics if the model has no such node.
    pub fn local(&self, node: usize) -> Transform {
        self.moved[node].unwrap_or(self.rest[node].transform)
    }

    /// Where a node is within its parent at rest. Panics if the model has no such node.
    pub fn rest_local(&self, node: usize) -> Transform {
        self.rest[node].transform
    }

    /// Places a node within its parent. Panics if the model has no such node.
    pub fn set(&mut self, node: usize, local: Transform) {
        self.moved[node] = Some(local);
    }

    /// Turns a node away from rest about its own axes, as for a rudder or a wheel. Panics if there is no such node.
    pub fn turn(&mut self, node: usize, rotation: Quat) {
        let rest = self.rest_local(node);
        self.set(node, Transform { rotation: rest.rotation * rotation, ..rest });
    }

    /// Replaces the contents of `matrices` with each node's transform to the model's space.
    pub fn write_matrices(&self, matrices: &mut Vec<Mat4>) {
        matrices.clear();
        for (rest, moved) in self.rest.iter().zip(&self.moved) {
            let local = moved.map_or(rest.matrix, |local| local.to_matrix_around(DVec3::ZERO));
            push_placed(matrices, rest.parent, local);
        }
    }
}

impl Model {
    /// Each node's transform to the model's space, at rest.
    pub fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            push_placed(&mut matrices, node.parent, node.local);
        }
        matrices
    }
}

fn push_placed(matrices: &mut Vec<Mat4>, parent: Option<usize>, local: Mat4) {
    matrices.push(parent.and_then(|parent| matrices.get(parent)).map_or(local, |parent| *parent * local));
}

/// Splits any matrix into finite parts, even one that flattens, as exporters write to hide a node.
#[inline]
pub(crate) fn split(matrix: Mat4) -> Transform {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3A::from_vec4);
    let handedness = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    let squares = Mat3A::from_cols(x * x, y * y, z * z).transpose();
    let scale = (squares.x_axis + squares.y_axis + squares.z_axis).sqrt() * Vec3A::new(handedness, 1.0, 1.0);
    let shrink = scale.recip();
    let mut axes = [x * shrink.x, y * shrink.y, z * shrink.z];
    if !shrink.is_finite() {
        let [x, y, z] = axes;
        axes = [(x, y, z), (y, z, x), (z, x, y)].map(|(axis, a, b)| if axis.is_finite() { axis } else { a.cross(b) });
    }
    let rotation = Vec4::from(Quat::from_rotation_axes(axes[0].into(), axes[1].into(), axes[2].into()));
    let rotation = Quat::from_vec4(rotation.normalize_or(Vec4::W));
    Transform { translation: matrix.w_axis.truncate().into(), rotation, scale: scale.into() }
}
