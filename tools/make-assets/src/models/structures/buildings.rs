//! Villages and the lighthouse.

use std::f32::consts::{FRAC_PI_2, TAU};

use alula_math::{Mat4, Vec3, vec3};

use crate::models::{
    builder::{Finish, Part},
    surface::{Tube, steps},
};

const WALLS: [u32; 5] = [0xe9e2d0, 0xf0ece2, 0xdcc9a0, 0xc9b8a2, 0x8a6a4c];
const ROOFS: [u32; 4] = [0x9c4a32, 0xb05c3a, 0x5a5550, 0x7d3d2c];
const WINDOW: Finish = Finish::Paint(0x1f3447);

/// Houses along two crossing lanes, and a church where they meet.
pub(super) fn village(part: &mut Part, radius: f32, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (origin, bearing) = (part.frame, random.f32() * TAU);
    for arm in 0..4 {
        let lane = origin * Mat4::from_rotation_y(bearing + FRAC_PI_2 * arm as f32 + 0.25 * random.f32());
        part.frame = lane;
        part.block(vec3(0.0, 0.0, 0.5 * radius), vec3(5.0, 0.06 + 0.01 * arm as f32, radius), Finish::Matte(0x8f8674));
        for (z, side) in steps(34.0, radius - 10.0, 4).into_iter().flat_map(|z| [(z, -1.0), (z, 1.0)]) {
            if random.f32() < 0.85 {
                let place = vec3(side * (11.0 + 7.0 * random.f32()), 0.0, z + 4.0 * random.f32());
                let turn = FRAC_PI_2 * f32::from(random.bool()) + 0.2 * random.f32();
                part.frame = lane * Mat4::from_translation(place) * Mat4::from_rotation_y(turn);
                let size = vec3(7.0 + 2.0 * random.f32(), 3.2 * f32::from(random.u8(1..=2)), 10.0 + 4.0 * random.f32());
                house(part, size, WALLS[random.usize(..WALLS.len())], ROOFS[random.usize(..ROOFS.len())]);
            }
        }
    }
    part.frame = origin * Mat4::from_rotation_y(bearing) * Mat4::from_translation(vec3(13.0, 0.0, 15.0));
    house(part, vec3(10.0, 8.0, 18.0), WALLS[1], ROOFS[2]);
    part.block(Vec3::Z * -8.0, vec3(5.5, 20.0, 5.5), Finish::Matte(WALLS[1]));
    part.block(vec3(0.0, 15.5, -8.0), vec3(5.6, 2.6, 1.4), WINDOW);
    part.block(vec3(0.0, 15.5, -8.0), vec3(1.4, 2.6, 5.6), WINDOW);
    let eaves = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
        .map(|(x, z)| vec3(3.2 * x, 20.0, 3.2 * z - 8.0));
    for edge in eaves.windows(2) {
        part.face(&[edge[0], edge[1], vec3(0.0, 33.0, -8.0)], Finish::Matte(0x4f7f6c));
    }
}

fn house(part: &mut Part, size: Vec3, wall: u32, roof: u32) {
    let (half, ridge) = (0.5 * size, size.y + 0.42 * size.x);
    part.block(Vec3::NEG_Y, size + Vec3::Y, Finish::Matte(wall));
    part.block(vec3(1.2, size.y, 2.0), vec3(0.8, ridge - size.y + 0.6, 0.8), Finish::Matte(wall));
    for side in [vec3(1.0, 1.0, 1.0), vec3(-1.0, 1.0, -1.0)] {
        let mut face = |corners: &[Vec3], finish| {
            part.face(&corners.iter().map(|corner| *corner * side).collect::<Vec<_>>(), finish)
        };
        face(
            &[vec3(-half.x, size.y, half.z), vec3(half.x, size.y, half.z), vec3(0.0, ridge, half.z)],
            Finish::Matte(wall),
        );
        let (x, y, z) = (half.x + 0.7, size.y - 0.55, half.z + 0.6);
        let slope = [vec3(x, y, z), vec3(x, y, -z), vec3(0.0, ridge + 0.05, -z), vec3(0.0, ridge + 0.05, z)];
        face(&slope, Finish::Matte(roof));
        face(&[slope[3], slope[2], slope[1], slope[0]], Finish::Matte(roof));
        for (y, z) in (0..(size.y / 3.1) as u32)
            .flat_map(|floor| [-0.3, 0.0, 0.3].map(|z| (1.1 + 3.1 * floor as f32, z * size.z)))
        {
            let x = half.x + 0.04;
            face(
                &[vec3(x, y, z + 0.55), vec3(x, y, z - 0.55), vec3(x, y + 1.2, z - 0.55), vec3(x, y + 1.2, z + 0.55)],
                WINDOW,
            );
        }
    }
}

pub(super) fn lighthouse(part: &mut Part) {
    let (red, white, centre) = (Finish::Matte(0xc8301e), Finish::Matte(0xf0ece2), part.frame.w_axis.truncate());
    let mut drum = |[low, high]: [f32; 2], [bottom, top]: [f32; 2], finish| {
        let drum = Tube(|u: f32| (centre + Vec3::Y * (low + (high - low) * u), bottom + (top - bottom) * u));
        part.sheet(&drum, &[0.0, 1.0], &steps(0.0, 1.0, 20), finish);
    };
    for band in 0..5 {
        let heights = [band, band + 1].map(|edge| 6.4 * edge as f32 - 1.0);
        drum(heights, heights.map(|height| 4.6 - 0.055 * height), if band % 2 == 0 { white } else { red });
    }
    drum([30.0, 31.2], [2.9, 4.2], white);
    drum([31.2, 31.5], [4.2, 2.0], Finish::Dark);
    drum([31.2, 34.5], [2.1, 2.1], Finish::Lamp(0xfff0c8));
    drum([34.3, 34.5], [2.1, 2.8], red);
    drum([34.5, 37.0], [2.8, 0.0], red);
    part.frame *= Mat4::from_translation(vec3(10.0, 0.0, -4.0));
    house(part, vec3(7.0, 3.4, 11.0), WALLS[1], ROOFS[0]);
}
