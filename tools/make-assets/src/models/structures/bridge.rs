//! The bridge.

use alula_math::{Vec3, vec3};

use crate::models::{
    builder::{Finish, Part},
    surface::steps,
};

const STEEL: Finish = Finish::Matte(0xb5402c);
const STONE: Finish = Finish::Matte(0xb0aa9c);

/// A steel arch under a deck that runs along Z from the origin. `ground` is the height of the land along it.
pub(super) fn arch(part: &mut Part, length: f32, ground: impl Fn(f32) -> f32) {
    part.block(vec3(0.0, -1.6, 0.5 * length), vec3(13.0, 1.7, length + 40.0), STONE);
    part.block(vec3(0.0, 0.1, 0.5 * length), vec3(9.0, 0.05, length + 40.0), Finish::Matte(0x4a4c50));
    let (first, last) = (0.2 * length, 0.8 * length);
    let spring = ground(first).min(ground(last)).min(-20.0);
    let curve = |z: f32, drop: f32| -2.5 - drop + spring * (2.0 * (z - first) / (last - first) - 1.0).powi(2);
    for x in [-5.5, 5.5] {
        part.block(vec3(1.14 * x, 0.1, 0.5 * length), vec3(0.3, 1.1, length + 40.0), STEEL);
        for bay in steps(first, last, 16).windows(2) {
            let [near, far] = [bay[0], bay[1]].map(|z| [0.0, 4.0].map(|drop| vec3(x, curve(z, drop), z)));
            for (from, to, radius) in [
                (near[0], far[0], 0.9),
                (near[1], far[1], 0.9),
                (near[0], far[1], 0.4),
                (near[1], near[1].with_y(-1.0), 0.5),
            ] {
                part.beam(from, to, radius, STEEL);
            }
            part.beam(near[1], far[1] * vec3(-1.0, 1.0, 1.0), 0.35, STEEL);
        }
    }
    for (z, girth) in [(first, 5.0), (last, 5.0), (0.5 * first, 3.0), (length - 0.5 * first, 3.0)] {
        let foot = ground(z).min(if girth > 4.0 { spring } else { -2.0 }) - 10.0;
        part.block(Vec3::new(0.0, foot, z), vec3(14.5, -1.0 - foot, girth), STONE);
    }
}
