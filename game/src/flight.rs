//! One sortie as the player meets it: flown, watched again, or flown by the computer behind the menus.

use std::sync::Arc;

use alula::{json, prelude::*};

use crate::{
    command_line,
    content::{Library, Mission},
    controls,
    map::Map,
    records::{RECORDS, Records, score_text},
    sim::{Event, Outcome, Progress, Sortie},
};

/// Seconds that the world goes on before the results are shown.
const LINGER: f64 = 1.8;
/// A replay whose aircraft strays this many metres from its recorded path was made by another version of the game.
const STRAY: f64 = 1.0;

/// Why a sortie is being flown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Purpose {
    Play,
    /// It is the scenery behind the menus.
    Backdrop,
    Watch(Box<Replay>),
}

/// A sortie, with its recording and its ghost.
pub struct Flight {
    /// The sortie itself.
    pub sortie: Sortie,
    pub(crate) purpose: Purpose,
    /// The best run so far, in missions that race it.
    pub(crate) ghost: Option<Replay>,
    /// The whole flight, once it is over.
    pub(crate) recording: Option<Replay>,
    /// How it stood when it was finished. The world goes on behind the results.
    pub(crate) result: Outcome,
    pub(crate) is_new_best: bool,
    /// The clock at each gate so far.
    splits: Vec<f64>,
    /// When the outcome was settled.
    ended_at: Option<f64>,
    /// Whether a replay's paths have taken over from its actions.
    on_rails: bool,
}

impl Flight {
    /// Sets up the flight that the flags in `cx.options` describe, and starts to record it or to play it back.
    pub(crate) fn new(
        cx: &mut Context,
        mission: &Mission,
        map: Arc<Map>,
        library: &Library,
        purpose: Purpose,
    ) -> Result<Self> {
        let mut sortie = Sortie::new(mission, map, library)?;
        sortie.autopilot = purpose == Purpose::Backdrop || cx.options.has("autopilot");
        cx.stop_recording();
        match &purpose {
            Purpose::Watch(replay) => cx.play_replay(Replay::clone(replay)),
            Purpose::Backdrop => cx.stop_replay(),
            Purpose::Play => {
                cx.stop_replay();
                cx.start_recording();
            }
        }
        let ghost = (mission.ghost && purpose == Purpose::Play).then(|| cx.saves.get(&best_run(mission))).flatten();
        Ok(Self {
            sortie,
            purpose,
            ghost,
            recording: None,
            result: Outcome::Flying,
            is_new_best: false,
            splits: Vec::new(),
            ended_at: None,
            on_rails: false,
        })
    }

    pub(crate) fn step(&mut self, cx: &Context) {
        let (sortie, dt) = (&mut self.sortie, Sortie::STEP);
        if !self.on_rails {
            sortie.step(&controls::commands(&cx.input), dt);
        }
        if let Purpose::Watch(replay) = &self.purpose {
            let pose = |index: usize, seconds: f64| replay.pose(&track_name(index), seconds);
            let strayed = |recorded: Transform| recorded.translation.distance(sortie.own_plane().position()) > STRAY;
            self.on_rails |= sortie.outcome == Outcome::Flying && pose(0, sortie.seconds).is_some_and(strayed);
            if self.on_rails {
                sortie.retrace(pose, dt);
            }
        }
        if sortie.events.iter().any(|event| matches!(event, Event::GatePassed | Event::GateMissed)) {
            self.splits.push(sortie.seconds + sortie.progress.penalty());
        }
        if sortie.outcome != Outcome::Flying {
            self.ended_at.get_or_insert(sortie.seconds);
        }
    }

    /// Whether it is time for the results.
    pub(crate) fn is_over(&self) -> bool {
        match &self.purpose {
            Purpose::Watch(replay) => self.sortie.seconds >= replay.seconds() - 1e-3,
            Purpose::Play | Purpose::Backdrop => self.ended_at.is_some_and(|end| self.sortie.seconds > end + LINGER),
        }
    }

    /// Ends the recording, and keeps the score and the run if they are the player's best.
    pub(crate) fn finish(&mut self, cx: &mut Context, records: &mut Records) {
        self.result = self.sortie.outcome.clone();
        let Some(mut replay) = cx.stop_recording() else { return };
        let mission = &self.sortie.mission;
        replay.state_hash = Some(self.sortie.state_hash());
        replay.notes.insert("splits".to_owned(), self.splits.clone().into());
        if let (Outcome::Complete(score), false) = (&self.sortie.outcome, self.sortie.autopilot) {
            // Another copy of the game may have set records meanwhile.
            *records =
                cx.saves.update(RECORDS, |records: &mut Records| self.is_new_best = records.offer(mission, *score));
            if self.is_new_best && mission.ghost {
                cx.saves.save(&best_run(mission), &replay);
            }
        }
        self.recording = Some(replay);
    }

    /// Saves the recording under a name that tells what it holds, and says whether that worked.
    pub(crate) fn save_replay(&self, cx: &mut Context) -> bool {
        let result = match &self.result {
            Outcome::Complete(score) => score_text(&self.sortie.mission, *score).replace(':', "m"),
            Outcome::Flying => format!("{:.0} s", self.recording.as_ref().map_or(0.0, Replay::seconds)),
            Outcome::Crashed(_) => "crashed".to_owned(),
            Outcome::Failed(_) => "failed".to_owned(),
        };
        let number = |name: &String| name.strip_prefix("replays/")?.split(' ').next()?.parse::<u32>().ok();
        let next = cx.saves.list("replays").iter().filter_map(number).max().unwrap_or(0) + 1;
        let name = format!("replays/{next:03} {} {result}", self.sortie.mission.id);
        self.recording.as_ref().is_some_and(|replay| cx.saves.save(&name, replay))
    }

    /// How many seconds ahead of the ghost the player was at the last gate.
    pub(crate) fn lead(&self) -> Option<f64> {
        let Progress::Gates { next, .. } = self.sortie.progress else { return None };
        let best = self.ghost.as_ref()?.notes.get("splits")?.get(next.checked_sub(1)?).and_then(json::Value::as_f64)?;
        Some(best - self.splits.last()?)
    }

    pub(crate) fn is_free(&self) -> bool {
        self.sortie.mission.id == command_line::FREE
    }
}

/// The name under which replays keep an aircraft's path.
pub(crate) fn track_name(index: usize) -> String {
    format!("aircraft {index}")
}

fn best_run(mission: &Mission) -> String {
    format!("ghosts/{}", mission.record_name())
}
