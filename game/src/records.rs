//! The player's best scores, and how a score is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::Mission;

/// The save that holds them.
pub(crate) const RECORDS: &str = "records";

/// The best score of each mission, by id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    best: BTreeMap<String, f64>,
}

impl Records {
    /// The best score so far.
    pub fn best(&self, mission: &Mission) -> Option<f64> {
        self.best.get(&mission.record_name()).copied()
    }

    /// Keeps a score if it is the best so far, and says whether it was.
    pub(crate) fn offer(&mut self, mission: &Mission, score: f64) -> bool {
        let is_best = self.best(mission).is_none_or(|best| mission.goal.beats(score, best));
        if is_best {
            self.best.insert(mission.record_name(), score);
        }
        is_best
    }
}

/// Seconds as a stopwatch shows them.
pub(crate) fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0 + 1e-6) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// A mission's score, in words.
pub(crate) fn score_text(mission: &Mission, score: f64) -> String {
    if mission.goal.is_timed() { clock(score) } else { format!("{score:.0} points") }
}
