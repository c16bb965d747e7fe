//! What a new game costs to build, beside an empty Bevy app.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::{cargo_in, checkout};

const EDITS: usize = 5;
/// The name of both packages.
const NAME: &str = "measured";
/// A line of both programs. Each edit adds a digit to it, which changes the compiled code.
const EDITED: &str = "const SPEED: f32 = 12";

/// Measures a new game's clean release build, its size, and its rebuild after a one-line edit.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask budgets\n  cargo xtask budgets --only release --bevy")]
pub(crate) struct Args {
    /// Also measures an empty Bevy app, which takes over 20 CPU minutes for each profile
    #[arg(long)]
    bevy: bool,
    /// Measures only this profile: size and clean build in `release`, the rebuild in `dev`
    #[arg(long, value_name = "PROFILE")]
    only: Option<Profile>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Profile {
    Release,
    Dev,
}

/// A package to measure.
struct Subject {
    label: &'static str,
    folder: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut subjects = vec![new_game(scratch.path())?];
    if args.bevy {
        subjects.push(empty_bevy_app(scratch.path(), &subjects[0])?);
    }
    println!("| | Clean release build, CPU s | Stripped, MB | Rebuild, s | Rebuild, CPU s |\n|---|---|---|---|---|");
    for subject in subjects {
        time(cargo_in(&subject.folder).arg("fetch"))?;
        let release = if args.only == Some(Profile::Dev) { "- | -".into() } else { subject.clean_release()? };
        let dev = if args.only == Some(Profile::Release) { "- | -".into() } else { subject.rebuild()? };
        println!("| {} | {release} | {dev} |", subject.label);
    }
    Ok(())
}

fn new_game(scratch: &Path) -> Result<Subject> {
    let folder = scratch.join(NAME);
    time(cargo_in(&checkout()).args(["xtask", "new"]).arg(&folder).stdout(Stdio::null()))?;
    Ok(Subject { label: "Alula", folder })
}

/// It is built with the same profiles as `game`.
fn empty_bevy_app(scratch: &Path, game: &Subject) -> Result<Subject> {
    let (peer, folder) = (checkout().join("peers/bevy-empty"), scratch.join("bevy"));
    fs::create_dir_all(folder.join("src"))?;
    fs::copy(peer.join("src/main.rs"), folder.join("src/main.rs"))?;
    let ours = fs::read_to_string(game.folder.join("Cargo.toml"))?;
    let profiles = &ours[ours.find("[profile.").context("a new game has no profiles")?..];
    fs::write(folder.join("Cargo.toml"), fs::read_to_string(peer.join("Cargo.toml"))? + profiles)?;
    Ok(Subject { label: "Bevy", folder })
}

impl Subject {
    fn clean_release(&self) -> Result<String> {
        // A build folder or a compiler cache that the user has set up would make it less than clean.
        let mut build = self.build();
        let spent = time(build.arg("--release").env("CARGO_BUILD_BUILD_DIR", "target").env("RUSTC_WRAPPER", ""))?;
        let bytes = self.folder.join(format!("target/release/{NAME}{EXE_SUFFIX}")).metadata()?.len();
        Ok(format!("{:.0} | {:.1}", spent.cpu, bytes as f64 / 1e6))
    }

    /// The median of several edits.
    fn rebuild(&self) -> Result<String> {
        let main = self.folder.join("src/main.rs");
        let code = fs::read_to_string(&main)?;
        ensure!(code.contains(EDITED), "{} no longer has the line to edit, `{EDITED}`", self.label);
        time(&mut self.build())?;
        let mut runs = Vec::new();
        for digit in 0..EDITS {
            fs::write(&main, code.replace(EDITED, &format!("{EDITED}{digit}")))?;
            runs.push(time(self.build().arg("--quiet"))?);
        }
        runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
        Ok(format!("{:.2} | {:.2}", runs[EDITS / 2].wall, runs[EDITS / 2].cpu))
    }

    fn build(&self) -> Command {
        let mut cargo = cargo_in(&self.folder);
        cargo.args(["build", "--target-dir", "target"]);
        cargo
    }
}

/// Seconds that a command and its children took.
struct Spent {
    wall: f64,
    cpu: f64,
}

fn time(command: &mut Command) -> Result<Spent> {
    let start = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    ensure!(used.status.success(), "{command:?} failed");
    Ok(Spent { wall: start.elapsed().as_secs_f64(), cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64() })
}
