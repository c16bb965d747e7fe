//! What has just happened, kept for as long as the HUD shows it.

use crate::{
    content::Side,
    sim::{Event, Mark, Sortie},
};

/// Times are the sortie's seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct News {
    /// The last announcement, and when it was made.
    pub headline: Option<(&'static str, f64)>,
    /// When the player last hit something.
    pub scored_at: Option<f64>,
    /// When the player was last hit.
    pub hurt_at: Option<f64>,
}

impl News {
    /// Takes in the events of a step.
    pub(super) fn note(&mut self, sortie: &Sortie) {
        let announce = |words| Some((words, sortie.seconds));
        for event in &sortie.events {
            match *event {
                Event::GateMissed => self.headline = announce("Missed: 5 seconds added"),
                Event::Destroyed(Mark::Plane(0)) => {}
                Event::Destroyed(Mark::Target(_)) => self.headline = announce("Target destroyed"),
                Event::Destroyed(mark) if sortie.is_hostile(mark, Side::Friend) => {
                    self.headline = announce("Enemy down")
                }
                Event::Destroyed(_) => self.headline = announce("Wingman down"),
                Event::Hit { by: 0, .. } => self.scored_at = Some(sortie.seconds),
                Event::Hit { victim: Mark::Plane(0), .. } => self.hurt_at = Some(sortie.seconds),
                _ => {}
            }
        }
    }
}
