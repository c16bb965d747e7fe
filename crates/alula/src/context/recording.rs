//! Recording and replaying a running game.

use alula_ecs::World;
use alula_input::Input;
use fastrand::Rng;

use super::Context;
use crate::Replay;

#[derive(Default)]
pub(crate) struct Tapes {
    pub recording: Option<Replay>,
    /// For `--record`: the last recording that the game stopped, and the step in which it did.
    pub stopped: Option<(Replay, u64)>,
    /// A replay, and how many of its steps have begun.
    playing: Option<(Replay, u64)>,
}

impl Tapes {
    pub(super) fn before_step(&mut self, input: &mut Input) {
        if let Some((replay, played)) = &mut self.playing {
            replay.actions.play(*played, input);
            *played += 1;
        }
        self.recording.iter_mut().for_each(|replay| replay.record_actions(input));
    }

    pub(super) fn after_step(&mut self, world: &World) {
        self.recording.iter_mut().for_each(|replay| replay.record_poses(world));
        self.playing.take_if(|(replay, played)| *played >= replay.steps());
    }
}

/// `--record` and `--replay` cover a whole run, and need none of these. They are for recording one level of many.
impl Context {
    /// Begins a new recording, of the steps from the next one on, and seeds [`rng`](Self::rng) anew.
    ///
    /// Call it just before building the level, and [`set`](crate::Options::set) the flags that would start that level
    /// first: then `--replay` can play the result.
    pub fn start_recording(&mut self) {
        let seed = match &self.tapes.playing {
            Some((replay, _)) => replay.seed,
            None => self.step_rng().u64(..),
        };
        self.record_from(seed);
    }

    /// Ends the recording and returns it, if there was one.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        let mut replay = self.tapes.recording.take()?;
        replay.record_poses(&self.world);
        replay.actions.trim(&self.input);
        if self.options.record.is_some() {
            self.tapes.stopped = Some((replay.clone(), self.time.steps()));
        }
        Some(replay)
    }

    /// Gives the coming steps a replay's actions and random numbers. Call it just before building its level.
    ///
    /// Frames still see the player's own controls, for cameras and menus.
    pub fn play_replay(&mut self, replay: Replay) {
        self.seed(replay.seed);
        self.tapes.playing = (replay.steps() > 0).then_some((replay, 0));
    }

    /// Gives the steps back to the player.
    pub fn stop_replay(&mut self) {
        self.tapes.playing = None;
    }

    /// The replay that is playing, until its last step is over.
    pub fn replay(&self) -> Option<&Replay> {
        self.tapes.playing.as_ref().map(|(replay, _)| replay)
    }

    pub(crate) fn record_from(&mut self, seed: u64) {
        self.seed(seed);
        self.tapes.recording = Some(Replay::new(self.options.own_flags(), seed));
    }

    pub(crate) fn seed(&mut self, seed: u64) {
        self.step_rng().seed(seed);
    }

    fn step_rng(&mut self) -> &mut Rng {
        if self.in_frame { &mut self.other_rng } else { &mut self.rng }
    }
}
