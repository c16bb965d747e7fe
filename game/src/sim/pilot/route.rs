//! Taking off, flying gates, following and landing.

use alula::math::DVec3;
use alula_flight::{Controls, instructor};

use super::clear_of_ground;
use crate::{
    map::{Map, Runway},
    sim::{Gate, Plane, with_slope},
};

pub(super) fn take_off(plane: &Plane, runway: DVec3) -> Controls {
    let (aircraft, readings) = (&plane.aircraft, plane.aircraft.readings());
    let slope =
        if readings.airspeed > 1.15 * aircraft.stall_speed() { 0.05 + 0.4 * plane.kind.climb_slope() } else { 0.0 };
    let levers = Controls { throttle: 1.0, gear: f64::from(readings.clearance < 12.0), ..Default::default() };
    instructor::fly_along(aircraft, with_slope(runway, slope), levers)
}

/// Heads for the first of `gates`, if there is one.
pub(super) fn through(plane: &Plane, map: &Map, gates: &[Gate]) -> Option<Controls> {
    let (gate, speed) = (gates.first()?, plane.velocity().length().max(1.0));
    let to_gate = gate.centre - plane.position();
    let seconds = to_gate.length() / speed;
    // Rolling takes a moment, so the turn to the next gate starts just before this one.
    let onward = gates.get(1).map_or(gate.direction, |next| (next.centre - gate.centre).normalize_or(gate.direction));
    let mut course = if seconds < 0.5 { onward } else { to_gate.normalize() };
    if seconds > 1.5 && map.sweep(plane.position(), gate.centre, 0.0).is_some() {
        course = clear_of_ground(plane, map, course, 30.0, seconds - 1.0);
    }
    Some(instructor::fly_along(&plane.aircraft, course, Controls { throttle: 1.0, ..Default::default() }))
}

pub(super) fn follow(plane: &Plane, leader: &Plane) -> Controls {
    let to_leader = leader.position() - plane.position();
    let speed = leader.aircraft.readings().airspeed + 0.25 * (to_leader.length() - 90.0);
    let throttle = instructor::throttle_for(&plane.aircraft, speed);
    let levers = Controls { throttle, brake: f64::from(throttle == 0.0), ..Default::default() };
    instructor::fly_along(&plane.aircraft, to_leader.normalize_or(plane.course()), levers)
}

pub(super) fn land(plane: &Plane, runway: &Runway) -> Controls {
    let (aircraft, position) = (&plane.aircraft, plane.position());
    let (along, _) = runway.locate(position);
    let speed = plane.velocity().length().max(1.0);
    let centre_line = runway.point(along + (7.0 * speed).max(60.0)) - position;
    if aircraft.on_ground() {
        let levers = Controls { gear: 1.0, brake: 1.0, ..Default::default() };
        return instructor::fly_along(aircraft, with_slope(centre_line, 0.0), levers);
    }

    let gliding = aircraft.condition.engine == 0.0;
    let glide_slope = Runway::glide_slope(!gliding);
    let height = position.y - aircraft.airframe().stance() - runway.point(along.max(0.0)).y;

    let to_go = runway.aiming_distance() - Runway::FLARE - along;
    let on_slope = -glide_slope + (to_go * glide_slope - height) / (5.0 * speed);
    let flare = -(0.45 + 0.6 * height) / speed;
    let slope = on_slope.clamp(-0.22, if gliding { -0.09 } else { 0.03 }).max(flare);

    let excess = aircraft.readings().airspeed - 1.3 * aircraft.airframe().stall_speed(1.15, 0.0);
    let levers = Controls {
        throttle: if height > 2.0 { instructor::throttle_for(aircraft, plane.approach_speed()) } else { 0.0 },
        flaps: if gliding && height > 25.0 { (0.5 + 0.3 * excess).clamp(0.0, 1.0) } else { 1.0 },
        gear: 1.0,
        ..Default::default()
    };
    instructor::fly_along(aircraft, with_slope(centre_line, slope), levers)
}
