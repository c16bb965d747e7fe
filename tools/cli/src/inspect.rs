//! The `inspect` command.

use std::path::PathBuf;

use alula_assets::{Image, file};
use anyhow::Result;
use serde_json::json;

use crate::{files::Kind, heightmap, model, output, refuse};

const EXAMPLES: &str = "\
Examples:
  cargo xtask inspect biplane.x
  cargo xtask inspect tiny.x --json
  cargo xtask inspect N42E001.hgt --at 600,400 --relief relief.png
  cargo xtask inspect land.raw --raw-size 1024x512 --raw-type u16 --raw-order big";

/// Describes a model (size, node tree, subsets, textures, bones, clips) or a heightmap (size, heights, voids, cells).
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
    #[command(flatten)]
    heightmap: heightmap::InspectArgs,
    #[command(flatten)]
    heightmap_read: heightmap::ReadArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // Pictures in the other formats are described as heightmaps.
    if file::extension_of(&args.file) == "dds" {
        return inspect_texture(&Image::load(&args.file)?, args.json);
    }
    if file::extension_of(&args.file) == alula_terrain::Terrain::EXTENSION {
        refuse(&args.heightmap, "--at and --relief are for heightmaps that are not baked")?;
        return crate::terrain::inspect(&args.file, args.json);
    }
    if Kind::of(&args.file) != Some(Kind::Model) {
        return heightmap::inspect(&args.heightmap_read.load(&args.file)?, &args.file, &args.heightmap, args.json);
    }
    refuse(&args.heightmap, "--at and --relief are for heightmaps")?;
    refuse(&args.heightmap_read, heightmap::NOT_FOR_MODELS)?;
    model::inspect(&model::Loader::new(&args.model)?.load(&args.file)?, args.json)
}

fn inspect_texture(image: &Image, json: bool) -> Result<()> {
    let (format, levels) = (format!("{:?}", image.format).to_uppercase(), image.levels.len());
    if json {
        return output::json(
            &json!({ "width": image.width, "height": image.height, "format": format, "levels": levels }),
        );
    }
    output::lines([format!("{} x {} {format}, {}", image.width, image.height, output::count(levels, "level"))])
}
