//! OBJ indexes positions, texture coordinates and normals apart. Each combination that a part uses becomes a vertex.

use std::ops::Range;

use alula_math::{Vec2, Vec3};

use super::{
    geometry::{ABSENT, Corner, Geometry},
    mtl::Tiling,
};
use crate::{
    Color,
    model::{Mesh, Subset, polygon::Triangulator},
};

/// Neighbouring faces of a file that have the same settings.
pub(super) struct Run {
    pub(super) part: usize,
    pub(super) material: usize,
    /// In group 0, a face without normals is flat.
    pub(super) smoothing_group: u32,
    pub(super) faces: Range<usize>,
}

/// One mesh for each part, in order. `tilings` has an entry for each material.
pub(super) fn build(
    mut geometry: Geometry,
    mut runs: Vec<Run>,
    tilings: &[Option<Tiling>],
    triangulator: &mut Triangulator,
) -> Vec<Mesh> {
    add_smooth_normals(&mut geometry, &runs);
    runs.sort_by_key(|run| (run.part, run.material));
    let white = if geometry.colors.iter().flatten().any(|rgb| rgb.max_element() > 2.0) { 255.0 } else { 1.0 };
    let color = |rgb: Vec3| Color::srgb(rgb.x / white, rgb.y / white, rgb.z / white);

    let (mut vertices, mut face) = (Variants::new(geometry.positions.len()), Vec::new());
    let build_part = |runs: &[Run]| {
        let mut mesh = Mesh::default();
        vertices.clear();
        for runs in runs.chunk_by(|a, b| a.material == b.material) {
            let (material, start) = (runs[0].material, mesh.indices.len() as u32);
            let tiling = tilings[material];
            for corners in runs.iter().flat_map(|run| run.faces.clone()).map(|index| geometry.face(index)) {
                let (corners, mut flat) = (&geometry.corners[corners], None);
                face.clear();
                for &[position, uv, normal] in corners {
                    let (new, key) =
                        (mesh.positions.len() as u32, [uv, normal, tiling.map_or(ABSENT, |_| material as u32)]);
                    // No other face shares a flat one's vertices.
                    let vertex = if normal == ABSENT { new } else { vertices.get_or_insert(position, key, new) };
                    face.push(vertex);
                    if vertex == new {
                        mesh.positions.push(geometry.positions[position as usize]);
                        mesh.normals.push(match geometry.normals.get(normal as usize) {
                            Some(normal) => normal.normalize_or(Vec3::Y),
                            None => {
                                *flat.get_or_insert_with(|| area(&geometry.positions, corners).normalize_or(Vec3::Y))
                            }
                        });
                        if !geometry.uvs.is_empty() {
                            let uv = geometry.uvs.get(uv as usize).map(|&uv| tiling.map_or(uv, |it| it.apply(uv)));
                            // OBJ's V runs up.
                            mesh.uvs.push(uv.map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, 1.0 - uv.y)));
                        }
                        if !geometry.colors.is_empty() {
                            let rgb = geometry.colors.get(position as usize).copied().flatten();
                            mesh.colors.push(rgb.map_or(Color::WHITE, color));
                        }
                    }
                }
                triangulator.cut(&mesh.positions, &face, |triangle| mesh.indices.extend(triangle));
            }
            mesh.subsets.push(Subset { indices: start..mesh.indices.len() as u32, material });
        }
        mesh
    };
    runs.chunk_by(|a, b| a.part == b.part).map(build_part).collect()
}

/// Gives each corner that has a smoothing group and no normal the sum over that group's faces at its position.
fn add_smooth_normals(geometry: &mut Geometry, runs: &[Run]) {
    let mut sums = None;
    for run in runs.iter().filter(|run| run.smoothing_group != 0) {
        for face in run.faces.clone() {
            let (face, mut weighted) = (geometry.face(face), None);
            let Geometry { positions, normals, corners, .. } = geometry;
            for index in face.clone() {
                let [position, _, ABSENT] = corners[index] else { continue };
                let weighted = *weighted.get_or_insert_with(|| area(positions, &corners[face.clone()]));
                let sums = sums.get_or_insert_with(|| Variants::new(positions.len()));
                corners[index][2] = sums.get_or_insert(position, run.smoothing_group, normals.len() as u32);
                match normals.get_mut(corners[index][2] as usize) {
                    Some(sum) => *sum += weighted,
                    None => normals.push(weighted),
                }
            }
        }
    }
}

/// A face's normal, twice as long as its area.
#[inline]
fn area(positions: &[Vec3], corners: &[Corner]) -> Vec3 {
    let offset = |corner: Corner| positions[corner[0] as usize] - positions[corners[0][0] as usize];
    corners[1..].array_windows().map(|&[a, b]| offset(a).cross(offset(b))).sum()
}

/// A map from a position and a key to an index. A position has few keys, so a chain beats hashing.
struct Variants<Key> {
    /// For each position, its newest entry.
    newest: Vec<u32>,
    entries: Vec<Variant<Key>>,
}

struct Variant<Key> {
    position: u32,
    key: Key,
    index: u32,
    /// The entry before this one for the same position.
    earlier: u32,
}

impl<Key: PartialEq> Variants<Key> {
    /// Keeps the tip of a huge fan cheap. A pair that is not found gets a second index, which does no harm.
    const MOST_PROBES: usize = 32;

    fn new(positions: usize) -> Self {
        Self { newest: vec![ABSENT; positions], entries: Vec::new() }
    }

    fn clear(&mut self) {
        self.entries.drain(..).for_each(|entry| self.newest[entry.position as usize] = ABSENT);
    }

    #[inline]
    fn get_or_insert(&mut self, position: u32, key: Key, index: u32) -> u32 {
        let newest = &mut self.newest[position as usize];
        let entry = |at: u32| self.entries.get(at as usize);
        let chain = std::iter::successors(entry(*newest), |later| entry(later.earlier));
        if let Some(known) = chain.take(Self::MOST_PROBES).find(|known| known.key == key) {
            return known.index;
        }
        let earlier = std::mem::replace(newest, self.entries.len() as u32);
        self.entries.push(Variant { position, key, index, earlier });
        index
    }
}
