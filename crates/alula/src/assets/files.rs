//! Finding a game's files.

use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::SystemTime,
};

use alula_assets::{
    file,
    model::{FileSource, Folders, FoundFile, MAX_FILE_BYTES},
};
use anyhow::{Context as _, Result, bail};

pub(super) type Embedded = Arc<dyn Fn(&str) -> Option<&'static [u8]> + Send + Sync>;

/// Where assets are looked for, in order.
#[derive(Clone, Default)]
pub(super) struct Sources {
    pub folders: Vec<PathBuf>,
    pub embedded: Vec<Embedded>,
}

impl Sources {
    /// `assets` beside the executable for a packed game, and beside `Cargo.toml` under `cargo run` and `cargo test`.
    pub(super) fn usual() -> Self {
        let packed = std::env::current_exe().ok().map(|program| file::folder_of(&program).to_owned());
        let homes = [packed, std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)];
        Self { folders: homes.into_iter().flatten().map(|home| home.join("assets")).collect(), embedded: Vec::new() }
    }

    fn embedded(&self, name: &Path) -> Option<&'static [u8]> {
        let name = name.to_str()?.replace('\\', "/");
        self.embedded.iter().find_map(|find| find(&name))
    }

    pub(super) fn locate(&self, name: &Path) -> Result<Location> {
        if name.is_absolute() {
            return Ok(Location::Disk(name.to_owned()));
        }
        let on_disk = |path: PathBuf| path.exists().then_some(Location::Disk(path));
        let found = (self.folders.iter().find_map(|folder| on_disk(folder.join(name))))
            .or_else(|| self.embedded(name).map(Location::Embedded))
            .or_else(|| [&Path::new("assets").join(name), name].into_iter().find_map(|path| on_disk(path.to_owned())));
        let Some(location) = found else {
            let folders: String = self.folders.iter().map(|folder| format!("{}, ", folder.display())).collect();
            bail!("cannot find {} in {folders}the embedded files or the current folder", name.display());
        };
        Ok(location)
    }
}

pub(super) enum Location {
    Disk(PathBuf),
    Embedded(&'static [u8]),
}

/// A file on disk, and how it looked when it was read.
#[derive(PartialEq)]
pub(super) struct Stamp {
    path: PathBuf,
    changed: Option<(SystemTime, u64)>,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let changed = path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
        Self { path: path.to_owned(), changed: changed.ok() }
    }

    pub(super) fn is_stale(&self) -> bool {
        *self != Self::of(&self.path)
    }
}

/// The file that an [`Asset`](crate::Asset) is made from. Whatever is read through it is watched for edits.
pub struct AssetFile {
    name: PathBuf,
    location: Location,
    sources: Sources,
    nearby: Folders,
    pub(super) stamps: Mutex<Vec<Stamp>>,
}

impl AssetFile {
    pub(super) fn find(name: &Path, sources: &Sources) -> Result<Self> {
        let location = sources.locate(name)?;
        let (stamps, nearby) = match &location {
            Location::Disk(path) => (vec![Stamp::of(path)], Folders::beside(path)),
            Location::Embedded(_) => Default::default(),
        };
        // A player's own file must not pick up the game's textures by a chance of names.
        let sources = if name.is_absolute() { Sources::default() } else { sources.clone() };
        let nearby = sources.folders.iter().fold(nearby, Folders::and);
        Ok(Self { name: name.to_owned(), location, sources, nearby, stamps: Mutex::new(stamps) })
    }

    /// Where it is on disk or, if it is embedded, its name.
    pub fn path(&self) -> &Path {
        self.on_disk().unwrap_or(&self.name)
    }

    /// Where it is, unless it is embedded.
    pub fn on_disk(&self) -> Option<&Path> {
        match &self.location {
            Location::Disk(path) => Some(path),
            Location::Embedded(_) => None,
        }
    }

    /// Its contents.
    pub fn bytes(&self) -> Result<Cow<'static, [u8]>> {
        match &self.location {
            Location::Disk(path) => self.blame(file::read(path, MAX_FILE_BYTES).map(Cow::Owned)),
            Location::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// Makes an error name this file.
    pub fn blame<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> Result<T> {
        result.map_err(Into::into).with_context(|| format!("cannot read {}", self.path().display()))
    }
}

/// Fetches the other files that this one names, such as a model's textures.
impl FileSource for AssetFile {
    fn fetch(&self, name: &str) -> io::Result<FoundFile> {
        let Some(path) = self.nearby.find(name) else {
            let in_folders_above = |name: &str| {
                let folders = self.name.ancestors().skip(1);
                folders.into_iter().find_map(|folder| self.sources.embedded(&folder.join(name)))
            };
            return in_folders_above.fetch(name);
        };
        if let Ok(mut stamps) = self.stamps.lock() {
            stamps.push(Stamp::of(&path));
        }
        Ok(FoundFile { bytes: file::read(&path, MAX_FILE_BYTES)?, path })
    }
}
