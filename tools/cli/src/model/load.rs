//! Reading many models that share asset folders.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use alula_assets::{
    Image, Model, ModelError, file,
    image::ImageError,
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

/// How many bytes of decoded textures are kept for later models.
const MOST_KEPT_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Textures {
    by_path: HashMap<PathBuf, Arc<Image>>,
    bytes: usize,
}

/// Keeps folder listings and decoded textures, so that each is made once however many models use it.
pub(crate) struct Loader {
    assets: Folders,
    /// Where paths such as `../textures/a.png` may lead, with links resolved.
    tree: Option<PathBuf>,
    by_model_folder: Mutex<HashMap<PathBuf, Arc<Folders>>>,
    textures: Mutex<Textures>,
}

impl Loader {
    pub(crate) fn new(args: &ReadArgs) -> Result<Self> {
        let mut assets = Folders::default();
        for folder in &args.assets {
            ensure!(folder.is_dir(), "--assets names {}, which is not a folder", folder.display());
            assets = assets.and(folder);
        }
        Ok(Self { assets, tree: None, by_model_folder: Mutex::default(), textures: Mutex::default() })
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
        let beside =
            lock(&self.by_model_folder).entry(folder.into()).or_insert_with(|| Folders::beside(path).into()).clone();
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
        FoundFile::read(path.ok_or(io::ErrorKind::NotFound)?)
    }

    fn decode(&self, file: &FoundFile) -> Result<Arc<Image>, ImageError> {
        if let Some(known) = lock(&self.loader.textures).by_path.get(&file.path) {
            return Ok(known.clone());
        }
        let image = Image::decode(&file.bytes, &file.path)?;
        let mut textures = lock(&self.loader.textures);
        if textures.bytes > MOST_KEPT_BYTES {
            // Those that a model still holds cost nothing to keep.
            textures.by_path.retain(|_, image| Arc::strong_count(image) > 1);
            textures.bytes = 0;
        }
        textures.bytes += image.levels.iter().map(Vec::len).sum::<usize>();
        Ok(textures.by_path.entry(file.path.clone()).or_insert(image.into()).clone())
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
