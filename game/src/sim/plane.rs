//! One aircraft in a mission.

use std::sync::Arc;

use alula::math::{DVec3, Transform};
use alula_flight::{Aircraft, Condition, Controls, Impact, Wind, analysis::Trim};
use anyhow::{Context, Result, ensure};

use super::{Event, Mark, weapons::Reload};
use crate::{
    content::{AircraftType, Side, Start},
    map::{Map, Obstacle},
};

/// Nothing that flies moves or turns faster, in m/s and rad/s.
const FASTEST: f64 = 10_000.0;
const FASTEST_SPIN: f64 = 200.0;

/// All that a pilot, human or not, can do in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orders {
    /// Stick, pedals and levers.
    pub controls: Controls,
    /// Whether the trigger is held.
    pub guns: bool,
    /// Launches a missile, if one has a lock.
    pub missile: bool,
    /// Drops flares.
    pub flares: bool,
}

/// An aircraft with a side, weapons and damage.
#[derive(Clone, Debug)]
pub struct Plane {
    /// Its type.
    pub kind: Arc<AircraftType>,
    /// Its motion.
    pub aircraft: Aircraft,
    /// Whose side it is on.
    pub side: Side,
    /// From 1 down to 0, at which it falls out of the sky.
    pub health: f64,
    /// Why it is a wreck, once it is.
    pub wreck: Option<String>,
    /// What it is after.
    pub mark: Option<Mark>,
    /// From 0 to 1, at which a missile can be launched at `mark`.
    pub lock: f64,
    /// From 0 to 1, at which the guns slow down.
    pub gun_heat: f64,
    /// Missiles left.
    pub missiles: u32,
    /// Bursts of flares left.
    pub flares: u32,
    pub(super) reload: Reload,
    pub(super) rounds_fired: usize,
    /// Seconds since its wheels were last on the ground.
    airborne: f64,
}

impl Plane {
    pub(super) fn new(kind: Arc<AircraftType>, side: Side, start: &Start, map: &Map, wind: &Wind) -> Result<Self> {
        let (position, heading) = map.spot(&start.at)?;
        let (airframe, heading) = (kind.airframe.clone(), heading + start.turn.to_radians());
        let parked = position.y < map.surface_height(position) + 1.0;
        ensure!(!parked || !airframe.gear.wheels.is_empty(), "the {} has no wheels to stand on", airframe.name);
        let mut aircraft = if parked {
            Aircraft::parked(airframe, position, heading, map)
        } else {
            let speed = start.speed.unwrap_or_else(|| kind.cruise(position.y));
            let glide = || Trim::with_power(&airframe, speed, position.y, Controls::default());
            let trim =
                if start.engine_out { glide() } else { Trim::level(&airframe, speed, position.y).or_else(|_| glide()) };
            let trim = trim.with_context(|| format!("the {} cannot start at that `speed`", airframe.name))?;
            let mut aircraft = trim.place(airframe, position, heading);
            aircraft.body.velocity += wind.steady;
            aircraft
        };
        aircraft.condition.engine = f64::from(!start.engine_out);
        Ok(Self {
            aircraft,
            side,
            health: 1.0,
            wreck: None,
            mark: None,
            lock: 0.0,
            gun_heat: 0.0,
            missiles: kind.traits.missiles,
            flares: kind.traits.flares,
            reload: Reload::default(),
            rounds_fired: 0,
            airborne: if parked { 0.0 } else { f64::INFINITY },
            kind,
        })
    }

    /// Its centre of gravity.
    pub fn position(&self) -> DVec3 {
        self.aircraft.body.position
    }

    /// Its velocity over the ground.
    pub fn velocity(&self) -> DVec3 {
        self.aircraft.body.velocity
    }

    /// The way it is going or, at a walking pace, facing.
    pub fn course(&self) -> DVec3 {
        if self.velocity().length() > 8.0 { self.velocity().normalize() } else { self.aircraft.body.forward() }
    }

    /// Where its model goes.
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.position()).with_rotation(self.aircraft.body.orientation.as_quat())
    }

    /// Whether it stands where it was put, on its wheels.
    pub(crate) fn is_parked(&self) -> bool {
        self.velocity() == DVec3::ZERO
    }

    /// Whether it can still fly and fight.
    pub fn is_flying(&self) -> bool {
        self.health > 0.0 && self.wreck.is_none()
    }

    /// The airspeed to come in to land at, with the flaps as they are.
    pub(crate) fn approach_speed(&self) -> f64 {
        1.35 * self.aircraft.stall_speed()
    }

    /// Whether the stall horn sounds. The instructor's hardest pull stays just short of it.
    pub(crate) fn is_near_stall(&self) -> bool {
        let readings = self.aircraft.readings();
        !self.aircraft.on_ground()
            && (readings.stall_approach > 0.92 || readings.airspeed < 1.12 * self.aircraft.stall_speed())
    }

    /// The radius of the ball that stands for it when it hits or is hit.
    pub(crate) fn radius(&self) -> f64 {
        0.35 * self.aircraft.airframe().wing.span
    }

    /// Where on its model the latest round left.
    pub(crate) fn muzzle(&self) -> DVec3 {
        self.kind.muzzles[self.rounds_fired % self.kind.muzzles.len()]
    }

    /// Flies one step, and is wrecked by whatever lies on its way.
    pub(super) fn fly(
        &mut self,
        index: usize,
        controls: &Controls,
        map: &Map,
        wind: &Wind,
        dt: f64,
        events: &mut Vec<Event>,
    ) {
        let (from, sink_rate) = (self.position(), -self.velocity().y);
        let before = self.aircraft.body;
        let stepped = self.aircraft.step(controls, wind, map, dt);
        // A mod's figures can each be possible and still shake the aircraft apart.
        let body = &self.aircraft.body;
        if !(body.velocity.length() < FASTEST && body.rates.length() < FASTEST_SPIN) {
            self.aircraft = Aircraft::new(self.kind.airframe.clone(), before, Controls::default());
            return self.crash("The aircraft broke up".to_owned(), false, events);
        }
        if let Err(impact) = stepped {
            return self.crash(impact.to_string(), impact == Impact::Water, events);
        }
        // The flight model looks only at where a step ends. A thin ridge or a pier can lie in between.
        if let Some(hit) = map.sweep(from, self.position(), 0.7 * self.radius()) {
            self.aircraft.body.position = hit.point;
            return self.crash(hit.obstacle.cause(), hit.obstacle == Obstacle::Water, events);
        }
        if self.aircraft.on_ground() && self.airborne > 0.3 {
            events.push(Event::Touchdown(index, sink_rate.max(0.0)));
        }
        self.airborne = if self.aircraft.on_ground() { 0.0 } else { self.airborne + dt };
    }

    pub(super) fn crash(&mut self, cause: String, in_water: bool, events: &mut Vec<Event>) {
        events.push(if in_water { Event::Ditching(self.position()) } else { Event::Explosion(self.position(), 9.0) });
        self.wreck = Some(cause);
    }

    /// Takes damage, which weakens the engine and the controls.
    pub(super) fn damage(&mut self, points: f64) {
        self.health = (self.health - points / self.kind.traits.toughness).max(0.0);
        let Condition { engine, controls } = self.aircraft.condition;
        self.aircraft.condition = if self.health > 0.0 {
            Condition { engine: engine.min(0.55 + 0.6 * self.health), controls: controls.min(0.6 + 0.5 * self.health) }
        } else {
            Condition { engine: 0.0, controls }
        };
    }
}
