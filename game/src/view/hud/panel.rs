//! The faces of the cockpit's instruments, drawn onto the places that its model marks.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use alula::{math::Affine2, prelude::*};

use super::{AMBER, Hud, Viewpoint};

const RADIUS: f32 = 50.0;
const FACE: Color = Color::linear(0.004, 0.005, 0.006);
const INK: Color = Color::linear(0.72, 0.74, 0.72);
const SAFE: Color = Color::linear(0.03, 0.4, 0.08);
const DANGER: Color = Color::linear(0.7, 0.03, 0.02);

/// What an instrument shows.
#[derive(Clone, Copy, Debug)]
pub(in crate::view) enum Dial {
    Speed,
    Horizon,
    Height,
    Heading,
    Climb,
    Load,
    Alpha,
    Power,
}

impl Dial {
    /// Each, with the name of its node.
    pub(in crate::view) const NODES: [(&str, Self); 8] = [
        ("dial_speed", Self::Speed),
        ("dial_horizon", Self::Horizon),
        ("dial_height", Self::Height),
        ("dial_heading", Self::Heading),
        ("dial_climb", Self::Climb),
        ("dial_g", Self::Load),
        ("dial_alpha", Self::Alpha),
        ("dial_power", Self::Power),
    ];
}

impl Hud<'_> {
    pub(in crate::view) fn panel(&self, canvas: &mut Canvas) {
        for (dial, node) in self.rig.dials.iter().filter(|_| self.viewpoint == Viewpoint::Cockpit) {
            let rim = [Vec3::NEG_X, Vec3::X, Vec3::Y, Vec3::NEG_Y]
                .map(|way| self.project(canvas, self.drawn[0].transform_point(node.transform_point3(way))));
            let [Some(left), Some(right), Some(top), Some(bottom)] = rim else { continue };
            // A dial is too small for perspective to bend it.
            let centre = (left + right + top + bottom) / 4.0;
            let onto = Affine2::from_cols((right - left) / (2.0 * RADIUS), (bottom - top) / (2.0 * RADIUS), centre);
            if [left, right, top, bottom].iter().any(|point| canvas.bounds().contains(*point)) {
                canvas.transformed(onto, |canvas| self.face(canvas, *dial));
            }
        }
    }

    fn face(&self, canvas: &mut Canvas, dial: Dial) {
        let (plane, units) = (self.plane(), self.settings.units);
        let (aircraft, speeds) = (&plane.aircraft, plane.kind.speeds());
        let (readings, airframe, body) = (aircraft.readings(), aircraft.airframe(), &aircraft.body);
        let round_up = |value: f64, step: f64| (value / step).ceil() * step;
        canvas.circle(Vec2::ZERO, RADIUS, FACE);
        match dial {
            Dial::Horizon => horizon(canvas, body.pitch() as f32, body.bank() as f32),
            Dial::Heading => compass(canvas, body.heading() as f32),
            Dial::Height => altimeter(canvas, units.height(plane.position().y)),
            Dial::Speed => {
                let ((speed, unit), top) = (units.speed(self.speed()), units.speed(speeds.top.unwrap_or(60.0)).0);
                let (stall, most) = (units.speed(aircraft.stall_speed()).0, round_up(1.3 * top, 80.0));
                gauge(canvas, unit, [0.0, most], (stall, top, SAFE), speed);
            }
            Dial::Climb => {
                let (climb, unit) = units.height(plane.velocity().y);
                let best = units.height(1.5 * speeds.climb_rate.max(4.0)).0;
                let most = round_up(best, if best > 20.0 { 20.0 } else { 4.0 });
                gauge(canvas, &format!("{unit}/s"), [-most, most], (0.0, most, SAFE), climb);
            }
            Dial::Load => gauge(canvas, "g", [-4.0, 12.0], (airframe.limits.max_g, 12.0, DANGER), readings.g),
            Dial::Alpha => gauge(canvas, "α", [-10.0, 30.0], (airframe.stall.angle, 30.0, DANGER), self.alpha()),
            Dial::Power => gauge(canvas, "power", [0.0, 100.0], (40.0, 85.0, SAFE), 100.0 * readings.power),
        }
        // Light on the glass.
        canvas.sector(Vec2::ZERO, RADIUS, -3.3..-0.9, Paint::Vertical(INK.with_alpha(0.05), INK.with_alpha(0.0)));
    }
}

fn legend(size: f32) -> TextStyle {
    TextStyle::new(size).bold().color(INK).anchor(Anchor::Center)
}

fn tick(canvas: &mut Canvas, angle: f32, length: f32) {
    let way = Vec2::from_angle(angle);
    canvas.line(way * (RADIUS - 2.0), way * (RADIUS - 2.0 - length), 1.5, INK);
}

fn needle(canvas: &mut Canvas, angle: f32, length: f32, color: Color) {
    let way = Vec2::from_angle(angle);
    canvas.polygon([way * length, way.perp() * 3.0, way * -9.0, way.perp() * -3.0], color);
    canvas.circle(Vec2::ZERO, 3.0, FACE);
}

/// A needle over three quarters of a turn, with one coloured band.
fn gauge(canvas: &mut Canvas, unit: &str, [low, high]: [f64; 2], (from, to, color): (f64, f64, Color), value: f64) {
    let angle = |value: f64| PI * (0.75 + 1.5 * ((value - low) / (high - low)).clamp(0.0, 1.0) as f32);
    canvas.arc(Vec2::ZERO, RADIUS - 4.0, angle(from)..angle(to), 4.0, color);
    for step in 0..=16 {
        let mark = low + (high - low) * f64::from(step) / 16.0;
        tick(canvas, angle(mark), if step % 4 == 0 { 8.0 } else { 4.0 });
        if step % 4 == 0 {
            canvas.text(Vec2::from_angle(angle(mark)) * 28.0, format_args!("{mark:.0}"), legend(11.5));
        }
    }
    canvas.text(Vec2::Y * 37.0, unit, legend(11.5));
    needle(canvas, angle(value), 43.0, AMBER);
}

/// The long hand shows hundreds, and the short one thousands.
fn altimeter(canvas: &mut Canvas, (height, unit): (f64, &str)) {
    let angle = |turns: f64| TAU * turns as f32 - FRAC_PI_2;
    for digit in 0..10 {
        let angle = angle(f64::from(digit) / 10.0);
        tick(canvas, angle, 5.0);
        canvas.text(Vec2::from_angle(angle) * 34.0, digit, legend(13.0));
    }
    canvas.text(Vec2::Y * 15.0, unit, legend(11.5));
    needle(canvas, angle(height / 10_000.0), 26.0, INK);
    needle(canvas, angle(height / 1_000.0), 43.0, AMBER);
}

fn compass(canvas: &mut Canvas, heading: f32) {
    for step in 0..24u8 {
        let angle = TAU * f32::from(step) / 24.0 - heading - FRAC_PI_2;
        tick(canvas, angle, if step % 3 == 0 { 7.0 } else { 4.0 });
        if step % 6 == 0 {
            canvas.text(Vec2::from_angle(angle) * 31.0, ["N", "E", "S", "W"][usize::from(step / 6)], legend(15.0));
        }
    }
    canvas.polygon([[0.0, -19.0], [11.0, 12.0], [0.0, 5.0], [-11.0, 12.0]], AMBER);
}

fn horizon(canvas: &mut Canvas, pitch: f32, bank: f32) {
    canvas.circle(Vec2::ZERO, RADIUS, Color::linear(0.05, 0.2, 0.5));
    canvas.rotated(Vec2::ZERO, -bank, |canvas| {
        let edge = pitch.clamp(-1.5, 1.5);
        let ground =
            (0..=20u8).map(|step| Vec2::from_angle(edge + (PI - 2.0 * edge) * f32::from(step) / 20.0) * RADIUS);
        canvas.polygon(ground, Color::linear(0.2, 0.085, 0.025));
        for rung in -2..=2i8 {
            let (sin, cos) = (edge + 0.26 * f32::from(rung)).sin_cos();
            let half = cos.max(0.0) * if rung == 0 { RADIUS } else { 12.0 };
            canvas.line([-half, sin * RADIUS], [half, sin * RADIUS], 1.2, INK);
        }
        [-1.05, -0.52, 0.0, 0.52, 1.05].into_iter().for_each(|mark| tick(canvas, mark - FRAC_PI_2, 6.0));
    });
    canvas.polyline([[-28.0, 0.0], [-8.0, 0.0], [0.0, 6.0], [8.0, 0.0], [28.0, 0.0]], 3.0, AMBER);
}
