//! The HUD's words: the goal, warnings and prompts.

use alula::prelude::*;

use super::{AMBER, Hud, RED, SHADE, bar, caption, text};
use crate::{
    content::Figure,
    records::clock,
    sim::{Outcome, Progress},
};

impl Hud<'_> {
    pub(super) fn messages(&self, canvas: &mut Canvas) {
        let (size, seconds) = (canvas.size(), self.sortie.seconds);
        let sting = self.news.hurt_at.map_or(0.0, |since| 1.0 - 2.5 * (seconds - since)) as f32;
        if sting > 0.0 {
            let (edge, clear) = (RED.with_alpha(0.4 * sting), RED.with_alpha(0.0));
            canvas.rect([0.0, 0.0, 140.0, size.y], Paint::Horizontal(edge, clear));
            canvas.rect([size.x - 140.0, 0.0, 140.0, size.y], Paint::Horizontal(clear, edge));
        }
        self.goal(canvas);
        // On a short screen, each message gives way to the one above it.
        let mut line = 0.5 * size.y - 170.0;
        if let Some((prompt, strength)) = self.prompt() {
            let prompt = self.phrase(canvas, prompt, text(18.0), (size.x - 600.0).clamp(200.0, 680.0));
            canvas.faded(strength, |canvas| prompt.draw_on(canvas, SHADE, Anchor::Top, [size.x / 2.0, 64.0]));
            line = line.max(104.0 + prompt.size.y);
        }
        if let Some(warning) = self.warning() {
            let red = Color::linear(0.5, 0.015, 0.01).with_alpha(0.72 + 0.16 * (9.0 * seconds as f32).sin());
            let warning = self.phrase(canvas, warning, text(22.0).bold().spacing(0.08), size.x);
            warning.draw_on(canvas, red, Anchor::Center, [size.x / 2.0, line]);
        }
        if let Some((news, since)) = self.news.headline {
            let color = AMBER.with_alpha((2.0 * (2.2 - (seconds - since)) as f32).clamp(0.0, 1.0));
            canvas.text([size.x / 2.0, line + 45.0], news, text(24.0).bold().color(color));
        }
        self.help(canvas);
        if let Some(length) = self.replay_seconds {
            bar(canvas, Rect::new(0.0, size.y - 4.0, size.x, 4.0), (seconds / length).min(1.0), AMBER);
        }
    }

    /// What a new pilot is likely to have forgotten.
    fn reminder(&self) -> Option<&'static str> {
        let (aircraft, levers) = (&self.plane().aircraft, &self.sortie.player.levers);
        let (pace, clearance) = (aircraft.readings().airspeed / aircraft.stall_speed(), aircraft.readings().clearance);
        let landing = matches!(self.sortie.progress, Progress::Land { .. });
        let gear_drags =
            levers.gear > 0.5 && aircraft.airframe().gear.retracts && levers.throttle > 0.9 && clearance > 25.0;
        let dawdling = matches!(self.sortie.progress, Progress::Gates { next: 2..4, .. }) && levers.throttle < 0.8;
        let reminders = [
            (
                landing && clearance < 8.0,
                "Ease the nose up to just below the horizon, and close the throttle with {throttle-}",
            ),
            (
                landing && pace > 1.75 && levers.flaps < 1.0 && clearance < 150.0,
                "Too fast. Lower the flaps with {flaps}",
            ),
            (dawdling, "For a better time, open the throttle with {throttle+}"),
            (gear_drags, "Raise the gear with {gear}"),
        ];
        reminders
            .into_iter()
            .find(|(due, _)| *due && !aircraft.on_ground() && self.replay_seconds.is_none())
            .map(|(_, words)| words)
    }

    /// The mission's prompt and then any reminder, with how strongly it shows.
    fn prompt(&self) -> Option<(&str, f32)> {
        let sortie = self.sortie;
        let is_replay = self.replay_seconds.is_some();
        let under_way = is_replay || sortie.player.has_steered && !self.plane().aircraft.on_ground();
        let strength = (if under_way { 9.0 } else { 25.0 } - sortie.seconds).min(1.0) as f32;
        let opening = if is_replay { "Replay · {camera} changes the camera" } else { &sortie.mission.prompt };
        let opening = (strength > 0.0 && !opening.is_empty()).then_some((opening, strength));
        opening.or(self.reminder().map(|words| (words, 1.0))).filter(|_| is_replay || !sortie.autopilot)
    }

    fn goal(&self, canvas: &mut Canvas) {
        let sortie = self.sortie;
        let running = sortie.seconds + sortie.progress.penalty();
        let time = clock(if let Outcome::Complete(score) = sortie.outcome { score } else { running });
        let (headline, detail) = match &sortie.progress {
            Progress::Roam => return,
            Progress::Gates { gates, next, .. } => {
                let lead = self.lead.map(|lead| {
                    format!(" · {:.1} s {} your best", lead.abs(), if lead < 0.0 { "behind" } else { "ahead of" })
                });
                (time, format!("Gate {} of {}{}", (next + 1).min(gates.len()), gates.len(), lead.unwrap_or_default()))
            }
            Progress::Land { touchdown: Some(_), .. } => {
                ("Stop".to_owned(), "Close the throttle and hold {brake}".to_owned())
            }
            Progress::Land { runway, .. } => {
                let (speed, unit) = self.settings.units.speed(self.plane().approach_speed());
                let to_go = runway.point(runway.aiming_distance()).distance(self.plane().position());
                (self.settings.units.distance(to_go), format!("Approach at {:.0} {unit}", (speed / 5.0).round() * 5.0))
            }
            Progress::Destroy { left } => (time, format!("{left} left")),
            Progress::Follow { in_place, held } => {
                let figure = match sortie.figure {
                    Some(Figure::Turn(..0.0)) => "Turning left",
                    Some(Figure::Turn(_)) => "Turning right",
                    Some(Figure::Climb(_)) => "Climbing",
                    Some(Figure::Dive(_)) => "Diving",
                    Some(Figure::Roll(_)) => "Rolling",
                    Some(Figure::Pull(_)) => "Pulling up",
                    Some(Figure::Level(_)) | None => "Level",
                };
                let share = 100.0 * held / sortie.seconds.max(1e-3);
                (
                    format!("{share:.0} points"),
                    format!("{figure} · {}", if *in_place { "in place ✓" } else { "catch up ✕" }),
                )
            }
        };
        canvas.text([24.0, 28.0], sortie.mission.name.to_uppercase(), caption().color(AMBER).anchor(Anchor::Left));
        canvas.text([22.0, 57.0], headline, text(34.0).bold().anchor(Anchor::Left));
        self.phrase(canvas, &detail, text(16.0), canvas.size().x).draw(canvas, Anchor::Left, [24.0, 88.0]);
    }

    /// The most urgent warning. Each tone that the game plays has its words here.
    fn warning(&self) -> Option<&'static str> {
        let (sortie, plane) = (self.sortie, self.plane());
        let (aircraft, readings) = (&plane.aircraft, plane.aircraft.readings());
        let landing = aircraft.surfaces.gear > 0.5 && plane.velocity().y > -7.0;
        let ahead = plane.position() + plane.velocity() * 1.6;
        let slow_and_low =
            readings.clearance < 50.0 && plane.velocity().y < -1.0 && readings.airspeed < 1.7 * aircraft.stall_speed();
        let warnings = [
            (!landing && sortie.map.surface_height(ahead) > ahead.y, "PULL UP"),
            (sortie.missile_threat(0).is_some(), "MISSILE · flares: {flares}"),
            (readings.stalled > 0.3 && plane.is_near_stall(), "STALL · nose down"),
            (plane.is_near_stall(), "NEAR THE STALL"),
            (
                slow_and_low && sortie.player.levers.gear < 0.5 && aircraft.airframe().gear.retracts,
                "GEAR IS UP · {gear}",
            ),
            (sortie.player.turning_back, "TURNING BACK"),
            (sortie.map.beyond_edge(plane.position()) > 0.0, "LEAVING THE MAP"),
        ];
        warnings.into_iter().find(|(due, _)| *due).map(|(_, words)| words)
    }
}
