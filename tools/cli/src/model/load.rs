//! Reading many models that share asset folders.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use alula_assets::{
    Model, ModelError, file,
    model::{FileSource, Folders, FoundFile, MAX_FILE_BYTES},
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
    /// Where paths such as `../textures/a.png` may lead, with links resolved.
    tree: Option<PathBuf>,
    by_model_folder: Mutex<HashMap<PathBuf, Arc<Folders>>>,
}

impl Loader {
    pub(crate) fn new(args: &ReadArgs) -> Result<Self> {
        let mut assets = Folders::default();
        for folder in &args.assets {
            ensure!(folder.is_dir(), "--assets names {}, which is not a folder", folder.display());
            assets = assets.and(folder);
        }
        Ok(Self { assets, tree: None, by_model_folder: Mutex::default() })
    }

    /// Lets models reach anywhere in a folder tree by a right path. It is not searched, since that could find another
    /// model's file of the same name.
    pub(crate) fn within(self, input: &Path) -> Self {
        Self { tree: input.canonicalize().ok(), ..self }
    }

    /// Also searches a folder tree, as a game does its assets.
    pub(crate) fn searching(self, input: &Path) -> Self {
        if input.is_dir() { Self { assets: self.assets.and(input), ..self } } else { self }
    }

    pub(crate) fn load(&self, path: &Path) -> Result<Model, ModelError> {
        let folder = file::folder_of(path);
        let mut known = self.by_model_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let beside = known.entry(folder.into()).or_insert_with(|| Folders::beside(path).into()).clone();
        drop(known);
        Model::load_with(path, &Surroundings { loader: self, folder, beside })
    }
}

/// The files that one model may use.
struct Surroundings<'a> {
    loader: &'a Loader,
    folder: &'a Path,
    beside: Arc<Folders>,
}

impl FileSource for Surroundings<'_> {
    fn fetch(&self, name: &str) -> io::Result<FoundFile> {
        let as_written = self.loader.tree.as_ref().and_then(|tree| {
            let relative = Some(name.replace('\\', "/")).filter(|name| name.starts_with("../"))?;
            self.folder.join(relative).canonicalize().ok().filter(|real| real.starts_with(tree))
        });
        let path = as_written.or_else(|| self.beside.find(name)).or_else(|| self.loader.assets.find(name));
        let path = path.ok_or(io::ErrorKind::NotFound)?;
        Ok(FoundFile { bytes: file::read(&path, MAX_FILE_BYTES)?, path })
    }
}
