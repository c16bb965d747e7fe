//! `cargo xtask dist` and `cargo xtask budgets`, kept apart so that `xtask` itself builds in seconds.

mod budgets;
mod dist;

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use clap::Parser;

/// Packs a game for players, and measures what a new game costs to build.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Dist(dist::Args),
    Budgets(budgets::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Dist(args) => dist::run(&args),
        Task::Budgets(args) => budgets::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Cargo as it would run if typed in `folder`, whose configuration then applies.
fn cargo_in(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder);
    command
}
