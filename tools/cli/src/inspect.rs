//! The `inspect` command.

use std::path::PathBuf;

use anyhow::Result;

use crate::model;

const EXAMPLES: &str = "\
Examples:
  cargo xtask inspect biplane.x
  cargo xtask inspect tiny.x --json";

/// Describes a model: its size, node tree, subsets, textures, bones, clips and warnings.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file to describe
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: model::ReadArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    model::inspect(&model::Loader::new(&args.model)?.load(&args.file)?, args.json)
}
