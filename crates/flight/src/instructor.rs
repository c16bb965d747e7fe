//! A pilot's hands: turns wishes into stick, pedal and throttle positions.
//!
//! The instructor asks the aircraft's own data what each control would do, so it flies any airframe at any speed with
//! no tuning and no memory. It keeps inside the stall and the airframe's g limits. Every function returns the
//! [`Controls`] it was given with only stick and pedals changed.

use alula_math::{DQuat, DVec3};

use crate::{Aircraft, Controls, GRAVITY, aerodynamics::Flow, ease};

/// How fast errors are closed, in 1/s: in body rates, in the nose's direction, and in bank.
const RATE_GAIN: f64 = 12.0;
const NOSE_GAIN: f64 = 3.0;
const BANK_GAIN: f64 = 3.5;
/// The share of the stalling angle that the instructor will use.
const STALL_MARGIN: f64 = 0.88;
/// The sideslip allowed for fine aim, and at full pedal, in radians.
const AIMING_SLIP: f64 = 0.035;
const PEDAL_SLIP: f64 = 0.2;
/// The highest nose on the runway, in radians. More would scrape the tail.
const ROTATION: f64 = 0.19;

/// Flies so that the path over the ground runs along the unit vector `direction`. This is mouse aim.
pub fn fly_along(aircraft: &Aircraft, direction: DVec3, controls: Controls) -> Controls {
    let wind = if aircraft.on_ground() { DVec3::ZERO } else { aircraft.flow.wind.with_y(0.0) };
    let through_air = (direction * aircraft.body.velocity.length() - wind).normalize_or(direction);
    let skyward = DVec3::Y.reject_from_normalized(through_air);
    let alpha = alpha_for(aircraft, skyward.length()).min(alpha_range(aircraft).1);
    let nose = (through_air + skyward * alpha.tan()).normalize();
    steer(aircraft, through_air, nose, controls)
}

/// Flies so that the nose, and any guns, point along the unit vector `direction`.
pub fn point_along(aircraft: &Aircraft, direction: DVec3, controls: Controls) -> Controls {
    let skyward = DVec3::Y.reject_from_normalized(direction);
    let alpha = alpha_for(aircraft, skyward.length()).min(alpha_range(aircraft).1);
    steer(aircraft, (direction - skyward * alpha.tan()).normalize(), direction, controls)
}

/// Reads the stick in `controls` as wishes: pitch asks for g, roll for a rate and yaw for sideslip. Let go, the
/// aircraft holds its climb and its bank, and levels its wings if they are nearly level.
pub fn assist(aircraft: &Aircraft, controls: Controls) -> Controls {
    let (body, readings) = (&aircraft.body, aircraft.readings());
    let (pitch, roll, yaw) =
        (controls.pitch.clamp(-1.0, 1.0), controls.roll.clamp(-1.0, 1.0), controls.yaw.clamp(-1.0, 1.0));
    if aircraft.on_ground() {
        let pitch = pitch.min(8.0 * (ROTATION - body.pitch()) - 3.0 * body.rates.y).max(-1.0);
        return Controls { pitch, ..controls };
    }
    let (bank, level) = (body.bank(), body.pitch().cos().powi(2));
    let turning = (1.0 / bank.cos().max(0.3) - bank.cos()) * level * (1.0 - ease(1.15, 1.5, bank.abs()));
    let (lowest, highest) = alpha_range(aircraft);
    let neutral = alpha_for(aircraft, body.up().y + turning).clamp(lowest, highest);
    let alpha = neutral + pitch * if pitch > 0.0 { highest - neutral } else { neutral - lowest };
    let levelling = -bank * level * (1.0 - ease(0.1, 0.25, bank.abs())) * (1.0 - roll.abs());
    let roll_rate = roll * aircraft.airframe().roll_rate(readings.airspeed).min(4.2) + levelling;
    let drift = path_rates(aircraft);
    let pitch_rate = drift.y + NOSE_GAIN * (alpha - readings.alpha);
    let yaw_rate = drift.z + NOSE_GAIN * (readings.sideslip + yaw * PEDAL_SLIP);
    hold_rates(aircraft, DVec3::new(roll_rate, pitch_rate, yaw_rate), controls)
}

/// The throttle that brings the aircraft to `airspeed` and holds it there.
pub fn throttle_for(aircraft: &Aircraft, airspeed: f64) -> f64 {
    let (airframe, body, now) = (aircraft.airframe(), &aircraft.body, aircraft.readings().airspeed);
    let Some(engine) = &airframe.engine else { return 0.0 };
    let path = (body.velocity - aircraft.flow.wind).normalize_or(body.forward());
    let unpowered = airframe.aerodynamics(body, &Flow { thrust: 0.0, ..aircraft.flow }).loads.force;
    let needed = airframe.mass.total * (0.6 * (airspeed - now) + GRAVITY * path.y) - body.to_world(unpowered).dot(path);
    (needed / engine.thrust(1.0, now, &aircraft.flow.air)).clamp(0.0, 1.0)
}

/// Banks to bend the path toward `path`, while elevator and rudder bring the nose to `nose`.
fn steer(aircraft: &Aircraft, path: DVec3, nose: DVec3, controls: Controls) -> Controls {
    let (body, readings) = (&aircraft.body, aircraft.readings());
    let heading = (body.velocity - aircraft.flow.wind).normalize_or(body.forward());
    // The shortest way to a point behind may lead under the aircraft. A level turn is safer.
    let bearing = heading.cross(path).y.atan2(heading.with_y(0.0).dot(path));
    let level = 1.0 - ease(0.5, 0.8, heading.y.abs().max(path.y.abs()));
    let nearer = DQuat::from_rotation_y((bearing.clamp(-1.1, 1.1) - bearing) * level);
    let (path, nose) = (nearer * path, nearer * nose);
    let off_nose = body.to_body(turn_toward(body.forward(), nose));
    let (pitch_error, yaw_error) = (-off_nose.z, off_nose.y);
    if aircraft.on_ground() {
        let flying_speed = ease(0.5, 0.9, readings.airspeed / aircraft.stall_speed());
        let drift = turn_toward(body.velocity.normalize_or(path), path).dot(body.right()) * flying_speed;
        let yaw = &aircraft.airframe().yaw;
        let weathervane =
            yaw.beta * readings.sideslip / (yaw.rudder * aircraft.airframe().full_deflection().z) * flying_speed;
        let climb = if path.y > 0.02 { ROTATION.min(path.y * 2.0) } else { 0.0 };

        return Controls {
            pitch: ((10.0 * (climb - body.pitch()) - 3.0 * body.rates.y) * flying_speed).clamp(-0.3, 1.0),
            roll: (-4.0 * body.bank() - body.rates.x).clamp(-1.0, 1.0),
            yaw: (6.0 * yaw_error + 12.0 * drift - weathervane - 3.0 * body.rates.z).clamp(-1.0, 1.0),
            ..controls
        };
    }

    let turn = turn_toward(heading, path);
    let fastest_roll = aircraft.airframe().roll_rate(readings.airspeed).min(4.2) * aircraft.condition.controls;
    // An aircraft that rolls slowly must start to level out sooner.
    let eagerness = (0.65 * fastest_roll).clamp(0.3, 1.5);
    let skyward = DVec3::Y.reject_from_normalized(heading);
    let mut lift = turn * (eagerness * readings.airspeed / GRAVITY) + skyward;
    // A modest descent is pushed into: only a target far below or aside is worth rolling over for.
    let up = skyward.normalize_or_zero();
    let modest = (1.0 - ease(0.7, 1.1, -turn.dot(up))) * ease(0.2, 0.5, skyward.length());
    let descent = (skyward.length() - lift.dot(up)).max(0.0);
    let straight_ahead = 1.0 - ease(0.0, 0.08, turn.reject_from_normalized(up).length() + 0.3 * turn.dot(up));
    lift += up * (2.0 * descent * modest * straight_ahead);
    // With lift to spare for only so much turning, holding height comes first.
    let (lowest, highest) = alpha_range(aircraft);
    let available = load_at(aircraft, highest).max(1.15);
    let rising = lift.dot(up).clamp(0.0, 0.8 * available);
    let sideways = lift.reject_from_normalized(up);
    let room = (available * available - rising * rising).sqrt() * (lift.dot(up) / rising.max(1e-9)).max(1.0);
    lift += (sideways.clamp_length_max(room) - sideways) * modest;
    // Near the ground the wing tips must stay clear of it.
    let low = 1.0 - ease(0.15, 1.0, readings.clearance / aircraft.airframe().wing.span);
    let lift = body.to_body(lift.lerp(skyward + sideways.clamp_length_max(0.12), low));
    let bank_error = lift.y.atan2(-lift.z);
    let roll_rate = (BANK_GAIN * bank_error * ease(0.0, 0.5, lift.length())).clamp(-fastest_roll, fastest_roll);

    let drift = path_rates(aircraft);
    // While it rolls toward a turn, a hard push would only be undone a moment later.
    let gentlest = lowest.max(alpha_for(aircraft, 0.0));
    let lowest = lowest + (gentlest - lowest) * ease(0.3, 1.0, bank_error.abs());
    let pitch_room = |alpha: f64| drift.y + NOSE_GAIN * (alpha - readings.alpha);
    let yaw_room = |slip: f64| drift.z + NOSE_GAIN * (readings.sideslip + slip);
    let slip = AIMING_SLIP * (1.0 - ease(0.1, 0.3, turn.length()));
    let pitch_rate = (NOSE_GAIN * pitch_error).max(pitch_room(lowest)).min(pitch_room(highest));
    let yaw_rate = (NOSE_GAIN * yaw_error).max(yaw_room(-slip)).min(yaw_room(slip));
    hold_rates(aircraft, DVec3::new(roll_rate, pitch_rate, yaw_rate), controls)
}

/// The way to turn from one unit vector to another, as long as the angle between them.
fn turn_toward(from: DVec3, to: DVec3) -> DVec3 {
    to.reject_from_normalized(from).normalize_or(from.cross(DVec3::Y)) * from.dot(to).clamp(-1.0, 1.0).acos()
}

/// The pitch and yaw rates, in `y` and `z`, that would leave angle of attack and sideslip as they are.
fn path_rates(aircraft: &Aircraft) -> DVec3 {
    let (airframe, body) = (aircraft.airframe(), &aircraft.body);
    let force = airframe.aerodynamics(body, &aircraft.flow).loads.force;
    let acceleration = force / airframe.mass.total + body.to_body(DVec3::NEG_Y * GRAVITY);
    let velocity = body.to_body(body.velocity - aircraft.flow.wind);
    let rolling = velocity * (body.rates.x / velocity.x.max(0.7 * velocity.length()).max(1.0));
    velocity.cross(acceleration) / velocity.length_squared().max(100.0) + rolling
}

/// The load, in g, at an angle of attack.
fn load_at(aircraft: &Aircraft, alpha: f64) -> f64 {
    let (zero, slope) = lift_line(aircraft);
    zero + slope * alpha
}

/// The angle of attack that gives a load, in g.
fn alpha_for(aircraft: &Aircraft, load: f64) -> f64 {
    let (zero, slope) = lift_line(aircraft);
    (load - zero) / slope
}

/// The load at zero angle of attack and its growth per radian, with the elevator that holds each angle.
fn lift_line(aircraft: &Aircraft) -> (f64, f64) {
    let airframe = aircraft.airframe();
    let (lift, pitch, flaps) = (&airframe.lift, &airframe.pitch, aircraft.surfaces.flaps);
    let tail = lift.elevator / pitch.elevator;
    let scale = aircraft.readings().dynamic_pressure.max(10.0) * airframe.wing.area / airframe.weight();
    let zero = lift.zero + lift.flaps * flaps - tail * (pitch.zero + pitch.flaps * flaps);
    (zero * scale, (lift.alpha - tail * pitch.alpha + airframe.drag.zero).max(0.5) * scale)
}

/// The lowest and highest angles of attack that neither stall nor overstress the aircraft.
fn alpha_range(aircraft: &Aircraft) -> (f64, f64) {
    let (stall, limits) = (&aircraft.airframe().stall, &aircraft.airframe().limits);
    let highest = alpha_for(aircraft, limits.max_g).min(stall.angle.to_radians() * STALL_MARGIN);
    let lowest = alpha_for(aircraft, limits.min_g).max(stall.negative_angle.to_radians() * STALL_MARGIN);
    (lowest.min(highest), highest)
}

/// The stick and pedals that bring the body rates to `rates`.
fn hold_rates(aircraft: &Aircraft, rates: DVec3, controls: Controls) -> Controls {
    let (airframe, body) = (aircraft.airframe(), &aircraft.body);
    let centred = Controls { pitch: 0.0, roll: 0.0, yaw: 0.0, ..aircraft.surfaces };
    let free = airframe.aerodynamics(body, &Flow { surfaces: centred, ..aircraft.flow });
    let needed = aircraft.mass.moment_for(body.rates, (rates - body.rates) * RATE_GAIN) - free.loads.moment;
    let wing = &airframe.wing;
    let scale = free.pressure.max(10.0) * wing.area * aircraft.condition.controls.max(0.05) * free.alpha.cos().max(0.3);
    let needed = needed / (DVec3::new(wing.span, wing.chord, wing.span) * scale);
    let full = airframe.full_deflection();
    let (roll, yaw) = (&airframe.roll, &airframe.yaw);
    let aileron = (needed.x / (roll.aileron * full.x)).clamp(-1.0, 1.0);
    let rudder = ((needed.z - yaw.aileron * full.x * aileron) / (yaw.rudder * full.z)).clamp(-1.0, 1.0);
    Controls {
        roll: ((needed.x - roll.rudder * full.z * rudder) / (roll.aileron * full.x)).clamp(-1.0, 1.0),
        pitch: (needed.y / (airframe.pitch.elevator * full.y)).clamp(-1.0, 1.0),
        yaw: rudder,
        ..controls
    }
}
