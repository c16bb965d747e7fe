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
mod usage;

use std::process::ExitCode;

use clap::Parser;

use self::usage::{BadUsage, positive, refuse};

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
