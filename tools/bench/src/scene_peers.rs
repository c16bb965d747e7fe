//! `scene-peers`: drawing, against Bevy.

use std::{
    env,
    io::read_to_string,
    path::{Path, PathBuf},
    process::{Command, Stdio},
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
/// Each of Bevy's figures is the better of its runs with and without GPU culling.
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
        let mut runs: [Vec<Figures>; 3] = Default::default();
        for _ in 0..args.rounds {
            runs[0].push(measure(Command::new(env::current_exe()?).arg("scene").args(words))?);
            runs[1].push(measure(Command::new(&peer).args(words))?);
            runs[2].push(measure(Command::new(&peer).args(words).arg("--gpu-culling"))?);
        }
        let cells = [(0, 1), (1, 2), (2, 0)].map(|(figure, digits)| {
            let middle = |runs: &Vec<Figures>| median(runs.iter().map(|run| run[figure]).collect()).unwrap_or(f64::NAN);
            let [ours, plain, culled] = runs.each_ref().map(middle);
            format!("{:.digits$} / {ours:.digits$} = **{:.1}x**", plain.min(culled), plain.min(culled) / ours)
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

fn measure(command: &mut Command) -> Result<Figures> {
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot run {command:?}"))?;
    let output = child.stdout.take().map(read_to_string).transpose()?.unwrap_or_default();
    let used = child.wait4()?;
    ensure!(used.status.success(), "{command:?} failed");
    let line: Value = json::from_str(&output).with_context(|| format!("{command:?} printed no figures"))?;
    let figure = |key: &str| line[key].as_f64().with_context(|| format!("{command:?} printed no {key}"));
    Ok([figure("frame_ms")?, figure("ready_s")?, used.rusage.maxrss as f64 / 1e6])
}
