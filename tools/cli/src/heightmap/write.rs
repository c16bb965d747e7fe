//! Changing a heightmap and saving it.

use std::path::Path;

use alula_assets::heightmap::{ByteOrder, Format, Heightmap, RawSample, Sizing, Unit, WriteOptions};
use alula_math::DVec2;
use anyhow::{Context, Result, ensure};

use super::load::{BYTE_ORDERS, RAW_SAMPLES, numbers, one_of, size};
use crate::{BadUsage, positive};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Writing heightmaps")]
#[group(id = "heightmap-writing")]
pub(crate) struct WriteArgs {
    /// Set the distance between the input's samples
    #[arg(long, value_name = "METRES", value_parser = positive::<f64>)]
    cell: Option<f64>,
    /// Set the height of white or, in a map that has metres, of the highest point
    #[arg(long, value_name = "METRES", value_parser = positive::<f64>)]
    height: Option<f64>,
    /// Fill voids smoothly
    #[arg(long)]
    fill_voids: bool,
    /// Smooth the terraces of 8-bit data, within half a level
    #[arg(long)]
    smooth: bool,
    /// Keep only these samples
    #[arg(long, value_name = "COLUMN,ROW,WIDTH,HEIGHT", value_parser = numbers::<4>)]
    crop: Option<[u32; 4]>,
    /// Then cover the same ground with this many samples, such as 1025x513, or 1025 for a square
    #[arg(long, value_name = "WxH", value_parser = size)]
    resample: Option<(u32, u32)>,
    /// The sample type of a headerless output
    #[arg(long, value_name = "TYPE", value_parser = one_of(RAW_SAMPLES))]
    out_type: Option<RawSample>,
    /// The byte order of a headerless output [default: little]
    #[arg(long, value_name = "ORDER", value_parser = one_of(BYTE_ORDERS))]
    out_order: Option<ByteOrder>,
    /// Round the heights in a PNG to this, for a smaller file
    #[arg(long, value_name = "METRES", value_parser = positive::<f32>)]
    step: Option<f32>,
}

/// Fails, before any work is done, if a heightmap cannot be written there.
pub(crate) fn check_target(target: &Path) -> Result<Format> {
    Ok(Format::for_writing(target).map_err(|error| BadUsage(error.to_string()))?)
}

impl WriteArgs {
    /// Like [`check_target`], with these options.
    pub(crate) fn check_target(&self, target: &Path) -> Result<()> {
        let format = check_target(target)?;
        let describes_raw = self.out_type.is_some() || self.out_order.is_some();
        let only_raw = BadUsage("--out-type and --out-order are for .raw, .r16 and .r32 files".into());
        ensure!(!describes_raw || matches!(format, Format::Raw(_)), only_raw);
        ensure!(self.step.is_none() || format == Format::Png, BadUsage("--step is for .png files".into()));
        Ok(())
    }

    fn reshape(&self, mut map: Heightmap) -> Result<Heightmap> {
        if self.fill_voids {
            map.fill_voids();
        }
        if self.smooth {
            map.smooth_terraces();
        }
        if let Some(cell) = self.cell {
            (map.cell, map.place) = (Some(DVec2::splat(cell)), None);
        }
        if self.height.is_some() {
            let known_cell = map.cell;
            map.apply_sizing(Sizing { cell: None, height: self.height });
            map.cell = known_cell;
        }
        ensure!(self.step.is_none() || map.unit == Unit::Metres, "--step needs a map in metres; give --height");
        if let Some([column, row, width, height]) = self.crop {
            map = map.crop(column, row, width, height)?;
        }
        if let Some((width, height)) = self.resample {
            map = map.resample(width, height)?;
        }
        Ok(map)
    }
}

/// Writes `map`, which came from `source`, and returns what there is to warn of.
pub(crate) fn convert(map: Heightmap, source: &Path, target: &Path, args: &WriteArgs) -> Result<Vec<String>> {
    let map = args.reshape(map).with_context(|| source.display().to_string())?;
    let options =
        WriteOptions { raw_sample: args.out_type, byte_order: args.out_order.unwrap_or_default(), step: args.step };
    let losses = map.save(target, &options)?.into_iter().map(|loss| format!("in {}, {loss}", target.display()));
    Ok(map.warnings.iter().cloned().chain(losses).collect())
}
