//! The `terrain generate` command.

use std::path::PathBuf;

use alula_assets::heightmap::{Format, HeightField, Heightmap, WriteOptions};
use alula_landforms::Wild;
use anyhow::{Result, ensure};

use crate::{BadUsage, files::make_folder_for, heightmap, output, positive};

const EXAMPLES: &str = "\
Examples:
  cargo xtask terrain generate isle.png --seed 3
  cargo xtask terrain generate alps.tif --size 3073 --cell 10 --inland
  cargo xtask play free --terrain isle.png";

/// Metres that valleys need in which to branch. A smaller map is made as a scale model of one this large.
const SMALLEST_RANGE: f32 = 12_000.0;

/// Makes a landscape from a seed, with valleys carved by rivers and slopes worn by rain and rockfall.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The heightmap to write; .png and .tif keep its scale
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The same seed and options give the same land
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Samples along each side
    #[arg(long, default_value_t = 1025, value_parser = clap::value_parser!(u16).range(16..=16_385))]
    size: u16,
    /// The distance between samples, from 1 to 1000
    #[arg(long, value_name = "METRES", default_value_t = 20.0, value_parser = positive::<f32>)]
    cell: f32,
    /// Make mountains from edge to edge, not an island
    #[arg(long)]
    inland: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!((1.0..=1000.0).contains(&args.cell), BadUsage("--cell must be from 1 to 1000 metres".into()));
    let format = heightmap::check_target(&args.output)?;
    make_folder_for(&args.output)?;

    let across = args.cell * f32::from(args.size - 1);
    let enlargement = (SMALLEST_RANGE / across).max(1.0);
    let extent = across * enlargement;
    let plan = if args.inland { Wild::inland(args.seed, extent) } else { Wild::island(args.seed, extent) };
    let bar = output::progress("Eroding", 100);
    let progress = |done: f32| bar.set_position((100.0 * done) as u64);
    let mut land = alula_landforms::generate(&plan, args.size.into(), args.cell * enlargement, args.seed, progress);
    land.cell = args.cell;
    land.heights.iter_mut().for_each(|height| *height /= enlargement);
    let map = Heightmap::from(HeightField::from(land));
    let losses = map.save(&args.output, &WriteOptions::default())?;
    drop(bar);

    // All that a PNG loses is a rounding to centimetres.
    if format != Format::Png {
        output::warnings(&args.output, &losses);
    }
    let (across, highest) = (across / 1e3, map.summary().max);
    output::lines([format!("Wrote {}: {across:.1} km across and {highest:.0} m high.", args.output.display())])
}
