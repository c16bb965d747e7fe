//! Each tile is centred on its cell's floor. What belongs to a wall stands at the cell's -Z side, and faces +Z.

use std::f32::consts::PI;

use alula_assets::{Model, model::MergeError, shapes};
use alula_math::{Mat4, Quat, Vec2, vec3};

use super::kit::{CELL, Kit, Stuff::*};

const EDGE: f32 = CELL / 2.0;
const HEIGHT: f32 = 3.8;

/// Where arches spring from pillars.
const SPRING: f32 = 2.1;

type Build = fn(&mut Kit);

pub(super) fn all() -> Result<Vec<(&'static str, Model)>, MergeError> {
    let tiles: [(_, Build); 12] = [
        ("floor", floor),
        ("wall", wall),
        ("niche", niche),
        ("banner", banner),
        ("barrels", barrels),
        ("altar", altar),
        ("pillar", pillar),
        ("arch", arch),
        ("stairs", stairs),
        ("gate", gate),
        ("torch", torch),
        ("gem", gem),
    ];
    let make = |(name, build): (_, Build)| {
        let mut kit = Kit::new(name);
        build(&mut kit);
        Ok((name, kit.merged()?))
    };
    tiles.into_iter().map(make).collect()
}

fn floor(kit: &mut Kit) {
    let corners = [[-EDGE, EDGE], [EDGE, EDGE], [EDGE, -EDGE], [-EDGE, -EDGE]];
    kit.face(Flags, &corners.map(|[x, z]| [x, 0.0, z]));
    kit.face(Bricks, &corners.map(|[x, z]| [x, HEIGHT, -z]));
}

fn bricks(kit: &mut Kit, [left, right]: [f32; 2], [bottom, top]: [f32; 2], z: f32) {
    kit.face(Bricks, &[[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]]);
}

fn plinth(kit: &mut Kit) {
    kit.block(Rock, [0.0, 0.0, -EDGE], [CELL, 0.28, 0.2]);
}

fn wall(kit: &mut Kit) {
    bricks(kit, [-EDGE, EDGE], [0.0, HEIGHT], -EDGE);
    plinth(kit);
}

fn niche(kit: &mut Kit) {
    for (foot, size) in [([0.0, 0.0], [1.8, 0.9]), ([0.0, 1.8], [1.8, HEIGHT - 1.8])] {
        kit.block(Bricks, [foot[0], foot[1], -EDGE - 0.25], [size[0], size[1], 0.5]);
    }
    // These stop short of the corners, where they would flicker against the next wall.
    for x in [-1.175, 1.175] {
        kit.block(Bricks, [x, 0.0, -EDGE - 0.25], [0.55, HEIGHT, 0.5]);
    }
    bricks(kit, [-0.9, 0.9], [0.9, 1.8], -EDGE - 0.5);
    plinth(kit);
    kit.block(Rock, [0.0, 0.82, -EDGE - 0.15], [2.0, 0.1, 0.56]);
    for [x, z] in [[-0.55, 0.12], [-0.26, 0.2], [0.5, 0.1]] {
        kit.skull([x, 0.92, -EDGE - z], 1.0, Hollow);
    }
    kit.rod(Bone, [-0.1, 0.945, -EDGE], [0.32, 0.945, -EDGE - 0.2], 0.025);
}

fn banner(kit: &mut Kit) {
    wall(kit);
    let z = 0.08 - EDGE;
    kit.rod(Iron, [-0.6, 2.9, z], [0.6, 2.9, z], 0.025);
    kit.face(Cloth, &[[-0.48, 2.9, z], [-0.48, 1.2, z], [0.0, 0.85, z], [0.48, 1.2, z], [0.48, 2.9, z]]);
    let z = z + 0.01;
    kit.face(Gold, &[[0.0, 2.45, z], [-0.2, 2.05, z], [0.0, 1.65, z], [0.2, 2.05, z]]);
}

fn barrels(kit: &mut Kit) {
    wall(kit);
    for (x, height) in [(-0.75, 0.95), (-0.1, 0.7)] {
        let at = |y: f32| Mat4::from_translation(vec3(x, y * height, 0.42 - EDGE));
        kit.add(Wood, shapes::cylinder(0.3, height, 10), at(0.5));
        for y in [0.2, 0.8] {
            kit.add(Iron, shapes::cylinder(0.312, 0.06, 10), at(y));
        }
    }
}

fn altar(kit: &mut Kit) {
    wall(kit);
    for (y, size) in [(0.0, [1.1, 0.2, 0.8]), (0.2, [0.7, 0.65, 0.5]), (0.85, [1.0, 0.12, 0.72])] {
        kit.block(Rock, [0.0, y, -1.05], size);
    }
    kit.add(Gold, shapes::torus(0.2, 0.03, 12, 4), Mat4::from_translation(vec3(0.0, 0.99, -1.05)));
}

/// For a corner of a cell, and centred on that.
fn pillar(kit: &mut Kit) {
    kit.block(Rock, [0.0; 3], [0.7, 0.36, 0.7]);
    kit.add(Rock, shapes::cylinder(0.26, SPRING, 10), Mat4::from_translation(vec3(0.0, SPRING / 2.0, 0.0)));
    kit.block(Rock, [0.0, SPRING - 0.16, 0.0], [0.72, 0.18, 0.72]);
}

fn arch(kit: &mut Kit) {
    const STONES: u8 = 9;
    let on_curve = |stone: f32| Vec2::from_angle(PI * stone / f32::from(STONES));
    for stone in (0..STONES).map(f32::from) {
        let [right, left] = [stone, stone + 1.0].map(|at| on_curve(at) * EDGE + Vec2::Y * SPRING);
        let outline = [[left.x, left.y], [right.x, right.y], [right.x, HEIGHT], [left.x, HEIGHT]];
        kit.face(Bricks, &outline.map(|[x, y]| [x, y, 0.14 - EDGE]));
        kit.face(Bricks, &outline.map(|[x, y]| [-x, y, -0.14 - EDGE]));
        let way = on_curve(stone + 0.5);
        let center = (way * (EDGE - 0.14) + Vec2::Y * SPRING).extend(-EDGE);
        let place = Mat4::from_rotation_translation(Quat::from_rotation_z(way.to_angle()), center);
        kit.add(Rock, shapes::cuboid([0.3, 0.47, 0.4 + 0.04 * (stone % 2.0)]), place);
    }
}

fn stairs(kit: &mut Kit) {
    for stair in (0..6_u8).map(f32::from) {
        kit.block(Rock, [0.0, 0.0, 0.7 - 0.4 * stair], [CELL, 0.2 * (stair + 1.0), 0.4]);
    }
    kit.face(Moonlight, &[[-0.7, 1.2], [0.7, 1.2], [0.7, 2.8], [0.0, 3.2], [-0.7, 2.8]].map(|[x, y]| [x, y, -1.38]));
}

fn gate(kit: &mut Kit) {
    for x in (-4..=4_i8).map(|bar| 0.28 * f32::from(bar)) {
        kit.rod(Iron, [x, 0.0, -EDGE], [x, 3.4, -EDGE], 0.03);
    }
    for y in [0.4, 1.2, 2.0, 2.8] {
        kit.block(Iron, [0.0, y, -EDGE], [2.6, 0.07, 0.08]);
    }
}

/// Centred on its flame, 0.45 m out from a wall.
fn torch(kit: &mut Kit) {
    kit.rod(Wood, [0.0, -0.7, -0.27], [0.0, -0.1, -0.03], 0.032);
    kit.rod(Hollow, [0.0, -0.18, -0.06], [0.0, -0.02, 0.0], 0.06);
    kit.rod(Iron, [0.0, -0.45, -0.45], [0.0, -0.45, -0.13], 0.025);
    kit.block(Iron, [0.0, -0.62, -0.44], [0.14, 0.34, 0.03]);
}

/// Centred on itself.
fn gem(kit: &mut Kit) {
    for side in (0..6_u8).map(f32::from) {
        let [a, b] = [side, side + 1.0].map(|at| Vec2::from_angle(at * PI / 3.0) * 0.13).map(|at| [at.x, 0.04, at.y]);
        kit.face(Crystal, &[b, a, [0.0, 0.2, 0.0]]);
        kit.face(Crystal, &[a, b, [0.0, -0.24, 0.0]]);
    }
}
