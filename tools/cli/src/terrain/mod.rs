//! The `terrain` commands.

mod bake;
mod generate;

use anyhow::Result;

pub(crate) use self::bake::inspect;

/// Makes and bakes landscapes.
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Generate(generate::Args),
    Bake(bake::Args),
}

pub(crate) fn run(command: &Command) -> Result<()> {
    match command {
        Command::Generate(args) => generate::run(args),
        Command::Bake(args) => bake::run(args),
    }
}
