//! Giving vertices their normals.

use alula_math::Vec3;

use super::Mesh;

/// The cosine of 70 degrees: the corners of a box stay sharp, and a six-sided pipe is round.
const CREASE_COSINE: f32 = 0.342;
/// How many copies of one vertex are searched for a match, which keeps the tip of a huge fan cheap.
const MOST_PROBES: usize = 12;

impl Mesh {
    /// Replaces the normals with smooth ones: each vertex gets the mean of its triangles', weighted by their area.
    pub fn compute_normals(&mut self) {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.triangles() {
            let normal = area_normal(&self.positions, triangle);
            for vertex in triangle {
                sums[vertex as usize] += normal;
            }
        }
        self.normals = normalized(sums);
    }

    /// Like [`Mesh::compute_normals`], but edges that bend by more than 70 degrees stay sharp, which adds vertices.
    pub fn compute_creased_normals(&mut self) {
        let mut split = NormalSplit::new(self.positions.len());
        for triangle in self.indices.as_chunks_mut().0 {
            let normal = area_normal(&self.positions, *triangle);
            let least = CREASE_COSINE * CREASE_COSINE * normal.length_squared();
            for vertex in triangle {
                *vertex = split.assign(*vertex, normal, |sum| {
                    let agreement = sum.dot(normal);
                    let is_smooth = agreement * agreement.abs() >= least * sum.length_squared();
                    if is_smooth {
                        *sum += normal;
                    }
                    is_smooth
                });
            }
        }
        self.copy_vertices(&split.originals);
        self.normals = normalized(split.normals);
    }

    /// Adds a copy of each of these vertices, all but its normal.
    pub(crate) fn copy_vertices(&mut self, originals: &[u32]) {
        append_copies(&mut self.positions, originals);
        append_copies(&mut self.uvs, originals);
        append_copies(&mut self.colors, originals);
        if let Some(skin) = &mut self.skin {
            append_copies(&mut skin.influences, originals);
        }
    }
}

/// Extends a vertex attribute, unless it is absent, with the values of these vertices.
pub(crate) fn append_copies<T: Copy>(attribute: &mut Vec<T>, originals: &[u32]) {
    let (old_len, Some(&filler)) = (attribute.len(), attribute.first()) else { return };
    attribute.reserve_exact(originals.len());
    attribute.resize(old_len + originals.len(), filler);
    let (old, copies) = attribute.split_at_mut(old_len);
    for (copy, &original) in copies.iter_mut().zip(originals) {
        *copy = old[original as usize];
    }
}

#[inline]
fn area_normal(positions: &[Vec3], triangle: [u32; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
    (b - a).cross(c - a)
}

fn normalized(mut normals: Vec<Vec3>) -> Vec<Vec3> {
    for normal in &mut normals {
        *normal = normal.normalize_or(Vec3::Y);
    }
    normals
}

/// Copies vertices until each has only one normal. The originals keep their indices.
pub(crate) struct NormalSplit {
    /// One for each vertex, copies included.
    pub(crate) normals: Vec<Vec3>,
    /// For each copy, the vertex that it was made from.
    pub(crate) originals: Vec<u32>,
    /// For each vertex, the next copy of the same original, newest first.
    next: Vec<u32>,
}

impl NormalSplit {
    const UNUSED: u32 = u32::MAX;
    /// No copy has this index, since the originals come first.
    const LAST: u32 = 0;

    pub(crate) fn new(vertex_count: usize) -> Self {
        Self { normals: vec![Vec3::Y; vertex_count], originals: Vec::new(), next: vec![Self::UNUSED; vertex_count] }
    }

    /// The vertex, or a copy of it, whose normal `accepts` this one. If none does, one is given `normal`.
    #[inline(always)]
    pub(crate) fn assign(&mut self, vertex: u32, normal: Vec3, accepts: impl Fn(&mut Vec3) -> bool) -> u32 {
        let newest = self.next[vertex as usize];
        if newest == Self::UNUSED {
            (self.normals[vertex as usize], self.next[vertex as usize]) = (normal, Self::LAST);
            return vertex;
        }
        let mut candidate = vertex;
        for _ in 0..MOST_PROBES {
            if accepts(&mut self.normals[candidate as usize]) {
                return candidate;
            }
            candidate = self.next[candidate as usize];
            if candidate == Self::LAST {
                break;
            }
        }
        let copy = self.normals.len() as u32;
        self.normals.push(normal);
        self.originals.push(vertex);
        self.next.push(newest);
        self.next[vertex as usize] = copy;
        copy
    }
}
