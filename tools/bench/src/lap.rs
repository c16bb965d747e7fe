//! Timing a lap of drawn frames, for every benchmark that draws.

use std::{path::PathBuf, time::Instant};

use alula::{
    json::{Map, Value, json},
    prelude::*,
};
use cpu_time::ThreadTime;

use crate::statistics::percentile;

const WARM_UP_FRAMES: u32 = 10;

/// The picture, and how many frames to time.
#[derive(clap::Args)]
pub(crate) struct Lap {
    /// The picture's size, as WIDTHxHEIGHT.
    picture: String,
    /// How many frames the lap takes.
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Saves the view at the start of the lap.
    #[arg(long, value_name = "FILE.png")]
    shot: Option<PathBuf>,
    /// The device, by index or part of its name.
    #[arg(long)]
    gpu: Option<String>,
}

/// A game with no rules, for a benchmark to build its scene in.
pub(crate) struct Empty;

impl Game for Empty {
    fn start(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Lap {
    /// Starts a headless game with those arguments, at this size and on this device.
    pub(crate) fn start<G: Game>(&self, args: &[&str]) -> Result<Headless<G>> {
        let gpu = self.gpu.iter().flat_map(|gpu| ["--gpu", gpu]);
        Headless::start(args.iter().copied().chain(["--size", &self.picture]).chain(gpu))
    }

    /// Draws the lap, and prints `labels` and the figures as a line of JSON.
    ///
    /// Before each frame, `update` is told how far round the lap it is, from 0 to 1. `started` is when set-up began.
    pub(crate) fn time<G: Game>(
        &self,
        started: Instant,
        mut labels: Value,
        run: &mut Headless<G>,
        mut update: impl FnMut(&mut Headless<G>, f32) -> Result<()>,
    ) -> Result<()> {
        let mut draw = |run: &mut Headless<G>, lap| update(run, lap).and_then(|()| run.draw());
        (0..WARM_UP_FRAMES).try_for_each(|_| draw(run, 0.0))?;
        // A screenshot waits for what is still being made in the background, which belongs to getting ready.
        let shot = run.screenshot()?;
        let ready = started.elapsed();

        let (mut frame_ms, mut passes) = (Vec::new(), Map::new());
        let (timed, host) = (Instant::now(), ThreadTime::now());
        let frames = f64::from(self.frames);
        for frame in 0..self.frames {
            let start = Instant::now();
            draw(run, frame as f32 / self.frames as f32)?;
            frame_ms.push(start.elapsed().as_secs_f64() * 1e3);
            for pass in &run.cx.renderer.stats().passes {
                let sum = passes.get(pass.name).and_then(Value::as_f64).unwrap_or(0.0);
                passes.insert(pass.name.into(), json!(sum + f64::from(pass.milliseconds) / frames));
            }
        }
        run.cx.renderer.finish()?;
        let [wall_ms, host_ms] = [timed.elapsed(), host.elapsed()].map(|time| time.as_secs_f64() * 1e3 / frames);

        let round = |figure: f64| json!((figure * 1e3).round() / 1e3);
        passes.values_mut().for_each(|time| *time = round(time.as_f64().unwrap_or(0.0)));
        let renderer = &run.cx.renderer;
        let figures = [
            ("frame_ms", round(wall_ms)),
            ("median_ms", round(percentile(&mut frame_ms, 50.0).unwrap_or(0.0))),
            ("p99_ms", round(percentile(&mut frame_ms, 99.0).unwrap_or(0.0))),
            ("host_ms", round(host_ms)),
            ("ready_s", round(ready.as_secs_f64())),
            ("passes_ms", passes.into()),
            ("draw_calls", renderer.stats().draw_calls.into()),
            ("bytes_sent", renderer.stats().bytes_sent.into()),
            ("object_triangles", renderer.count_triangles()?.into()),
            ("terrain_triangles", renderer.stats().terrain_triangles.into()),
            ("peak_mib", peak_mib().into()),
            ("device", renderer.device().name.as_str().into()),
        ];
        figures.into_iter().for_each(|(key, figure)| labels[key] = figure);
        println!("{labels}");
        Ok(self.shot.as_ref().map_or(Ok(()), |path| shot.save(path))?)
    }
}

/// The most memory that this process has held, mapped files included, where Linux reports it.
fn peak_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}
