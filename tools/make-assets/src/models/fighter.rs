//! The Kestrel: a low-winged aerobatic fighter in racing red.

use alula_flight::Airframe;
use alula_math::{vec2, vec3};

use super::{
    Design, RIVAL,
    builder::{Builder, Finish},
    cockpit::Cockpit,
    fittings::{Panel, SIDES},
    livery::{Palette, Region, Spot, badge, banded, stroked},
    surface::{Loft, Wing},
};

const COLORS: Palette = Palette { main: 0xd42a1c, light: 0xf2f0ea, dark: 0x16233f, accent: 0xffc629 };

pub(super) fn design() -> Design {
    let wing = [[0.0, -0.42, -1.05, 2.65, 0.13], [0.95, -0.37, -0.74, 2.12, 0.145], [4.7, -0.05, -0.33, 1.16, 0.11]];
    let fin = [[0.0, 0.2, 2.3, 2.75, 0.03], [0.0, 0.62, 3.55, 1.5, 0.08], [0.0, 1.85, 4.2, 0.78, 0.09]];
    Design {
        body: Loft::new(&[
            [-2.9, 0.27, 0.27, -0.27, 2.0],
            [-2.6, 0.36, 0.35, -0.39, 2.2],
            [-2.0, 0.44, 0.43, -0.53, 2.5],
            [-1.0, 0.48, 0.50, -0.61, 2.6],
            [0.2, 0.49, 0.52, -0.63, 2.6],
            [1.4, 0.45, 0.54, -0.57, 2.4],
            [2.6, 0.33, 0.49, -0.37, 2.2],
            [3.9, 0.19, 0.40, -0.10, 2.1],
            [4.8, 0.08, 0.31, 0.09, 2.0],
            [5.05, 0.0, 0.21, 0.19, 2.0],
        ]),
        canopy: Loft::new(&[
            [-1.05, 0.0, 0.47, 0.4, 2.0],
            [-0.7, 0.25, 0.70, 0.2, 2.0],
            [-0.1, 0.35, 0.97, 0.0, 2.2],
            [0.55, 0.36, 1.04, -0.05, 2.2],
            [1.3, 0.28, 0.88, 0.1, 2.0],
            [2.1, 0.0, 0.5, 0.45, 2.0],
        ]),
        cockpit: Cockpit {
            eye: vec3(0.0, 0.8, 0.42),
            hoops: &[0.0, 1.15],
            colors: [0x24262b, 0x4f6152, 0x3a3e45],
            has_sight: true,
        },
        panels: vec![
            Panel {
                wing: Wing::new(&wing, 0.015, 0.1),
                region: Region::Wing,
                hinge: 0.74,
                surfaces: &[("flap", 0.205, 0.5), ("aileron", 0.5, 0.9)],
            },
            Panel {
                wing: Wing::new(&[[0.0, 0.27, 3.6, 1.2, 0.09], [1.75, 0.3, 4.05, 0.68, 0.08]], 0.0, 0.14),
                region: Region::Tail,
                hinge: 0.6,
                surfaces: &[("elevator", 0.1, 0.86)],
            },
            Panel {
                wing: Wing::new(&fin, 0.0, 0.14),
                region: Region::Fin,
                hinge: 0.62,
                surfaces: &[("rudder", 0.26, 0.86)],
            },
        ],
        bulkheads: &[-2.55, -1.75, -1.1, 2.2, 3.5],
        fit_out,
        livery,
        schemes: &[("", COLORS), RIVAL],
    }
}

fn fit_out(airframe: &Airframe, model: &mut Builder) {
    model.propeller(vec3(0.0, 0.0, -2.9), 0.27, 4, 1.2, Finish::Paint(COLORS.accent));
    model.gear(airframe, [vec3(0.0, -0.4, -2.1), vec3(1.45, -0.35, 0.38)], 0.27, Finish::Paint(COLORS.light));
    let scoop = [[0.5, 0.24, -0.55, -0.82, 3.0], [1.1, 0.29, -0.4, -0.86, 3.0], [2.6, 0.1, -0.2, -0.36, 2.4]];
    model.body().loft(&Loft::new(&scoop), Finish::Paint(COLORS.dark));
    model.body().loft(&Loft::blob(vec3(0.235, 0.13, 0.02), 3.0).at(vec3(0.0, -0.685, 0.53)), Finish::Dark);
    model.body().bar(vec3(0.0, 0.45, 2.3), vec3(0.0, 0.85, 2.45), 0.012, Finish::Dark);
    for (side, mirror) in SIDES {
        for stack in 0..5 {
            let root = vec3(0.37 + 0.012 * stack as f32, 0.13, -2.3 + 0.17 * stack as f32);
            model.body().bar(root * mirror, (root + vec3(0.11, -0.01, 0.13)) * mirror, 0.038, Finish::Dark);
        }
        let muzzle = vec3(1.9, -0.28, -1.0) * mirror;
        model.body().bar(muzzle, muzzle + vec3(0.0, 0.0, 0.5), 0.028, Finish::Dark);
        model.marker(&format!("gun_{side}"), muzzle);
    }
}

fn livery(spot: &Spot, colors: &Palette) -> u32 {
    let &Palette { main, light, dark, accent } = colors;
    let at = spot.at;
    match spot.region {
        Region::Body => {
            let number = vec2((at.z - 2.15) * -at.x.signum(), at.y - 0.09);
            if number.length() < 0.27 {
                let seven = stroked(number, &[[-0.09, 0.13], [0.1, 0.13], [-0.03, -0.15]], 0.065);
                return if seven || number.length() > 0.245 { dark } else { light };
            }
            if at.y > 0.2 && at.z < -0.6 && at.x.abs() < 0.1 + 0.06 * (at.z + 2.9) {
                return dark;
            }
            let sweep = at.y + 0.12 - 0.011 * (at.z + 0.6).powi(2) * (at.z + 0.6).signum();
            banded(sweep, &[(-0.13, light), (-0.04, dark), (0.0, light), (0.025, accent)], main)
        }
        Region::Wing => {
            let slant = at.x - 0.75 * at.z;
            let (ground, stripe) = if spot.upper { (main, light) } else { (light, main) };
            let bands = [(2.95, ground), (3.07, stripe), (3.2, ground), (3.85, stripe), (4.02, dark), (4.08, accent)];
            let paint = if spot.chord < 0.035 { light } else { banded(slant, &bands, main) };
            let walkway = spot.upper && (0.55..0.85).contains(&at.x) && (0.25..0.9).contains(&spot.chord);
            if walkway { 0x2b2d32 } else { badge(vec2(at.x - 2.0, 0.15 - at.z) / 0.46, colors).unwrap_or(paint) }
        }
        Region::Tail => banded(at.x - 0.75 * (at.z - 4.3), &[(0.95, main), (1.35, light), (1.47, dark)], main),
        Region::Fin => {
            let square = ((at.y * 5.0).floor() + ((at.z - 0.15 * at.y) * 5.0).floor()) % 2.0 == 0.0;
            match spot.along {
                0.26..0.86 if spot.chord > 0.62 => {
                    if square {
                        dark
                    } else {
                        light
                    }
                }
                0.86.. => light,
                _ => main,
            }
        }
    }
}
