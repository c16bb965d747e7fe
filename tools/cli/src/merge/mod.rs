//! The `merge` command.

mod part;

use std::{collections::BTreeSet, path::PathBuf};

use alula_assets::{Model, file};
use anyhow::Result;

use self::part::{Part, read_layout};
use crate::{
    files::{self, Inputs},
    model,
    output::{self, count},
};

const EXAMPLES: &str = "\
Examples:
  cargo xtask merge floor.x floor.x@2,0,0 wall.x@3,0,0,90 --output room.glb
  cargo xtask merge level.toml --output level.glb --optimize

A layout such as level.toml has one table for each part. Only `model` is needed:
  [[part]]
  model = 'tiles/wall.x'  # from the layout's folder
  at = [3, 0, 0]          # metres
  turn = 90               # degrees about Y, anticlockwise from above
  scale = [-1, 1, 1]      # or one number; a minus mirrors";

/// Joins placed models into one mesh for each material, as for a level built from tiles.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A model, as FILE, FILE@X,Y,Z or FILE@X,Y,Z,TURN, or a .toml layout of many
    #[arg(required = true, value_name = "PART", value_parser = Part::parse)]
    parts: Vec<Part>,
    /// The model to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    read: model::ReadArgs,
    #[command(flatten)]
    write: model::WriteArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.write.check_target(&args.output)?;
    let mut parts = Vec::new();
    for part in &args.parts {
        let placed = |inner: Part| (part.matrix() * inner.matrix(), inner.model);
        if file::extension_of(&part.model) == "toml" {
            parts.extend(read_layout(&part.model)?.into_iter().map(placed));
        } else {
            parts.push((part.matrix(), part.model.clone()));
        }
    }
    let paths = Vec::from_iter(parts.iter().map(|(_, path)| path.clone()).collect::<BTreeSet<_>>());

    let loader = model::Loader::new(&args.read)?;
    let mut models =
        files::each("Reading", &paths, |path| loader.load(path)).into_iter().collect::<Result<Vec<_>, _>>()?;
    for (path, model) in paths.iter().zip(&mut models) {
        output::warnings(path, &model.warnings);
        args.write.reshape(model, path);
    }
    let model_at = |path| &models[paths.partition_point(|known| known < path)];
    let mut merged = Model::merge(parts.iter().map(|(matrix, path)| (model_at(path), *matrix)))?;

    Inputs::new(&paths).make_way_for(&args.output)?;
    let losses = args.write.save(&mut merged, &args.output)?;
    output::warnings(&args.output, &[merged.warnings, losses].concat());
    let triangles = merged.meshes.iter().map(|mesh| mesh.triangles().len()).sum();
    let [parts, materials, triangles] =
        [(parts.len(), "part"), (merged.materials.len(), "material"), (triangles, "triangle")]
            .map(|(n, noun)| count(n, noun));
    output::lines([format!("Merged {parts} into {triangles} of {materials}.")])
}
