//! What the HUD draws onto the world: the ladder, the markers and the pointers.

use std::f32::consts::{FRAC_PI_2, TAU};

use alula::prelude::*;
use alula_flight::RigidBody;

use super::{AMBER, BLUE, Hud, INK, RED, caption, ring, stroke, text};
use crate::{
    map::Runway,
    sim::{Mark, Progress},
};

impl Hud<'_> {
    pub(super) fn sight(&self, canvas: &mut Canvas) {
        let plane = self.plane();
        if !plane.aircraft.on_ground() {
            self.ladder(canvas);
        }
        if let Progress::Land { runway, touchdown: None } = &self.sortie.progress {
            self.approach(canvas, runway);
        }
        self.sortie.marks().filter(|mark| *mark != Mark::Plane(0)).for_each(|mark| self.bracket(canvas, mark));
        if let Some(at) = self.ghost.and_then(|ghost| self.project(canvas, ghost + DVec3::Y * 3.0)) {
            canvas.text(at - Vec2::Y * 10.0, "YOUR BEST", caption().color(BLUE.lerp(INK, 0.4)));
        }
        self.objective(canvas);
        if let Some(at) = self.vanish(canvas, plane.course()) {
            let color = INK.with_alpha(if plane.mark.is_some() { 0.45 } else { 1.0 });
            ring(canvas, at, 5.5, 1.6, color);
            for way in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y * 0.8] {
                stroke(canvas, [at + way.normalize() * 5.5, at + way * 14.0], 1.6, color);
            }
        }
        if plane.mark.is_some() {
            self.gunsight(canvas);
        }
        if let Some(at) = self.aim.and_then(|aim| self.vanish(canvas, aim)) {
            ring(canvas, at, 19.0, 2.0, INK.with_alpha(0.85));
        }
    }

    /// Rungs every ten degrees near the flight path. Those below the horizon are broken, and all point toward it.
    fn ladder(&self, canvas: &mut Canvas) {
        let course = self.plane().course();
        let (heading, climb) = (course.x.atan2(-course.z), course.y.asin().to_degrees());
        for degrees in (-80..=80i32).step_by(10) {
            let strength = (1.0 - (f64::from(degrees) - climb).abs() / 19.0).min(0.55) as f32;
            let facing = RigidBody::orientation_from(heading, f64::from(degrees).to_radians(), 0.0);
            let ends = [-0.02, 0.02].map(|x| self.vanish(canvas, facing * DVec3::new(x, 0.0, -1.0)));
            let (true, [Some(left), Some(right)]) = (strength > 0.0, ends) else { continue };
            let (middle, along, color) =
                (left.midpoint(right), (right - left).normalize_or(Vec2::X), INK.with_alpha(strength));
            for way in [along, -along] {
                let at = |distance: f32| middle + way * distance;
                if degrees == 0 {
                    stroke(canvas, [at(46.0), at(150.0)], 1.4, color);
                    continue;
                }
                let hook = at(100.0) + along.perp() * 7.0 * degrees.signum() as f32;
                stroke(canvas, [at(58.0), at(if degrees > 0 { 88.0 } else { 68.0 })], 1.4, color);
                stroke(canvas, [at(88.0), at(100.0), hook], 1.4, color);
                canvas.text(at(117.0), degrees.abs(), text(12.0).color(color));
            }
        }
    }

    /// Frames down the glide path. Only the next few show, since the rest would hide the runway.
    fn approach(&self, canvas: &mut Canvas, runway: &Runway) {
        let slope = Runway::glide_slope(self.plane().aircraft.condition.engine > 0.0);
        let (here, _) = runway.locate(self.drawn[0].translation);
        let right = runway.direction().cross(DVec3::Y);
        for to_go in (1..=10).map(|frame| 170.0 * f64::from(frame)) {
            let along = runway.aiming_distance() - Runway::FLARE - to_go;
            let (centre, size) = (runway.point(along) + DVec3::Y * to_go * slope, 9.0 + 0.008 * to_go);
            let corners = [(-1.6, -1.0), (1.6, -1.0), (1.6, 1.0), (-1.6, 1.0)];
            let corners = corners.map(|(x, y)| self.project(canvas, centre + (right * x + DVec3::Y * y) * size));
            let strength = ((along - here) / 80.0).min(1.1 - (along - here) / 650.0).min(0.9) as f32;
            if let (true, [Some(a), Some(b), Some(c), Some(d)]) = (strength > 0.0, corners) {
                stroke(canvas, [a.midpoint(b), b, c, d, a, a.midpoint(b)], 2.0, AMBER.with_alpha(strength));
            }
        }
    }

    fn drawn_at(&self, mark: Mark) -> DVec3 {
        if let Mark::Plane(index) = mark { self.drawn[index].translation } else { self.sortie.locate(mark).0 }
    }

    /// Friends get an arc, enemies a wedge, and the chosen one corners.
    fn bracket(&self, canvas: &mut Canvas, mark: Mark) {
        let (plane, position) = (self.plane(), self.drawn_at(mark));
        let (Some(at), distance) = (self.project(canvas, position), position.distance(plane.position())) else {
            return;
        };
        let size = (self.sortie.locate(mark).2 * 1_100.0 / distance).clamp(13.0, 70.0) as f32;
        if !self.sortie.is_hostile(mark, plane.side) {
            canvas.arc(at, size, -2.4..-0.74, 2.2, BLUE);
        } else if plane.mark != Some(mark) {
            canvas.polygon(
                [Vec2::new(-5.0, -9.0), Vec2::new(5.0, -9.0), Vec2::ZERO]
                    .map(|corner| at + corner - Vec2::Y * 0.7 * size),
                RED,
            );
        } else {
            for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                let points = [Vec2::new(0.5, 1.0), Vec2::ONE, Vec2::new(1.0, 0.5)];
                stroke(canvas, points.map(|point| at + point * corner * size), 2.0, RED);
            }
            canvas.text(at + Vec2::Y * (size + 13.0), self.settings.units.distance(distance), text(13.0).bold());
            if plane.lock > 0.0 {
                canvas.arc(at, 1.7 * size, -FRAC_PI_2..TAU * plane.lock as f32 - FRAC_PI_2, 2.0, AMBER);
            }
            if plane.lock == 1.0 {
                canvas.text(at - Vec2::Y * (1.7 * size + 11.0), "LOCKED", caption().color(AMBER));
            }
        }
    }

    /// A cross where the guns point, and a diamond where they should.
    fn gunsight(&self, canvas: &mut Canvas) {
        // Both are drawn at the target's range, so that they meet on it from any camera.
        let solution = self.sortie.gun_solution(0);
        let range = self
            .plane()
            .mark
            .map_or(350.0, |mark| self.drawn_at(mark).distance(self.drawn[0].translation))
            .clamp(120.0, 1_200.0);
        let along =
            |canvas: &Canvas, direction: DVec3| self.project(canvas, self.drawn[0].translation + direction * range);
        if let Some(at) = along(canvas, self.drawn[0].forward().as_dvec3()) {
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                stroke(canvas, [at + way * 4.0, at + way * 12.0], 1.8, INK);
                if self.news.scored_at.is_some_and(|since| self.sortie.seconds < since + 0.15) {
                    stroke(canvas, [10.0, 18.0].map(|reach| at + (way + way.perp()) * 0.7 * reach), 2.4, AMBER);
                }
            }
        }
        if let Some(at) =
            solution.filter(|(_, seconds)| *seconds < 1.2).and_then(|(direction, _)| along(canvas, direction))
        {
            stroke(
                canvas,
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y].map(|way| at + way * 8.0),
                2.0,
                AMBER,
            );
        }
    }

    /// An arrow toward the objective while it is off the screen.
    fn objective(&self, canvas: &mut Canvas) {
        let Some(objective) = self.sortie.objective() else { return };
        if self.project(canvas, objective).is_some_and(|at| canvas.bounds().shrunk(50.0).contains(at)) {
            return;
        }
        let seen = self.camera.to_view(objective).as_vec3();
        let way = Vec2::new(seen.x, -seen.y).normalize_or(Vec2::X);
        let at = canvas.size() / 2.0 + way * Vec2::new(205.0, 190.0);
        canvas.polygon(
            [way * 16.0, way.perp() * 11.0 - way * 7.0, way * -1.0, way.perp() * -11.0 - way * 7.0]
                .map(|corner| at + corner),
            AMBER,
        );
        canvas.text(
            at - way * 34.0,
            self.settings.units.distance(objective.distance(self.plane().position())),
            text(13.0).bold(),
        );
    }
}
