//! Runways, hangars and the tower. Each is built about its own node.

use std::f32::consts::PI;

use alula_math::{Mat4, Vec3, vec3};

use super::Long;
use crate::models::{
    builder::{Builder, Finish, Part},
    surface::steps,
};

const TARMAC: Finish = Finish::Matte(0x505257);
/// Tarmac that was laid on other days, the tar between its lanes, and what tyres leave on it.
const LANES: [Finish; 4] = [TARMAC, TARMAC, Finish::Matte(0x4c4e53), Finish::Matte(0x55565a)];
const RUBBER: Finish = Finish::Matte(0x3a3b3f);
const CONCRETE: Finish = Finish::Matte(0x8f8d87);
const WHITE: Finish = Finish::Matte(0xe9e7e0);
/// The game's wheels roll at this height above the ground.
const PAVING: f32 = 0.08;

fn slab(part: &mut Part, [left, right]: [f32; 2], [near, far]: [f32; 2], height: f32, finish: Finish) {
    part.face(
        &[vec3(left, height, near), vec3(left, height, far), vec3(right, height, far), vec3(right, height, near)],
        finish,
    );
}

/// Paving along Z, with its markings and lamps.
pub(super) fn runway(part: &mut Part, length: f32, width: f32) {
    let (half, mut random) = (0.5 * width, fastrand::Rng::with_seed(1));
    // Short slabs keep the paving's depth precise enough to stay under its paint.
    for ends in steps(0.0, length, (length / 50.0) as usize).windows(2) {
        for lane in steps(-half, half, (width / 4.5) as usize | 1).windows(2) {
            slab(part, [lane[0], lane[0] + 0.07], [ends[0], ends[1]], PAVING, RUBBER);
            slab(part, [lane[0] + 0.07, lane[1]], [ends[0], ends[1]], PAVING, LANES[random.usize(..LANES.len())]);
        }
        for side in [-1.0, 1.0] {
            slab(
                part,
                [side * (half - 1.0) - 0.35, side * (half - 1.0) + 0.35],
                [ends[0], ends[1]],
                PAVING + 0.02,
                WHITE,
            );
            part.block(vec3(side * (half + 1.5), 0.0, ends[0]), vec3(0.35, 0.45, 0.35), Finish::Lamp(0xfff0c8));
        }
        if ends[0] > 40.0 && ends[1] < length - 40.0 {
            slab(part, [-0.45, 0.45], [ends[0] + 10.0, ends[1] - 10.0], PAVING + 0.02, WHITE);
        }
    }
    let aiming = (0.2 * length).min(300.0);
    for (end, inward) in [(0.0, 1.0), (length, -1.0)] {
        let mut mark = |x: f32, half_width: f32, z: f32, half_length: f32| {
            let z = end + inward * z;
            for x in [-x, x] {
                slab(part, [x - half_width, x + half_width], [z - half_length, z + half_length], PAVING + 0.02, WHITE);
            }
        };
        (0..(half / 3.6) as u32 - 1).for_each(|key| mark(2.7 + 3.6 * key as f32, 0.9, 21.0, 15.0));
        mark(0.45 * half, 0.13 * half, aiming, 22.0);
        for z in [0.5 * aiming, 1.5 * aiming] {
            [0.36, 0.52].into_iter().for_each(|x| mark(x * half, 0.04 * half, z, 10.0));
        }
        for _ in 0..(length / 30.0) as usize {
            let mut about = |middle: f32, spread: f32| middle + spread * (random.f32() + random.f32() - 1.0);
            let (x, track, girth) = (about(0.0, 0.2 * half), about(1.5, 0.5), about(0.08, 0.05));
            let (z, reach) = (end + inward * about(aiming, 0.8 * aiming), about(13.0, 9.0));
            for x in [x - track, x + track] {
                let streak = [(-girth, 0.0), (0.0, reach), (girth, 0.0), (0.0, -reach)];
                part.face(&streak.map(|(across, along)| vec3(x + across, PAVING + 0.03, z + along)), RUBBER);
            }
        }
        for x in steps(-half, half, 8) {
            part.block(
                vec3(x, 0.0, end - inward * 3.0),
                vec3(0.45, 0.4, 0.35),
                Finish::Lamp(if end == 0.0 { 0x20ff60 } else { 0xff2a1a }),
            );
        }
    }
}

/// The parking, with taxiways to the runway, hangars and a tower.
pub(super) fn apron(model: &mut Builder, apron: &Long, runway: &Long) {
    let (frame, length) = (apron.frame(), apron.length());
    let to_runway = frame.inverse().transform_point3(runway.ends[0]).x;
    let (toward, edge) = (to_runway.signum(), to_runway.abs() - 0.5 * runway.width);
    let paving = model.part("paving", frame);
    slab(paving, [-40.0, 40.0], [0.0, length], PAVING, CONCRETE);
    for z in [20.0, length - 20.0] {
        let (near, far) = (toward * 40.0, toward * edge);
        slab(paving, [near.min(far), near.max(far)], [z - 9.0, z + 9.0], PAVING, TARMAC);
    }
    for index in 0..4 {
        let place = Mat4::from_translation(vec3(-toward * 58.0, 0.0, 50.0 + 62.0 * index as f32));
        hangar(
            model.part("hangar", frame * place * Mat4::from_rotation_y(0.5 * PI * toward)),
            18.0 + 2.0 * (index % 2) as f32,
            36.0,
        );
    }
    let tower = model.part("tower", frame * Mat4::from_translation(vec3(-toward * 52.0, 0.0, length - 60.0)));
    tower.block(vec3(0.0, 0.0, 8.0), vec3(12.0, 5.0, 26.0), WHITE);
    tower.block(vec3(0.0, 2.0, 8.0), vec3(12.1, 1.6, 23.0), Finish::Paint(0x1f3447));
    tower.block(Vec3::ZERO, vec3(6.0, 17.0, 6.0), WHITE);
    tower.block(Vec3::Y * 17.0, vec3(9.0, 1.2, 9.0), Finish::Matte(0xb5402c));
    tower.block(Vec3::Y * 18.2, vec3(8.0, 2.6, 8.0), Finish::Paint(0x1f3447));
    tower.block(Vec3::Y * 20.8, vec3(9.4, 0.6, 9.4), WHITE);
}

/// An arched shed whose open front faces Z.
pub(super) fn hangar(part: &mut Part, half_width: f32, depth: f32) {
    let rib = |z: f32| -> Vec<Vec3> {
        steps(0.0, PI, 14)
            .into_iter()
            .map(|angle| vec3(angle.cos() * half_width, angle.sin().max(0.0).powf(0.7) * 0.6 * half_width, z))
            .collect()
    };
    let (front, mut back) = (rib(0.5 * depth), rib(-0.5 * depth));
    for index in 0..front.len() - 1 {
        let roof = Finish::Matte(if index % 2 == 0 { 0x9aa3a6 } else { 0x8d979b });
        part.face(&[front[index], back[index], back[index + 1], front[index + 1]], roof);
    }
    back.reverse();
    part.face(&front, WHITE);
    part.face(&back, WHITE);
    part.block(Vec3::Z * 0.5 * depth, vec3(1.3 * half_width, 0.38 * half_width, 0.3), Finish::Matte(0x1d1f23));
    part.block(
        vec3(0.0, 0.38 * half_width, 0.5 * depth),
        vec3(1.36 * half_width, 0.05 * half_width, 0.6),
        Finish::Matte(0xb5402c),
    );
}
