//! `alula-tools`: inspects, converts, merges and checks models and heightmaps, on a machine with no devices.

mod check;
mod convert;
mod files;
mod inspect;
mod merge;
mod model;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, converts, merges and checks models and heightmaps.
#[derive(Parser)]
#[command(name = "alula-tools", version, after_help = "Exit status: 0 done, 1 bad input, 2 bad usage.")]
enum Command {
    Inspect(inspect::Args),
    Convert(convert::Args),
    Merge(merge::Args),
    Check(check::Args),
}

/// Words that parse but make no sense together. Like those that do not parse, they end in exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(args) => inspect::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Check(args) => check::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    output::error(&error);
    ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
}
