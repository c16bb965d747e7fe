//! The assemblies that all our aircraft share.

use std::f32::consts::TAU;

use alula_flight::Airframe;
use alula_math::{Mat4, Quat, Vec3, vec3};

use super::{
    builder::{Builder, Finish, Part},
    livery::Region,
    surface::{Loft, Moved, Surface, Tube, Wing, steps},
};

/// Each side's name, and what mirrors the right side onto it.
pub(super) const SIDES: [(&str, Vec3); 2] = [("left", vec3(-1.0, 1.0, 1.0)), ("right", Vec3::ONE)];

/// A wing, and the hinged surfaces that take up its trailing edge.
pub(super) struct Panel {
    pub wing: Wing,
    pub region: Region,
    /// The share of the chord ahead of the hinges.
    pub hinge: f32,
    /// Each surface's name, and the shares of the span at which it starts and ends.
    pub surfaces: &'static [(&'static str, f32, f32)],
}

/// The flat wall between a wing's upper and lower skins, along a path in its `u` and `v`.
struct Wall<'a>(&'a dyn Surface, [f32; 2], [f32; 2]);

impl Surface for Wall<'_> {
    fn point(&self, along: f32, down: f32) -> Vec3 {
        let [u, v] = [self.1, self.2].map(|[from, to]| from + (to - from) * along);
        self.0.point(u, v).lerp(self.0.point(u, 1.0 - v), down)
    }

    fn core(&self, _: f32, _: f32) -> Vec3 {
        Vec3::ZERO
    }
}

impl Builder {
    /// Builds a panel on both sides, or once if it stands on the centre line.
    pub(super) fn panel(&mut self, panel: &Panel) {
        let central = panel.wing.core(1.0, 0.5).x.abs() < 0.01;
        for (side, mirror) in &SIDES[usize::from(central)..] {
            let wing = Moved(&panel.wing, |point| point * *mirror);
            let (hinge, finish) = (Wing::v_at(panel.hinge), Finish::Livery(panel.region));
            let trailing_edge = |part: &mut Part, from: f32, to: f32| {
                let stations = panel.wing.stations(from, to);
                part.sheet(&wing, &stations, &steps(0.0, hinge, 3), finish);
                part.sheet(&wing, &stations, &steps(1.0 - hinge, 1.0, 3), finish);
            };
            let wall =
                |part: &mut Part, us, vs| part.sheet(&Wall(&wing, us, vs), &[0.0, 1.0], &[0.0, 1.0], Finish::Dark);
            self.body().sheet(&wing, &panel.wing.stations(0.0, 1.0), &steps(hinge, 1.0 - hinge, 20), finish);
            let mut fixed_from = 0.0;
            for &(name, from, to) in panel.surfaces {
                if from > fixed_from {
                    trailing_edge(self.body(), fixed_from, from);
                }
                fixed_from = to;
                wall(self.body(), [from, to], [hinge; 2]);
                let (inner, outer) = (wing.core(from, hinge), wing.core(to, hinge));
                let (axis, line) =
                    if name == "rudder" { (Vec3::Y, outer - inner) } else { (Vec3::X, (outer - inner) * mirror.x) };
                let pivot = Mat4::from_rotation_translation(Quat::from_rotation_arc(axis, line.normalize()), inner);
                let part = self.part(&if central { name.to_owned() } else { format!("{name}_{side}") }, pivot);
                trailing_edge(part, from, to);
                wall(part, [from, to], [hinge; 2]);
                wall(part, [from; 2], [0.0, hinge]);
                wall(part, [to; 2], [0.0, hinge]);
            }
            trailing_edge(self.body(), fixed_from, 1.0);
            if panel.region == Region::Wing {
                let tip = wing.core(0.997, 0.3);
                let lamp = Finish::Lamp(if mirror.x < 0.0 { 0xff2a1a } else { 0x20ff60 });
                self.body().loft(&Loft::blob(vec3(0.035, 0.03, 0.09), 2.0).at(tip), lamp);
                self.marker(&format!("wingtip_{side}"), wing.core(1.0, 0.0));
            }
        }
    }

    /// A spinner of radius `boss` whose base is at `hub`, and the twisted blades that turn with it.
    pub(super) fn propeller(&mut self, hub: Vec3, boss: f32, blades: usize, radius: f32, spinner: Finish) {
        let profile = [[-2.2, 0.0], [-2.05, 0.22], [-1.5, 0.58], [-0.7, 0.88], [0.0, 1.0]];
        let cone = Loft::round(&profile.map(|point| point.map(|value| value * boss))).at(hub);
        self.body().sheet(&cone, &cone.rings(2), &steps(0.0, 1.0, 24), spinner);
        let centre = hub - Vec3::Z * 0.6 * boss;
        let part = self.part("propeller", Mat4::from_translation(centre));
        let ribs =
            [[0.1, 0.0, -0.04, 0.08, 0.6], [0.45 * radius, 0.0, -0.1, 0.21, 0.12], [radius, 0.0, -0.04, 0.12, 0.07]];
        let blade = Wing::new(&ribs, 0.0, 0.1);
        for index in 0..blades {
            let turn = Quat::from_rotation_z(TAU * (index as f32 + 0.35) / blades as f32);
            let placed = Moved(&blade, |point: Vec3| {
                centre + turn * Quat::from_rotation_x(0.55 + 0.7 * point.x / radius) * point
            });
            part.sheet(&placed, &steps(0.0, 0.9, 6), &steps(0.0, 1.0, 8), Finish::Paint(0x15171c));
            part.sheet(&placed, &[0.9, 0.96, 0.99, 1.0], &steps(0.0, 1.0, 8), Finish::Paint(0xffc629));
        }
    }

    /// Legs from `tops` (of the nose leg and the right one) down to the wheels of the flight model. Fixed gear gets
    /// spats in `paint`, and retracting gear gets doors.
    pub(super) fn gear(&mut self, airframe: &Airframe, tops: [Vec3; 2], radius: f32, paint: Finish) {
        for wheel in &airframe.gear.wheels {
            let [forward, right, down] = wheel.at.map(|value| value as f32);
            let (name, top, radius) = match right {
                0.0 => ("gear_nose", tops[0], 0.82 * radius),
                ..0.0 => ("gear_left", tops[1] * SIDES[0].1, radius),
                _ => ("gear_right", tops[1], radius),
            };
            let axle = vec3(right, radius - down, -forward);
            let part = self.part(name, Mat4::from_translation(top));
            let tyre =
                Tube(|round: f32| (axle + Quat::from_rotation_x(round * TAU) * Vec3::Y * 0.68 * radius, 0.32 * radius));
            part.sheet(&tyre, &steps(0.0, 1.0, 18), &steps(0.0, 1.0, 8), Finish::Dark);
            part.loft(&Loft::blob(vec3(0.3, 0.55, 0.55) * radius, 2.0).at(axle), Finish::Steel);
            if airframe.gear.retracts {
                let aside = Vec3::X * 0.48 * radius * right.signum();
                let knee = axle + Vec3::Y * 1.25 * radius;
                part.bar(top, top.lerp(knee, 0.6), 0.055, Finish::Paint(0xf2f0ea));
                for (from, to) in [
                    (top, knee),
                    (knee, axle + aside + Vec3::Y * radius),
                    (axle + aside + Vec3::Y * radius, axle + aside),
                ] {
                    part.bar(from, to, 0.036, Finish::Steel);
                }
                let door = vec3(0.015, 0.4 * top.distance(knee), 0.17);
                part.loft(&Loft::blob(door, 5.0).at(top.lerp(knee, 0.35) + 0.7 * aside), paint);
            } else {
                part.bar(top, axle + Vec3::Y * 0.5 * radius, 0.035, paint);
                let spat = [
                    [-1.7, 0.0, 0.1, 0.1],
                    [-1.5, 0.3, 0.55, -0.25],
                    [-0.6, 0.55, 1.1, -0.45],
                    [0.5, 0.55, 1.1, -0.45],
                    [2.7, 0.0, 0.55, 0.25],
                ];
                let spat = spat
                    .map(|[z, width, top, bottom]| [z * radius, width * radius, top * radius, bottom * radius, 2.3]);
                let spat = Loft::new(&spat).at(axle);
                part.sheet(&spat, &spat.rings(3), &steps(0.0, 1.0, 16), paint);
            }
        }
    }
}
