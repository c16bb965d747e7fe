//! Ridgeline's island: `maps/island.png`, its heights, and `maps/island.toml`, its places.

mod course;
mod layout;
mod sites;

use std::{fs, path::Path};

use alula_assets::{HeightField, Heightmap, file, heightmap::WriteOptions};
use anyhow::Result;

use self::{layout::Layout, sites::Sites};

const SEED: u64 = 7;
const SIDE: usize = 3073;
const CELL: f32 = 10.0;
/// Metres between the stored levels. Finer ones would only make the file larger.
const STEP: f32 = 0.125;

pub(crate) fn make(assets: &Path) -> Result<()> {
    let layout = Layout::new(SEED);
    let mut land = alula_landforms::generate(&layout, SIDE, CELL, SEED, |done| eprintln!("{:4.0} %", done * 100.0));
    let sites = Sites::build(&mut land, &layout)?;

    let maps = assets.join("maps");
    fs::create_dir_all(&maps)?;
    file::write(&maps.join("island.toml"), sites.to_toml(&land, &layout).as_bytes())?;
    let options = WriteOptions { step: Some(STEP), ..WriteOptions::default() };
    Heightmap::from(HeightField::from(land)).save(maps.join("island.png"), &options)?;
    Ok(())
}
