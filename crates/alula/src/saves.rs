//! Settings, records and saved games.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
};

use alula_assets::file;
use alula_data::Mistake;
use anyhow::{Context as _, Result, bail, ensure};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::stored::{self, Stored, Unreadable};

/// The save that holds the player's controls.
pub(crate) const BINDINGS: &str = "bindings";

/// Players may edit these, so they have no checksum.
const EDITABLE: [&str; 2] = ["settings", BINDINGS];

/// Changes a save's data from the given version to the next. See [`Game::migrate`](crate::Game::migrate).
pub type Migration = fn(name: &str, from: u32, data: &mut Value);

/// What the player keeps from one run to the next, as one JSON file for each name.
///
/// The player is told of any trouble on screen, so a game has no errors to handle:
///
/// - Writing is atomic. What cannot be written is held in memory, and tried again when the game ends.
/// - A damaged file is renamed, and one from a newer version is left alone.
/// - `settings` and `bindings` may be edited by hand, and a mistake costs only its key. Any other file that has been
///   altered counts as damaged.
/// - If something else has changed a file since it was loaded, a copy is kept before it is saved over.
///
/// Give stored structs `#[serde(default)]`, and adding a field needs no migration.
pub struct Saves {
    folder: Option<PathBuf>,
    version: u32,
    migrate: Migration,
    /// The saves that are not on disk.
    held: BTreeMap<String, Held>,
    /// Each file's checksum when it was last read or written, or `None` if it was missing.
    seen: BTreeMap<String, Option<u32>>,
    messages: Vec<String>,
}

struct Held {
    bytes: Vec<u8>,
    /// [`Saves::write_file`] for its type.
    write: fn(&mut Saves, &str, &[u8]) -> Result<()>,
}

impl Saves {
    /// Saves that last only for this run. A headless game gets these, so it never touches the player's.
    pub fn in_memory() -> Self {
        let (held, seen, messages) = Default::default();
        Self { folder: None, version: 1, migrate: |_, _, _| {}, held, seen, messages }
    }

    /// Saves in a folder, which is made when it is first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::in_memory() }
    }

    pub(crate) fn of_player(title: &str) -> Self {
        let folder = Self::usual_folder(title);
        let complaint = folder.is_none().then(|| "there is no home folder, so nothing will be saved".to_owned());
        Self { folder, messages: Vec::from_iter(complaint), ..Self::in_memory() }
    }

    /// The same, writing `version` and reading older ones through `migrate`.
    #[must_use]
    pub fn versioned(self, version: u32, migrate: Migration) -> Self {
        Self { version, migrate, ..self }
    }

    /// Where a game with that title keeps the player's files, for code that runs before there is a context.
    pub fn usual_folder(title: &str) -> Option<PathBuf> {
        let home = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(etcetera::BaseStrategy::data_dir(&home).join(crate::run::folder_name(title)))
    }

    /// Where the files are, unless they are in memory. A good home for mods and screenshots too.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// What was saved under a name such as `settings` or `replays/best`, or else the default.
    pub fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        self.get(name).unwrap_or_default()
    }

    /// What was saved under a name, if anything usable was.
    pub fn get<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let loaded = match self.held.get(name) {
            Some(held) => self.decode(name, Path::new(name), &held.bytes).map(Some).map_err(Into::into),
            None => self.read_file(name),
        };
        let (value, slips) = self.tell(loaded, "load", name)??;
        self.messages.extend(slips);
        Some(value)
    }

    /// Saves a value, and says whether that worked.
    pub fn save<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> bool {
        let _lock = self.lock();
        self.write(name, value)
    }

    /// Loads, changes and saves a value, and returns it. Two running copies of the game take turns at this, so use it
    /// for records and whatever else adds up.
    pub fn update<T: Serialize + DeserializeOwned + Default>(&mut self, name: &str, change: impl FnOnce(&mut T)) -> T {
        let _lock = self.lock();
        let mut value = self.load(name);
        change(&mut value);
        self.write(name, &value);
        value
    }

    /// Removes a save, if it is there.
    pub fn delete(&mut self, name: &str) {
        self.held.remove(name);
        self.seen.remove(name);
        let remove = |path: PathBuf| if path.exists() { fs::remove_file(path) } else { Ok(()) };
        let deleted = self.path(name).and_then(|path| Ok(path.map_or(Ok(()), remove)?));
        self.tell(deleted, "delete", name);
    }

    /// The names of the saves in a subfolder such as `replays`, in order and ready for [`get`](Self::get).
    pub fn list(&self, subfolder: &str) -> Vec<String> {
        let entries = self.folder.iter().flat_map(|folder| folder.join(subfolder).read_dir()).flatten().flatten();
        let files = entries.map(|entry| Path::new(subfolder).join(entry.file_name()));
        let on_disk = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".json")?.replace('\\', "/")));
        let held = self.held.keys().filter(|name| Path::new(name).parent() == Some(Path::new(subfolder)));
        let mut names: Vec<_> = on_disk.chain(held.cloned()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// What has gone wrong since the last call. The main loop shows these to the player.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Tells the player of a mistake in a save that did load, with the file and the line of `key`, one of its own fields.
    pub fn blame(&mut self, name: &str, key: &str, problem: impl ToString) {
        let mistake = Mistake { keys: vec![key.to_owned()], problem: problem.to_string() };
        let Ok(Some(path)) = self.path(name) else { return };
        let bytes = file::read(&path, stored::MAX_BYTES).unwrap_or_default();
        self.messages.extend(Stored::open(&path, &bytes).map(|file| file.describe(&mistake)));
    }

    /// Tries once more to write what could not be written.
    pub(crate) fn retry(&mut self) {
        if self.folder.is_some() && !self.held.is_empty() {
            let _lock = self.lock();
            for (name, held) in std::mem::take(&mut self.held) {
                self.put(&name, held);
            }
        }
    }

    fn tell<T>(&mut self, result: Result<T>, verb: &str, name: &str) -> Option<T> {
        result.map_err(|error| self.messages.push(format!("cannot {verb} {name:?}: {error:#}"))).ok()
    }

    /// Keeps other copies of the game from writing. Where locks don't work, saving goes ahead without.
    fn lock(&self) -> Option<File> {
        let folder = self.folder.as_ref()?;
        let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock"))).ok()?;
        file.lock().ok().map(|()| file)
    }

    /// A name may hold what a player typed, so it must not lead out of the folder.
    fn path(&self, name: &str) -> Result<Option<PathBuf>> {
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let is_portable = !name.contains(|letter: char| letter.is_control() || r#"\:*?"<>|"#.contains(letter));
        let is_good = stays_inside && is_portable && !name.is_empty();
        ensure!(is_good, r#"a name cannot be empty or hold .. \ : * ? " < > |"#);
        Ok(self.folder.as_ref().map(|folder| folder.join(format!("{name}.json"))))
    }

    fn decode<T: DeserializeOwned>(&self, name: &str, path: &Path, bytes: &[u8]) -> Result<Loaded<T>, Unreadable> {
        let file = Stored::open(path, bytes)?.migrated(name, self.version, self.migrate)?;
        if EDITABLE.contains(&name) { file.salvage() } else { file.read() }
    }

    fn read_file<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<Loaded<T>>> {
        let Some(path) = self.path(name)? else { return Ok(None) };
        self.seen.insert(name.to_owned(), None);
        let bytes = match file::read(&path, stored::MAX_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.with_context(|| path.display().to_string())?,
        };
        self.seen.insert(name.to_owned(), Some(crc32fast::hash(&bytes)));
        match self.decode(name, &path, &bytes) {
            Ok(loaded) => Ok(Some(loaded)),
            Err(Unreadable::Damaged(damage)) => {
                let aside = free_name(&path, "damaged");
                fs::rename(&path, &aside).with_context(|| format!("{damage}, and it cannot be moved"))?;
                self.messages.push(format!("{damage}\nThe file is kept as {}", aside.display()));
                Ok(None)
            }
            Err(newer) => bail!(newer),
        }
    }

    fn write<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> bool {
        let encoded = self.path(name).and_then(|_| {
            let bytes = stored::encode(self.version, !EDITABLE.contains(&name), value)?;
            Stored::open(Path::new(name), &bytes)?.read::<T>().context("it would not load again")?;
            Ok(bytes)
        });
        self.tell(encoded, "save", name)
            .is_some_and(|bytes| self.put(name, Held { bytes, write: Self::write_file::<T> }))
    }

    fn put(&mut self, name: &str, save: Held) -> bool {
        let written = (save.write)(self, name, &save.bytes);
        if written.is_ok() && self.folder.is_some() {
            self.held.remove(name);
        } else {
            self.held.insert(name.to_owned(), save);
        }
        self.tell(written, "save", name).is_some()
    }

    fn write_file<T: DeserializeOwned>(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.path(name)? else { return Ok(()) };
        let before = self.seen.get(name).copied();
        // Reading moves a damaged file out of the way, and fails on one that must be left alone.
        let found = self.read_file::<T>(name);
        let has_changed = before.is_some_and(|before| self.seen.insert(name.to_owned(), before) != Some(before));
        if found?.is_some_and(|(_, mistakes)| has_changed || !mistakes.is_empty()) {
            let aside = free_name(&path, "other");
            fs::copy(&path, &aside).with_context(|| aside.display().to_string())?;
            self.messages
                .push(format!("{name:?} was changed outside this game; that version is kept as {}", aside.display()));
        }
        let written = fs::create_dir_all(file::folder_of(&path)).and_then(|()| file::write(&path, bytes));
        written.with_context(|| path.display().to_string())?;
        self.seen.insert(name.to_owned(), Some(crc32fast::hash(bytes)));
        Ok(())
    }
}

/// A value, and messages about the keys that were passed over.
type Loaded<T> = (T, Vec<String>);

/// The first of `NAME.json.LABEL-1`, `-2` and so on that no file has.
fn free_name(path: &Path, label: &str) -> PathBuf {
    let names = (1..u32::MAX).map(|number| path.with_added_extension(format!("{label}-{number}")));
    names.into_iter().find(|name| !name.exists()).unwrap_or_default()
}
