//! A running game. Window and headless runs both go through this.

use std::panic::{self, AssertUnwindSafe};

use alula_assets::file;
use alula_audio::{Audio, WavWriter};
use alula_ecs::STEPS_PER_SECOND;
use alula_render::Renderer;
use anyhow::{Context as _, Result};

use super::{Plan, erased::Hooks, interrupt};
use crate::{Context, Report, report};

/// What the main loop keeps besides the game and its context.
pub(super) struct Session {
    wav: Option<WavWriter>,
    /// The run is over after this many steps.
    last_step: Option<u64>,
    /// How many steps `--replay` holds, and the hash on which they should end.
    expected: Option<(u64, String)>,
}

pub(super) fn steps_in(seconds: f64) -> u64 {
    (seconds * f64::from(STEPS_PER_SECOND)).round() as u64
}

impl Session {
    /// Makes the context that a game starts in. [`begin`](Self::begin) follows that.
    pub(super) fn open(plan: Plan, renderer: Renderer) -> (Self, Context) {
        let Plan { options, window, saves, replay, .. } = plan;
        let audio = match options {
            _ if options.wav.is_some() => Audio::offline(),
            _ if options.headless => Audio::silent(),
            _ => Audio::open(),
        };
        let limits = [options.seconds.map(steps_in), replay.as_ref().map(|replay| replay.steps())];
        let expected = replay.as_ref().and_then(|replay| Some((replay.steps(), replay.state_hash.clone()?)));
        let seed = replay.as_ref().map(|replay| replay.seed).or(options.seed);
        let seed = seed.unwrap_or_else(|| if options.headless { 0 } else { fastrand::u64(..) });

        let mut cx = Context::new(options, window, renderer, audio, saves);
        cx.seed(seed);
        if cx.options.record.is_some() {
            cx.record_from(seed);
        }
        replay.into_iter().for_each(|replay| cx.play_replay(replay));
        (Self { wav: None, last_step: limits.into_iter().flatten().min(), expected }, cx)
    }

    /// Runs the first frame of a game that has started.
    pub(super) fn begin(&mut self, game: &mut dyn Hooks, cx: &mut Context) -> Result<()> {
        if let Some(path) = &cx.options.wav {
            self.wav = Some(WavWriter::create(path).with_context(|| format!("cannot write {}", path.display()))?);
        }
        cx.collisions.update(&cx.world);
        self.update(game, cx, 0.0);
        cx.check_bindings();
        Ok(())
    }

    pub(super) fn last_step(&self) -> Option<u64> {
        self.last_step
    }

    pub(super) fn is_over(&self, cx: &Context) -> bool {
        cx.ending.is_some() || interrupt::has_come() || self.last_step.is_some_and(|last| cx.time.steps() >= last)
    }

    /// Runs the steps that fall within `seconds`, and then one frame, all but the drawing.
    pub(super) fn update(&mut self, game: &mut dyn Hooks, cx: &mut Context, seconds: f64) {
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| self.advance(game, cx, seconds))) {
            // The game's own state is not fit to save, but the steps that led here are what it takes to find out why.
            if let Err(error) = write_recording(cx, None) {
                tracing::error!("{error:#}");
            }
            panic::resume_unwind(panic);
        }
    }

    fn advance(&mut self, game: &mut dyn Hooks, cx: &mut Context, seconds: f64) {
        if cx.options.headless {
            cx.window.size = cx.window.wanted_size.take().unwrap_or(cx.window.size);
        }
        // Headless frames fall on steps, so there is nothing to blend.
        let blends = !cx.options.headless;
        cx.time.advance(seconds);
        while !self.is_over(cx) && cx.time.take_step() {
            if blends && !cx.time.is_step_due() {
                cx.world.remember();
            }
            cx.step(|cx| game.on_step(cx));
        }
        cx.time.end_steps();
        if cx.time.paused {
            cx.input.skip_step();
        }
        cx.frame(if blends && !self.is_over(cx) { cx.time.blend() } else { 1.0 }, |cx| game.on_frame(cx));

        tracing::debug_span!("sound").in_scope(|| cx.audio.update(seconds));
        if let Some(wav) = &mut self.wav
            && let Err(error) = wav.append(&cx.audio.take_samples())
        {
            cx.fail(anyhow::Error::from(error).context("cannot write the sound"));
        }
    }

    /// Lets the game save, and writes the files that the command line asked for.
    pub(super) fn finish(self, game: &mut dyn Hooks, cx: &mut Context) -> Result<Report> {
        // Each is tried, so that a device lost in the screenshot does not cost the replay.
        let ending = cx.ending.replace(Ok(())).unwrap_or(Ok(()));
        let screenshot = cx.options.screenshot.clone().map_or(Ok(()), |path| Ok(cx.screenshot()?.save(path)?));
        let drawn = cx.renderer.finish().map_err(anyhow::Error::from);
        let report = report(game, cx);
        let hash = report.get("state_hash");
        let hash = hash.as_str().map_or_else(|| hash.to_string(), str::to_owned);
        if self.expected.is_some_and(|(steps, expected)| steps == cx.time.steps() && expected != hash) {
            tracing::warn!("the replay ended differently from its recording: the game or its assets have changed");
        }
        let outputs = [
            write_recording(cx, Some(hash)),
            cx.options.report.as_ref().map_or(Ok(()), |path| {
                let json = serde_json::to_string_pretty(&report)? + "\n";
                file::write(path, json.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
            }),
            self.wav.map_or(Ok(()), WavWriter::finish).context("cannot write the sound"),
        ];
        game.on_stop(cx);
        cx.store_bindings();
        cx.saves.retry();
        cx.show_notices();
        [ending, screenshot, drawn].into_iter().chain(outputs).collect::<Result<()>>().map(|()| report)
    }
}

pub(super) fn report(game: &dyn Hooks, cx: &Context) -> Report {
    let mut report = Report::default();
    report.set("seconds", cx.time.seconds());
    report.set("state_hash", report::state_hash(&cx.world));
    report.set("device", &cx.renderer.device().name);
    report.set("validation_errors", cx.renderer.validation_messages().len());
    game.on_report(cx, &mut report);
    report
}

fn write_recording(cx: &mut Context, state_hash: Option<String>) -> Result<()> {
    let Some(path) = &cx.options.record else { return Ok(()) };
    let running = cx.tapes.recording.clone().map(|replay| (replay, cx.time.steps()));
    let Some((mut replay, ended_at)) = running.or(cx.tapes.stopped.take()) else { return Ok(()) };
    replay.actions.trim(&cx.input);
    if ended_at == cx.time.steps() {
        replay.state_hash = state_hash;
    }
    replay.save(path)
}
