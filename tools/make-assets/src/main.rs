//! Rebuilds the generated files of `assets/` and of the `dungeon` example: every part, or those named on the command line.

mod dungeon;
mod island;
mod models;

use std::{env, path::Path};

use anyhow::{Result, ensure};

/// Writes one part's files under the assets folder.
type Maker = fn(&Path) -> Result<()>;

const PARTS: &[(&str, Maker)] = &[
    ("aircraft", models::make_aircraft),
    ("dungeon", dungeon::make),
    ("island", island::make),
    ("structures", models::structures::make),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = env::args().skip(1).collect();
    let names: Vec<&str> = PARTS.iter().map(|(name, _)| *name).collect();
    for name in &wanted {
        ensure!(names.contains(&name.as_str()), "there is no part {name:?}; choose from {}", names.join(", "));
    }
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    for (name, make) in PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        eprintln!("Making {name}");
        make(&assets)?;
    }
    Ok(())
}
