//! Reading many models that share asset folders.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use alula_assets::{
    Model, ModelError, file,
    model::{FileSource, Folders, FoundFile},
};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
#[command(next_help_heading = "Models")]
#[group(id = "model-reading")]
pub(crate) struct ReadArgs {
    /// Also look for textures in this folder tree; may be repeated
    #[arg(long, value_name = "DIR")]
    assets: Vec<PathBuf>,
}

/// Keeps each folder tree's listing, so that it is made once however many models search it.
pub(crate) struct Loader {
    assets: Folders,
    by_model_folder: Mutex<HashMap<PathBuf, Arc<Folders>>>,
}

impl Loader {
    pub(crate) fn new(args: &ReadArgs) -> Result<Self> {
        let mut assets = Folders::default();
        for folder in &args.assets {
            ensure!(folder.is_dir(), "--assets names {}, which is not a folder", folder.display());
            assets = assets.and(folder);
        }
        Ok(Self { assets, by_model_folder: Mutex::default() })
    }

    /// Makes what a command works through an asset folder, if it is a folder.
    pub(crate) fn within(self, input: &Path) -> Self {
        if input.is_dir() { Self { assets: self.assets.and(input), ..self } } else { self }
    }

    pub(crate) fn load(&self, path: &Path) -> Result<Model, ModelError> {
        let mut known = self.by_model_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let beside = known.entry(file::folder_of(path).into()).or_insert_with(|| Folders::beside(path).into()).clone();
        drop(known);
        Model::load_with(path, &InTurn(&beside, &self.assets))
    }
}

struct InTurn<'a>(&'a Folders, &'a Folders);

impl FileSource for InTurn<'_> {
    fn fetch(&self, name: &str) -> io::Result<FoundFile> {
        self.0
            .fetch(name)
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { self.1.fetch(name) } else { Err(error) })
    }
}
