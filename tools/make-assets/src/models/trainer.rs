//! The Wren: a high-winged trainer in white and blue.

use alula_flight::Airframe;
use alula_math::{vec2, vec3};

use super::{
    Design,
    builder::{Builder, Finish},
    cockpit::Cockpit,
    fittings::{Panel, SIDES},
    livery::{Palette, Region, Spot, badge, banded},
    surface::{Loft, Wing},
};

const COLORS: Palette = Palette { main: 0x1673c9, light: 0xf2f0ea, dark: 0x16233f, accent: 0xffc629 };

pub(super) fn design() -> Design {
    let wing = [[0.0, 0.8, -0.5, 1.63, 0.13], [2.5, 0.86, -0.5, 1.63, 0.12], [5.45, 0.95, -0.36, 1.13, 0.11]];
    let fin = [[0.0, 0.15, 2.6, 2.55, 0.03], [0.0, 0.52, 3.85, 1.4, 0.08], [0.0, 1.75, 4.85, 0.7, 0.09]];
    Design {
        body: Loft::new(&[
            [-2.15, 0.0, -0.02, -0.06, 2.0],
            [-2.12, 0.3, 0.12, -0.24, 2.6],
            [-1.9, 0.43, 0.2, -0.45, 2.8],
            [-1.1, 0.54, 0.27, -0.64, 3.2],
            [0.0, 0.57, 0.24, -0.68, 3.6],
            [1.2, 0.52, 0.3, -0.6, 3.2],
            [2.1, 0.38, 0.38, -0.42, 2.6],
            [3.8, 0.18, 0.3, -0.13, 2.3],
            [5.0, 0.07, 0.24, 0.04, 2.0],
            [5.15, 0.0, 0.15, 0.13, 2.0],
        ]),
        canopy: Loft::new(&[
            [-1.25, 0.0, 0.22, 0.1, 2.4],
            [-1.05, 0.4, 0.4, -0.2, 2.8],
            [-0.45, 0.51, 0.8, -0.6, 4.0],
            [0.3, 0.52, 0.84, -0.6, 4.5],
            [1.05, 0.47, 0.79, -0.5, 4.0],
            [1.7, 0.33, 0.52, -0.2, 2.8],
            [2.1, 0.0, 0.34, 0.3, 2.4],
        ]),
        cockpit: Cockpit {
            eye: vec3(0.0, 0.6, -0.08),
            hoops: &[-0.47, 0.48, 0.505, 0.53, 1.1, 1.125],
            colors: [COLORS.light, 0x9a8c78, 0x6f7378],
            has_sight: false,
        },
        panels: vec![
            Panel {
                wing: Wing::new(&wing, 0.022, 0.04),
                region: Region::Wing,
                hinge: 0.73,
                surfaces: &[("flap", 0.11, 0.458), ("aileron", 0.458, 0.95)],
            },
            Panel {
                wing: Wing::new(&[[0.0, 0.14, 3.75, 1.3, 0.08], [1.72, 0.14, 4.1, 0.75, 0.08]], 0.0, 0.1),
                region: Region::Tail,
                hinge: 0.58,
                surfaces: &[("elevator", 0.1, 0.9)],
            },
            Panel {
                wing: Wing::new(&fin, 0.0, 0.07),
                region: Region::Fin,
                hinge: 0.62,
                surfaces: &[("rudder", 0.235, 0.92)],
            },
        ],
        bulkheads: &[-1.9, -1.15, -0.5, 0.5, 2.2, 3.6],
        fit_out,
        livery,
        schemes: &[("", COLORS)],
    }
}

fn fit_out(airframe: &Airframe, model: &mut Builder) {
    let white = Finish::Paint(COLORS.light);
    model.propeller(vec3(0.0, -0.04, -2.13), 0.16, 2, 0.95, Finish::Paint(COLORS.main));
    model.gear(airframe, [vec3(0.0, -0.5, -1.3), vec3(0.4, -0.55, 0.32)], 0.22, white);
    model.body().bar(vec3(0.0, 0.9, 0.7), vec3(0.0, 1.35, 1.0), 0.008, Finish::Dark);
    model.body().loft(&Loft::blob(vec3(0.03, 0.05, 0.05), 2.0).at(vec3(0.0, 1.77, 5.25)), Finish::Lamp(0xff2a1a));
    for (_, mirror) in SIDES {
        model.body().bar(vec3(0.5, -0.45, -0.4) * mirror, vec3(2.5, 0.82, -0.1) * mirror, 0.036, white);
        model
            .body()
            .loft(&Loft::blob(vec3(0.075, 0.055, 0.05), 2.6).at(vec3(0.25, -0.02, -2.085) * mirror), Finish::Dark);
    }
}

fn livery(spot: &Spot, colors: &Palette) -> u32 {
    let &Palette { main, light, dark, accent } = colors;
    let at = spot.at;
    match spot.region {
        Region::Body => {
            let sweep = at.y + 0.16 - 0.012 * (at.z + 0.5).max(0.0).powi(2);
            banded(sweep, &[(-0.1, main), (-0.06, light), (0.02, dark), (0.05, light), (0.08, accent)], light)
        }
        Region::Wing | Region::Tail => banded(
            spot.along - 0.04 * spot.chord,
            &[(0.74, light), (0.752, accent), (0.765, light), (0.79, dark), (0.8, light)],
            main,
        ),
        Region::Fin => {
            let paint = banded(at.y - 0.15 * (at.z - 4.0), &[(0.42, light), (0.46, accent), (0.5, light)], main);
            badge(vec2(at.z - 4.82, at.y - 1.08) / 0.28, colors).unwrap_or(paint)
        }
    }
}
