//! The tiles, props and stonework of the `dungeon` example.

mod kit;
mod masonry;
mod tiles;
mod warden;

use std::{fs, path::Path};

use alula_assets::{file, model::XEncoding};
use anyhow::Result;

pub(crate) fn make(assets: &Path) -> Result<()> {
    let folder = assets.join("../crates/alula/examples/dungeon/assets");
    fs::create_dir_all(&folder)?;
    for (name, model) in tiles::all()?.into_iter().chain([("warden", warden::warden())]) {
        file::write(&folder.join(format!("{name}.x")), &model.to_x(XEncoding::Text)?)?;
    }
    for (name, bond) in [("bricks", masonry::BRICKS), ("flags", masonry::FLAGS), ("rock", masonry::ROCK)] {
        bond.colors().save(folder.join(format!("{name}.jpg")))?;
        bond.normals().save(folder.join(format!("{name}-normals.jpg")))?;
    }
    Ok(())
}
