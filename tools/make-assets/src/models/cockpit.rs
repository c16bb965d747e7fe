//! The fuselage, and the cockpit that is let into it.

use std::f32::consts::{PI, TAU};

use alula_math::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

use super::{
    builder::{Builder, Finish, Part},
    fittings::SIDES,
    livery::Region,
    surface::{Loft, Surface, Tube, steps},
};

/// The facets round the fuselage.
const FACETS: usize = 36;
/// The cockpit's limits, in metres from the pilot's eyes: along z, and then along y.
const PANEL: f32 = -0.62;
const BULKHEAD: f32 = 0.45;
const PANEL_TOP: f32 = -0.14;
const FLOOR: f32 = -0.72;

/// Each instrument's node, and its place and radius on the panel. The game draws their faces.
const DIALS: [(&str, Vec2, f32); 8] = [
    ("dial_speed", vec2(-0.122, -0.223), 0.052),
    ("dial_horizon", vec2(0.0, -0.223), 0.052),
    ("dial_height", vec2(0.122, -0.223), 0.052),
    ("dial_alpha", vec2(-0.238, -0.297), 0.043),
    ("dial_g", vec2(-0.122, -0.343), 0.052),
    ("dial_heading", vec2(0.0, -0.343), 0.052),
    ("dial_climb", vec2(0.122, -0.343), 0.052),
    ("dial_power", vec2(0.238, -0.297), 0.043),
];

const BLACK: Finish = Finish::Lining(0x17181b);
const METAL: Finish = Finish::Lining(0x8b8f96);
const OVERALLS: Finish = Finish::Lining(0x56603f);

/// What differs from one cockpit to the next.
pub(super) struct Cockpit {
    pub eye: Vec3,
    /// Where frames run round the canopy, along z.
    pub hoops: &'static [f32],
    /// The colours of those frames, the walls and the panel, as sRGB digits.
    pub colors: [u32; 3],
    pub has_sight: bool,
}

impl Builder {
    /// Covers `body`, but for a cockpit under `glass`.
    pub(super) fn fuselage(&mut self, body: &Loft, glass: &Loft, cockpit: &Cockpit) {
        let (eye, [frame, walls, panel]) = (cockpit.eye, cockpit.colors.map(Finish::Lining));
        let (front, back) = (body.u_at(eye.z + PANEL), body.u_at(eye.z + BULKHEAD));
        let v_of = |facet: usize| facet as f32 / FACETS as f32;
        let half_width = glass.point(glass.u_at(eye.z), 0.25).x + 0.01;
        let sill = (FACETS / 4..FACETS / 2).find(|facet| body.point(body.u_at(eye.z), v_of(*facet)).x < half_width);
        let sill = sill.unwrap_or(FACETS / 2);

        let rings = |from: f32, to: f32| -> Vec<f32> {
            let between = body.rings(4).into_iter().filter(|u| (from + 1e-3..to - 1e-3).contains(u));
            [from].into_iter().chain(between).chain([to]).collect()
        };
        for (us, first, last) in [
            (rings(0.0, front), 0, FACETS),
            (rings(front, back), 0, sill),
            (rings(front, back), FACETS - sill, FACETS),
            (rings(back, 1.0), 0, FACETS),
        ] {
            self.body().sheet(body, &us, &steps(v_of(first), v_of(last), last - first), Finish::Livery(Region::Body));
        }
        self.body().loft(glass, Finish::Glass);
        for z in cockpit.hoops {
            let hoop = Tube(|round: f32| (glass.point(glass.u_at(*z), 0.15 + 0.7 * round), 0.014));
            self.body().sheet(&hoop, &steps(0.0, 1.0, 32), &steps(0.0, 1.0, 8), frame);
        }

        let edge: Vec<Vec3> = rings(front, back).iter().map(|u| body.point(*u, v_of(sill)) - eye).collect();
        let rear = (sill..=FACETS - sill).map(|facet| body.point(back, v_of(facet)) - eye);
        let inside = self.part("interior", Mat4::from_translation(eye));
        tub(inside, eye, &edge, rear.collect(), walls);
        instrument_panel(inside, eye, edge[0], panel);
        if cockpit.has_sight {
            gunsight(inside);
        }
        for (name, place, radius) in DIALS {
            let at = eye + place.extend(PANEL + 0.003);
            self.part(name, Mat4::from_scale_rotation_translation(Vec3::splat(radius), Quat::IDENTITY, at));
        }
        self.controls(eye, edge[0].x);
        self.pilot(eye);
        self.marker("cockpit", eye);
    }

    fn controls(&mut self, eye: Vec3, half_width: f32) {
        let foot = eye + vec3(0.0, FLOOR, -0.4);
        let stick = self.part("stick", Mat4::from_translation(foot));
        stick.bar(foot, foot + Vec3::Y * 0.25, 0.011, METAL);
        stick.loft(&Loft::blob(vec3(0.02, 0.06, 0.024), 3.0).at(foot + Vec3::Y * 0.27), BLACK);
        stick.block(vec3(0.0, 0.325, 0.008), Vec3::splat(0.013), Finish::Lining(0xd42a1c));

        let foot = eye + vec3(0.06 - half_width, -0.62, -0.36);
        let lever = self.part("throttle", Mat4::from_translation(foot));
        lever.bar(foot, foot + Vec3::Y * 0.17, 0.006, METAL);
        lever.loft(&Loft::blob(vec3(0.036, 0.019, 0.019), 3.0).at(foot + Vec3::Y * 0.18), BLACK);
    }

    /// The legs stay in sight from inside.
    fn pilot(&mut self, eye: Vec3) {
        let blob = |half: Vec3, squareness: f32, offset: Vec3| Loft::blob(half, squareness).at(eye + offset);
        self.body().loft(&blob(vec3(0.09, 0.1, 0.04), 4.0, vec3(0.0, -0.04, 0.3)), Finish::Dark);
        self.body().loft(&blob(vec3(0.2, 0.3, 0.05), 4.0, vec3(0.0, -0.43, 0.3)), Finish::Dark);
        for (_, mirror) in SIDES {
            self.body().loft(&blob(vec3(0.07, 0.07, 0.36), 2.6, vec3(0.125, -0.62, -0.17) * mirror), OVERALLS);
        }
        let pilot = self.part("pilot", Mat4::from_translation(eye));
        pilot.loft(&blob(vec3(0.115, 0.125, 0.13), 2.0, vec3(0.0, 0.0, 0.08)), Finish::Paint(0xf2f0ea));
        pilot.loft(&blob(vec3(0.098, 0.055, 0.08), 2.0, vec3(0.0, -0.005, 0.015)), Finish::Paint(0x15171c));
        pilot.loft(&blob(vec3(0.23, 0.28, 0.13), 2.6, vec3(0.0, -0.41, 0.12)), OVERALLS);
    }
}

/// The walls under the right sill's `edge` and its mirror image, the floor, and a bulkhead under the line `rear`.
fn tub(part: &mut Part, eye: Vec3, edge: &[Vec3], mut rear: Vec<Vec3>, walls: Finish) {
    let (front, back, left) = (edge[0], edge[edge.len() - 1], SIDES[0].1);
    let low = |point: Vec3| point.with_y(FLOOR);
    for (_, mirror) in SIDES {
        for pair in edge.windows(2) {
            part.face(&[pair[0], pair[1], low(pair[1]), low(pair[0])].map(|corner| corner * mirror), walls);
            part.bar(eye + pair[0] * mirror, eye + pair[1] * mirror, 0.022, BLACK);
        }
        part.block(vec3(front.x - 0.05, FLOOR, -0.1) * mirror, vec3(0.13, 0.2, 1.0), BLACK);
        for switch in 0..5 {
            let foot = vec3(front.x - 0.07, FLOOR + 0.2, -0.2 + 0.05 * switch as f32);
            part.block(foot * mirror, vec3(0.008, 0.022, 0.008), METAL);
        }
    }
    part.face(&[low(front), low(back), low(back * left), low(front * left)], BLACK);
    part.face(&[front, low(front), low(front * left), front * left].map(|corner| corner - Vec3::Z * 0.01), BLACK);
    rear.extend([low(back * left), low(back)]);
    part.face(&rear, walls);
}

/// An arched panel from the sill at `corner` to the other, under a hood that slopes down to the deck.
fn instrument_panel(part: &mut Part, eye: Vec3, corner: Vec3, finish: Finish) {
    let arch = |share: f32, shrink: f32, z: f32| {
        let (sin, cos) = (PI * share).sin_cos();
        let reach = (sin.abs().powf(3.2) + cos.abs().powf(3.2)).powf(-1.0 / 3.2) * shrink;
        vec3(corner.x * cos * reach, corner.y + (PANEL_TOP - corner.y) * sin * reach, z)
    };
    let shares = steps(0.0, 1.0, 28);
    let mut outline: Vec<Vec3> = shares.iter().map(|share| arch(*share, 1.0, PANEL)).collect();
    outline.extend([-1.0, 1.0].map(|side| vec3(side * corner.x, -0.48, PANEL)));
    part.face(&outline, finish);
    for hood in [(1.0, 0.05), (1.0, -0.08), (0.86, -0.25), (0.3, -0.62)].windows(2) {
        for pair in shares.windows(2) {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
            part.face(&corners.map(|(at, ring)| arch(pair[at], hood[ring].0, PANEL + hood[ring].1)), BLACK);
        }
    }
    let padding = Tube(|share: f32| (eye + arch(share, 1.0, PANEL + 0.05), 0.009));
    part.sheet(&padding, &shares, &steps(0.0, 1.0, 8), Finish::Lining(0x2e2c2b));

    let stud = |part: &mut Part, at: Vec2, size: Vec3, finish| {
        part.block((at - Vec2::Y * 0.5 * size.y).extend(PANEL), size, finish);
    };
    for (_, centre, radius) in DIALS {
        stud(part, centre, vec3(2.2 * radius, 2.2 * radius, 0.003), BLACK);
        let rim = |round: f32| eye + (centre + Vec2::from_angle(TAU * round) * 1.03 * radius).extend(PANEL + 0.002);
        part.sheet(&Tube(|round| (rim(round), 0.0035)), &steps(0.0, 1.0, 24), &steps(0.0, 1.0, 4), METAL);
        for way in [Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
            stud(part, centre + way * 0.95 * radius, Vec3::splat(0.005), METAL);
        }
    }
    for slot in -6..=6 {
        let at = vec2(0.042 * slot as f32, -0.43);
        stud(part, at, vec3(0.022, 0.03, 0.004), BLACK);
        stud(part, at, vec3(0.005, 0.014, 0.03), if slot == -6 { Finish::Lining(0xd42a1c) } else { METAL });
    }
    for (_, mirror) in SIDES {
        for (slot, color) in [0x20c060, 0xffa010].into_iter().enumerate() {
            let at = vec2(mirror.x * (0.222 + 0.032 * slot as f32), -0.377);
            stud(part, at, vec3(0.018, 0.01, 0.006), Finish::Lamp(color));
        }
        // A wide panel has room for radios.
        for shelf in (0..3).filter(|_| corner.x > 0.45) {
            let at = vec2(mirror.x * 0.375, -0.3 - 0.052 * shelf as f32);
            stud(part, at, vec3(0.14, 0.045, 0.012), BLACK);
            stud(part, at - Vec2::X * 0.02, vec3(0.07, 0.016, 0.014), Finish::Lamp(0x7a4208));
            stud(part, at + Vec2::X * 0.045, vec3(0.016, 0.016, 0.04), METAL);
        }
    }
}

fn gunsight(part: &mut Part) {
    let foot = vec3(0.0, PANEL_TOP - 0.005, PANEL - 0.02);
    part.block(foot, vec3(0.13, 0.028, 0.1), Finish::Lining(0x26282d));
    let pane = [[0.062, 0.028], [0.062, 0.18], [0.036, 0.21], [-0.036, 0.21], [-0.062, 0.18], [-0.062, 0.028]];
    part.face(&pane.map(|[x, y]| foot + vec3(x, y, 0.0)), Finish::Pane);
    for (_, mirror) in SIDES {
        part.block(foot + Vec3::X * 0.064 * mirror, vec3(0.005, 0.09, 0.012), BLACK);
    }
}
