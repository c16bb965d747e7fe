//! The `terrain` commands.

mod generate;

use anyhow::Result;

/// Makes landscapes.
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Generate(generate::Args),
}

pub(crate) fn run(command: &Command) -> Result<()> {
    match command {
        Command::Generate(args) => generate::run(args),
    }
}
