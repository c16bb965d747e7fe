//! A `Mesh` object and its parts.

use alula_math::{Vec2, Vec3};
use alula_xfile::{Reader, Result};

use super::{
    Link, Named,
    corners::{attach_normals, triangulate},
    faces::{self, Faces, Indexed},
    kind::Kind,
    lists,
    skin::{Bone, PendingSkin},
    vertex_data::{self, VertexData},
    warnings::{Warnings, describe},
};
use crate::{
    Color, Mesh,
    model::{finite::zero_non_finite, polygon::Triangulator},
};

/// A mesh whose parts are still being read. It is in the file's axes.
pub(super) struct MeshDraft<'a> {
    named: Named<'a>,
    frame: Option<usize>,
    positions: Vec<Vec3>,
    faces: Faces,
    normals: Option<Indexed>,
    uvs: Vec<Vec2>,
    /// As a display shows them.
    colors: Vec<[f32; 4]>,
    /// For each face, an index into `materials`. The last one holds for any faces after it.
    face_materials: Vec<u32>,
    pub(super) materials: Vec<Link<'a>>,
    bones: Vec<Bone<'a>>,
    /// Read only if it has something that the other parts lack.
    vertex_data: Option<(Kind, Reader<'a>)>,
}

/// A mesh in Alula's axes that still needs what other objects hold.
pub(super) struct PendingMesh<'a> {
    pub(super) named: Named<'a>,
    pub(super) frame: Option<usize>,
    /// Its subsets index `materials`, one past the end meaning none. Its normals may be missing or zero.
    pub(super) mesh: Mesh,
    pub(super) has_zero_normals: bool,
    pub(super) materials: Vec<Link<'a>>,
    pub(super) skin: Option<Box<PendingSkin<'a>>>,
}

impl<'a> MeshDraft<'a> {
    pub(super) fn read(
        reader: &mut Reader<'a>,
        named: Named<'a>,
        frame: Option<usize>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let Indexed { vectors: positions, faces, is_miscounted } = faces::read(reader, "vertices")?;
        let name = &named.label.name;
        if faces.index_limit > positions.len() {
            let (mesh, index, count) = (describe("mesh", name), faces.index_limit - 1, positions.len());
            return Err(reader.error(format!("a face of {mesh} uses vertex {index}, but there are only {count}")));
        }
        if is_miscounted {
            warnings.about("mesh", name, "miscounts its vertices or faces");
        }
        Ok(Self {
            named,
            frame,
            positions,
            faces,
            normals: None,
            uvs: Vec::new(),
            colors: Vec::new(),
            face_materials: Vec::new(),
            materials: Vec::new(),
            bones: Vec::new(),
            vertex_data: None,
        })
    }

    pub(super) fn read_part(&mut self, kind: Kind, reader: &mut Reader<'a>, warnings: &mut Warnings) -> Result<()> {
        let fault = match kind {
            Kind::Normals => {
                let normals = self.normals.insert(faces::read(reader, "normals")?);
                normals.is_miscounted.then_some("miscounts its normals")
            }
            // Any later set is for a second texture.
            Kind::TextureCoords if self.uvs.is_empty() => self.read_uvs(reader)?,
            Kind::VertexColors => self.read_colors(reader)?,
            Kind::MaterialList => {
                let (material_count, face_count) = (lists::count(reader)?, lists::count(reader)?);
                if self.materials.is_empty() {
                    self.materials.reserve_exact(material_count.min(16));
                }
                self.face_materials = lists::remaining_integers(reader, face_count);
                if self.face_materials.len() < face_count {
                    lists::check_only_miscounted(reader, "a face's material index")?;
                }
                None
            }
            Kind::SkinWeights => {
                self.bones.extend(Bone::read(reader, warnings)?);
                None
            }
            Kind::DeclData | Kind::FvfData => {
                self.vertex_data = Some((kind, reader.clone()));
                None
            }
            _ => None,
        };
        if let Some(fault) = fault {
            warnings.about("mesh", &self.named.label.name, fault);
        }
        Ok(())
    }

    fn read_uvs(&mut self, reader: &mut Reader<'_>) -> Result<Option<&'static str>> {
        let count = lists::count(reader)?;
        self.uvs = lists::floats(reader, self.positions.len());
        if self.uvs.len() < count.min(self.positions.len()) {
            lists::check_only_miscounted(reader, "a texture coordinate")?;
        }
        let is_sound = self.uvs.len() == count && (count == self.positions.len() || count == 0);
        Ok((!is_sound).then_some("does not have one pair of texture coordinates for each vertex"))
    }

    fn read_colors(&mut self, reader: &mut Reader<'_>) -> Result<Option<&'static str>> {
        let count = lists::count(reader)?;
        let entries: Vec<[f64; 5]> = lists::remaining_numbers(reader, count);
        if entries.len() < count {
            lists::check_only_miscounted(reader, "a vertex's index and colour")?;
        }
        if !entries.is_empty() {
            self.colors.resize(self.positions.len(), [1.0; 4]);
        }
        let mut fault = None;
        for [vertex, color @ ..] in entries {
            match self.colors.get_mut(vertex as usize) {
                Some(slot) => *slot = color.map(|channel| channel as f32),
                None => fault = Some("has colours for vertices that it lacks"),
            }
        }
        Ok(fault)
    }

    pub(super) fn finish(
        mut self,
        triangulator: &mut Triangulator,
        is_exact: bool,
        warnings: &mut Warnings,
    ) -> PendingMesh<'a> {
        self.fill_from_vertex_data();
        let Self {
            named,
            frame,
            mut positions,
            mut faces,
            normals,
            mut uvs,
            colors,
            face_materials,
            materials,
            bones,
            ..
        } = self;
        let mut warn = |fault| warnings.about("mesh", &named.label.name, fault);
        if zero_non_finite(bytemuck::cast_slice_mut(&mut positions))
            | zero_non_finite(bytemuck::cast_slice_mut(&mut uvs))
        {
            warn("has coordinates that are not finite, so they are zero");
        }
        negate_z(&mut positions);
        if !uvs.is_empty() {
            uvs.resize(positions.len(), Vec2::ZERO);
        }
        let colors = linear_colors(colors, is_exact);
        let mut mesh = Mesh { name: named.label.name.as_ref().into(), positions, uvs, colors, ..Mesh::default() };

        let (mut originals, mut has_zero_normals) = (Vec::new(), false);
        if let Some(mut normals) = normals.filter(|normals| !normals.vectors.is_empty()) {
            has_zero_normals = make_unit(&mut normals.vectors);
            negate_z(&mut normals.vectors);
            match attach_normals(&mut mesh, &mut faces, normals) {
                Some(copied) => originals = copied,
                None => warn("has normals that do not fit its faces, so they are worked out anew"),
            }
        }
        if !faces.are_all_triangles && faces.iter().any(|corners| corners.len() < 3) {
            warn("has faces with fewer than three corners, which are left out");
        }
        if triangulate(&mut mesh, &faces, face_materials, materials.len() as u32, triangulator) {
            warn("has faces whose material it does not list");
        }
        let skin = (!bones.is_empty()).then(|| Box::new(PendingSkin { bones, originals }));
        PendingMesh { named, frame, mesh, has_zero_normals, materials, skin }
    }

    fn fill_from_vertex_data(&mut self) {
        let Some((kind, reader)) = self.vertex_data.take() else { return };
        let wanted = vertex_data::Wanted {
            normals: self.normals.is_none(),
            uvs: self.uvs.is_empty(),
            colors: self.colors.is_empty(),
        };
        let VertexData { normals, uvs, colors } =
            vertex_data::read(kind, reader, self.positions.len(), wanted).unwrap_or_default();
        self.normals.get_or_insert(Indexed { vectors: normals, faces: Faces::default(), is_miscounted: false });
        self.uvs.extend(uvs);
        self.colors.extend(colors);
    }
}

pub(super) fn negate_z(vectors: &mut [Vec3]) {
    for vector in vectors {
        vector.z = -vector.z;
    }
}

/// Normalises, leaving zero where that cannot be done. Returns whether there were any such.
fn make_unit(normals: &mut [Vec3]) -> bool {
    let is_unit = |normal: &Vec3| (normal.length_squared() - 1.0).abs() < 1e-4;
    if normals.iter().fold(true, |all, normal| all & is_unit(normal)) {
        return false;
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    normals.contains(&Vec3::ZERO)
}

/// Exporters fill in black or zero alpha where they have nothing to say, and white changes nothing.
fn linear_colors(colors: Vec<[f32; 4]>, is_exact: bool) -> Vec<Color> {
    let has_no_alpha = !is_exact && colors.iter().all(|&[.., alpha]| alpha == 0.0);
    let all_are = |level| colors.iter().all(|&[r, g, b, a]| [r, g, b] == [level; 3] && (has_no_alpha || a == 1.0));
    if !is_exact && (all_are(0.0) || all_are(1.0)) {
        return Vec::new();
    }
    let convert = |color: [f32; 4]| {
        let [r, g, b, a] = color.map(|channel| if channel >= 0.0 { channel.min(1.0) } else { 0.0 });
        Color::srgb(r, g, b).with_alpha(if has_no_alpha { 1.0 } else { a })
    };
    colors.into_iter().map(convert).collect()
}
