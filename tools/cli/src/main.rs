//! `alula-tools`: inspects, converts, merges and checks models and heightmaps, on a machine with no devices.

mod check;
mod convert;
mod files;
mod heightmap;
mod inspect;
mod merge;
mod model;
mod output;
mod scratch;
mod terrain;

use std::{process::ExitCode, str::FromStr};

use clap::Parser;

/// Inspects, converts, merges and checks models and heightmaps.
#[derive(Parser)]
#[command(name = "alula-tools", version, after_help = "Exit status: 0 done, 1 bad input, 2 bad usage.")]
enum Command {
    Inspect(inspect::Args),
    Convert(convert::Args),
    Merge(merge::Args),
    Check(check::Args),
    #[command(subcommand)]
    Terrain(terrain::Command),
}

/// Words that parse but make no sense together. Like those that do not parse, they end in exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

/// Fails if any of these options was given, since they are not for the file at hand.
fn refuse<Options: Default + PartialEq>(options: &Options, complaint: &str) -> Result<(), BadUsage> {
    if *options == Options::default() { Ok(()) } else { Err(BadUsage(complaint.into())) }
}

/// Parses a number above 0.
fn positive<T: FromStr + Copy + Into<f64>>(word: &str) -> Result<T, &'static str> {
    word.parse().ok().filter(|&number: &T| (1e-30..1e30).contains(&number.into())).ok_or("it must be a number above 0")
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(args) => inspect::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Terrain(command) => terrain::run(&command),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    output::error(&error);
    ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
}
