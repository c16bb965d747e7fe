//! Pursuit, evasion and strafing.

use alula::math::DVec3;
use alula_flight::{Controls, instructor};

use super::clear_of_ground;
use crate::{
    content::Skill,
    sim::{Mark, Orders, Plane, Sortie, slope_of, with_slope},
};

/// What a level of skill means.
#[derive(Clone, Copy, Debug)]
struct Talent {
    /// The share of the aircraft's best turn that the pilot uses.
    daring: f64,
    /// How far the aim wanders, in radians.
    wobble: f64,
    /// Seconds to notice a threat.
    reaction: f64,
    /// Seconds between missiles.
    patience: f64,
}

/// What a pilot remembers in a fight.
#[derive(Clone, Debug)]
pub(super) struct Tactics {
    talent: Talent,
    /// Seconds for which an enemy has had it in its sights, and a missile.
    hunted: f64,
    chased: f64,
    /// Seconds for which it has been turning without a shot.
    circling: f64,
    since_launch: f64,
    /// Flying away to turn in again.
    extending: bool,
    last_solution: DVec3,
    /// How fast the gun solution is moving, smoothed.
    solution_rate: DVec3,
}

impl Tactics {
    pub(super) fn new(skill: Skill) -> Self {
        let talent = match skill {
            Skill::Novice => Talent { daring: 0.4, wobble: 0.035, reaction: 3.0, patience: 22.0 },
            Skill::Regular => Talent { daring: 0.62, wobble: 0.016, reaction: 1.6, patience: 14.0 },
            Skill::Ace => Talent { daring: 1.0, wobble: 0.002, reaction: 0.4, patience: 5.0 },
        };
        Self {
            talent,
            hunted: 0.0,
            chased: 0.0,
            circling: 0.0,
            since_launch: 0.0,
            extending: false,
            last_solution: DVec3::ZERO,
            solution_rate: DVec3::ZERO,
        }
    }

    pub(super) fn fight(&mut self, sortie: &Sortie, index: usize, mark: Mark, dt: f64) -> Orders {
        let (plane, talent) = (&sortie.planes[index], self.talent);
        let (aircraft, nose) = (&plane.aircraft, plane.aircraft.body.forward());
        let (position, velocity, radius) = sortie.locate(mark);
        let to_mark = position - plane.position();
        let (solution, flight_time) = sortie.gun_solution(index).unwrap_or((to_mark.normalize_or(nose), f64::INFINITY));
        let rate = ((solution - self.last_solution) / dt).clamp_length_max(0.6);
        (self.solution_rate, self.last_solution) = (self.solution_rate.lerp(rate, 8.0 * dt), solution);
        let phase = sortie.seconds + 7.0 * index as f64;
        let wobble = DVec3::new((1.3 * phase).sin(), (0.9 * phase).cos(), (1.7 * phase).sin()) * talent.wobble;
        // The instructor trails a moving aim by about a third of a second.
        let aim = (solution + self.solution_rate * 0.36 + wobble).normalize();

        let speed = aircraft.readings().airspeed;
        let strafing = matches!(mark, Mark::Target(_));
        let mut wish =
            if strafing { self.strafe(plane, to_mark, aim) } else { self.dogfight(sortie, index, aim, phase, dt) };
        // Speed is life: the slower it is, the less it will climb.
        let steepest = 1.6 * (speed / aircraft.stall_speed() - 1.45);
        if slope_of(wish) > steepest {
            wish = with_slope(wish, steepest.max(-0.2));
        }
        if sortie.map.beyond_edge(plane.position()) > 0.0 {
            wish = with_slope(-plane.position(), 0.0);
        }
        let (margin, look) = match strafing && !self.extending && nose.dot(aim) > 0.9 {
            true => (25.0, (to_mark.length() / speed - 3.0).clamp(0.5, 9.0)),
            false => (90.0, 9.0),
        };
        let course = clear_of_ground(plane, &sortie.map, dodge(sortie, index).unwrap_or(wish), margin, look);

        let stalking = !strafing && to_mark.length() < 500.0 && velocity.dot(nose) > 0.0 && nose.dot(solution) > 0.8;
        let wanted_speed = if stalking {
            (velocity.length() + 0.12 * (to_mark.length() - 180.0)).max(1.7 * aircraft.stall_speed())
        } else {
            4.2 * aircraft.stall_speed()
        };
        let levers = Controls { throttle: instructor::throttle_for(aircraft, wanted_speed), ..Default::default() };
        let mut controls = instructor::point_along(aircraft, course, levers);
        // Only the ground frightens a timid pilot into pulling hard.
        if course == wish {
            controls.pitch =
                controls.pitch.min(instructor::assist(aircraft, Controls { pitch: talent.daring, ..levers }).pitch);
        }

        let on_target = nose.angle_between(solution) < 2.0 * radius / to_mark.length() + 1.5 * talent.wobble;
        self.since_launch += dt;
        // A player who is still finding the controls is left in peace for a while.
        let spared = mark == Mark::Plane(0) && !sortie.player.has_steered && !sortie.autopilot && sortie.seconds < 30.0;
        let missile = !spared && plane.lock == 1.0 && to_mark.length() > 500.0 && self.since_launch > talent.patience;
        if missile {
            self.since_launch = 0.0;
        }
        let threat = sortie.missile_threat(index);
        self.chased = if threat.is_some() { self.chased + dt } else { 0.0 };
        let flares = self.chased > 1.5 * talent.reaction && threat.is_some_and(|distance| distance < 1_100.0);
        if flares {
            self.chased = 0.0;
        }
        Orders { controls, guns: on_target && flight_time < 0.8 && !spared, missile, flares }
    }

    /// Makes passes at something that stands still, flying out and up between them.
    fn strafe(&mut self, plane: &Plane, to_target: DVec3, aim: DVec3) -> DVec3 {
        let seconds = to_target.length() / plane.velocity().length().max(30.0);
        let lined_up = aim.dot(plane.course()) > 0.92;
        self.extending = if self.extending { seconds < 9.0 } else { seconds < if lined_up { 1.7 } else { 4.5 } };
        let perch = (to_target.y + 200.0) / 600.0;
        if self.extending {
            with_slope(plane.course(), perch.clamp(-0.1, 0.35))
        } else if lined_up && seconds < 11.0 {
            aim
        } else {
            with_slope(aim, perch.clamp(-0.25, 0.3))
        }
    }

    /// Pursues, unless it is being pursued.
    fn dogfight(&mut self, sortie: &Sortie, index: usize, aim: DVec3, phase: f64, dt: f64) -> DVec3 {
        let plane = &sortie.planes[index];
        let threatens = |other: &Plane| {
            let to_me = plane.position() - other.position();
            let closing = (other.velocity() - plane.velocity()).dot(to_me.normalize_or_zero());
            let aiming = to_me.angle_between(other.course()) < 0.35;
            other.side != plane.side && other.is_flying() && to_me.length() < 600.0 + 2.5 * closing && aiming
        };
        let hunted = sortie.planes.iter().any(threatens);
        self.hunted = (self.hunted + if hunted { dt } else { -2.0 * dt }).clamp(0.0, self.talent.reaction + 3.0);
        self.circling = if aim.dot(plane.course()) < 0.9 { self.circling + dt } else { 0.0 };
        if self.hunted > self.talent.reaction {
            // Breaks one way and then the other, climbing and diving.
            let across = plane.course().cross(DVec3::Y) * (0.55 * phase).sin().signum();
            with_slope(across + plane.course(), 0.35 * (0.8 * phase).cos())
        } else if self.circling > 12.0 + 30.0 * self.talent.daring {
            // A turning match that goes nowhere only bleeds speed. It runs, to get some back and start again.
            if self.circling > 18.0 + 30.0 * self.talent.daring {
                self.circling = 0.0;
            }
            with_slope(plane.course(), -0.05)
        } else {
            aim
        }
    }
}

/// The way out of a collision that is less than two seconds away.
fn dodge(sortie: &Sortie, index: usize) -> Option<DVec3> {
    let plane = &sortie.planes[index];
    sortie.marks().filter(|mark| *mark != Mark::Plane(index)).find_map(|mark| {
        let (position, velocity, radius) = sortie.locate(mark);
        let (offset, closing) = (position - plane.position(), velocity - plane.velocity());
        let seconds = -offset.dot(closing) / closing.length_squared();
        let nearest = offset + closing * seconds;
        let away = (-nearest).normalize_or(plane.aircraft.body.right());
        ((0.0..1.5).contains(&seconds) && nearest.length() < radius + 22.0)
            .then(|| (plane.course() + 0.7 * away).normalize())
    })
}
