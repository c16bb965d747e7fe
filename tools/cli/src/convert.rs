//! The `convert` command, for one file or a folder.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use alula_assets::Heightmap;
use anyhow::{Result, bail, ensure};

use crate::{
    BadUsage,
    files::{self, Inputs, Kind},
    heightmap, model, output, refuse,
};

const EXAMPLES: &str = "\
Examples:
  cargo xtask convert old.x new.glb
  cargo xtask convert ship.obj ship.x --up z --scale 0.01 --optimize
  cargo xtask convert hero.x hero.glb --clips walk.x --clips jump.x
  cargo xtask convert old-models new-models --to glb
  cargo xtask convert painted.bmp painted.raw
  cargo xtask convert N42E001.hgt andorra.png --crop 300,400,700,500 --resample 1025x1025 --fill-voids";

/// Writes a file, or every file in a folder tree, in another format.
///
/// It says what the new format cannot hold, never leaves half a file, and never overwrites an input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file or a folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A file, whose extension names the format, or a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The extension to give the files when OUT is a folder
    #[arg(long, value_name = "EXTENSION")]
    to: Option<String>,
    /// Add the clips of this model, matching nodes by name; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Models")]
    clips: Vec<PathBuf>,
    #[command(flatten)]
    model_read: model::ReadArgs,
    #[command(flatten)]
    model_write: model::WriteArgs,
    #[command(flatten)]
    heightmap_read: heightmap::ReadArgs,
    #[command(flatten)]
    heightmap_write: heightmap::WriteArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let extension = args.to.as_deref().map(|to| to.trim_start_matches('.'));
    let kind = match extension {
        Some(extension) => args.check_target(Path::new(&format!("*.{extension}")))?,
        None if args.input.is_dir() => bail!(BadUsage("to convert a folder, name the format, as in --to glb".into())),
        None => args.check_target(&args.output)?,
    };
    let (sources, root) = if args.input.is_dir() {
        (args.sources(kind)?, args.input.as_path())
    } else {
        (vec![args.input.clone()], args.input.parent().unwrap_or(Path::new("")))
    };
    let target_of = |source: &Path| match extension {
        Some(extension) => args.output.join(source.strip_prefix(root).unwrap_or(source)).with_extension(extension),
        None => args.output.clone(),
    };

    let inputs = Inputs::new(sources.iter().chain(&args.clips));
    let loader = model::Loader::new(&args.model_read)?.within(&args.input);
    let clips = args.clips.iter().map(|path| loader.load(path)).collect::<Result<Vec<_>, _>>()?;
    // Windows and macOS take names that differ only in case for one file.
    let claim = |source: &Path| target_of(source).to_string_lossy().to_lowercase();
    let claimants: HashMap<_, _> = sources.iter().rev().map(|source| (claim(source), source)).collect();
    let outcomes = files::each("Converting", &sources, |source| {
        let (target, claimant) = (target_of(source), claimants[&claim(source)]);
        ensure!(claimant == source, "{} is left out: {} takes its new name", source.display(), claimant.display());
        if kind == Kind::Heightmap {
            let map = args.heightmap_read.load(source)?;
            inputs.make_way_for(&target)?;
            return heightmap::convert(map, source, &target, &args.heightmap_write);
        }
        let mut model = loader.load(source)?;
        clips.iter().for_each(|other| model.add_clips(other));
        inputs.make_way_for(&target)?;
        model::convert(model, source, &target, &args.model_write)
    });
    report(&sources, outcomes)
}

impl Args {
    /// The kind of file that is to be written, if it can be, with these options.
    fn check_target(&self, target: &Path) -> Result<Kind> {
        let source = Kind::of(&self.input).filter(|_| !self.input.is_dir());
        if source.or(Kind::of(target)).is_none_or(|kind| kind == Kind::Model) {
            refuse(&self.heightmap_read, heightmap::NOT_FOR_MODELS)?;
            refuse(&self.heightmap_write, heightmap::NOT_FOR_MODELS)?;
            self.model_write.check_target(target)?;
            return Ok(Kind::Model);
        }
        refuse(&self.model_write, "an option for models was given; scale a heightmap with --cell and --height")?;
        refuse(&self.clips, "--clips is for models")?;
        self.heightmap_write.check_target(target)?;
        Ok(Kind::Heightmap)
    }

    /// The files of one kind in the input folder.
    fn sources(&self, kind: Kind) -> Result<Vec<PathBuf>> {
        let mut sources = files::below(&self.input)?;
        sources.retain(|source| match kind {
            Kind::Model => Kind::of(source) == Some(kind),
            Kind::Image | Kind::Heightmap => Heightmap::is_named_like_one(source),
        });
        // An output folder inside the input holds the results of an earlier run.
        if let (Ok(input), Ok(output)) = (self.input.canonicalize(), self.output.canonicalize())
            && let Some(inside) = output.strip_prefix(&input).ok().filter(|_| output != input)
        {
            sources.retain(|source| !source.starts_with(self.input.join(inside)));
        }
        ensure!(!sources.is_empty(), "{} holds nothing to convert to that format", self.input.display());
        Ok(sources)
    }
}

/// Prints each file's warnings or error. One failure does not stop the others, but fails the command.
fn report(sources: &[PathBuf], outcomes: Vec<Result<Vec<String>>>) -> Result<()> {
    let mut failed = 0;
    for (source, outcome) in sources.iter().zip(outcomes) {
        match outcome {
            Ok(warnings) => output::warnings(source, &warnings),
            Err(error) if sources.len() == 1 => return Err(error),
            Err(error) => {
                output::error(&error);
                failed += 1;
            }
        }
    }
    output::lines([format!("Converted {}.", output::count(sources.len() - failed, "file"))])?;
    ensure!(failed == 0, "{} could not be converted", output::count(failed, "file"));
    Ok(())
}
