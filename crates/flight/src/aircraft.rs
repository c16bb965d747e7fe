//! One aircraft in motion.

use std::sync::Arc;

use alula_math::DVec3;

use crate::{
    Air, Airframe, Controls, GRAVITY, Ground, Impact, Loads, MassProperties, RigidBody, WheelState, Wind,
    aerodynamics::{Aerodynamics, Flow},
    analysis::{Trim, TrimError},
    gear,
};

/// The gear's springs are stable up to this step, in seconds. Longer steps are cut into parts.
const LONGEST_STEP: f64 = 1.0 / 100.0;

/// An aircraft in flight or on its wheels.
#[derive(Clone, Debug)]
pub struct Aircraft {
    /// Where it is and how it moves.
    pub body: RigidBody,
    /// Where the surfaces, gear and engine have got to, a little behind the pilot's controls.
    pub surfaces: Controls,
    /// What still works.
    pub condition: Condition,
    airframe: Arc<Airframe>,
    pub(crate) mass: MassProperties,
    pub(crate) flow: Flow,
    readings: Readings,
    wheels: Vec<WheelState>,
    time: f64,
}

/// How well the parts work, each from 0 (not at all) to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// Scales the engine's power.
    pub engine: f64,
    /// Scales the travel of the control surfaces.
    pub controls: f64,
}

/// What the instruments show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readings {
    /// True airspeed, in m/s.
    pub airspeed: f64,
    /// Angle of attack, in radians.
    pub alpha: f64,
    /// The sine of the sideslip, positive with the wind in the right ear.
    pub sideslip: f64,
    /// The load that the pilot feels, in g.
    pub g: f64,
    /// In pascals.
    pub dynamic_pressure: f64,
    /// Angle of attack as a share of the stalling angle: 1 at the stall.
    pub stall_approach: f64,
    /// How much of the wing has stalled, from 0 to 1.
    pub stalled: f64,
    /// The height of the centre of gravity above the ground, in metres.
    pub clearance: f64,
    /// The engine's output as a share of its full power.
    pub power: f64,
}

impl Aircraft {
    /// An aircraft with that motion, with its surfaces already where `controls` put them.
    pub fn new(airframe: Arc<Airframe>, body: RigidBody, controls: Controls) -> Self {
        let air = Air::at(body.position.y);
        let mut aircraft = Self {
            body,
            surfaces: controls,
            condition: Condition { engine: 1.0, controls: 1.0 },
            mass: airframe.mass_properties(),
            flow: Flow { air, wind: DVec3::ZERO, thrust: 0.0, clearance: f64::INFINITY, surfaces: controls },
            readings: Readings::default(),
            wheels: gear::unloaded_wheels(&airframe),
            time: 0.0,
            airframe,
        };
        aircraft.sense(DVec3::ZERO, f64::INFINITY);
        aircraft.read(&aircraft.airframe.aerodynamics(&body, &aircraft.flow), Loads::default());
        aircraft
    }

    /// An aircraft in level flight on a compass heading in radians. Its `surfaces` are the controls that hold it there.
    pub fn trimmed(airframe: Arc<Airframe>, position: DVec3, heading: f64, airspeed: f64) -> Result<Self, TrimError> {
        Ok(Trim::level(&airframe, airspeed, position.y)?.place(airframe, position, heading))
    }

    /// An aircraft that stands on the ground above or below `position`, with its brakes on.
    pub fn parked(airframe: Arc<Airframe>, position: DVec3, heading: f64, ground: &impl Ground) -> Self {
        let surface = ground.surface(position);
        let ends = |order: fn(&f64, &f64) -> std::cmp::Ordering| {
            airframe.gear.wheels.iter().map(|wheel| wheel.at).max_by(|a, b| order(&a[0], &b[0])).unwrap_or_default()
        };
        let (front, back) = (ends(f64::total_cmp), ends(|a, b| b.total_cmp(a)));
        let pitch = (front[2] - back[2]).atan2(front[0] - back[0]);
        let height = front[2] * pitch.cos() - front[0] * pitch.sin() - gear::SAG * airframe.gear.travel;
        let slope = alula_math::DQuat::from_rotation_arc(DVec3::Y, surface.normal);
        let body = RigidBody {
            position: position.with_y(surface.height) + surface.normal * (height - 1e-3),
            orientation: slope * RigidBody::orientation_from(heading, pitch, 0.0),
            ..Default::default()
        };
        let mut aircraft = Self::new(airframe, body, Controls { gear: 1.0, brake: 1.0, ..Default::default() });
        aircraft.readings.clearance = height;
        aircraft
    }

    /// Flies on for `dt` seconds. After an [`Impact`] the aircraft stays where it struck.
    pub fn step(&mut self, controls: &Controls, wind: &Wind, ground: &impl Ground, dt: f64) -> Result<(), Impact> {
        let parts = (dt / LONGEST_STEP).ceil().max(1.0);
        (0..parts as usize).try_for_each(|_| self.short_step(controls, wind, ground, dt / parts))
    }

    fn short_step(&mut self, controls: &Controls, wind: &Wind, ground: &impl Ground, dt: f64) -> Result<(), Impact> {
        let spool_time = self.airframe.engine.as_ref().map_or(1.0, |engine| engine.spool_time());
        self.surfaces.follow(controls, spool_time, dt);
        let position = self.body.position;
        let surface = ground.surface(position);
        self.sense(wind.at(position, self.time), position.y - surface.height);

        let (airframe, gear_down) = (&*self.airframe, self.surfaces.gear > 0.95);
        let near_ground = self.readings.clearance * surface.normal.y < 2.0 * airframe.wing.span;
        if near_ground && let Some(impact) = gear::strike(airframe, &self.body, gear_down, ground) {
            return Err(impact);
        }
        let support = if near_ground && gear_down {
            gear::support(airframe, &self.body, &self.surfaces, &mut self.wheels, ground, dt)?
        } else {
            self.wheels.iter_mut().for_each(WheelState::lift_off);
            Loads::default()
        };

        let mut aerodynamics = Aerodynamics::default();
        self.body.advance(&self.mass, GRAVITY, dt, |body| {
            aerodynamics = airframe.aerodynamics(body, &self.flow);
            let mut loads = aerodynamics.loads;
            loads += support;
            loads
        });
        self.read(&aerodynamics, support);
        self.time += dt;
        Ok(())
    }

    /// Gathers what stays the same through one step.
    fn sense(&mut self, wind: DVec3, clearance: f64) {
        if !self.airframe.gear.retracts {
            self.surfaces.gear = 1.0;
        }
        let air = Air::at(self.body.position.y);
        let power = self.surfaces.throttle * self.condition.engine;
        let airspeed = (self.body.velocity - wind).dot(self.body.forward());
        let Controls { pitch, roll, yaw, .. } = self.surfaces;
        let travel = self.condition.controls;
        self.flow = Flow {
            air,
            wind,
            thrust: self.airframe.engine.as_ref().map_or(0.0, |engine| engine.thrust(power, airspeed, &air)),
            clearance: clearance + 0.5 * self.airframe.wing.tip_height,
            surfaces: Controls { pitch: pitch * travel, roll: roll * travel, yaw: yaw * travel, ..self.surfaces },
        };
        (self.readings.clearance, self.readings.power) = (clearance, power);
    }

    fn read(&mut self, aerodynamics: &Aerodynamics, support: Loads) {
        let (stall, degrees) = (&self.airframe.stall, aerodynamics.alpha.to_degrees());
        self.readings = Readings {
            airspeed: aerodynamics.airspeed,
            alpha: aerodynamics.alpha,
            sideslip: aerodynamics.sin_beta,
            g: -(aerodynamics.loads.force.z + support.force.z) / self.airframe.weight(),
            dynamic_pressure: aerodynamics.pressure,
            stall_approach: (degrees / stall.angle).max(degrees / stall.negative_angle),
            stalled: aerodynamics.separation,
            ..self.readings
        };
    }

    /// Its type.
    pub fn airframe(&self) -> &Arc<Airframe> {
        &self.airframe
    }

    /// The instruments, as of the last step.
    pub fn readings(&self) -> &Readings {
        &self.readings
    }

    /// The wheels, in the order of the file.
    pub fn wheels(&self) -> &[WheelState] {
        &self.wheels
    }

    /// Whether any wheel touches.
    pub fn on_ground(&self) -> bool {
        self.wheels.iter().any(|wheel| wheel.compression > 0.0)
    }

    /// The slowest level flight at its present height and flaps, in m/s.
    pub fn stall_speed(&self) -> f64 {
        self.airframe.stall_speed(self.flow.air.density, self.surfaces.flaps)
    }
}
