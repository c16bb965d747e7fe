//! Text as a solid mesh.

use std::fmt::Display;

use alula_assets::{Mesh, model::Subset};
use alula_math::{Vec2, Vec3, vec2};
use earcut::Earcut;

use super::{Layouts, TextStyle, outline::edges};

/// How far a flat side may stray from a letter's curve, in ems.
const TOLERANCE: f32 = 0.0015;
/// Neighbouring sides that turn by less than about 35 degrees are shaded as one curve.
const SMOOTH_COSINE: f32 = 0.82;

impl Layouts {
    /// See [`Canvas::text_mesh`](crate::Canvas::text_mesh).
    pub(crate) fn extrude(&mut self, text: &dyn Display, style: &TextStyle, depth: f32) -> Mesh {
        let (layout, fonts) = self.get(text, style);
        let mut mesh = Mesh { name: text.to_string(), ..Mesh::default() };
        for (origin, glyphs) in layout.lines(style) {
            for placed in glyphs {
                let mut contours = fonts[usize::from(placed.font.0)].contours(placed.glyph, TOLERANCE);
                let pen = (origin + placed.position * style.size) * vec2(1.0, -1.0);
                contours.iter_mut().flatten().for_each(|point| *point = pen + *point * style.size);
                add_glyph(&mut mesh, contours, depth.abs() / 2.0);
            }
        }
        mesh.uvs = mesh.positions.iter().map(|position| vec2(position.x, -position.y) / style.size).collect();
        mesh.subsets = vec![Subset { indices: 0..mesh.indices.len() as u32, material: 0 }];
        mesh
    }
}

fn add_glyph(mesh: &mut Mesh, mut contours: Vec<Vec<Vec2>>, front: f32) {
    // Formats disagree on which way ink is wound, but the largest contour is always ink.
    contours.sort_by(|a, b| area(a).abs().total_cmp(&area(b).abs()));
    if contours.last().is_some_and(|largest| area(largest) < 0.0) {
        contours.iter_mut().for_each(|contour| contour.reverse());
    }
    if front > 0.0 {
        contours.iter().for_each(|contour| add_sides(mesh, contour, front));
    }
    let (inks, mut holes): (Vec<_>, Vec<_>) = contours.into_iter().partition(|contour| area(contour) > 0.0);
    // From small to large, so that a hole goes to the innermost ink round it.
    for mut points in inks {
        let inside: Vec<_> = holes.extract_if(.., |hole| hole.iter().all(|&point| encloses(&points, point))).collect();
        let mut hole_starts = Vec::new();
        for hole in inside {
            hole_starts.push(points.len() as u32);
            points.extend(hole);
        }
        add_faces(mesh, &points, &hole_starts, front);
    }
}

fn add_faces(mesh: &mut Mesh, points: &[Vec2], hole_starts: &[u32], front: f32) {
    let mut triangles = Vec::new();
    Earcut::new().earcut(points.iter().map(Vec2::to_array), hole_starts, &mut triangles);
    for facing in [1.0, -1.0] {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(points.iter().map(|point| point.extend(front * facing)));
        mesh.normals.resize(mesh.positions.len(), Vec3::Z * facing);
        mesh.indices.extend(triangles.iter().map(|index| first + index));
        triangles.reverse();
    }
}

fn add_sides(mesh: &mut Mesh, contour: &[Vec2], front: f32) {
    let outward: Vec<_> = edges(contour).map(|(from, to)| (from - to).perp().normalize_or(Vec2::X)).collect();
    for (index, (from, to)) in edges(contour).enumerate() {
        let first = mesh.positions.len() as u32;
        for (point, neighbour) in [(from, index + contour.len() - 1), (to, index + 1)] {
            let (own, other) = (outward[index], outward[neighbour % contour.len()]);
            let normal = if own.dot(other) > SMOOTH_COSINE { (own + other).normalize() } else { own };
            mesh.positions.extend([point.extend(front), point.extend(-front)]);
            mesh.normals.extend([normal.extend(0.0); 2]);
        }
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    }
}

/// Positive if the contour runs counter-clockwise.
fn area(contour: &[Vec2]) -> f32 {
    edges(contour).map(|(from, to)| (from - contour[0]).perp_dot(to - contour[0])).sum::<f32>() / 2.0
}

fn encloses(contour: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges(contour).filter(crosses).count() % 2 == 1
}
