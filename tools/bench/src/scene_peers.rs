//! `scene-peers`: drawing, against Bevy.

use std::{
    env,
    io::read_to_string,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use alula::{
    json::{self, Value},
    render::{self, DeviceKind},
};
use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::statistics::median;

const ON_SOFTWARE: &[&str] = &["hello:1", "field:10000", "swarm:10000", "terrain:1024"];
const ON_HARDWARE: &[&str] = &[
    "hello:1",
    "field:10000",
    "field:100000",
    "field:1000000",
    "swarm:10000",
    "swarm:100000",
    "swarm:1000000",
    "terrain:3072",
];

/// Times Alula and Bevy in turn on each scene, and prints a table of the medians.
///
/// Each of Bevy's figures is its best: as it comes, with GPU culling, or with Alula's tuning of a software driver.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenes, each as NAME:SIZE. By default, those that suit the device.
    scenes: Vec<String>,
    /// The picture's size. By default 1920x1080, or 960x540 on a software device.
    #[arg(long, value_name = "WIDTHxHEIGHT")]
    picture: Option<String>,
    /// Frames in each lap. By default 300, or 12 on a software device.
    #[arg(long)]
    frames: Option<u32>,
    /// How many times to run each program on each scene.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The peer's program, if it is built already. Building it takes some minutes.
    #[arg(long)]
    peer: Option<PathBuf>,
}

/// Milliseconds for a frame, seconds until ready, and peak megabytes.
type Figures = [f64; 3];

pub(crate) fn run(args: &Args) -> Result<()> {
    let peer = args.peer.clone().map_or_else(build_peer, Ok)?;
    let software = render::devices()?.iter().all(|device| device.kind == DeviceKind::Software);
    let (scenes, picture, frames) =
        if software { (ON_SOFTWARE, "960x540", 12) } else { (ON_HARDWARE, "1920x1080", 300) };
    let scenes =
        if args.scenes.is_empty() { scenes.to_vec() } else { args.scenes.iter().map(String::as_str).collect() };
    let (picture, frames) = (args.picture.as_deref().unwrap_or(picture), args.frames.unwrap_or(frames).to_string());

    println!("| Scene | Frame, ms: Bevy / Alula | Ready, s | Peak memory, MB |\n|---|---|---|---|");
    for scene in scenes {
        let (name, size) = scene.split_once(':').with_context(|| format!("{scene:?} is not NAME:SIZE"))?;
        let words = [name, size, picture, &frames];
        // What Alula does for the software driver would help any program, so Bevy gets it too.
        let tuning = render::SOFTWARE_MALLOC.map(|(name, bytes)| (name, bytes.to_string()));
        let bevy = |tuned: bool| {
            let mut command = Command::new(&peer);
            command.args(words).envs(tuning.iter().filter(|_| tuned).cloned());
            command
        };
        let mut runs: [Vec<Figures>; 4] = Default::default();
        for round in 0..args.rounds as usize {
            runs[0].extend(measure(Command::new(env::current_exe()?).arg("scene").args(words), Duration::MAX)?);
            let started = Instant::now();
            runs[1].extend(measure(&mut bevy(false), Duration::MAX)?);
            // With GPU culling, Bevy sometimes never finishes on a software device.
            let patience = if software { 2 * started.elapsed() } else { Duration::MAX };
            if runs[2].len() == round {
                runs[2].extend(measure(bevy(software).arg("--gpu-culling"), patience)?);
            }
            if software {
                runs[3].extend(measure(&mut bevy(true), Duration::MAX)?);
            }
        }
        let cells = [(0, 1), (1, 2), (2, 0)].map(|(figure, digits)| {
            let middle = |runs: &Vec<Figures>| median(runs.iter().map(|run| run[figure]).collect()).unwrap_or(f64::NAN);
            let [ours, plain, culled, tuned] = runs.each_ref().map(middle);
            let best = plain.min(culled).min(tuned);
            format!("{best:.digits$} / {ours:.digits$} = **{:.1}x**", best / ours)
        });
        println!("| `{name}` {size} | {} |", cells.join(" | "));
    }
    Ok(())
}

fn build_peer() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../peers/bevy");
    let mut cargo = Command::new(env!("CARGO"));
    let status = cargo.args(["build", "--release", "--target-dir", "target"]).current_dir(&folder).status()?;
    ensure!(status.success(), "cannot build {}", folder.display());
    Ok(folder.join("target/release/bevy-peer"))
}

/// `None` if it took longer than `patience`.
fn measure(command: &mut Command, patience: Duration) -> Result<Option<Figures>> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot run {command:?}"))?;
    let used = loop {
        match child.try_wait4()? {
            Some(used) => break used,
            None if started.elapsed() < patience => thread::sleep(Duration::from_millis(50)),
            None => {
                eprintln!("{command:?} was stopped after {:.0} s", patience.as_secs_f64());
                return Ok(child.kill().and_then(|()| child.wait()).map(|_| None)?);
            }
        }
    };
    let output = child.stdout.take().map(read_to_string).transpose()?.unwrap_or_default();
    ensure!(used.status.success(), "{command:?} failed");
    let line: Value = json::from_str(&output).with_context(|| format!("{command:?} printed no figures"))?;
    let figure = |key: &str| line[key].as_f64().with_context(|| format!("{command:?} printed no {key}"));
    Ok(Some([figure("frame_ms")?, figure("ready_s")?, used.rusage.maxrss as f64 / 1e6]))
}
