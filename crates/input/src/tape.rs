//! Recording the actions of each step, and playing them back.

use serde::{Deserialize, Serialize};

use crate::{
    Input,
    action::{Phase, State},
};

/// What every action read in each of a run of steps. Only changes are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape {
    steps: u64,
    tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Track {
    action: String,
    /// Each state holds from its step until the next one's.
    changes: Vec<(u64, State)>,
}

impl Tape {
    /// How many steps it holds.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Appends the step that [`Input::begin_step`] has just begun. Give a tape the same `Input` each time, and no
    /// more steps once it is trimmed.
    pub fn record(&mut self, input: &Input) {
        for (index, action) in input.actions.iter().enumerate() {
            if index == self.tracks.len() {
                self.tracks.push(Track { action: action.name.clone(), changes: Vec::new() });
            }
            let (changes, state) = (&mut self.tracks[index].changes, action.seen[Phase::Step as usize]);
            if changes.last().map_or_else(State::default, |&(_, last)| last) != state {
                changes.push((self.steps, state));
            }
        }
        self.steps += 1;
    }

    /// Ends a recording by dropping the actions that only frames read, such as those of menus and cameras.
    pub fn trim(&mut self, input: &Input) {
        let matters = |track: &Track| input.find(&track.action).is_some_and(|action| action.matters_to_steps.get());
        self.tracks.retain(|track| !track.changes.is_empty() && matters(track));
    }

    /// Makes the step that has just begun read as the recorded one, whatever the player does. Frames still see the
    /// player's controls. Past the end, nothing is pressed.
    pub fn play(&self, step: u64, input: &mut Input) {
        input.actions.iter_mut().for_each(|action| action.seen[Phase::Step as usize] = State::default());
        for track in self.tracks.iter().filter(|_| step < self.steps) {
            if let Some(&(_, state)) = track.changes[..track.changes.partition_point(|&(from, _)| from <= step)].last()
            {
                input.declare(&track.action).seen[Phase::Step as usize] = state;
            }
        }
    }
}
