//! Changing a model and saving it.

use std::path::Path;

use alula_assets::{
    Model, file,
    model::{Axis, XEncoding},
};
use anyhow::{Result, ensure};

use crate::{BadUsage, positive};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Models")]
#[group(id = "model-writing")]
pub(crate) struct WriteArgs {
    /// Multiply sizes by this, such as 0.01 for a model made in centimetres
    #[arg(long, value_name = "FACTOR", value_parser = positive::<f32>)]
    scale: Option<f32>,
    /// The input file's axis that should point up: x, y, z, -x, -y or -z
    #[arg(long, value_name = "AXIS", value_parser = axis, allow_hyphen_values = true)]
    up: Option<Axis>,
    /// Weld vertices, join subsets and order triangles for the GPU's caches
    #[arg(long, alias = "optimise")]
    optimize: bool,
    /// The form of a .x file: txt (the default), bin, tzip or bzip
    #[arg(long)]
    encoding: Option<XEncoding>,
}

/// Writes `model`, which came from `source`, and returns what there is to warn of.
pub(crate) fn convert(mut model: Model, source: &Path, target: &Path, args: &WriteArgs) -> Result<Vec<String>> {
    args.reshape(&mut model, source);
    let losses = args.save(&mut model, target)?;
    Ok([model.warnings, losses].concat())
}

impl WriteArgs {
    /// Fails, before any work is done, if a model cannot be written there with these options.
    pub(crate) fn check_target(&self, target: &Path) -> Result<()> {
        let extension = file::extension_of(target);
        let unknown =
            || BadUsage(format!("cannot write {}: models are written as .glb, .gltf or .x", target.display()));
        ensure!(matches!(extension.as_str(), "glb" | "gltf" | "x"), unknown());
        ensure!(self.encoding.is_none() || extension == "x", BadUsage("--encoding is for writing .x files".into()));
        Ok(())
    }

    pub(crate) fn reshape(&self, model: &mut Model, source: &Path) {
        if let Some(up) = self.up {
            // Reading a left-handed file has turned its Z around.
            let left_handed = file::extension_of(source) == "x";
            model.stand_up(match up {
                Axis::Z if left_handed => Axis::NegZ,
                Axis::NegZ if left_handed => Axis::Z,
                other => other,
            });
        }
        if let Some(factor) = self.scale {
            model.scale(factor);
        }
    }

    /// Returns what the format cannot hold.
    pub(crate) fn save(&self, model: &mut Model, target: &Path) -> Result<Vec<String>> {
        if self.optimize {
            model.optimize();
        }
        Ok(self.encoding.map_or_else(|| model.save(target), |encoding| model.save_x(target, encoding))?)
    }
}

fn axis(word: &str) -> Result<Axis, &'static str> {
    Ok(match word.to_lowercase().trim_start_matches('+') {
        "x" => Axis::X,
        "y" => Axis::Y,
        "z" => Axis::Z,
        "-x" => Axis::NegX,
        "-y" => Axis::NegY,
        "-z" => Axis::NegZ,
        _ => return Err("it must be x, y, z, -x, -y or -z"),
    })
}
