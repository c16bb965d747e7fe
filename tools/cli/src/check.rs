//! The `check` command.

use std::path::{Path, PathBuf};

use alula_assets::{Heightmap, Image};
use anyhow::{Result, ensure};
use serde::Serialize;

use crate::{
    files::{self, Kind},
    model,
    output::{self, count},
};

const EXAMPLES: &str = "\
Examples:
  cargo xtask check assets
  cargo xtask check models --assets textures --warnings";

/// Loads every model, texture and heightmap in a folder tree, and lists broken files and missing textures.
///
/// The exit status is 1 if there are any.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder to check, or one file
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also list what was odd but readable
    #[arg(long)]
    warnings: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: model::ReadArgs,
}

/// What a readable file showed.
#[derive(Default)]
struct Findings {
    missing_textures: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Default, Serialize)]
struct Report {
    files: usize,
    broken: Vec<Entry>,
    missing_textures: Vec<Entry>,
    warnings: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    file: String,
    detail: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut paths = files::below(&args.folder)?;
    paths.retain(|path| Kind::of(path).is_some());
    ensure!(!paths.is_empty(), "{} holds no model, texture or heightmap", args.folder.display());

    let loader = model::Loader::new(&args.model)?.within(&args.folder).searching(&args.folder);
    let mut report = Report { files: paths.len(), ..Report::default() };
    for (path, outcome) in paths.iter().zip(files::each("Checking", &paths, |path| examine(path, &loader))) {
        let entry = |detail| Entry { file: path.display().to_string(), detail };
        match outcome {
            Ok(findings) => {
                report.missing_textures.extend(findings.missing_textures.into_iter().map(entry));
                report.warnings.extend(findings.warnings.into_iter().map(entry));
            }
            Err(cause) => report.broken.push(entry(cause)),
        }
    }

    let (broken, missing) =
        (count(report.broken.len(), "broken file"), count(report.missing_textures.len(), "missing texture"));
    if args.json {
        output::json(&report)?;
    } else {
        let warnings = if args.warnings { &report.warnings[..] } else { &[] };
        for (label, entries) in
            [("warning", warnings), ("missing texture", &report.missing_textures), ("broken", &report.broken)]
        {
            output::lines(entries.iter().map(|Entry { file, detail }| format!("{file}: {label}: {detail}")))?;
        }
        output::lines([format!("Checked {}.", count(report.files, "file"))])?;
    }
    ensure!(report.broken.is_empty() && report.missing_textures.is_empty(), "found {broken} and {missing}");
    Ok(())
}

/// Loads a file, or says why that fails.
fn examine(path: &Path, loader: &model::Loader) -> Result<Findings, String> {
    match Kind::of(path) {
        Some(Kind::Model) => {
            let model = loader.load(path).map_err(|error| error.cause().to_string())?;
            let missing = model.textures.into_iter().filter(|texture| texture.image.is_none());
            Ok(Findings { missing_textures: missing.map(|texture| texture.name).collect(), warnings: model.warnings })
        }
        Some(Kind::Heightmap) => {
            let map = Heightmap::load(path).map_err(|error| error.cause)?;
            Ok(Findings { warnings: map.warnings, ..Findings::default() })
        }
        Some(Kind::Image) | None => match Image::load(path) {
            // A picture that is too large for a texture may still be a sound heightmap.
            Err(error) if Heightmap::load(path).is_err() => Err(error.cause),
            _ => Ok(Findings::default()),
        },
    }
}
