//! Keeping clear of the ground.

use alula::math::{DQuat, DVec3};
use alula_flight::GRAVITY;

use crate::{
    map::Map,
    sim::{Plane, slope_of, with_slope},
};

/// The nearest direction to `wish` that stays `margin` metres above the ground for the next `seconds`.
pub(in crate::sim) fn clear_of_ground(plane: &Plane, map: &Map, wish: DVec3, margin: f64, seconds: f64) -> DVec3 {
    let (aircraft, position, course) = (&plane.aircraft, plane.position(), plane.course());
    let speed = plane.velocity().length().max(20.0);
    // A dive goes on while the wings are rolled level, and then through the arc of the pull-out.
    let spare = (speed / aircraft.stall_speed()).powi(2);
    let pull = (0.7 * spare.min(aircraft.airframe().limits.max_g) - 1.0).max(0.5) * GRAVITY;
    let dive = course.y.min(0.0);
    let delay = 0.4 + aircraft.body.bank().abs() / (aircraft.airframe().roll_rate(speed) * aircraft.condition.controls);
    let lowest = position.y + dive * speed * delay - speed * speed / pull * (1.0 - (1.0 - dive * dive).sqrt());

    let bearing = with_slope(course, 0.0);
    let needed = |turn: f64| {
        let way = DQuat::from_rotation_y(turn) * bearing;
        let distances = (1..=14).map(|step| speed * (0.5 + seconds * (f64::from(step) / 14.0).powf(1.5)));
        distances.map(|far| (map.surface_height(position + way * far) + margin - lowest) / far).fold(f64::MIN, f64::max)
    };
    let wished_turn = bearing.cross(wish).y.atan2(bearing.dot(wish));
    let ahead = needed(0.0);
    let floor = [0.4, 1.0].into_iter().map(|share| needed(share * wished_turn.clamp(-1.2, 1.2))).fold(ahead, f64::max);
    if floor < slope_of(wish).min(slope_of(course)) {
        return wish;
    }

    // What the engine can hold, and what spare speed can buy.
    let engine = 0.08 + 0.25 * plane.kind.climb_slope() * aircraft.condition.engine;
    let steepest = engine + 0.06 * (spare - 2.0).clamp(0.0, 6.0);
    if floor < steepest {
        let behind = ((ahead - slope_of(course)) * 6.0).clamp(0.0, 1.0);
        let turn = wished_turn.clamp(-1.2, 1.2) * (1.0 - 0.8 * behind);
        return with_slope(DQuat::from_rotation_y(turn) * bearing, slope_of(wish).max(floor));
    }
    let cost = |turn: f64| needed(turn).max(needed(0.5 * turn)).max(0.5 * steepest) + 0.02 * (turn - wished_turn).abs();
    let ways = [-1.3, -0.8, -0.35, 0.0, 0.35, 0.8, 1.3].map(|turn| (turn, cost(turn)));
    let (turn, slope) = ways.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    with_slope(DQuat::from_rotation_y(turn) * bearing, slope.max(ahead).min(3.0 * steepest))
}
