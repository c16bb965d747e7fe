//! Ready-made meshes. Each is centred on the origin with Y up, and has normals, texture coordinates and one subset,
//! which uses material 0.
//!
//! Round shapes wrap a picture once around Y, with its middle towards +Z. Counts of segments that are too low to make
//! the shape are raised.

use std::{
    collections::HashMap,
    f32::consts::{PI, TAU},
};

use alula_math::{Vec2, Vec3};

use crate::{Mesh, model::Subset};

/// A box whose sides each show the whole texture.
pub fn cuboid(size: impl Into<Vec3>) -> Mesh {
    let half = size.into() / 2.0;
    let mut mesh = Mesh::default();
    let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
    for (normal, up) in walls.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]) {
        let right = up.cross(normal);
        add_grid(&mut mesh, [1, 1], |uv| {
            ((normal + right * (2.0 * uv.x - 1.0) + up * (1.0 - 2.0 * uv.y)) * half, normal, uv)
        });
    }
    finish(mesh, "cuboid")
}

/// A level rectangle facing up, `size` along X and Z, in `cells` by `cells` squares. The texture's top is towards -Z.
pub fn plane(size: impl Into<Vec2>, cells: u32) -> Mesh {
    let size = size.into();
    let mut mesh = Mesh::default();
    add_grid(&mut mesh, [cells.max(1); 2], |uv| {
        let at = (uv - 0.5) * size;
        (Vec3::new(at.x, 0.0, at.y), Vec3::Y, uv)
    });
    finish(mesh, "plane")
}

/// A globe of `segments` around and `rings` from pole to pole, which shows a world map without a seam.
pub fn sphere(radius: f32, segments: u32, rings: u32) -> Mesh {
    let mut mesh = Mesh::default();
    add_lathe(&mut mesh, [segments, rings.max(2)], |v| {
        // Measured from the nearer pole, so that both close exactly.
        let normal = Vec2::new((v.min(1.0 - v) * PI).sin(), (v * PI).cos());
        (normal * radius, normal)
    });
    finish(mesh, "sphere")
}

/// A ball of near-equal triangles that share their vertices: an icosahedron with `cuts` cuts in each edge, so 0, 1
/// and 2 give 20, 80 and 180 triangles. Shared vertices leave a texture a seam at the back; [`sphere`] has none.
pub fn icosphere(radius: f32, cuts: u32) -> Mesh {
    let (corners, faces) = icosahedron();
    let steps = cuts + 1;
    let mut mesh = Mesh::default();
    // A vertex is named by its whole-number share of each corner, which is the same from every face that has it.
    let mut known = HashMap::new();
    for face in faces {
        let mut vertex = |row: u32, column: u32| {
            let mut shares = [0; 12];
            for (corner, share) in face.into_iter().zip([steps - row, row - column, column]) {
                shares[corner] = share;
            }
            *known.entry(shares).or_insert_with(|| {
                let normal = face.iter().map(|&i| corners[i] * shares[i] as f32).sum::<Vec3>().normalize();
                let uv = Vec2::new(0.5 + normal.x.atan2(normal.z) / TAU, normal.y.clamp(-1.0, 1.0).acos() / PI);
                add_vertex(&mut mesh, (normal * radius, normal, uv))
            })
        };
        let mut indices = Vec::new();
        for row in 0..steps {
            for column in 0..=row {
                indices.extend([vertex(row, column), vertex(row + 1, column), vertex(row + 1, column + 1)]);
                if column < row {
                    indices.extend([vertex(row, column), vertex(row + 1, column + 1), vertex(row, column + 1)]);
                }
            }
        }
        mesh.indices.append(&mut indices);
    }
    finish(mesh, "icosphere")
}

/// A closed cone with its point up.
pub fn cone(radius: f32, height: f32, segments: u32) -> Mesh {
    let normal = Vec2::new(height, radius).normalize_or(Vec2::Y);
    let mut mesh = Mesh::default();
    add_lathe(&mut mesh, [segments, 1], |v| (Vec2::new(radius * v, height * (0.5 - v)), normal));
    add_disc(&mut mesh, radius, -height / 2.0, Vec3::NEG_Y, segments);
    finish(mesh, "cone")
}

/// A closed, upright cylinder.
pub fn cylinder(radius: f32, height: f32, segments: u32) -> Mesh {
    let mut mesh = Mesh::default();
    add_lathe(&mut mesh, [segments, 1], |v| (Vec2::new(radius, height * (0.5 - v)), Vec2::X));
    add_disc(&mut mesh, radius, height / 2.0, Vec3::Y, segments);
    add_disc(&mut mesh, radius, -height / 2.0, Vec3::NEG_Y, segments);
    finish(mesh, "cylinder")
}

/// A ring lying level. `radius` reaches the middle of the tube, which has `sides` around it.
pub fn torus(radius: f32, tube_radius: f32, segments: u32, sides: u32) -> Mesh {
    let mut mesh = Mesh::default();
    add_lathe(&mut mesh, [segments, sides.max(3)], |v| {
        let normal = Vec2::from_angle((0.5 - v.fract()) * TAU);
        (Vec2::X * radius + normal * tube_radius, normal)
    });
    finish(mesh, "torus")
}

/// Position, normal and texture coordinates.
type Vertex = (Vec3, Vec3, Vec2);

fn add_vertex(mesh: &mut Mesh, (position, normal, uv): Vertex) -> u32 {
    mesh.positions.push(position);
    mesh.normals.push(normal);
    mesh.uvs.push(uv);
    mesh.positions.len() as u32 - 1
}

/// Adds a sheet that, seen from its front, runs right with the first parameter and down with the second.
fn add_grid(mesh: &mut Mesh, [columns, rows]: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) {
    let first = mesh.positions.len() as u32;
    for row in 0..=rows {
        for column in 0..=columns {
            add_vertex(mesh, vertex(Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)));
        }
    }
    for row in 0..rows {
        for column in 0..columns {
            let top = first + row * (columns + 1) + column;
            let bottom = top + columns + 1;
            for triangle in [[top, bottom, bottom + 1], [top, bottom + 1, top + 1]] {
                // Where a row shrinks to a point, one of each square's triangles has no area.
                let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
                if a != b && b != c && c != a {
                    mesh.indices.extend(triangle);
                }
            }
        }
    }
}

/// Spins an outline about Y. From top to bottom, `outline` gives a point and its normal as (outwards, up).
fn add_lathe(mesh: &mut Mesh, [segments, rows]: [u32; 2], outline: impl Fn(f32) -> (Vec2, Vec2)) {
    add_grid(mesh, [segments.max(3), rows], |uv| {
        let (point, normal) = outline(uv.y);
        let spin = |flat: Vec2| outwards(uv.x) * flat.x + Vec3::Y * flat.y;
        (spin(point), spin(normal), uv)
    });
}

/// Adds an end cap, with the texture laid flat on it.
fn add_disc(mesh: &mut Mesh, radius: f32, y: f32, normal: Vec3, segments: u32) {
    add_grid(mesh, [segments.max(3), 1], |uv| {
        let offset = outwards(uv.x) * if normal.y > 0.0 { uv.y } else { 1.0 - uv.y };
        (offset * radius + Vec3::Y * y, normal, Vec2::new(offset.x, offset.z * normal.y) / 2.0 + 0.5)
    });
}

/// The level direction at a fraction of a turn, which starts and ends at exactly the same place near -Z.
fn outwards(turn: f32) -> Vec3 {
    let (sin, cos) = ((turn.fract() - 0.5) * TAU).sin_cos();
    Vec3::new(sin, 0.0, cos)
}

/// Corners and counter-clockwise faces: two poles, and two rings of five that are half a step apart.
fn icosahedron() -> ([Vec3; 12], Vec<[usize; 3]>) {
    let (north, south) = (10, 11);
    let corners = std::array::from_fn(|i| match i {
        _ if i == north => Vec3::Y,
        _ if i == south => Vec3::NEG_Y,
        _ => (outwards(i as f32 / 10.0) + Vec3::Y * if i % 2 == 0 { 0.5 } else { -0.5 }).normalize(),
    });
    let faces = (0..10).step_by(2).flat_map(|upper| {
        let [lower, next_upper, next_lower] = [1, 2, 3].map(|step| (upper + step) % 10);
        [
            [north, upper, next_upper],
            [upper, lower, next_upper],
            [lower, next_lower, next_upper],
            [lower, south, next_lower],
        ]
    });
    (corners, faces.collect())
}

fn finish(mesh: Mesh, name: &str) -> Mesh {
    Mesh { name: name.into(), subsets: vec![Subset { indices: 0..mesh.indices.len() as u32, material: 0 }], ..mesh }
}
