//! Copying and moving a mesh's vertices with all their attributes.

use std::ops::Range;

use alula_math::{Mat3, Mat4, Vec2, Vec3};

use super::{Mesh, Skin};
use crate::Color;

impl Mesh {
    /// A mesh of these triangles and only the vertices that they use, in order of first use. It has no subsets.
    pub(crate) fn extract(&self, indices: &[u32]) -> Self {
        let (lowest, highest) = indices.iter().fold((u32::MAX, 0), |(low, high), &i| (low.min(i), high.max(i)));
        // Holds each new index plus one, since zeroed memory costs nothing where it is never touched.
        let mut renumbered = vec![0; highest.saturating_sub(lowest) as usize + 1];
        let mut used = Vec::new();
        let renumber = |&old: &u32| {
            let new = &mut renumbered[(old - lowest) as usize];
            if *new == 0 {
                used.push(old);
                *new = used.len() as u32;
            }
            *new - 1
        };
        let indices = indices.iter().map(renumber).collect();
        Self { indices, ..self.gather(&used) }
    }

    /// A mesh of these vertices, in this order, and no triangles.
    pub(crate) fn gather(&self, vertices: &[u32]) -> Self {
        fn pick<T: Copy>(attribute: &[T], vertices: &[u32]) -> Vec<T> {
            if attribute.is_empty() { Vec::new() } else { vertices.iter().map(|&i| attribute[i as usize]).collect() }
        }
        let skin = |skin: &Skin| Skin { joints: skin.joints.clone(), influences: pick(&skin.influences, vertices) };
        Self {
            name: self.name.clone(),
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            colors: pick(&self.colors, vertices),
            skin: self.skin.as_ref().map(skin),
            ..Self::default()
        }
    }

    /// Adds `other`'s vertices, and returns the index of the first. If this mesh has a skin, `other` must have the same.
    pub(crate) fn append_vertices(&mut self, other: &Self) -> u32 {
        let added = self.positions.len()..self.positions.len() + other.positions.len();
        self.positions.extend_from_slice(&other.positions);
        append_optional(&mut self.normals, &other.normals, &added, Vec3::Y);
        append_optional(&mut self.uvs, &other.uvs, &added, Vec2::ZERO);
        append_optional(&mut self.colors, &other.colors, &added, Color::WHITE);
        if let (Some(own), Some(other)) = (&mut self.skin, &other.skin) {
            own.influences.extend_from_slice(&other.influences);
        }
        added.start as u32
    }

    /// Moves each vertex from `first` on by its own matrix.
    pub(crate) fn transform_vertices(&mut self, first: usize, matrices: impl Iterator<Item = Mat4>) {
        let mut normals = self.normals.iter_mut().skip(first);
        for (position, matrix) in self.positions[first..].iter_mut().zip(matrices) {
            *position = matrix.transform_point3(*position);
            if let Some(normal) = normals.next() {
                *normal = (normal_matrix(matrix) * *normal).normalize_or(Vec3::Y);
            }
        }
    }
}

/// Once either mesh has an attribute, the vertices that lack it get `absent`.
fn append_optional<T: Copy>(own: &mut Vec<T>, other: &[T], added: &Range<usize>, absent: T) {
    if !own.is_empty() || !other.is_empty() {
        own.resize(added.start, absent);
        own.extend_from_slice(other);
        own.resize(added.end, absent);
    }
}

/// The inverse transpose but for its scale, which unlike the inverse exists for a matrix that flattens.
fn normal_matrix(matrix: Mat4) -> Mat3 {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate());
    let handedness = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness
}
