//! Steady, straight flight.

use std::sync::Arc;

use alula_math::{DMat3, DVec3};

use crate::{Air, Aircraft, Airframe, Controls, GRAVITY, RigidBody, aerodynamics::Flow};

/// Why an aircraft cannot fly steadily as asked.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TrimError {
    /// The wing cannot bear the weight.
    #[error("the aircraft stalls at {0:.1} m/s")]
    Stalled(f64),
    /// The engine cannot match the drag.
    #[error("the engine is too weak to hold {0:.1} m/s")]
    Thrust(f64),
    /// The elevator cannot hold the angle of attack.
    #[error("the elevator cannot hold the aircraft at {0:.1} m/s")]
    Elevator(f64),
}

/// A state of steady, straight flight, and the controls that hold it.
#[derive(Clone, Copy, Debug)]
pub struct Trim {
    /// True airspeed, in m/s.
    pub airspeed: f64,
    /// Above the sea, in metres.
    pub height: f64,
    /// Angle of attack, in radians.
    pub alpha: f64,
    /// The angle of the path above the horizon, in radians.
    pub climb: f64,
    /// The stick and levers.
    pub controls: Controls,
}

impl Trim {
    /// Level flight, with flaps and gear up.
    pub fn level(airframe: &Airframe, airspeed: f64, height: f64) -> Result<Self, TrimError> {
        let start = Self { airspeed, height, alpha: 0.0, climb: 0.0, controls: Controls::default() };
        let trim = start.solve(airframe, |trim, throttle| trim.controls.throttle = throttle.min(1.5))?;
        if trim.controls.throttle > 1.0 { Err(TrimError::Thrust(airspeed)) } else { Ok(trim) }
    }

    /// The climb or glide that results from the throttle, flaps and gear in `controls`.
    pub fn with_power(airframe: &Airframe, airspeed: f64, height: f64, controls: Controls) -> Result<Self, TrimError> {
        let start = Self { airspeed, height, alpha: 0.0, climb: 0.0, controls };
        start.solve(airframe, |trim, climb| trim.climb = climb)
    }

    /// An aircraft in this state, at a place and on a compass heading in radians.
    pub fn place(&self, airframe: Arc<Airframe>, position: DVec3, heading: f64) -> Aircraft {
        Aircraft::new(airframe, RigidBody { position, ..self.body(heading) }, self.controls)
    }

    pub(super) fn body(&self, heading: f64) -> RigidBody {
        RigidBody {
            position: DVec3::Y * self.height,
            velocity: RigidBody::orientation_from(heading, self.climb, 0.0) * DVec3::NEG_Z * self.airspeed,
            orientation: RigidBody::orientation_from(heading, self.climb + self.alpha, 0.0),
            rates: DVec3::ZERO,
        }
    }

    /// The rates of change of the body's own velocity and of its rates, with these controls.
    pub(super) fn accelerations(&self, airframe: &Airframe, body: &RigidBody) -> (DVec3, DVec3) {
        let air = Air::at(self.height);
        let velocity = body.to_body(body.velocity);
        let thrust = airframe.engine.as_ref().map_or(0.0, |it| it.thrust(self.controls.throttle, velocity.x, &air));
        let gear = if airframe.gear.retracts { self.controls.gear } else { 1.0 };
        let surfaces = Controls { gear, ..self.controls };
        let flow = Flow { air, wind: DVec3::ZERO, thrust, clearance: f64::INFINITY, surfaces };
        let loads = airframe.aerodynamics(body, &flow).loads;
        let linear =
            loads.force / airframe.mass.total + body.to_body(DVec3::NEG_Y * GRAVITY) - body.rates.cross(velocity);
        (linear, airframe.mass_properties().angular_acceleration(body.rates, loads.moment))
    }

    /// Newton's method on angle of attack, elevator and a third unknown that `set` puts in place.
    fn solve(self, airframe: &Airframe, set: impl Fn(&mut Self, f64)) -> Result<Self, TrimError> {
        let with = |guess: DVec3| {
            let mut trim = Self { alpha: guess.x, controls: Controls { pitch: guess.y, ..self.controls }, ..self };
            set(&mut trim, guess.z);
            trim
        };
        let error = |guess: DVec3| {
            let trim = with(guess);
            let (linear, angular) = trim.accelerations(airframe, &trim.body(0.0));
            DVec3::new(linear.x, linear.z, angular.y)
        };
        let stall = (airframe.stall.angle - airframe.stall.wing_drop.max(0.0)).to_radians();
        let mut guess = DVec3::new(0.0, 0.0, 0.3);
        for _ in 0..40 {
            let now = error(guess);
            if now.length() < 1e-9 {
                return if guess.y.abs() > 1.0 { Err(TrimError::Elevator(self.airspeed)) } else { Ok(with(guess)) };
            }
            let [x, y, z] = DVec3::AXES.map(|axis| (error(guess + axis * 1e-7) - now) / 1e-7);
            let slopes = DMat3::from_cols(x, y, z);
            if !slopes.determinant().is_normal() {
                break;
            }
            guess -= (slopes.inverse() * now).clamp_length_max(0.5);
            guess.x = guess.x.clamp(-stall, stall - 1e-6);
        }
        let stalling = self.airspeed < 1.15 * airframe.stall_speed(Air::at(self.height).density, self.controls.flaps);
        Err(if stalling { TrimError::Stalled(self.airspeed) } else { TrimError::Thrust(self.airspeed) })
    }
}
