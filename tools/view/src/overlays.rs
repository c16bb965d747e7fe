//! Lines drawn with the subject. `matrices` place a model's nodes, and `placement` places the model.

use alula::{
    math::{Mat3, Mat4},
    prelude::*,
};

/// A denser model shows an even share of its normals.
const MOST_NORMALS: usize = 20_000;

/// Each is coloured by its direction, as in a normal map.
pub(crate) fn normals(canvas: &mut Canvas, model: &Model, matrices: &[Mat4], placement: &Transform, length: f64) {
    let vertices: usize = model.placements().map(|(_, mesh)| mesh.normals.len()).sum();
    let stride = vertices.div_ceil(MOST_NORMALS).max(1);
    for (node, mesh) in model.placements() {
        let mut skinned = mesh.skin.as_ref().map(|skin| skin.vertex_matrices(matrices).step_by(stride));
        for (&position, &normal) in mesh.positions.iter().zip(&mesh.normals).step_by(stride) {
            let matrix = skinned.as_mut().and_then(Iterator::next).unwrap_or(matrices[node]);
            let foot = placement.transform_point(matrix.transform_point3(position));
            let normal = (Mat3::from_mat4(matrix).inverse().transpose() * normal).normalize_or_zero();
            let [r, g, b] = (normal * 0.5 + 0.5).to_array();
            canvas.line_3d(foot, foot + normal.as_dvec3() * length, Color::srgb(r, g, b));
        }
    }
}

/// Drawn over the model, since bones are inside it.
pub(crate) fn node_tree(cx: &mut Context, model: &Model, matrices: &[Mat4], placement: &Transform) {
    let color = Color::hex(0xffc247);
    let on_screen = |matrix: &Mat4| cx.project(placement.transform_point(matrix.w_axis.truncate()));
    let points: Vec<_> = matrices.iter().map(on_screen).collect();
    for (node, point) in model.nodes.iter().zip(&points) {
        let Some(point) = *point else { continue };
        if let Some(parent) = node.parent.and_then(|parent| points[parent]) {
            cx.canvas.line(parent, point, 1.5, color);
        }
        cx.canvas.circle(point, 2.5, color);
    }
}

/// Rules the floor under `bounds` in a power of ten, which it returns. The X axis is red and the Z axis blue.
pub(crate) fn grid(canvas: &mut Canvas, bounds: Aabb, placement: &Transform) -> f64 {
    let reach = Some(bounds.bounding_sphere().radius).filter(|radius| radius.is_normal()).unwrap_or(1.0);
    let power = (reach / 1.5).log10().floor() as i32;
    let spacing = if power < 0 { 10_f64.powi(-power).recip() } else { 10_f64.powi(power) };
    let middle = (bounds.center() / spacing).round();
    let half = (reach / spacing).ceil();
    let corner = |x: f64, z: f64| placement.transform_point(dvec3(x * spacing, bounds.min.y, z * spacing));
    let color = |line: f64, axis| if line == 0.0 { Color::hex(axis) } else { Color::WHITE.with_alpha(0.12) };
    for offset in -half as i32..=half as i32 {
        let (x, z) = (middle.x + f64::from(offset), middle.z + f64::from(offset));
        canvas.line_3d(corner(middle.x - half, z), corner(middle.x + half, z), color(z, 0xc25b5b));
        canvas.line_3d(corner(x, middle.z - half), corner(x, middle.z + half), color(x, 0x5b8cd6));
    }
    spacing
}
