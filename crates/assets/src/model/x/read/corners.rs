//! From faces, with their own normals and materials, to the vertices and triangles that a GPU takes.

use alula_math::Vec3;

use super::faces::{Faces, Indexed};
use crate::{
    Mesh,
    model::{Subset, normals::NormalSplit, polygon::Triangulator},
};

/// Gives each vertex one normal, copying those that have several and pointing `faces` at the copies. Returns the
/// original of each copy, or `None` if the normals do not fit.
pub(super) fn attach_normals(mesh: &mut Mesh, faces: &mut Faces, normals: Indexed) -> Option<Vec<u32>> {
    let Indexed { vectors: mut normals, faces: normal_faces, .. } = normals;
    let is_in_range = normal_faces.index_limit <= normals.len();
    let is_shared = is_in_range && normal_faces.words == faces.words;
    let is_parallel = || {
        let same_corners = || faces.iter().map(<[u32]>::len).eq(normal_faces.iter().map(<[u32]>::len));
        faces.count == normal_faces.count
            && (faces.are_all_triangles && normal_faces.are_all_triangles || same_corners())
    };
    if is_shared || !(is_in_range && is_parallel()) {
        (is_shared || normals.len() == mesh.positions.len()).then_some(())?;
        normals.resize(mesh.positions.len(), Vec3::Y);
        mesh.normals = normals;
        return Some(Vec::new());
    }

    let mut split = NormalSplit::new(mesh.positions.len());
    let mut corners_left = 0;
    for (word, &normal_word) in faces.words.iter_mut().zip(&normal_faces.words) {
        if corners_left == 0 {
            corners_left = *word;
        } else {
            let normal = normals[normal_word as usize];
            *word = split.assign(*word, normal, |other| *other == normal);
            corners_left -= 1;
        }
    }
    drop((normals, normal_faces));
    mesh.copy_vertices(&split.originals);
    mesh.normals = split.normals;
    Some(split.originals)
}

/// Fills in the indices, reversed for the change of handedness and grouped by material, and the subsets. Returns
/// whether any face asked for a material past `material_count`.
pub(super) fn triangulate(
    mesh: &mut Mesh,
    faces: &Faces,
    mut face_materials: Vec<u32>,
    material_count: u32,
    triangulator: &mut Triangulator,
) -> bool {
    face_materials.truncate(faces.count);
    let last = face_materials.last().copied().unwrap_or(0);
    let mut triangles: Vec<[u32; 3]>;
    if face_materials.iter().fold(true, |all, &material| all & (material == last)) {
        if faces.are_all_triangles {
            triangles = faces.words.as_chunks().0.iter().map(|&[_, a, b, c]| [a, c, b]).collect();
        } else {
            triangles = Vec::with_capacity(faces.triangle_count);
            faces
                .iter()
                .for_each(|corners| triangulator.cut(&mesh.positions, corners, |[a, b, c]| triangles.push([a, c, b])));
        }
        mesh.subsets =
            vec![Subset { indices: 0..triangles.len() as u32 * 3, material: last.min(material_count) as usize }];
    } else {
        face_materials.resize(faces.count, last);
        let by_material = || {
            faces
                .iter()
                .zip(&face_materials)
                .map(|(corners, &material)| (corners, material.min(material_count) as usize))
        };
        // Each material's number of triangles, and then where its next one goes.
        let mut cursors = vec![0; material_count as usize + 1];
        by_material().for_each(|(corners, material)| cursors[material] += corners.len().saturating_sub(2) as u32);
        let mut end = 0;
        for (material, cursor) in cursors.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            (*cursor, end) = (end, end + *cursor);
            mesh.subsets.push(Subset { indices: *cursor * 3..end * 3, material });
        }
        triangles = vec![[0; 3]; faces.triangle_count];
        for (corners, material) in by_material() {
            triangulator.cut(&mesh.positions, corners, |[a, b, c]| {
                triangles[cursors[material] as usize] = [a, c, b];
                cursors[material] += 1;
            });
        }
    }
    mesh.indices = triangles.into_flattened();
    material_count > 0 && mesh.subsets.last().is_some_and(|subset| subset.material == material_count as usize)
}
