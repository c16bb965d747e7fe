//! `cargo xtask aircraft FILE`: what an aircraft file will do in the air.

use std::{fs, path::PathBuf, process::ExitCode};

use alula_flight::{Airframe, TomlFile, analysis::Report};
use anyhow::{Context, Result};
use clap::Parser;

/// Prints an aircraft's speeds, trim and five modes.
#[derive(Parser)]
#[command(name = "cargo xtask aircraft")]
struct Args {
    /// The aircraft's TOML file.
    file: PathBuf,
    /// The true airspeed to trim at, in m/s. The default is cruising speed.
    #[arg(long, value_parser = |text: &str| within(text, 1.0, 1_000.0))]
    speed: Option<f64>,
    /// The height above the sea, in metres.
    #[arg(long, default_value_t = 0.0, value_parser = |text: &str| within(text, 0.0, 30_000.0))]
    height: f64,
}

fn within(text: &str, low: f64, high: f64) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| (low..=high).contains(value))
        .ok_or(format!("expected a number from {low} to {high}"))
}

fn report(args: &Args) -> Result<Report> {
    let name = || args.file.display().to_string();
    let airframe = Airframe::read(&TomlFile::new(&args.file, &fs::read(&args.file).with_context(name)?)?)?;
    Report::of(&airframe, args.speed, args.height).with_context(name)
}

fn main() -> ExitCode {
    let args = Args::parse();
    match report(&args) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
