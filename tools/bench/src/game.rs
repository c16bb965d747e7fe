//! `game`: how long a frame of Ridgeline takes.

use std::time::Instant;

use alula::{json::json, prelude::*};
use alula_ridgeline::Ridgeline;

use crate::lap::Lap;

/// The seconds of flight that the lap covers, however many frames it has.
const FLIGHT: f64 = 10.0;

/// Draws the start of Ridgeline's valley run, flown by the autopilot with the HUD on, and prints the times as JSON.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// low, medium, high or ultra.
    quality: Quality,
    #[command(flatten)]
    lap: Lap,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (started, quality) = (Instant::now(), args.quality.to_string());
    let mut run = args.lap.start::<Ridgeline>(&["valley-run", "--autopilot", "--quality", &quality])?;
    args.lap.time(started, json!({ "scene": "game", "quality": quality }), &mut run, |run, lap| {
        let behind = FLIGHT * f64::from(lap) - run.game.flight.sortie.seconds;
        run.cx.time.scale = (behind / f64::from(run.cx.time.step())).max(1.0);
        Ok(())
    })
}
