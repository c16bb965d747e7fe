//! Builds a game and packs it into one archive.

mod archive;
mod build;
mod licences;

use std::{
    env::consts::{ARCH, OS},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use cargo_metadata::Package;

use self::{archive::Archive, build::Game};

/// Packs a game, its assets and its licences into one archive for players on this system.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask dist\n  cargo xtask dist ../my-game")]
pub(crate) struct Args {
    /// The game's folder, which holds its Cargo.toml [default: Ridgeline]
    path: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = Game::in_folder(&args.path.clone().unwrap_or_else(|| crate::checkout().join("game")))?;
    let extras = extras(&game.package)?;
    let built = game.build()?;

    let name = format!("{}-{}-{OS}-{ARCH}", game.program, game.package.version);
    let output = game.target_folder.join("dist");
    fs::create_dir_all(&output).with_context(|| format!("cannot make {}", output.display()))?;
    let mut archive = Archive::create(&output, &name)?;

    let folder = folder_of(&game.package);
    let assets = Some(folder.join("assets")).filter(|assets| assets.exists());
    archive.add_program(&built.executable)?;
    let mut paths: Vec<_> = assets.into_iter().chain(licences::beside(folder)?).chain(extras).collect();
    paths.sort();
    paths.dedup();
    for path in paths {
        archive.add_tree(&path)?;
    }
    archive.add_text(licences::FILE_NAME, &licences::notices(&built.dependencies)?)?;
    println!("{}", archive.finish()?.display());
    Ok(())
}

/// The files and folders that `include` lists under `[package.metadata.dist]`.
fn extras(package: &Package) -> Result<Vec<PathBuf>> {
    const FORM: &str = r#"`include` under [package.metadata.dist] must be a list of paths, such as ["manual.txt"]"#;
    let Some(list) = package.metadata["dist"].get("include") else { return Ok(Vec::new()) };
    let names = list.as_array().context(FORM)?.iter();
    names.map(|name| Ok(folder_of(package).join(name.as_str().context(FORM)?))).collect()
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new("."))
}
