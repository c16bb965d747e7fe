//! The `merge` command, and the layout files that it reads.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use alula_assets::{Model, file};
use alula_math::{Mat4, Quat, Vec3};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Deserializer, de};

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

const MAX_LAYOUT_BYTES: u64 = 256 << 20;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    part: Vec<Part>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    model: PathBuf,
    #[serde(default, deserialize_with = "three_numbers")]
    at: Vec3,
    #[serde(default)]
    turn: f32,
    scale: Option<Scale>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`scale` takes one number or three")]
enum Scale {
    Even(f32),
    ByAxis(#[serde(deserialize_with = "three_numbers")] Vec3),
}

/// Left to itself, TOML would drop a fourth, which is what a decimal comma makes.
fn three_numbers<'de, D: Deserializer<'de>>(source: D) -> Result<Vec3, D::Error> {
    let numbers = <[f32; 3]>::try_from(Vec::deserialize(source)?);
    numbers.map(Vec3::from).map_err(|numbers| de::Error::invalid_length(numbers.len(), &"three numbers"))
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.write.check_target(&args.output)?;
    let mut parts = Vec::new();
    for part in &args.parts {
        let placed = |inner: Part| (part.matrix() * inner.matrix(), inner.model);
        if file::extension_of(&part.model) == "toml" {
            let layout = read_layout(&part.model).with_context(|| format!("cannot read {}", part.model.display()))?;
            parts.extend(layout.into_iter().map(placed));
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

fn read_layout(path: &Path) -> Result<Vec<Part>> {
    let text = String::from_utf8(file::read(path, MAX_LAYOUT_BYTES)?).map_err(|_| anyhow!("save it as UTF-8"))?;
    let Layout { part: mut parts } = toml::from_str(&text).map_err(|error| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
        anyhow!("line {line}: {}", error.message())
    })?;
    ensure!(!parts.is_empty(), "it has no [[part]]");
    for (index, part) in parts.iter_mut().enumerate() {
        ensure!(part.matrix().is_finite(), "part {} has a number that is not finite", index + 1);
        part.model = path.with_file_name("").join(part.model.to_string_lossy().replace('\\', "/"));
    }
    Ok(parts)
}

impl Part {
    fn parse(word: &str) -> Result<Self, String> {
        // A file's own name may hold an @.
        let Some((model, place)) =
            word.rsplit_once('@').filter(|(_, place)| place.contains(',') && !Path::new(word).exists())
        else {
            return Ok(Self { model: word.into(), ..Self::default() });
        };
        let numbers = place.split(',').map(|number| number.trim().parse().ok().filter(|n: &f32| n.is_finite()));
        let (at, turn) = match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y, z]) => (Vec3::new(x, y, z), 0.0),
            Some(&[x, y, z, turn]) => (Vec3::new(x, y, z), turn),
            _ => return Err("after the @ come X,Y,Z or X,Y,Z,TURN, as in wall.x@3,0,0,90".into()),
        };
        Ok(Self { model: model.into(), at, turn, scale: None })
    }

    fn matrix(&self) -> Mat4 {
        let scale = match self.scale {
            None => Vec3::ONE,
            Some(Scale::Even(factor)) => Vec3::splat(factor),
            Some(Scale::ByAxis(factors)) => factors,
        };
        let mut turn = Mat4::from_quat(Quat::from_rotation_y(self.turn.to_radians()));
        if self.turn % 90.0 == 0.0 {
            // Exact, so that tiles meet without cracks and their vertices weld.
            turn = Mat4::from_cols_array(&turn.to_cols_array().map(f32::round));
        }
        Mat4::from_translation(self.at) * turn * Mat4::from_scale(scale)
    }
}
