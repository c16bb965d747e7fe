use std::{collections::HashMap, f32::consts::PI};

use alula_assets::{Mesh, shapes::*};
use alula_math::{Vec2, Vec3};

/// Each closed shape with its true volume.
fn solids() -> [(Mesh, f32); 6] {
    [
        (cuboid([1.0, 2.0, 3.0]), 6.0),
        (sphere(2.0, 64, 32), 32.0 / 3.0 * PI),
        (icosphere(2.0, 15), 32.0 / 3.0 * PI),
        (cone(1.0, 3.0, 64), PI),
        (cylinder(1.0, 3.0, 64), 3.0 * PI),
        (torus(2.0, 0.5, 64, 48), PI * PI),
    ]
}

fn corners<T: Copy>(mesh: &Mesh, attribute: &[T]) -> Vec<[T; 3]> {
    mesh.indices.as_chunks().0.iter().map(|triangle| triangle.map(|i| attribute[i as usize])).collect()
}

#[test]
fn solids_are_closed_and_hold_their_volume() {
    for (mesh, expected) in solids() {
        let mut edges = HashMap::new();
        let mut volume = 0.0;
        for [a, b, c] in corners(&mesh, &mesh.positions) {
            volume += a.dot(b.cross(c)) / 6.0;
            let [a, b, c] = [a, b, c].map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        assert!((volume / expected - 1.0).abs() < 0.01, "{} holds {volume}", mesh.name);
        assert!(edges.values().all(|&balance| balance == 0), "{} has a gap", mesh.name);
    }
}

#[test]
fn normals_are_unit_and_on_the_front_side() {
    for mesh in solids().map(|(mesh, _)| mesh).into_iter().chain([plane([2.0, 3.0], 4)]) {
        assert_eq!(mesh.subsets[0].indices, 0..mesh.indices.len() as u32);
        for ([a, b, c], normals) in corners(&mesh, &mesh.positions).into_iter().zip(corners(&mesh, &mesh.normals)) {
            let front = (b - a).cross(c - a).normalize();
            assert!(normals.iter().all(|n| n.is_normalized() && n.dot(front) > 0.98), "{}", mesh.name);
        }
    }
}

#[test]
fn textures_are_not_mirrored() {
    for mesh in [cuboid(Vec3::ONE), plane(Vec2::ONE, 2), sphere(1.0, 8, 4), cone(1.0, 1.0, 8), cylinder(1.0, 1.0, 8)] {
        // V runs down, so a counter-clockwise triangle is clockwise in the texture.
        assert!(corners(&mesh, &mesh.uvs).iter().all(|&[a, b, c]| (b - a).perp_dot(c - a) < 0.0), "{}", mesh.name);
    }
}

#[test]
fn no_triangle_of_a_globe_stretches_across_the_map() {
    let globe = sphere(1.0, 16, 8);
    for [a, b, c] in corners(&globe, &globe.uvs) {
        assert!((a.max(b).max(c) - a.min(b).min(c)).x <= 1.0 / 16.0);
    }
}

#[test]
fn icospheres_share_their_vertices() {
    for (cuts, triangles, vertices) in [(0, 20, 12), (1, 80, 42), (2, 180, 92)] {
        let ball = icosphere(3.0, cuts);
        assert_eq!((ball.indices.len() / 3, ball.positions.len()), (triangles, vertices));
        assert!(ball.positions.iter().all(|position| (position.length() - 3.0).abs() < 1e-5));
    }
}

#[test]
fn too_few_segments_still_make_a_shape() {
    for mesh in
        [sphere(1.0, 0, 0), cone(1.0, 1.0, 0), cylinder(1.0, 1.0, 0), torus(2.0, 1.0, 0, 0), plane(Vec2::ONE, 0)]
    {
        assert!(!mesh.indices.is_empty() && mesh.positions.iter().all(|p| p.is_finite()), "{}", mesh.name);
    }
}
