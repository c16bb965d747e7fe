//! A crowned skeleton that faces -Z, with the clips `walk` and `fall`.

use std::f32::consts::TAU;

use alula_assets::{
    Model,
    model::{Clip, Keys, Track},
    shapes,
};
use alula_math::{Mat4, Quat, Vec2, Vec3, vec3};

use super::kit::{Kit, Stuff::*};

const HIP_HEIGHT: f32 = 1.0;

/// How a joint moves: its forward swing in radians through a stride, as a mean, a size and a phase; and when fallen.
struct Motion {
    node: usize,
    stride: [f32; 3],
    fallen: f32,
}

pub(super) fn warden() -> Model {
    let mut kit = Kit::new("warden");
    let hips = kit.joint("hips", 0, [0.0, HIP_HEIGHT, 0.0]);
    kit.ball(Bone, [0.0; 3], [0.17, 0.09, 0.1]);
    let chest = kit.joint("chest", hips, [0.0, 0.05, 0.0]);
    kit.rod(Bone, [0.0, 0.0, 0.05], [0.0, 0.68, 0.05], 0.028);
    kit.rod(Bone, [-0.24, 0.54, 0.0], [0.24, 0.54, 0.0], 0.026);
    for (y, radius) in [(0.23, 0.13), (0.31, 0.165), (0.39, 0.18), (0.47, 0.16)] {
        let place = Mat4::from_translation(vec3(0.0, y, -0.03)) * Mat4::from_scale(vec3(1.0, 1.0, 0.7));
        kit.add(Bone, shapes::torus(radius, 0.019, 8, 3), place);
    }
    let cape = [[-0.27, 0.56, 0.1], [-0.4, -0.6, 0.3], [0.0, -0.78, 0.33], [0.4, -0.6, 0.3], [0.27, 0.56, 0.1]];
    kit.face(Cloth, &cape);
    kit.face(Cloth, &cape.map(|[x, y, z]| [-x, y, z]));
    let head = kit.joint("head", chest, [0.0, 0.64, 0.0]);
    kit.skull([0.0; 3], -1.0, Ember);
    for point in (0..6_u8).map(|point| Vec2::from_angle(f32::from(point) * TAU / 6.0) * 0.085) {
        kit.add(Gold, shapes::cone(0.04, 0.17, 4), Mat4::from_translation(vec3(point.x, 0.3, point.y)));
    }

    let mut motions = vec![
        Motion { node: hips, stride: [0.0; 3], fallen: 0.2 },
        Motion { node: chest, stride: [-0.16, 0.04, 0.0], fallen: -1.3 },
        Motion { node: head, stride: [0.1, 0.07, 0.3], fallen: -0.7 },
    ];
    for (name, side, phase) in [("left", -1.0, 0.0), ("right", 1.0, 0.5)] {
        let mut limb = |part: &str, parent, at, length: f32, stride, fallen| {
            let node = kit.joint(&format!("{name}_{part}"), parent, at);
            kit.ball(Bone, [0.0; 3], [0.05; 3]);
            kit.rod(Bone, [0.0; 3], [0.0, -length, 0.0], 0.027);
            match part {
                "shin" => kit.block(Bone, [0.0, -length, -0.06], [0.09, 0.04, 0.24]),
                "forearm" if side > 0.0 => {
                    kit.block(Gold, [0.0, -length - 0.11, -0.07], [0.03, 0.22, 0.03]);
                    kit.block(Iron, [0.0, -length - 0.035, -0.38], [0.014, 0.07, 0.95]);
                }
                "forearm" => kit.ball(Bone, [0.0, -length - 0.04, 0.0], [0.05, 0.08, 0.025]),
                _ => {}
            }
            motions.push(Motion { node, stride, fallen });
            node
        };
        let thigh = limb("thigh", hips, [0.11 * side, -0.04, 0.0], 0.47, [0.15, 0.45, phase], 1.4 + 0.1 * side);
        limb("shin", thigh, [0.0, -0.47, 0.0], 0.49, [-0.45, 0.42, phase - 0.25], -0.15);
        let arm = limb("arm", chest, [0.25 * side, 0.53, 0.0], 0.34, [0.65 - 0.3 * side, 0.22, phase + 0.5], 1.0);
        limb("forearm", arm, [0.0, -0.34, 0.0], 0.3, [0.6, 0.15, phase + 0.4], 0.9);
    }

    let swing = |motion: &Motion, at: f32| {
        let [mean, size, phase] = motion.stride;
        mean + size * (TAU * (at + phase)).sin()
    };
    let walk = clip("walk", 1.0, &motions, swing, |at| HIP_HEIGHT - 0.03 + 0.025 * (2.0 * TAU * at).cos());
    let slump = |motion: &Motion, at: f32| motion.stride[0] + (motion.fallen - motion.stride[0]) * at * at;
    let fall = clip("fall", 0.5, &motions, slump, |at| HIP_HEIGHT - 0.88 * at * at);
    Model { clips: vec![walk, fall], ..kit.0 }
}

/// `swing` and the hips' `height` are given the share of the clip that has passed. The hips' motion comes first.
fn clip(
    name: &str,
    duration: f32,
    motions: &[Motion],
    swing: impl Fn(&Motion, f32) -> f32,
    height: impl Fn(f32) -> f32,
) -> Clip {
    let shares = (0..=8_u8).map(|key| f32::from(key) / 8.0);
    let times: Vec<_> = shares.clone().map(|at| at * duration).collect();
    let track = |motion: &Motion| {
        let values = shares.clone().map(|at| Quat::from_rotation_x(swing(motion, at))).collect();
        Track { node: motion.node, rotation: Keys { times: times.clone(), values }, ..Track::default() }
    };
    let mut tracks: Vec<_> = motions.iter().map(track).collect();
    tracks[0].translation = Keys { times, values: shares.map(|at| Vec3::Y * height(at)).collect() };
    Clip { name: name.into(), duration, tracks }
}
