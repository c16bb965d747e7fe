//! The HUD's numbers.

use alula::prelude::*;

use super::{AMBER, Hud, INK, RED, SHADE, bar, caption, fit_in_corner, stroke, text};

impl Hud<'_> {
    pub(super) fn gauges(&self, canvas: &mut Canvas) {
        let (plane, readings, units) = (self.plane(), self.plane().aircraft.readings(), self.settings.units);
        let centre = canvas.size() / 2.0;
        let ((climb, climb_unit), (altitude, unit)) =
            (units.climb(plane.velocity().y), units.height(plane.position().y));
        let columns = [
            (
                -1.0,
                "SPEED",
                units.speed(self.speed()),
                [format!("{:.1} g", readings.g), format!("α {:.0}°", self.alpha().round() + 0.0)],
            ),
            (
                1.0,
                "HEIGHT",
                units.height((readings.clearance - plane.aircraft.airframe().stance()).max(0.0)),
                [
                    format!("{} {:.0} {climb_unit}", if climb < -0.5 { "▼" } else { "▲" }, climb.abs()),
                    format!("{altitude:.0} {unit} above sea"),
                ],
            ),
        ];
        for (side, name, (value, unit), details) in columns {
            let at = centre + Vec2::X * side * (centre.x - 150.0).min(280.0);
            // White figures are lost on snow and cloud without a little shade behind them.
            let (dark, clear) = (SHADE.with_alpha(0.6), SHADE.with_alpha(0.0));
            let (left, paint) = if side < 0.0 {
                (-148.0, Paint::Horizontal(clear, dark))
            } else {
                (-12.0, Paint::Horizontal(dark, clear))
            };
            canvas.rect([at.x + left, at.y - 44.0, 160.0, 110.0], paint);
            let anchor = if side < 0.0 { Anchor::Right } else { Anchor::Left };
            stroke(canvas, [-44.0, 66.0].map(|y| at + Vec2::new(-12.0 * side, y)), 1.5, INK.with_alpha(0.5));
            canvas.text(at - Vec2::Y * 33.0, format_args!("{name}  {unit}"), caption().anchor(anchor));
            canvas.text(at - Vec2::Y * 2.0, format_args!("{value:.0}"), text(38.0).bold().anchor(anchor));
            for (detail, y) in details.iter().zip([33.0, 54.0]) {
                canvas.text(at + Vec2::Y * y, detail, text(15.0).anchor(anchor));
            }
        }
        self.compass(canvas);
        self.levers(canvas);
    }

    /// Airspeed, but for the wind that blows on a parked aircraft.
    pub(super) fn speed(&self) -> f64 {
        self.plane().aircraft.readings().airspeed.min(3.0 * self.plane().velocity().length())
    }

    /// Angle of attack in degrees. At a standstill it means nothing, and reads zero.
    pub(super) fn alpha(&self) -> f64 {
        if self.speed() > 10.0 { self.plane().aircraft.readings().alpha.to_degrees() } else { 0.0 }
    }

    fn compass(&self, canvas: &mut Canvas) {
        let (middle, heading) = (canvas.size().x / 2.0, self.plane().aircraft.body.heading().to_degrees() as f32);
        for mark in (0..360u16).step_by(15) {
            let offset = (f32::from(mark) - heading + 540.0) % 360.0 - 180.0;
            let (at, color) =
                (Vec2::new(middle + 3.2 * offset, 26.0), INK.with_alpha((2.2 - offset.abs() / 25.0).min(0.9)));
            if color.a <= 0.0 {
                continue;
            } else if mark % 45 == 0 {
                canvas.text(
                    at,
                    ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][usize::from(mark / 45)],
                    text(15.0).bold().color(color),
                );
            } else {
                stroke(canvas, [at - Vec2::Y * 4.0, at + Vec2::Y * 4.0], 1.4, color);
            }
        }
        canvas.polygon([[middle - 5.0, 7.0], [middle + 5.0, 7.0], [middle, 14.0]], AMBER);
        canvas.text([middle, 47.0], format_args!("{:03}°", heading.round() as u32 % 360), text(13.0));
    }

    /// The throttle, the gear, and whatever can run out.
    fn levers(&self, canvas: &mut Canvas) {
        let (plane, levers) = (self.plane(), &self.sortie.player.levers);
        let (surfaces, traits) = (&plane.aircraft.surfaces, &plane.kind.traits);
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let mut rows = vec![match plane.aircraft.condition.engine > 0.0 {
            true => ("THROTTLE", percent(levers.throttle), Some((levers.throttle, INK))),
            false => ("ENGINE", "OUT".to_owned(), None),
        }];
        let gear = match surfaces.gear {
            1.0 => "DOWN",
            _ if levers.gear > 0.5 => "LOWERING",
            _ => "RAISING",
        };
        let fighting = plane.mark.is_some();
        rows.extend(
            [
                (surfaces.flaps > 0.0, ("FLAPS", percent(surfaces.flaps), Some((surfaces.flaps, INK)))),
                (surfaces.gear > 0.0 && plane.aircraft.airframe().gear.retracts, ("GEAR", gear.to_owned(), None)),
                (
                    surfaces.brake > 0.1,
                    (if plane.aircraft.on_ground() { "BRAKES" } else { "AIR BRAKE" }, "ON".to_owned(), None),
                ),
                (
                    fighting || plane.health < 1.0,
                    (
                        "AIRFRAME",
                        percent(plane.health),
                        Some((plane.health, if plane.health < 0.4 { RED } else { INK })),
                    ),
                ),
                (
                    fighting && traits.guns.is_some(),
                    ("GUN HEAT", percent(plane.gun_heat), Some((plane.gun_heat, AMBER))),
                ),
                (fighting && traits.missiles > 0, ("MISSILES", plane.missiles.to_string(), None)),
                (fighting && traits.flares > 0, ("FLARES", plane.flares.to_string(), None)),
            ]
            .into_iter()
            .filter_map(|(shown, row)| shown.then_some(row)),
        );
        let height = 16.0 + 24.0 * rows.len() as f32;
        canvas.scaled(fit_in_corner(canvas, height), |canvas| {
            let plate = Rect::new(20.0, canvas.size().y - 20.0 - height, 230.0, height);
            canvas.rounded_rect(plate, 8.0, SHADE);
            for (index, (name, value, gauge)) in rows.into_iter().enumerate() {
                let y = plate.max.y - 20.0 - 24.0 * index as f32;
                canvas.text([plate.min.x + 14.0, y], name, caption().anchor(Anchor::Left));
                canvas.text([plate.max.x - 14.0, y], value, text(14.0).anchor(Anchor::Right));
                if let Some((share, color)) = gauge {
                    bar(canvas, Rect::new(plate.min.x + 100.0, y - 3.0, 72.0, 6.0), share, color);
                }
            }
        });
    }
}
