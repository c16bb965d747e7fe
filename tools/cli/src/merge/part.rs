//! A model and its place, from the command line or from a layout file.

use std::path::{Path, PathBuf};

use alula_assets::file;
use alula_data::TomlFile;
use alula_math::{Mat4, Quat, Vec3};
use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, de};

const MAX_LAYOUT_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    part: Vec<Part>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub(super) model: PathBuf,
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

/// Left to itself, serde would drop a fourth, which is what a decimal comma makes.
fn three_numbers<'de, D: Deserializer<'de>>(source: D) -> Result<Vec3, D::Error> {
    let numbers = <[f32; 3]>::try_from(Vec::deserialize(source)?);
    numbers.map(Vec3::from).map_err(|numbers| de::Error::invalid_length(numbers.len(), &"three numbers"))
}

pub(super) fn read_layout(path: &Path) -> Result<Vec<Part>> {
    let bytes = file::read(path, MAX_LAYOUT_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let layout = TomlFile::new(path, &bytes)?;
    let Layout { part: mut parts } = layout.read()?;
    layout.ensure(!parts.is_empty(), "part", "there is none")?;
    for part in &mut parts {
        part.model = path.with_file_name("").join(part.model.to_string_lossy().replace('\\', "/"));
    }
    Ok(parts)
}

impl Part {
    pub(super) fn parse(word: &str) -> Result<Self, String> {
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

    pub(super) fn matrix(&self) -> Mat4 {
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
