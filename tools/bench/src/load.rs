//! `load`: how long one model or heightmap takes to read.

use std::{
    any::Any,
    env, fs,
    hint::black_box,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use alula_assets::{Heightmap, Model, heightmap::ReadOptions, model::Folders};
use anyhow::{Context, Result, ensure};

/// Prints the best time in milliseconds from bytes in memory to a heightmap, or a model without its textures.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The model or heightmap.
    file: PathBuf,
    /// How many times to read it.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Also prints how many bytes the peak memory of the process grew by, with the file but not the code. Linux only.
    #[arg(long)]
    memory: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let idle_memory = args.memory.then(peak_memory).transpose()?;
    let bytes = fs::read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let is_heightmap = Heightmap::is_named_like_one(&args.file);
    let mut best = Duration::MAX;
    for _ in 0..args.runs {
        let start = Instant::now();
        let loaded: Box<dyn Any> = if is_heightmap {
            Box::new(Heightmap::from_bytes(&bytes, &args.file, &ReadOptions::default())?)
        } else {
            Box::new(Model::from_bytes(&bytes, &args.file, &Folders::default())?)
        };
        best = best.min(start.elapsed());
        black_box(loaded);
    }
    println!("{:.5}", best.as_secs_f64() * 1e3);
    if let Some(idle_memory) = idle_memory {
        println!("{}", peak_memory()?.saturating_sub(idle_memory));
    }
    Ok(())
}

fn peak_memory() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let bytes = |key| -> Option<u64> {
        let kib = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"))?;
        Some(kib.trim().parse::<u64>().ok()? * 1024)
    };
    // The pages of the program itself come in as they are first run, whatever the file.
    let (peak, code) = bytes("VmHWM:").zip(bytes("RssFile:")).context("the system does not report peak memory")?;
    Ok(peak.saturating_sub(code))
}

/// This benchmark, in a process of its own.
pub(crate) fn command(file: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("load").arg(file);
    Ok(command)
}

/// The numbers that a benchmark prints, one a line, after any chatter.
pub(crate) fn figures<const N: usize>(command: &mut Command) -> Result<[f64; N]> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<f64> =
        String::from_utf8_lossy(&output.stdout).lines().filter_map(|line| line.parse().ok()).collect();
    numbers.last_chunk().copied().with_context(|| format!("{command:?} printed no figure"))
}
