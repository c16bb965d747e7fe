//! One attempt at a mission.

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use alula::math::{DVec3, Transform};
use alula_flight::{Controls, RigidBody, Wind};
use anyhow::{Result, anyhow};

use super::{Commands, Event, Mark, Orders, Ordnance, Plane, Player, Progress, Target, goal::Situation, pilot::Pilot};
use crate::{
    content::{Figure, Goal, Library, Mission, Side, Skill},
    map::Map,
};

/// How a sortie stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// It goes on.
    Flying,
    /// It was won, with this score.
    Complete(f64),
    /// The player's aircraft was lost, for this reason.
    Crashed(String),
    /// The goal was missed, for this reason.
    Failed(String),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flying => f.write_str("Still flying"),
            Self::Complete(score) => write!(f, "Complete, with a score of {score:.1}"),
            Self::Crashed(cause) | Self::Failed(cause) => f.write_str(cause),
        }
    }
}

/// A mission being flown. The same commands always give the same flight.
#[derive(Clone)]
pub struct Sortie {
    /// What is being flown.
    pub mission: Mission,
    /// Where.
    pub map: Arc<Map>,
    /// The air.
    pub wind: Wind,
    /// Every aircraft. The player's is first.
    pub planes: Vec<Plane>,
    /// Every target, destroyed or not.
    pub targets: Vec<Target>,
    /// What has been fired.
    pub ordnance: Ordnance,
    /// The player's cockpit.
    pub player: Player,
    /// The state of the goal.
    pub progress: Progress,
    /// How it stands. The world goes on after it is settled.
    pub outcome: Outcome,
    /// Seconds since the start.
    pub seconds: f64,
    /// What happened in the last step.
    pub events: Vec<Event>,
    /// Whether the computer flies for the player.
    pub autopilot: bool,
    /// What the leader is flying, until the display is over.
    pub figure: Option<Figure>,
    /// One for each aircraft.
    pilots: Vec<Pilot>,
    /// The marks that the player has just stepped past, and when the last was.
    pub(super) passed_over: Vec<Mark>,
    pub(super) passed_over_at: f64,
    pub(super) random: fastrand::Rng,
}

impl Sortie {
    /// The seconds in one of the game's steps.
    pub const STEP: f64 = 1.0 / alula::ecs::STEPS_PER_SECOND as f64;

    /// Sets a mission up.
    pub fn new(mission: &Mission, map: Arc<Map>, library: &Library) -> Result<Self> {
        let wind = mission.wind.unwrap_or(mission.weather.wind());
        let wind = Wind::from_bearing(wind.from, wind.speed, wind.gusts);
        let kinds = library.types_in(mission)?;
        let plane = |index: usize, key: &str, side, start| {
            Plane::new(kinds[index].clone(), side, start, &map, &wind).map_err(|error| mission.blame(key, error))
        };
        let mut planes = vec![plane(0, "start", Side::Friend, &mission.start)?];
        let mut pilots = vec![Pilot::new(Skill::Ace, &planes[0])];
        for (index, flight) in mission.flights.iter().enumerate() {
            let plane = plane(index + 1, &format!("flights.{index}.start"), flight.side, &flight.start)?;
            pilots.push(Pilot::new(flight.skill, planes.push_mut(plane)));
        }
        if let Goal::Follow(figures) = &mission.goal {
            pilots[1].display(figures);
        }
        let mut targets = Vec::new();
        for (index, row) in mission.targets.iter().enumerate() {
            let spots =
                map.row(&row.at).map_err(|error| mission.blame(&format!("targets.{index}.at"), error))?.into_iter();
            targets.extend(spots.map(|(position, heading)| Target { kind: row.kind, position, heading, health: 12.0 }));
        }
        let armed = planes[0].kind.traits.guns.is_some() || planes[0].missiles > 0;
        if !armed && matches!(mission.goal, Goal::Destroy) {
            return Err(mission.blame("aircraft", anyhow!("it is unarmed, but the goal is to destroy")));
        }
        Ok(Self {
            mission: mission.clone(),
            progress: Progress::new(mission, planes[0].position(), &map)?,
            player: Player::new(&planes[0]),
            map,
            wind,
            planes,
            targets,
            figure: pilots.get(1).and_then(Pilot::figure),
            pilots,
            ordnance: Ordnance::default(),
            outcome: Outcome::Flying,
            seconds: 0.0,
            events: Vec::new(),
            autopilot: false,
            passed_over: Vec::new(),
            passed_over_at: 0.0,
            random: fastrand::Rng::with_seed(1),
        })
    }

    /// The player's aircraft.
    pub fn own_plane(&self) -> &Plane {
        &self.planes[0]
    }

    /// Has the computer fly for the player, with this skill in a fight.
    pub fn hand_to_computer(&mut self, skill: Skill) {
        (self.autopilot, self.pilots[0]) = (true, Pilot::new(skill, &self.planes[0]));
    }

    /// Moves everything on by `dt` seconds.
    pub fn step(&mut self, commands: &Commands, dt: f64) {
        self.events.clear();
        self.seconds += dt;
        let from = self.planes[0].position();
        let mut pilots = std::mem::take(&mut self.pilots);
        for (index, pilot) in pilots.iter_mut().enumerate() {
            if self.planes[index].wreck.is_some() {
                continue;
            }
            let by_hand = index == 0 && !self.autopilot && !matches!(self.outcome, Outcome::Complete(_));
            if by_hand && commands.next_target {
                self.pass_over_mark();
            }
            self.choose_mark(index, !by_hand);
            let orders = if !self.planes[index].is_flying() {
                Orders { controls: Controls { roll: 0.45, pitch: 0.06, ..Default::default() }, ..Default::default() }
            } else if by_hand {
                self.player.orders(commands, &self.planes[0], &self.map, dt)
            } else {
                pilot.orders(self, index, dt)
            };
            if index == 0 && !by_hand {
                (self.player.levers, self.player.aim) = (orders.controls, None);
            }
            self.use_weapons(index, &orders, dt);
            let was_flying = self.planes[index].is_flying();
            self.planes[index].fly(index, &orders.controls, &self.map, &self.wind, dt, &mut self.events);
            if was_flying && !self.planes[index].is_flying() {
                self.events.push(Event::Destroyed(Mark::Plane(index)));
            }
        }
        self.figure = pilots.get(1).and_then(Pilot::figure);
        self.pilots = pilots;
        self.collide();
        self.move_ordnance(dt);
        if self.outcome == Outcome::Flying {
            self.outcome = self.judge(from, dt);
        }
    }

    /// Flies on, with no commands, until it is settled or its time is up.
    pub fn rehearse(&mut self) -> &Outcome {
        while self.outcome == Outcome::Flying && self.seconds <= self.mission.time_limit {
            self.step(&Commands::default(), Self::STEP);
        }
        &self.outcome
    }

    /// In place of a step, puts each aircraft where `path` says that it was at a time. One with no place is a wreck.
    pub(crate) fn retrace(&mut self, path: impl Fn(usize, f64) -> Option<Transform>, dt: f64) {
        self.events.clear();
        self.ordnance = Ordnance::default();
        self.seconds += dt;
        let from = self.planes[0].position();
        for (index, plane) in self.planes.iter_mut().enumerate().filter(|(_, plane)| plane.wreck.is_none()) {
            let Some((before, now)) = path(index, self.seconds - dt).zip(path(index, self.seconds)) else {
                plane.crash("Crashed".to_owned(), false, &mut self.events);
                continue;
            };
            let (position, orientation) = (now.translation, now.rotation.as_dquat());
            let body =
                RigidBody { position, orientation, velocity: (position - before.translation) / dt, rates: DVec3::ZERO };
            // One short step brings the instruments up to date.
            plane.aircraft.body = body;
            plane.aircraft.step(&plane.aircraft.surfaces.clone(), &self.wind, &*self.map, 1e-4).ok();
            plane.aircraft.body = body;
        }
        if self.outcome == Outcome::Flying && matches!(self.progress, Progress::Gates { .. }) {
            self.outcome = self.judge(from, dt);
        }
    }

    fn judge(&mut self, from: DVec3, dt: f64) -> Outcome {
        let player = &self.planes[0];
        if !player.is_flying() {
            return Outcome::Crashed(player.wreck.clone().unwrap_or_else(|| "Shot down".to_owned()));
        } else if self.seconds > self.mission.time_limit && !matches!(self.progress, Progress::Roam) {
            return Outcome::Failed("Out of time".to_owned());
        }
        let display_over = self.figure.is_none();
        let now =
            Situation { planes: &self.planes, targets: &self.targets, from, seconds: self.seconds, dt, display_over };
        self.progress.judge(&now, &mut self.events)
    }

    /// Wrecks aircraft that touch each other or a target.
    fn collide(&mut self) {
        for index in 0..self.planes.len() {
            let plane = &self.planes[index];
            let touches = |mark: &Mark| {
                let (position, _, radius) = self.locate(*mark);
                *mark != Mark::Plane(index) && position.distance(plane.position()) < 0.7 * (radius + plane.radius())
            };
            let other = self.marks().filter(|_| plane.is_flying()).find(touches);
            if let Some(other) = other {
                let cause = if let Mark::Plane(_) = other { "Collided in mid-air" } else { "Flew into a target" };
                for mark in [other, Mark::Plane(index)] {
                    self.damage(mark, f64::INFINITY);
                    if let Mark::Plane(index) = mark {
                        self.planes[index].crash(cause.to_owned(), false, &mut self.events);
                    }
                }
            }
        }
    }

    /// Where the player should go next.
    pub fn objective(&self) -> Option<DVec3> {
        match &self.progress {
            Progress::Roam => None,
            Progress::Gates { gates, next, .. } => gates.get(*next).map(|gate| gate.centre),
            Progress::Land { runway, touchdown } => touchdown.is_none().then(|| runway.point(runway.aiming_distance())),
            Progress::Destroy { .. } => self.planes[0].mark.map(|mark| self.locate(mark).0),
            Progress::Follow { .. } => Some(self.planes[1].position()),
        }
    }

    /// A digest of every aircraft's motion and health, for telling whether two flights were the same.
    pub fn state_hash(&self) -> String {
        let mut hasher = DefaultHasher::new();
        for plane in &self.planes {
            let body = plane.aircraft.body;
            let vectors =
                [body.position, body.velocity, body.rates, body.orientation.xyz(), DVec3::splat(plane.health)];
            vectors.map(|vector| vector.to_array().map(f64::to_bits)).hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }
}
