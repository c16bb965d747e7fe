//! The `terrain bake` command.

use std::path::{Path, PathBuf};

use alula_assets::{HeightField, file::extension_of, heightmap::Sizing};
use alula_math::DVec3;
use alula_terrain::{Grid, Surround, Terrain};
use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::{BadUsage, files::make_folder_for, heightmap::ReadArgs, output, positive, scratch};

const EXAMPLES: &str = "\
Examples:
  cargo xtask terrain bake alps.tif alps.terrain
  cargo xtask terrain bake huge.r16 huge.terrain --cell 10 --height 3000
  cargo xtask play free --terrain alps.terrain";

/// Bakes a heightmap into a file that opens at once and streams from disk, whatever its size.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Any heightmap
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, ending in .terrain [default: beside IN]
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// The distance between samples, in place of the file's own
    #[arg(long, value_name = "METRES", value_parser = positive::<f64>)]
    cell: Option<f64>,
    /// The height of white or, for a map in metres, of its highest point
    #[arg(long, value_name = "METRES", value_parser = positive::<f64>)]
    height: Option<f64>,
    /// Keep every height: add no coast around the map's edge, and dig no lakes
    #[arg(long)]
    cut_edges: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let target = args.output.clone().unwrap_or_else(|| args.input.with_extension(Terrain::EXTENSION));
    ensure!(extension_of(&args.input) != Terrain::EXTENSION, "{} is already baked", args.input.display());
    ensure!(
        extension_of(&target) == Terrain::EXTENSION,
        BadUsage(format!("{} must end in .terrain", target.display()))
    );

    let mut field = read(args, &target)?;
    let blame = || format!("cannot bake {}", args.input.display());
    let grid = if args.cut_edges {
        let (grid, width) = (Grid::of(&field).with_context(blame)?, field.width as usize);
        bake(&target, grid, &[], |row, metres| metres.copy_from_slice(&field.metres[row as usize * width..][..width]))?
    } else {
        let surround = Surround::new(&mut field).with_context(blame)?;
        if surround.lowering() > 0.0 {
            let warning = format!(
                "lowered by {} m, since it is too small to slope to the sea; --cut-edges keeps its height",
                surround.lowering()
            );
            output::warnings(&args.input, &[warning]);
        }
        bake(&target, surround.grid(), surround.lakes(), |row, metres| surround.fill_row(row, metres))?
    };
    output::lines([format!("Wrote {}: {}.", target.display(), extent(&grid))])
}

fn bake(target: &Path, grid: Grid, lakes: &[DVec3], fill_row: impl Fn(u32, &mut [f32])) -> Result<Grid> {
    make_folder_for(target)?;
    let bar = output::progress("Baking", grid.samples.y as usize);
    Terrain::bake(target, grid, lakes, |row, metres| {
        fill_row(row, metres);
        bar.inc(1);
    })?;
    Ok(grid)
}

/// Reads and mends the input, keeping what is large on the disk that `target` will be on.
fn read(args: &Args, target: &Path) -> Result<HeightField> {
    let folder = target.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    scratch::spill_into(folder);
    let bar = output::progress("Preparing", 2);
    bar.set_message("reading");
    let map = args.reading.load(&args.input)?;
    bar.suspend(|| output::warnings(&args.input, &map.warnings));
    bar.inc(1);
    bar.set_message("filling voids and shaping the sea bed");
    let field = map.into_field(Sizing { cell: args.cell, height: args.height });
    drop(bar);
    if let Some(error) = scratch::take_failure() {
        output::warnings(folder, &[format!("cannot hold scratch files, so the map is kept in memory: {error}")]);
    }
    Ok(field)
}

/// `inspect` for a baked file.
pub(crate) fn inspect(path: &Path, json: bool) -> Result<()> {
    let terrain = Terrain::open_checked(path)?;
    let (grid, [min, max]) = (terrain.grid(), [terrain.bounds().min.y, terrain.bounds().max.y]);
    if json {
        let [width, height] = grid.samples.to_array();
        return output::json(&json!({ "width": width, "height": height, "min": min, "max": max, "cell_m": grid.cell }));
    }
    output::lines([format!("Baked terrain: {}, from {min:.0} to {max:.0} m high.", extent(grid))])
}

fn extent(grid: &Grid) -> String {
    let ([columns, rows], [across, down]) = (grid.samples.to_array(), (grid.size() / 1e3).to_array());
    format!("{columns} x {rows} samples over {across:.1} x {down:.1} km")
}
