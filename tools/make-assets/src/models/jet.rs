//! The Shrike: a twin-finned light jet in splinter camouflage.

use alula_flight::Airframe;
use alula_math::{vec2, vec3};

use super::{
    Design, RIVAL,
    builder::{Builder, Finish},
    cockpit::Cockpit,
    fittings::{Panel, SIDES},
    livery::{Palette, Region, Spot, badge, banded},
    surface::{Loft, Wing},
};

const COLORS: Palette = Palette { main: 0x9db0c2, light: 0xe4e9ee, dark: 0x3b526e, accent: 0xff6a1f };

pub(super) fn design() -> Design {
    let wing = [
        [0.0, 0.05, -5.2, 8.3, 0.02],
        [1.1, 0.02, -2.5, 5.5, 0.04],
        [1.55, 0.0, -1.2, 4.1, 0.05],
        [4.8, -0.1, 1.35, 1.25, 0.045],
    ];
    Design {
        body: Loft::new(&[
            [-7.2, 0.0, -0.14, -0.14, 2.0],
            [-6.8, 0.17, 0.0, -0.27, 2.0],
            [-5.8, 0.42, 0.27, -0.42, 1.9],
            [-4.4, 0.58, 0.5, -0.52, 2.0],
            [-2.4, 0.72, 0.66, -0.62, 2.2],
            [-0.5, 0.98, 0.68, -0.7, 2.3],
            [2.0, 1.1, 0.58, -0.68, 2.5],
            [4.2, 0.95, 0.52, -0.56, 2.6],
            [5.4, 0.56, 0.5, -0.5, 2.0],
        ]),
        canopy: Loft::new(&[
            [-5.45, 0.0, 0.31, 0.25, 2.0],
            [-5.0, 0.27, 0.63, 0.05, 2.0],
            [-4.2, 0.4, 1.02, -0.1, 2.1],
            [-3.4, 0.41, 1.13, -0.1, 2.1],
            [-2.4, 0.3, 0.98, 0.15, 2.0],
            [-1.4, 0.0, 0.67, 0.62, 2.0],
        ]),
        cockpit: Cockpit {
            eye: vec3(0.0, 0.88, -3.6),
            hoops: &[-4.03, -2.7],
            colors: [0x24262b, 0x5d666f, 0x505861],
            has_sight: true,
        },
        panels: vec![
            Panel {
                wing: Wing::new(&wing, 0.004, 0.015),
                region: Region::Wing,
                hinge: 0.78,
                surfaces: &[("flap", 0.325, 0.6), ("aileron", 0.6, 0.94)],
            },
            Panel {
                wing: Wing::new(&[[0.4, -0.05, 3.2, 2.5, 0.045], [2.9, -0.2, 5.3, 0.8, 0.04]], 0.0, 0.03),
                region: Region::Tail,
                hinge: 0.45,
                surfaces: &[("elevator", 0.2, 0.97)],
            },
            Panel {
                wing: Wing::new(&[[0.68, 0.25, 2.1, 2.7, 0.045], [1.5, 2.45, 4.3, 0.95, 0.045]], 0.0, 0.03),
                region: Region::Fin,
                hinge: 0.7,
                surfaces: &[("rudder", 0.14, 0.8)],
            },
        ],
        bulkheads: &[-5.8, -2.0, -0.6, 1.0, 2.6, 4.3],
        fit_out,
        livery,
        schemes: &[("", COLORS), RIVAL],
    }
}

fn fit_out(airframe: &Airframe, model: &mut Builder) {
    let grey = Finish::Paint(0x77838f);
    model.gear(airframe, [vec3(0.0, -0.45, -3.7), vec3(1.15, -0.45, 0.5)], 0.33, grey);
    model.body().loft(&Loft::round(&[[5.2, 0.52], [5.6, 0.53], [6.2, 0.41]]), Finish::Steel);
    model.body().loft(&Loft::round(&[[5.5, 0.0], [5.55, 0.4], [6.2, 0.405]]), Finish::Dark);
    model.body().loft(&Loft::blob(vec3(0.27, 0.27, 0.04), 2.0).at(vec3(0.0, 0.0, 5.7)), Finish::Lamp(0xff7a2a));
    model.body().bar(vec3(0.0, -0.14, -7.7), vec3(0.0, -0.14, -7.1), 0.014, Finish::Steel);
    model.marker("exhaust", vec3(0.0, 0.0, 6.2));
    model.marker("gun", vec3(-0.6, 0.25, -3.6));
    for (_, mirror) in SIDES {
        let duct = [
            [-2.3, 0.3, -0.05, -0.66, 3.5],
            [-1.2, 0.38, 0.0, -0.74, 3.5],
            [1.2, 0.38, 0.0, -0.72, 3.0],
            [3.8, 0.05, -0.1, -0.3, 2.0],
        ];
        model.body().loft(&Loft::new(&duct).at(vec3(0.86, 0.0, 0.0) * mirror), grey);
        model
            .body()
            .loft(&Loft::blob(vec3(0.3, 0.305, 0.02), 3.5).at(vec3(0.86, -0.355, -2.25) * mirror), Finish::Dark);
        let rail = Loft::round(&[[0.2, 0.0], [0.5, 0.06], [2.6, 0.065], [2.75, 0.0]]);
        model.body().loft(&rail.at(vec3(4.8, -0.1, 0.0) * mirror), Finish::Paint(COLORS.light));
    }
}

fn livery(spot: &Spot, colors: &Palette) -> u32 {
    let &Palette { main, light, dark, accent } = colors;
    let at = spot.at;
    // Three families of straight cuts divide the skin into shards.
    let cuts =
        [(0.42, 0.31), (-0.5, 0.36), (0.13, -0.27)].map(|(x, z)| (x * at.x.abs() + z * at.z + 0.3 * at.y + 9.0) as u32);
    let shard = [main, dark, main, light, main, dark, main][(cuts[0] * 3 + cuts[1] * 5 + cuts[2] * 11) as usize % 7];
    match spot.region {
        Region::Body if at.z < -5.8 => 0x4a5058,
        Region::Body if at.z < -5.66 => accent,
        Region::Fin if spot.along > 0.8 => banded(spot.along, &[(0.83, light)], accent),
        Region::Fin => badge(vec2(at.z - 3.85, at.y - 1.2) / 0.4, colors).unwrap_or(main),
        Region::Wing | Region::Tail if spot.along > 0.94 => accent,
        Region::Wing if spot.upper => badge(vec2(at.x - 3.1, 1.2 - at.z) / 0.48, colors).unwrap_or(shard),
        _ if spot.upper => shard,
        _ => main,
    }
}
