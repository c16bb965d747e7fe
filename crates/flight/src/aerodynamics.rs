//! Forces and moments from the air.
//!
//! Below the stall these are the textbook's sums of derivatives. Past it each half of the wing loses lift at its own
//! angle of attack, which is all that wing drop and spin need: the falling wing stalls deeper, lifts less and drags more.

use alula_math::DVec3;

use crate::{Air, Airframe, Controls, GRAVITY, Loads, RigidBody, airframe::Lateral, ease};

/// The share of the halves' difference in drag that yaws the aircraft. With all of it, spins go flat for good.
const STALLED_YAW: f64 = 0.5;

/// Everything besides the body's own motion that the loads depend on. It is held for the length of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    pub air: Air,
    pub wind: DVec3,
    pub thrust: f64,
    /// The wing's height above the ground.
    pub clearance: f64,
    /// Where the surfaces are.
    pub surfaces: Controls,
}

/// The loads, and what was found on the way to them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aerodynamics {
    pub loads: Loads,
    pub airspeed: f64,
    pub alpha: f64,
    pub sin_beta: f64,
    pub pressure: f64,
    /// How much of the wing has stalled, from 0 to 1.
    pub separation: f64,
}

/// What stalling changes on one half of the wing.
#[derive(Default)]
struct Separated {
    share: f64,
    lift: f64,
    drag: f64,
}

impl Airframe {
    /// The loads from the air and the engine.
    pub(crate) fn aerodynamics(&self, body: &RigidBody, flow: &Flow) -> Aerodynamics {
        let Self { wing, lift, drag, pitch, .. } = self;
        let surfaces = &flow.surfaces;
        let velocity = body.to_body(body.velocity - flow.wind);
        let airspeed = velocity.length();
        let thrust = DVec3::X * flow.thrust;
        let in_plane = (velocity.x * velocity.x + velocity.z * velocity.z).sqrt();
        if in_plane < 0.1 {
            return Aerodynamics {
                loads: Loads { force: thrust, moment: DVec3::ZERO },
                airspeed,
                ..Default::default()
            };
        }
        let (sin_alpha, cos_alpha, sin_beta) = (velocity.z / in_plane, velocity.x / in_plane, velocity.y / airspeed);
        let alpha = sin_alpha.atan2(cos_alpha);
        let pressure = 0.5 * flow.air.density * airspeed * airspeed;
        let scale = pressure * wing.area;
        let lengths = DVec3::new(wing.span, wing.chord, wing.span);
        let rates = body.rates * lengths * (0.5 / airspeed);
        let speed_change = self.reference_speed.map_or(0.0, |reference| (airspeed / reference - 1.0).min(1.0));
        let deflection = self.full_deflection() * DVec3::new(surfaces.roll, surfaces.pitch, surfaces.yaw) * cos_alpha;

        // Near the ground the downwash weakens: less induced drag, and a little more lift.
        let nearness = (16.0 * flow.clearance.max(0.0) / wing.span).min(1e3).powi(2);
        let downwash = nearness / (1.0 + nearness);
        let camber = lift.zero + lift.flaps * surfaces.flaps + lift.speed * speed_change;
        let attached = |alpha: f64| (camber + lift.alpha * alpha) * (1.25 - 0.25 * downwash);
        let attached_drag = |alpha: f64| drag.induced * downwash * attached(alpha).powi(2) + drag.alpha * alpha;

        // Each half acts at the arm, as a share of the span, that gives the unstalled wing its roll damping.
        let arm = (-self.roll.p / (2.0 * lift.alpha)).sqrt();
        let twist = (2.0 * arm * rates.x).clamp(-0.7, 0.7);
        let half = |alpha: f64, early: f64| {
            let past =
                (alpha.to_degrees() + early - self.stall.angle).max(self.stall.negative_angle - alpha.to_degrees());
            if past <= 0.0 {
                return Separated::default();
            }
            let share = ease(0.0, self.stall.width, past);
            let (sin, cos) = alpha.sin_cos();
            let (plate_lift, plate_drag) = (2.2 * sin * cos, 1.6 * sin * sin);
            Separated {
                share,
                lift: share * (plate_lift - attached(alpha)),
                drag: share * (plate_drag - attached_drag(alpha)),
            }
        };
        let (left, right) = (half(alpha - twist, self.stall.wing_drop), half(alpha + twist, 0.0));
        let separation = 0.5 * (left.share + right.share);

        let lateral = |by: &Lateral| {
            by.beta * sin_beta
                + by.p * rates.x
                + by.r * rates.z
                + by.aileron * deflection.x * (1.0 - 0.6 * separation)
                + by.rudder * deflection.z
        };
        let lift_sum =
            attached(alpha) + lift.q * rates.y + lift.elevator * deflection.y + 0.5 * (left.lift + right.lift);
        let polar = attached_drag(alpha) + 0.5 * (left.drag + right.drag);
        let drag_sum = (drag.zero + polar + drag.speed * speed_change).max(0.5 * drag.zero)
            + drag.flaps * surfaces.flaps
            + drag.gear * surfaces.gear
            + drag.brake * surfaces.brake
            + drag.wave * ease(0.8, 1.1, airspeed / flow.air.speed_of_sound);
        let lift_axis = DVec3::new(sin_alpha, 0.0, -cos_alpha);
        let drag_axis = DVec3::new(-cos_alpha, 0.0, -sin_alpha);
        let mut force = (lift_axis * lift_sum + drag_axis * drag_sum + DVec3::Y * lateral(&self.side)) * scale + thrust;

        // Alpha-dot follows from the forces, and feeds back into lift: solved together, it needs no memory.
        let acceleration = force / self.mass.total + body.to_body(DVec3::NEG_Y * GRAVITY) - body.rates.cross(velocity);
        let lag = 0.5 * wing.chord / airspeed;
        let apparent_mass = (scale * lift.alpha_dot * lag / self.mass.total).max(-0.5 * in_plane);
        let alpha_dot = -acceleration.dot(lift_axis) / (in_plane + apparent_mass) * lag * (1.0 - separation);
        force += lift_axis * (lift.alpha_dot * alpha_dot * scale);

        let pitch_sum = pitch.zero
            + pitch.alpha * sin_alpha
            + pitch.alpha_dot * alpha_dot
            + pitch.q * rates.y
            + pitch.speed * speed_change
            + pitch.elevator * deflection.y
            + pitch.flaps * surfaces.flaps;
        let imbalance = (lift_axis * (right.lift - left.lift) + drag_axis * (right.drag - left.drag)) * (0.5 * arm);
        let moment = DVec3::new(lateral(&self.roll), pitch_sum, lateral(&self.yaw))
            + DVec3::Y.cross(imbalance) * DVec3::new(1.0, 0.0, STALLED_YAW * cos_alpha * cos_alpha);
        Aerodynamics {
            loads: Loads { force, moment: moment * lengths * scale },
            airspeed,
            alpha,
            sin_beta,
            pressure,
            separation,
        }
    }
}
