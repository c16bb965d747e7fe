//! `world`: how long a frame takes in a fast flight over a baked map.

use std::{env, path::PathBuf, process::Command, time::Instant};

use alula::{json::json, prelude::*};
use alula_assets::HeightField;
use alula_landforms::Wild;
use alula_terrain::{Grid, Terrain};
use anyhow::ensure;

use crate::lap::{Empty, Lap};

const CELL: f32 = 10.0;
/// The samples a side of the eroded mountains that are mirrored to fill a map of any size.
const PATTERN: u32 = 1025;
const SPEED: f64 = 300.0;
/// The flight circles the middle of the map, this far out and this high over the ground.
const RADIUS: f64 = 4000.0;
const ALTITUDE: f64 = 300.0;

/// Flies at 300 m/s over a baked map, and prints the time for a frame as JSON.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    #[command(flatten)]
    lap: Lap,
    /// The preset, if not the one that suits the device.
    #[arg(long)]
    quality: Option<String>,
}

/// Bakes the map that `world` flies over, and keeps it beside this program.
#[derive(clap::Args)]
pub(crate) struct Map {
    /// Cells of 10 m along each side of the map.
    #[arg(value_parser = clap::value_parser!(u32).range(1024..=65_536))]
    size: u32,
}

impl Map {
    fn path(&self) -> Result<PathBuf> {
        Ok(env::current_exe()?.with_file_name(format!("world-{}.terrain", self.size)))
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (size, path) = (args.map.size, args.map.path()?);
    // In a process of its own, so that its memory is not counted.
    if !path.exists() {
        let baked = Command::new(env::current_exe()?).args(["bake-world", &size.to_string()]).status()?;
        ensure!(baked.success(), "the map could not be baked");
    }

    let started = Instant::now();
    let quality: Vec<&str> = args.quality.iter().flat_map(|quality| ["--quality", quality]).collect();
    let mut run = args.lap.start::<Empty>(&quality)?;
    let terrain = run.cx.load_landscape(&path)?.terrain().clone();
    let labels = json!({ "scene": "world", "size": size, "quality": run.cx.renderer.settings.quality.to_string() });

    let mut took_off = None;
    args.lap.time(started, labels, &mut run, |run, lap| {
        // By the clock and not by the frame, so that streaming has as long as it would have in a game.
        let seconds = if lap > 0.0 { took_off.get_or_insert_with(Instant::now).elapsed().as_secs_f64() } else { 0.0 };
        let place = |ahead: f64| {
            let place = DVec2::from_angle((SPEED * seconds + ahead) / RADIUS) * RADIUS;
            DVec3::new(place.x, terrain.height(place.x, place.y), place.y)
        };
        let ground = (-5..=5).map(|step| place(40.0 * f64::from(step)).y).sum::<f64>() / 11.0;
        let eye = place(0.0).with_y(ground + ALTITUDE);
        run.cx.camera.look_from(eye, place(500.0).with_y(eye.y - 60.0));
        Ok(())
    })
}

pub(crate) fn bake(map: &Map) -> Result<()> {
    let path = map.path()?;
    eprintln!("Baking {}", path.display());
    let plan = Wild::inland(1, CELL * (PATTERN - 1) as f32);
    let pattern = HeightField::from(alula_landforms::generate(&plan, PATTERN as usize, CELL, 1, |_| {}));
    // Every size has the same land in its middle.
    let last = i64::from(PATTERN - 1);
    let mirrored = |sample: u32| {
        ((i64::from(sample) - i64::from(map.size / 2) - last / 2).rem_euclid(2 * last) - last).unsigned_abs() as usize
    };
    let grid = Grid { samples: [map.size + 1; 2].into(), ..Grid::of(&pattern)? };
    Ok(Terrain::bake(path, grid, &[], |row, metres| {
        let row = &pattern.metres[mirrored(row) * PATTERN as usize..];
        (0..).zip(metres).for_each(|(column, metres)| *metres = row[mirrored(column)]);
    })?)
}
