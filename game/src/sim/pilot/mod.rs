//! Computer pilots. They give the same [`Orders`] as the player, through the same instructor.

mod combat;
mod display;
mod lookout;
mod route;

use alula::math::DVec3;
use alula_flight::{Controls, instructor};

pub(super) use self::lookout::clear_of_ground;
use self::{combat::Tactics, display::Display};
use super::{Orders, Plane, Progress, Sortie, with_slope};
use crate::content::{Figure, Skill};

/// What one computer pilot has in mind.
#[derive(Clone, Debug)]
pub(super) struct Pilot {
    tactics: Tactics,
    display: Option<Display>,
    /// The way the runway runs, until it is safely behind.
    departure: Option<DVec3>,
}

impl Pilot {
    pub(super) fn new(skill: Skill, plane: &Plane) -> Self {
        Self { tactics: Tactics::new(skill), display: None, departure: plane.is_parked().then(|| plane.course()) }
    }

    /// Makes this pilot a leader who flies these figures.
    pub(super) fn display(&mut self, figures: &[Figure]) {
        self.display = Some(Display::new(figures));
    }

    pub(super) fn figure(&self) -> Option<Figure> {
        self.display.as_ref()?.figure()
    }

    pub(super) fn orders(&mut self, sortie: &Sortie, index: usize, dt: f64) -> Orders {
        let plane = &sortie.planes[index];
        self.departure = self.departure.filter(|_| plane.aircraft.readings().clearance < 50.0);
        let controls = if let Some(runway) = self.departure {
            Some(route::take_off(plane, runway))
        } else if let Some(display) = &mut self.display {
            display.fly(plane, sortie.own_plane().position(), &sortie.map, dt)
        } else if index > 0 {
            None
        } else {
            match &sortie.progress {
                Progress::Gates { gates, next, .. } => route::through(plane, &sortie.map, &gates[*next..]),
                Progress::Land { runway, .. } => Some(route::land(plane, runway)),
                Progress::Follow { .. } if sortie.figure.is_some() => Some(route::follow(plane, &sortie.planes[1])),
                _ => None,
            }
        };
        match (controls, plane.mark) {
            (None, Some(mark)) => self.tactics.fight(sortie, index, mark, dt),
            _ => Orders { controls: controls.unwrap_or_else(|| roam(sortie, plane)), ..Default::default() },
        }
    }
}

/// Flies on, clear of the ground and over the map.
fn roam(sortie: &Sortie, plane: &Plane) -> Controls {
    let straying = sortie.map.beyond_edge(plane.position() + plane.velocity() * 20.0) > -2_000.0;
    let course = with_slope(if straying { -plane.position() } else { plane.course() }, 0.0);
    let course = clear_of_ground(plane, &sortie.map, course, 120.0, 14.0);
    let throttle = instructor::throttle_for(&plane.aircraft, plane.kind.cruise(plane.position().y));
    instructor::fly_along(&plane.aircraft, course, Controls { throttle, ..Default::default() })
}
