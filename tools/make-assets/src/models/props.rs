//! Targets, weapons and gates.

use std::f32::consts::{FRAC_PI_2, TAU};

use alula_math::{Quat, Vec3, vec3};

use super::{
    builder::{Builder, Finish},
    fittings::SIDES,
    surface::{Loft, Moved, Tube, Wing, steps},
};

/// Four fins in a cross about the Z axis.
fn fins(model: &mut Builder, ribs: &[[f32; 5]], finish: Finish) {
    let fin = Wing::new(ribs, 0.0, 0.25);
    for quarter in [0.5, 1.5, 2.5, 3.5] {
        let turned = Moved(&fin, |point| Quat::from_rotation_z(quarter * FRAC_PI_2) * point);
        model.body().sheet(&turned, &fin.stations(0.0, 1.0), &steps(0.0, 1.0, 10), finish);
    }
}

/// A striped barrage balloon, about its centre.
pub(super) fn balloon() -> Builder {
    let mut model = Builder::new();
    let envelope =
        Loft::round(&[[-11.0, 0.0], [-10.5, 1.9], [-8.0, 4.2], [-3.0, 5.4], [4.0, 4.4], [10.0, 1.8], [12.0, 0.0]]);
    for gore in 0..12 {
        let paint = Finish::Paint(if gore % 2 == 0 { 0xf2f0ea } else { 0xff6a1f });
        model.body().sheet(
            &envelope,
            &envelope.rings(3),
            &steps(gore as f32 / 12.0, (gore + 1) as f32 / 12.0, 2),
            paint,
        );
    }
    fins(&mut model, &[[0.0, 0.0, 3.5, 7.5, 0.2], [6.0, 0.0, 7.5, 4.5, 0.2]], Finish::Paint(0xff6a1f));
    model.body().bar(vec3(0.0, -5.0, -3.0), vec3(0.0, -40.0, -6.0), 0.06, Finish::Dark);
    model
}

/// A fuel truck that stands on the origin.
pub(super) fn truck() -> Builder {
    let mut model = Builder::new();
    let body = model.body();
    body.loft(&Loft::blob(vec3(1.4, 1.3, 3.8), 3.0).at(vec3(0.0, 2.4, 1.3)), Finish::Paint(0xff6a1f));
    body.loft(&Loft::blob(vec3(1.3, 1.2, 1.1), 7.0).at(vec3(0.0, 2.0, -3.8)), Finish::Paint(0xf2f0ea));
    body.loft(&Loft::blob(vec3(1.33, 0.35, 0.7), 7.0).at(vec3(0.0, 2.5, -4.25)), Finish::Paint(0x15171c));
    body.loft(&Loft::blob(vec3(1.1, 0.25, 4.8), 8.0).at(Vec3::Y), Finish::Dark);
    for (_, mirror) in SIDES {
        for z in [-3.6, 2.2, 3.6] {
            body.loft(&Loft::blob(vec3(0.25, 0.6, 0.6), 2.2).at(vec3(1.15, 0.6, z) * mirror), Finish::Dark);
        }
    }
    model
}

/// A heat-seeking missile.
pub(super) fn missile() -> Builder {
    let mut model = Builder::new();
    model.body().loft(&Loft::round(&[[-1.5, 0.0], [-1.25, 0.08], [1.4, 0.08]]), Finish::Paint(0xf2f0ea));
    fins(&mut model, &[[0.0, 0.0, 0.8, 0.6, 0.04], [0.32, 0.0, 1.15, 0.25, 0.04]], Finish::Dark);
    model
}

/// A glowing ring of radius 1 round the Z axis, in four banded collars that each carry a pointer.
pub(super) fn gate() -> Builder {
    let mut model = Builder::new();
    let round = |turns: f32, radius: f32| Quat::from_rotation_z(TAU * turns) * Vec3::Y * radius;
    let mut arc = |from: f32, to: f32, girth: f32, finish| {
        let ring = Tube(|u: f32| (round(from + (to - from) * u, 1.0), girth));
        let cuts = ((to - from) * 96.0).ceil() as usize;
        model.body().sheet(&ring, &steps(0.0, 1.0, cuts), &steps(0.0, 1.0, 10), finish);
    };
    arc(0.0, 1.0, 0.05, Finish::Lamp(0xff7a00));
    let quarters = [0.125, 0.375, 0.625, 0.875];
    for middle in quarters {
        arc(middle - 0.036, middle + 0.036, 0.066, Finish::Lining(0x16233f));
        arc(middle - 0.026, middle + 0.026, 0.074, Finish::Lamp(0xe8e4da));
    }
    for middle in quarters {
        let pointer = Tube(|u: f32| (round(middle, 0.95 - 0.15 * u), 0.06 * (1.0 - u)));
        model.body().sheet(&pointer, &[0.0, 1.0], &steps(0.0, 1.0, 8), Finish::Lamp(0xe8e4da));
    }
    model
}
