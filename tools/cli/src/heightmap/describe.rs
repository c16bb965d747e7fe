//! What `inspect` says of a heightmap.

use std::path::{Path, PathBuf};

use alula_assets::{
    file,
    heightmap::{Coordinates, Heightmap, Place, Unit},
};
use anyhow::{Result, ensure};
use serde::Serialize;

use super::{load::numbers, relief};
use crate::{BadUsage, files::Inputs, output};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Heightmaps")]
#[group(id = "heightmap-inspecting")]
pub(crate) struct InspectArgs {
    /// Also give the value here, counting from 0 at the north-west; may be repeated
    #[arg(long, value_name = "COLUMN,ROW", value_parser = numbers::<2>)]
    at: Vec<[u32; 2]>,
    /// Draw the map as shaded relief, with voids in magenta
    #[arg(long, value_name = "OUT.png")]
    relief: Option<PathBuf>,
}

/// The JSON form. Scripts depend on these keys.
#[derive(Serialize)]
struct Summary<'a> {
    width: u32,
    height: u32,
    min: f32,
    max: f32,
    mean: f64,
    voids: usize,
    in_metres: bool,
    cell_m: Option<[f64; 2]>,
    warnings: &'a [String],
    at: Vec<Option<f32>>,
}

pub(crate) fn inspect(map: &Heightmap, source: &Path, args: &InspectArgs, json: bool) -> Result<()> {
    let (width, height) = (map.width, map.height);
    for &[column, row] in &args.at {
        let off_the_map =
            || BadUsage(format!("--at {column},{row} is off the map, which ends at {},{}", width - 1, height - 1));
        ensure!(column < width && row < height, off_the_map());
    }
    if let Some(target) = &args.relief {
        ensure!(file::extension_of(target) == "png", BadUsage("--relief writes a .png file".into()));
        Inputs::new([source]).make_way_for(target)?;
        relief::draw(map)?.save(target)?;
    }
    let figures = map.summary();
    let summary = Summary {
        width,
        height,
        min: figures.min,
        max: figures.max,
        mean: figures.mean,
        voids: figures.voids,
        in_metres: map.unit == Unit::Metres,
        cell_m: map.cell.map(Into::into),
        warnings: &map.warnings,
        at: args.at.iter().map(|&[column, row]| map.get(column, row)).collect(),
    };
    if json { output::json(&summary) } else { output::lines(description(map, &summary, &args.at)) }
}

fn description(map: &Heightmap, summary: &Summary, positions: &[[u32; 2]]) -> Vec<String> {
    let Summary { width, height, min, max, mean, voids, .. } = *summary;
    let unit = match map.unit {
        Unit::Metres => "metres".into(),
        Unit::Levels { white } => format!("levels of {white}, with no scale"),
    };
    let mut lines = vec![
        format!("Samples  {width} x {height}"),
        format!("Heights  {min} to {max}, mean {mean:.3} ({unit})"),
        format!("Voids    {voids}"),
    ];
    lines.push(match map.cell {
        Some(cell) => {
            let (across, down) = (cell.x * f64::from(width - 1) / 1e3, cell.y * f64::from(height - 1) / 1e3);
            format!("Cells    {:.3} x {:.3} m, covering {across:.2} x {down:.2} km", cell.x, cell.y)
        }
        None => "Cells    of unknown size".into(),
    });
    lines.extend(map.place.map(|Place { coordinates, corner, .. }| match coordinates {
        Coordinates::Degrees => format!("Corner   longitude {:.5}, latitude {:.5} (north-west)", corner.x, corner.y),
        Coordinates::Projected { epsg } => {
            let system = epsg.map(|code| format!(", EPSG:{code}")).unwrap_or_default();
            format!("Corner   {:.1} m east, {:.1} m north (north-west{system})", corner.x, corner.y)
        }
    }));
    for ([column, row], value) in positions.iter().zip(&summary.at) {
        lines.push(format!("At {column},{row}: {}", value.map_or("void".into(), |value| value.to_string())));
    }
    lines.extend(map.warnings.iter().map(|warning| format!("Warning: {warning}")));
    lines
}
