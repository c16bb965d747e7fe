//! The cockpit's instruments.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use alula::prelude::*;

use super::{AMBER, Hud, INK};

const RADIUS: f32 = 50.0;
const FACE: Color = Color::linear(0.004, 0.005, 0.006);

impl Hud<'_> {
    /// The panel is fixed to the aircraft, so it slides away when the pilot looks elsewhere.
    pub(super) fn panel(&self, canvas: &mut Canvas) {
        let (plane, place) = (self.plane(), self.drawn[0]);
        let (readings, body, units) = (plane.aircraft.readings(), &plane.aircraft.body, self.settings.units);
        let points = [0.0, 0.01].map(|x| self.vanish(canvas, place.transform_vector([x, 0.0, -1.0])));
        let [Some(nose), Some(beside)] = points else { return };
        canvas.rotated(nose, (beside - nose).to_angle(), |canvas| {
            let top = 0.5 * canvas.size().y - 205.0;
            let hood = |drop: f32| {
                let rim = (-12..=12i16).map(move |step| {
                    Vec2::new(36.0 * f32::from(step), top + drop + 0.0038 * f32::from(step * step).powi(2))
                });
                rim.chain([Vec2::new(520.0, 2_000.0), Vec2::new(-520.0, 2_000.0)])
            };
            canvas.polygon(hood(0.0), Color::linear(0.008, 0.008, 0.01));
            canvas.polygon(hood(13.0), Color::linear(0.024, 0.027, 0.033));
            let slot = |index: f32| Vec2::new(114.0 * index, top + 80.0);

            let (speed, speed_unit) = units.speed(readings.airspeed);
            let fastest = (units.speed(1.3 * plane.kind.speeds().top.unwrap_or(60.0)).0 / 80.0).ceil() * 80.0;
            dial(canvas, slot(-2.0), "g", (-4.0, 12.0), readings.g);
            dial(canvas, slot(-1.0), speed_unit, (0.0, fastest), speed);
            horizon(canvas, slot(0.0), body.pitch() as f32, body.bank() as f32);
            let (height, height_unit) = units.height(plane.position().y);
            altimeter(canvas, slot(1.0), height_unit, height as f32);
            let climb = units.height(plane.velocity().y).0;
            let steepest = (units.height(1.5 * plane.kind.speeds().climb_rate.max(4.0)).0 / 4.0).ceil() * 4.0;
            dial(canvas, slot(2.0), &format!("{height_unit}/s"), (-steepest, steepest), climb);
        });
    }
}

fn legend(size: f32) -> TextStyle {
    TextStyle::new(size).color(INK).anchor(Anchor::Center)
}

fn bezel(canvas: &mut Canvas, centre: Vec2) {
    canvas.circle_outline(centre, RADIUS + 1.0, 4.0, Color::linear(0.09, 0.095, 0.105));
}

fn tick(canvas: &mut Canvas, centre: Vec2, angle: f32, length: f32) {
    canvas.line(
        centre + Vec2::from_angle(angle) * (RADIUS - 3.0),
        centre + Vec2::from_angle(angle) * (RADIUS - 3.0 - length),
        1.3,
        INK,
    );
}

fn needle(canvas: &mut Canvas, centre: Vec2, angle: f32, length: f32, color: Color) {
    let way = Vec2::from_angle(angle);
    canvas
        .polygon([way * length, way.perp() * 2.6, way * -8.0, way.perp() * -2.6].map(|corner| centre + corner), color);
}

fn dial(canvas: &mut Canvas, centre: Vec2, unit: &str, (low, high): (f64, f64), value: f64) {
    let angle = |share: f64| PI * (0.75 + 1.5 * share as f32);
    canvas.circle(centre, RADIUS, FACE);
    for step in 0..=16 {
        let share = f64::from(step) / 16.0;
        tick(canvas, centre, angle(share), if step % 4 == 0 { 7.0 } else { 3.5 });
        if step % 4 == 0 {
            canvas.text(
                centre + Vec2::from_angle(angle(share)) * 29.0,
                format_args!("{:.0}", low + (high - low) * share),
                legend(10.0),
            );
        }
    }
    canvas.text(centre + Vec2::Y * 36.0, unit, legend(10.0).bold());
    needle(canvas, centre, angle(((value - low) / (high - low)).clamp(0.0, 1.0)), 42.0, AMBER);
    bezel(canvas, centre);
}

/// The long hand shows hundreds, and the short one thousands.
fn altimeter(canvas: &mut Canvas, centre: Vec2, unit: &str, height: f32) {
    canvas.circle(centre, RADIUS, FACE);
    for digit in 0..10u8 {
        let angle = TAU * f32::from(digit) / 10.0 - FRAC_PI_2;
        tick(canvas, centre, angle, 5.0);
        canvas.text(centre + Vec2::from_angle(angle) * 34.0, digit, legend(11.0));
    }
    canvas.text(centre + Vec2::Y * 16.0, unit, legend(10.0).bold());
    needle(canvas, centre, TAU * height / 10_000.0 - FRAC_PI_2, 25.0, INK);
    needle(canvas, centre, TAU * height / 1_000.0 - FRAC_PI_2, 42.0, AMBER);
    bezel(canvas, centre);
}

fn horizon(canvas: &mut Canvas, centre: Vec2, pitch: f32, bank: f32) {
    canvas.circle(centre, RADIUS, Color::linear(0.06, 0.25, 0.6));
    canvas.rotated(centre, -bank, |canvas| {
        let edge = pitch.clamp(-1.5, 1.5);
        let ground =
            (0..=20u8).map(|step| Vec2::from_angle(edge + (PI - 2.0 * edge) * f32::from(step) / 20.0) * RADIUS);
        canvas.polygon(ground, Color::linear(0.2, 0.085, 0.025));
        for rung in -2..=2i8 {
            let (sin, cos) = (edge + 0.26 * f32::from(rung)).sin_cos();
            let half = cos.max(0.0) * if rung == 0 { RADIUS } else { 12.0 };
            canvas.line([-half, sin * RADIUS], [half, sin * RADIUS], 1.2, INK);
        }
    });
    canvas.polyline(
        [[-26.0, 0.0], [-8.0, 0.0], [0.0, 6.0], [8.0, 0.0], [26.0, 0.0]].map(|point| centre + Vec2::from(point)),
        2.6,
        AMBER,
    );
    bezel(canvas, centre);
}
