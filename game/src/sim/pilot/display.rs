//! A leader's aerobatics.

use std::collections::VecDeque;

use alula::math::{DQuat, DVec3};
use alula_flight::{Controls, instructor};

use super::clear_of_ground;
use crate::{
    content::Figure,
    map::Map,
    sim::{Plane, with_slope},
};

/// The figures still to be flown.
#[derive(Clone, Debug)]
pub(super) struct Display {
    figures: VecDeque<Figure>,
    /// The seconds or degrees of the first that are done.
    done: f64,
}

impl Display {
    pub(super) fn new(figures: &[Figure]) -> Self {
        Self { figures: figures.iter().copied().collect(), done: 0.0 }
    }

    pub(super) fn figure(&self) -> Option<Figure> {
        self.figures.front().copied()
    }

    /// `follower` is where the player is.
    pub(super) fn fly(&mut self, plane: &Plane, follower: DVec3, map: &Map, dt: f64) -> Option<Controls> {
        let (aircraft, body) = (&plane.aircraft, &plane.aircraft.body);
        // The leader leaves some power in hand and waits for a straggler, except when gathering speed for a loop.
        let pace = match self.figure()? {
            Figure::Dive(_) => 1.2,
            Figure::Pull(_) => 1.0,
            _ => 1.0 - ((follower.distance(body.position) - 190.0) / 400.0).clamp(0.0, 0.2),
        };
        let speed = plane.kind.cruise(body.position.y) * pace;
        let throttle = instructor::throttle_for(aircraft, speed).min(0.85);
        let levers = Controls { throttle, ..Default::default() };
        let head = |turn: f64, slope: f64| {
            let course = with_slope(DQuat::from_rotation_y(-turn) * plane.course(), slope);
            instructor::fly_along(aircraft, clear_of_ground(plane, map, course, 80.0, 8.0), levers)
        };
        let stick = |roll: f64, pitch: f64| instructor::assist(aircraft, Controls { roll, pitch, ..levers });
        let degrees = body.rates * 1f64.to_degrees();
        let (amount, rate, controls) = match self.figure()? {
            Figure::Level(seconds) => (seconds, 1.0, head(0.0, 0.0)),
            Figure::Climb(seconds) => (seconds, 1.0, head(0.0, 0.3)),
            Figure::Dive(seconds) => (seconds, 1.0, head(0.0, -0.3)),
            Figure::Turn(angle) => (angle, body.to_world(degrees).y.abs(), head(0.16f64.copysign(angle), 0.0)),
            Figure::Roll(angle) => (angle, degrees.x.abs(), stick(0.6f64.copysign(angle), 0.0)),
            Figure::Pull(angle) => {
                // The slower it is, the harder it pulls, so that the top of a loop is soon over.
                let pull = (1.9 * aircraft.stall_speed() / aircraft.readings().airspeed).clamp(0.5, 0.85);
                (angle, degrees.y, stick(0.0, pull))
            }
        };
        self.done += rate * dt;
        if self.done >= amount.abs() {
            self.figures.pop_front();
            self.done = 0.0;
        }
        Some(controls)
    }
}
