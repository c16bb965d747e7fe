//! How near the player is to winning.

use alula::math::DVec3;
use anyhow::{Result, anyhow};

use super::{Event, Outcome, Plane, Target};
use crate::{
    content::{Goal, Mission, Side},
    map::{Map, Runway},
};

/// Seconds added for each missed gate, and how many may be missed.
const MISS_PENALTY: f64 = 5.0;
const MISSES_ALLOWED: usize = 3;
/// A follower is in place within this many metres behind the leader, and has lost it beyond the second.
const IN_PLACE: f64 = 220.0;
const LOST: f64 = 1_000.0;

/// A ring to fly through.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Its middle.
    pub centre: DVec3,
    /// The way through it.
    pub direction: DVec3,
    /// In metres.
    pub radius: f64,
}

/// How the wheels first met the runway.
#[derive(Clone, Copy, Debug)]
pub struct Touchdown {
    /// In m/s: the hardest of all its bounces.
    pub sink_rate: f64,
    /// Metres right of the centre line.
    pub off_centre: f64,
    /// Metres past the aiming marks.
    pub long: f64,
}

impl Touchdown {
    /// The points for sink rate (of 40), centre line (of 30) and distance (of 30).
    pub(crate) fn points(&self) -> [f64; 3] {
        let share = |miss: f64, perfect: f64, worst: f64| ((worst - miss.abs()) / (worst - perfect)).clamp(0.0, 1.0);
        [
            40.0 * share(self.sink_rate, 0.8, 4.0),
            30.0 * share(self.off_centre, 1.5, 14.0),
            30.0 * share(self.long, 30.0, 280.0),
        ]
        .map(f64::round)
    }
}

/// The state of a mission's goal.
#[derive(Clone, Debug)]
pub enum Progress {
    /// There is none.
    Roam,
    /// Flying through gates.
    Gates {
        /// All of them.
        gates: Vec<Gate>,
        /// The one to fly to.
        next: usize,
        /// How many were flown past.
        missed: usize,
    },
    /// Landing.
    Land {
        /// Where.
        runway: Runway,
        /// How, once the wheels are down.
        touchdown: Option<Touchdown>,
    },
    /// Shooting.
    Destroy {
        /// Targets and enemies that remain.
        left: usize,
    },
    /// Following the leader.
    Follow {
        /// Whether the player is close behind it now.
        in_place: bool,
        /// The seconds for which the player has been.
        held: f64,
    },
}

/// What a goal is judged on after a step.
pub(super) struct Situation<'a> {
    /// The player is first.
    pub planes: &'a [Plane],
    pub targets: &'a [Target],
    /// Where the player was before the step.
    pub from: DVec3,
    pub seconds: f64,
    pub dt: f64,
    pub display_over: bool,
}

impl Progress {
    pub(super) fn new(mission: &Mission, start: DVec3, map: &Map) -> Result<Self> {
        Ok(match &mission.goal {
            Goal::Roam => Self::Roam,
            Goal::Gates { radius, through } => {
                let (mut route, mut radii) = (vec![start], vec![0.0]);
                for (index, spot) in through.iter().enumerate() {
                    let blame = |error| mission.blame(&format!("goal.gates.through.{index}"), error);
                    let row = map.row(spot).map_err(blame)?;
                    if row.iter().any(|(centre, _)| centre.y <= map.surface_height(*centre)) {
                        return Err(blame(anyhow!("a gate is half in the ground; raise it with `up`")));
                    }
                    route.extend(row.into_iter().map(|(centre, _)| centre));
                    radii.resize(route.len(), spot.radius.unwrap_or(*radius));
                }
                let gate = |index: usize| {
                    let arriving = (route[index] - route[index - 1]).normalize_or(DVec3::NEG_Z);
                    let leaving =
                        route.get(index + 1).map_or(arriving, |next| (*next - route[index]).normalize_or(arriving));
                    Gate {
                        centre: route[index],
                        direction: (2.0 * arriving + leaving).normalize(),
                        radius: radii[index],
                    }
                };
                Self::Gates { gates: (1..route.len()).map(gate).collect(), next: 0, missed: 0 }
            }
            Goal::Land(name) => Self::Land {
                runway: map.runway(name).map_err(|error| mission.blame("goal.land", error))?.clone(),
                touchdown: None,
            },
            Goal::Destroy => Self::Destroy { left: 0 },
            Goal::Follow(_) => Self::Follow { in_place: true, held: 0.0 },
        })
    }

    /// The seconds added to the clock.
    pub(crate) fn penalty(&self) -> f64 {
        if let Self::Gates { missed, .. } = self { *missed as f64 * MISS_PENALTY } else { 0.0 }
    }

    pub(super) fn judge(&mut self, now: &Situation, events: &mut Vec<Event>) -> Outcome {
        let player = &now.planes[0];
        let (position, penalty) = (player.position(), self.penalty());
        match self {
            Self::Roam => {}
            Self::Gates { gates, next, missed } => {
                let gate = gates[*next];
                let [before, after] = [now.from, position].map(|point| (point - gate.centre).dot(gate.direction));
                let miss = now.from.lerp(position, before / (before - after)).distance(gate.centre) - gate.radius;
                if before < 0.0 && after >= 0.0 && miss < 250.0 {
                    // A wing tip inside the ring is enough.
                    let through = miss < player.radius();
                    events.push(if through { Event::GatePassed } else { Event::GateMissed });
                    *missed += usize::from(!through);
                    *next += 1;
                    if *missed > MISSES_ALLOWED {
                        return Outcome::Failed(format!("Missed {missed} gates"));
                    } else if *next == gates.len() {
                        return Outcome::Complete(now.seconds + penalty + if through { 0.0 } else { MISS_PENALTY });
                    }
                }
            }
            Self::Land { runway, touchdown } => {
                let (along, off_centre) = runway.locate(position);
                if player.aircraft.readings().clearance > 20.0 {
                    *touchdown = None;
                }
                for event in events.iter() {
                    if let Event::Touchdown(0, sink_rate) = *event {
                        let long = along - runway.aiming_distance();
                        let first = touchdown.get_or_insert(Touchdown { sink_rate, off_centre, long });
                        first.sink_rate = first.sink_rate.max(sink_rate);
                    }
                }
                if let Some(touchdown) = touchdown
                    && player.velocity().length() < 3.0
                {
                    return match runway.contains(position) {
                        true => Outcome::Complete(touchdown.points().iter().sum()),
                        false => Outcome::Failed("Stopped off the runway".to_owned()),
                    };
                }
            }
            Self::Destroy { left } => {
                let enemies = now.planes.iter().filter(|plane| plane.side == Side::Enemy && plane.is_flying());
                *left = enemies.count() + now.targets.iter().filter(|target| target.health > 0.0).count();
                if *left == 0 {
                    return Outcome::Complete(now.seconds);
                }
            }
            Self::Follow { in_place, held } => {
                let to_leader = now.planes[1].position() - position;
                *in_place = to_leader.length() < IN_PLACE && to_leader.angle_between(player.course()) < 0.9;
                *held += now.dt * f64::from(*in_place);
                let points = (100.0 * *held / now.seconds).round();
                if !now.planes[1].is_flying() {
                    return Outcome::Failed("The leader is down".to_owned());
                } else if to_leader.length() > LOST || now.display_over && points < 35.0 {
                    return Outcome::Failed("Lost the leader".to_owned());
                } else if now.display_over {
                    return Outcome::Complete(points);
                }
            }
        }
        Outcome::Flying
    }
}
