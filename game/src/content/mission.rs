//! A mission, as its TOML file describes it. `docs/modding.md` explains each key.

use std::sync::Arc;

use alula::{TomlError, TomlFile};
use anyhow::{Error, Result};
use serde::Deserialize;

use super::{Weather, WindSetting};
use crate::controls;

/// One mission.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    /// Its file's name without the extension.
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    file: Option<Arc<TomlFile>>,
    /// Whether it is a mod with the id of one of ours.
    #[serde(skip)]
    pub(super) replaces_ours: bool,
    /// Its title.
    pub name: String,
    /// Its place in the list. Missions without one come last.
    pub number: Option<u32>,
    /// What the player reads before flying.
    #[serde(default)]
    pub brief: String,
    /// What the player reads on starting. An action in braces, such as `{brake}`, shows its controls.
    #[serde(default)]
    pub prompt: String,
    /// The id of the player's aircraft.
    pub aircraft: String,
    /// The time of day, from 0 to 24.
    #[serde(default = "mid_morning")]
    pub hour: f32,
    /// The sky.
    #[serde(default)]
    pub weather: Weather,
    /// The wind, if it is not the weather's own.
    pub wind: Option<WindSetting>,
    /// Seconds after which it is lost.
    #[serde(default = "ten_minutes")]
    pub time_limit: f64,
    /// Whether the player's best run flies alongside.
    #[serde(default)]
    pub ghost: bool,
    /// The scores for gold and silver. Finishing at all earns bronze.
    pub medals: Option<Medals>,
    /// Where the player starts.
    pub start: Start,
    /// What wins it.
    #[serde(default)]
    pub goal: Goal,
    /// The other aircraft.
    #[serde(default)]
    pub flights: Vec<OtherAircraft>,
    /// Things to shoot.
    #[serde(default)]
    pub targets: Vec<TargetRow>,
}

fn mid_morning() -> f32 {
    10.0
}

fn ten_minutes() -> f64 {
    600.0
}

/// The scores that earn the better medals: seconds, or points for landing and following.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medals {
    /// For gold.
    pub gold: f64,
    /// For silver.
    pub silver: f64,
}

/// A place on the map, or a row of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spot {
    /// The named place to measure from. Without one, it is the middle of the map, facing north.
    pub on: Option<String>,
    /// Metres along the place, which runs straight on past its ends.
    pub along: f64,
    /// Metres to the right of it.
    pub right: f64,
    /// Metres above the ground or water.
    pub up: f64,
    /// Metres above the sea, if that is higher than `up`.
    pub altitude: Option<f64>,
    /// Makes a row that ends this far along the place.
    pub until: Option<f64>,
    /// The metres between the spots of a row.
    pub every: Option<f64>,
    /// For gates, a radius of their own.
    pub radius: Option<f64>,
}

/// How an aircraft starts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// Where. On the ground, it starts parked.
    pub at: Spot,
    /// Degrees to the right of the way that the place runs.
    #[serde(default)]
    pub turn: f64,
    /// In m/s. The default is cruising speed.
    pub speed: Option<f64>,
    /// Whether the engine has failed.
    #[serde(default)]
    pub engine_out: bool,
}

/// What wins a mission.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Goal {
    /// Nothing: it is free flight.
    #[default]
    Roam,
    /// Flying through gates in order, against the clock.
    Gates {
        /// In metres.
        radius: f64,
        /// Their centres.
        through: Vec<Spot>,
    },
    /// Stopping on the runway of this name.
    Land(String),
    /// Destroying every target and enemy, against the clock.
    Destroy,
    /// Staying behind the first of the other aircraft while it flies these figures.
    Follow(Vec<Figure>),
}

/// One part of a leader's display.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// Level flight for this many seconds.
    Level(f64),
    /// A climb for this many seconds.
    Climb(f64),
    /// A dive for this many seconds.
    Dive(f64),
    /// A level turn of this many degrees to the right.
    Turn(f64),
    /// A roll of this many degrees to the right.
    Roll(f64),
    /// A pull through this many degrees: 360 is a loop.
    Pull(f64),
}

/// An aircraft that the computer flies.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtherAircraft {
    /// The id of its type.
    pub aircraft: String,
    /// Whose side it is on.
    pub side: Side,
    /// How well it is flown.
    #[serde(default)]
    pub skill: Skill,
    /// Where it starts.
    pub start: Start,
}

/// Whose side an aircraft is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The player's.
    Friend,
    /// The other.
    Enemy,
}

/// How well the computer flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Turns gently, aims badly and seldom looks behind.
    Novice,
    /// A fair fight.
    #[default]
    Regular,
    /// Flies to the aircraft's limits.
    Ace,
}

/// One target, or a row of them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetRow {
    /// What they are.
    pub kind: TargetKind,
    /// Where they are.
    pub at: Spot,
}

/// Something to shoot that does not shoot back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// A barrage balloon.
    Balloon,
    /// A fuel truck.
    Truck,
}

impl Mission {
    /// Reads a mission's file, and checks all that can be checked without a map.
    pub fn read(id: &str, file: TomlFile) -> Result<Self> {
        let mission = Self { id: id.to_owned(), ..file.read()? };
        mission.check(&file)?;
        Ok(Self { file: Some(Arc::new(file)), ..mission })
    }

    /// Puts an error at the line of a key such as `flights.2.start`.
    pub(crate) fn blame(&self, key: &str, error: Error) -> Error {
        self.file.as_ref().map(|file| file.blame(key, format!("{error:#}")).into()).unwrap_or(error)
    }

    fn check(&self, file: &TomlFile) -> Result<(), TomlError> {
        file.ensure(!self.name.trim().is_empty(), "name", "it is empty")?;
        let is_paired = self.prompt.matches('{').count() == self.prompt.matches('}').count();
        file.ensure(is_paired, "prompt", "each control's name needs both its braces, as in {guns}")?;
        for name in self.prompt.split(['{', '}']).skip(1).step_by(2) {
            controls::check_prompted(name).map_err(|error| file.blame("prompt", error))?;
        }
        file.ensure_within("hour", self.hour.into(), 0.0, 24.0)?;
        file.ensure_within("time_limit", self.time_limit, 1.0, 86_400.0)?;
        let wind = self.wind.unwrap_or_default();
        file.ensure_within("wind.from", wind.from, -360.0, 360.0)?;
        file.ensure_within("wind.speed", wind.speed, 0.0, 50.0)?;
        file.ensure_within("wind.gusts", wind.gusts, 0.0, 30.0)?;
        file.ensure(self.flights.len() <= 64, "flights", "there are more than 64")?;
        let flights = self.flights.iter().enumerate().map(|(index, it)| (format!("flights.{index}.start"), &it.start));
        for (key, start) in flights.chain([("start".to_owned(), &self.start)]) {
            file.ensure_within(&format!("{key}.turn"), start.turn, -360.0, 360.0)?;
            start.speed.map_or(Ok(()), |speed| file.ensure_within(&format!("{key}.speed"), speed, 1.0, 1_000.0))?;
        }
        match &self.goal {
            Goal::Gates { radius, through } => {
                file.ensure_within("goal.gates.radius", *radius, 3.0, 500.0)?;
                for (index, spot) in through.iter().enumerate() {
                    let key = format!("goal.gates.through.{index}.radius");
                    file.ensure_within(&key, spot.radius.unwrap_or(*radius), 3.0, 500.0)?;
                }
                file.ensure(!through.is_empty(), "goal.gates.through", "it is empty")?;
            }
            Goal::Destroy => {
                let has_enemy =
                    !self.targets.is_empty() || self.flights.iter().any(|flight| flight.side == Side::Enemy);
                file.ensure(has_enemy, "goal", "there is nothing to destroy; add `targets` or enemy `flights`")?;
            }
            Goal::Follow(figures) => {
                file.ensure(!self.flights.is_empty(), "goal.follow", "there is no leader; add one to `flights`")?;
                file.ensure(!figures.is_empty(), "goal.follow", "it has no figures")?;
            }
            Goal::Roam | Goal::Land(_) => {}
        }
        let Some(Medals { gold, silver }) = self.medals else { return Ok(()) };
        file.ensure_within("medals.gold", gold, 0.0, if self.goal.is_timed() { 86_400.0 } else { 100.0 })?;
        file.ensure(!self.goal.beats(silver, gold), "medals.silver", "it is harder to earn than gold; swap them")
    }

    /// The name that its record and its ghost are kept under. An edited copy of ours must not overwrite them.
    pub(crate) fn record_name(&self) -> String {
        if self.replaces_ours { format!("{} (mod)", self.id) } else { self.id.clone() }
    }

    /// The medal for finishing with that score.
    pub fn medal(&self, score: f64) -> Medal {
        match self.medals {
            Some(medals) if !self.goal.beats(medals.gold, score) => Medal::Gold,
            Some(medals) if !self.goal.beats(medals.silver, score) => Medal::Silver,
            _ => Medal::Bronze,
        }
    }
}

/// What finishing earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For finishing.
    Bronze,
    /// For a good score.
    Silver,
    /// For an excellent one.
    Gold,
}

impl Goal {
    /// Whether the score is a time. Otherwise it is points out of 100.
    pub(crate) fn is_timed(&self) -> bool {
        !matches!(self, Self::Land(_) | Self::Follow(_))
    }

    /// Whether `score` is better than `other`.
    pub(crate) fn beats(&self, score: f64, other: f64) -> bool {
        if self.is_timed() { score < other } else { score > other }
    }
}
