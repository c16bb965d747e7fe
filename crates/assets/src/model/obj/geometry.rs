//! OBJ indexes positions, texture coordinates and normals apart. Each combination that a face uses becomes a vertex.

use alula_math::{Vec2, Vec3};
use foldhash::HashMap;

use super::{mtl::Tiling, statement::Statement};
use crate::{
    Color,
    model::{Cause, Mesh, polygon::Triangulator},
};

const ABSENT: u32 = u32::MAX;
const KINDS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// Indices of a position, a texture coordinate and a normal.
type Corner = [u32; 3];

#[derive(Default)]
pub(super) struct Geometry {
    positions: Vec<Vec3>,
    /// For the positions up to the last that has one, as written.
    colors: Vec<Option<Vec3>>,
    /// The file's own, then those that a material's tiling has moved.
    uvs: Vec<Vec2>,
    /// The file's own, then those made for faces that have none.
    normals: Vec<Vec3>,
    /// How many of each kind the file has in all, and before the statement being read.
    defined: [usize; 3],
    passed: [usize; 3],

    vertices: Vec<Corner>,
    vertex_positions: Vec<Vec3>,
    /// For each position, the first vertex to use it. Most positions have no other, and need no hashing.
    first_vertices: Vec<u32>,
    other_vertices: HashMap<Corner, u32>,
    /// By position and smoothing group.
    smooth_normals: HashMap<[u32; 2], u32>,
    /// By the bits of the moved coordinates.
    tiled_uvs: HashMap<[u32; 2], u32>,

    /// The face being added. Kept for their memory.
    corners: Vec<Corner>,
    face: Vec<u32>,
    pub(super) triangulator: Triangulator,
}

impl Geometry {
    pub(super) fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Takes in a `v`, `vt` or `vn`, and ignores other statements.
    pub(super) fn define(&mut self, statement: &Statement) -> Result<(), Cause> {
        match statement.keyword {
            "v" => {
                let ([x, y, z, r, g, b], count) = statement.numbers(3)?;
                if count == 6 {
                    self.colors.resize(self.positions.len(), None);
                    self.colors.push(Some(Vec3::new(r, g, b)));
                }
                self.positions.push(Vec3::new(x, y, z));
                self.first_vertices.push(ABSENT);
            }
            "vt" => self.uvs.push(statement.numbers(1)?.0.into()),
            "vn" => self.normals.push(statement.numbers(3)?.0.into()),
            _ => {}
        }
        self.defined = [self.positions.len(), self.uvs.len(), self.normals.len()];
        Ok(())
    }

    /// Notes a definition on the way through the faces, whose negative indices count back from there.
    pub(super) fn pass(&mut self, keyword: &str) {
        self.passed[usize::from(keyword == "vt") + 2 * usize::from(keyword == "vn")] += 1;
    }

    /// Adds a face's triangles to `indices`. In smoothing group 0, a face without normals is flat.
    pub(super) fn add_face(
        &mut self,
        face: &Statement,
        smoothing_group: u32,
        tiling: Option<Tiling>,
        indices: &mut Vec<u32>,
    ) -> Result<(), Cause> {
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        for word in face.words() {
            corners.push(self.corner(word)?);
        }
        if corners.iter().any(|corner| corner[2] == ABSENT) {
            self.make_normals(&mut corners, smoothing_group);
        }
        self.face.clear();
        for &(mut corner) in &corners {
            if let Some(tiling) = tiling.filter(|_| corner[1] != ABSENT) {
                let uv = self.uvs[corner[1] as usize] * tiling.scale + tiling.offset;
                corner[1] =
                    *self.tiled_uvs.entry(uv.to_array().map(f32::to_bits)).or_insert_with(|| push(&mut self.uvs, uv));
            }
            let vertex = self.vertex(corner);
            self.face.push(vertex);
        }
        self.triangulator.cut(&self.vertex_positions, &self.face, |triangle| indices.extend(triangle));
        self.corners = corners;
        Ok(())
    }

    /// Reads `1`, `1/2`, `1//3` or `1/2/3`.
    fn corner(&self, word: &str) -> Result<Corner, Cause> {
        let mut corner = [ABSENT; 3];
        for (kind, digits) in word.as_bytes().split(|&byte| byte == b'/').take(3).enumerate() {
            // Some writers index what they then leave out altogether.
            if kind > 0 && (digits.is_empty() || digits == b"0" || self.defined[kind] == 0) {
                continue;
            }
            let number =
                whole_number(digits).ok_or_else(|| format!("a face's {} is not a whole number", KINDS[kind]))?;
            let (index, count) = match number {
                ..0 => (self.passed[kind] as i64 + number, self.passed[kind]),
                _ => (number - 1, self.defined[kind]),
            };
            if !(0..count as i64).contains(&index) {
                return Err(format!("a face uses {} {number}, but they run from 1 to {count}", KINDS[kind]).into());
            }
            corner[kind] = index as u32;
        }
        Ok(corner)
    }

    fn make_normals(&mut self, corners: &mut [Corner], smoothing_group: u32) {
        let offset = |corner: Corner| self.positions[corner[0] as usize] - self.positions[corners[0][0] as usize];
        let area: Vec3 = corners.array_windows().map(|&[a, b]| offset(a).cross(offset(b))).sum();
        let flat = (smoothing_group == 0).then(|| push(&mut self.normals, area));
        for corner in corners.iter_mut().filter(|corner| corner[2] == ABSENT) {
            corner[2] = flat.unwrap_or_else(|| {
                let shared = self.smooth_normals.entry([corner[0], smoothing_group]);
                let normal = *shared.or_insert_with(|| push(&mut self.normals, Vec3::ZERO));
                self.normals[normal as usize] += area;
                normal
            });
        }
    }

    fn vertex(&mut self, corner: Corner) -> u32 {
        let first = &mut self.first_vertices[corner[0] as usize];
        let is_first = self.vertices.get(*first as usize).is_none_or(|known| *known == corner);
        let vertex = if is_first { first } else { self.other_vertices.entry(corner).or_insert(ABSENT) };
        if *vertex == ABSENT {
            self.vertex_positions.push(self.positions[corner[0] as usize]);
            *vertex = push(&mut self.vertices, corner);
        }
        *vertex
    }

    /// Every vertex that a face has used, as a mesh with no triangles.
    pub(super) fn into_vertices(self) -> Mesh {
        let indices = |kind: usize| self.vertices.iter().map(move |corner| corner[kind] as usize);
        let mut mesh = Mesh {
            positions: self.vertex_positions,
            normals: indices(2).map(|index| self.normals[index].normalize_or(Vec3::Y)).collect(),
            ..Mesh::default()
        };
        if !self.uvs.is_empty() {
            // OBJ's V runs up.
            mesh.uvs = indices(1)
                .map(|index| self.uvs.get(index).map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, 1.0 - uv.y)))
                .collect();
        }
        if !self.colors.is_empty() {
            let white = if self.colors.iter().flatten().any(|rgb| rgb.max_element() > 2.0) { 255.0 } else { 1.0 };
            let color = |rgb: Vec3| Color::srgb(rgb.x / white, rgb.y / white, rgb.z / white);
            mesh.colors =
                indices(0).map(|index| self.colors.get(index).copied().flatten().map_or(Color::WHITE, color)).collect();
        }
        mesh
    }
}

/// Most of a file is these, and this is quicker than the general parser.
fn whole_number(word: &[u8]) -> Option<i64> {
    let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
    let push = |number: i64, digit: &u8| digit.is_ascii_digit().then(|| number * 10 + i64::from(digit - b'0'));
    (1..=18).contains(&digits.len()).then(|| digits.iter().try_fold(0, push))?.map(|number| sign * number)
}

/// Returns the item's index.
fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
