//! Finding, caching, preloading and reloading a game's files.

mod entry;
mod files;
mod kinds;
mod live;
mod workers;

use std::{
    any::TypeId,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;

use self::{
    entry::{Entry, Loader},
    files::Sources,
    live::Version,
    workers::Workers,
};
pub use self::{
    files::AssetFile,
    kinds::{Asset, Toml},
    live::Live,
};

/// How often loaded files are checked for edits. Polling works on network drives too, where notifications don't.
const WATCH_EVERY: Duration = Duration::from_millis(250);

/// A game's files.
///
/// A name such as `models/tower.x` is looked for in this order, and an absolute path is used as it is:
///
/// 1. the folders given to [`add_folder`](Self::add_folder), the latest first;
/// 2. `assets` beside the executable and then, under Cargo, beside `Cargo.toml`;
/// 3. the [embedded](Self::embed) files;
/// 4. `assets` in the current folder, and the current folder itself.
pub struct Assets {
    /// Whether edited files are loaded again. It starts on in a window under `cargo run`, and otherwise off.
    pub hot_reload: bool,
    sources: Sources,
    entries: BTreeMap<(PathBuf, TypeId), Entry>,
    workers: Workers,
    /// How many preloads have begun since there last were none under way.
    preloads: usize,
    watched: Instant,
}

impl Default for Assets {
    fn default() -> Self {
        let (sources, entries, workers) = (Sources::usual(), BTreeMap::new(), Workers::default());
        Self { hot_reload: false, sources, entries, workers, preloads: 0, watched: Instant::now() }
    }
}

impl Assets {
    /// Looks in this folder before all others, as for mods.
    pub fn add_folder(&mut self, folder: impl Into<PathBuf>) {
        self.sources.folders.insert(0, folder.into());
    }

    /// Serves a file from the executable: `assets.embed("tower.x", include_bytes!("../assets/tower.x"))`.
    pub fn embed(&mut self, name: &'static str, bytes: &'static [u8]) {
        self.embed_all(move |wanted| (wanted == name).then_some(bytes));
    }

    /// Serves many files from the executable, by names with forward slashes.
    pub fn embed_all(&mut self, find: impl Fn(&str) -> Option<&'static [u8]> + Send + Sync + 'static) {
        self.sources.embedded.push(Arc::new(find));
    }

    /// Whether a name leads to a file.
    pub fn exists(&self, name: impl AsRef<Path>) -> bool {
        AssetFile::find(name.as_ref(), &self.sources).is_ok_and(|file| file.on_disk().is_none_or(Path::exists))
    }

    /// Loads a `Model`, `Image`, `Heightmap`, `Landscape`, `Sound`, [`Toml`](crate::Toml), `String` or any other [`Asset`].
    ///
    /// While a handle to it lives, asking again gives the same asset. If it is being preloaded, this waits.
    pub fn load<T: Asset>(&mut self, name: impl AsRef<Path>) -> Result<Live<T>> {
        self.claim(name.as_ref(), Kind::of::<T>()).map(Live::of)
    }

    /// Starts loading in the background. [`load`](Self::load) then gives the asset, or its error, without waiting.
    pub fn preload<T: Asset>(&mut self, name: impl AsRef<Path>) {
        self.start(name.as_ref(), Kind::of::<T>());
    }

    /// The share of the preloads that have finished. It is exactly 1 when none is under way.
    pub fn progress(&self) -> f32 {
        let waiting = self.entries.values().filter(|entry| entry.is_preloading()).count();
        1.0 - waiting as f32 / self.preloads.max(waiting).max(1) as f32
    }

    /// Why edited files failed to reload. Each keeps its last good version, and the main loop shows these on screen.
    pub fn broken_edits(&self) -> impl Iterator<Item = &str> {
        self.entries.values().filter_map(|entry| entry.broken_edit())
    }

    /// Takes in finished loads and looks for edits. The main loop calls it once a frame.
    pub fn update(&mut self) {
        self.entries.retain(|_, entry| entry.poll());
        if self.preloads > 0 && self.progress() == 1.0 {
            self.preloads = 0;
        }
        if self.hot_reload && self.watched.elapsed() >= WATCH_EVERY {
            self.watched = Instant::now();
            self.entries.values_mut().for_each(|entry| entry.reload_if_edited(&self.sources, &mut self.workers));
        }
    }

    fn claim(&mut self, name: &Path, kind: Kind) -> Result<Arc<Version>> {
        kind.entry(&mut self.entries, name).claim(&self.sources)
    }

    fn start(&mut self, name: &Path, kind: Kind) {
        let entry = kind.entry(&mut self.entries, name);
        if entry.is_idle() {
            entry.start(&self.sources, &mut self.workers);
            self.preloads += 1;
        }
    }
}

/// A type of asset, as a value.
struct Kind(TypeId, Loader);

impl Kind {
    fn of<T: Asset>() -> Self {
        Self(TypeId::of::<T>(), |file| Ok(Arc::new(T::load(file)?)))
    }

    fn entry<'a>(self, entries: &'a mut BTreeMap<(PathBuf, TypeId), Entry>, name: &Path) -> &'a mut Entry {
        entries.entry((name.to_owned(), self.0)).or_insert_with(|| Entry::new(name, self.1))
    }
}
