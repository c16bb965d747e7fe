//! Settings, records and saved games.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Component, Path, PathBuf},
};

use alula_assets::file;
use anyhow::{Context as _, Result, bail, ensure};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::stored::{self, Envelope, Unreadable};

/// Changes a save's data from the given version to the next. See [`Game::migrate`](crate::Game::migrate).
pub type Migration = fn(name: &str, from: u32, data: &mut Value);

/// What the player keeps from one run to the next, as one JSON file for each name.
///
/// Writing is atomic. A damaged file is renamed and never overwritten, and a file from a newer version is left alone.
/// The player is told of any trouble on screen, so a game has no errors to handle. Give stored structs
/// `#[serde(default)]`, and adding a field needs no migration.
pub struct Saves {
    place: Place,
    version: u32,
    migrate: Migration,
    messages: Vec<String>,
}

enum Place {
    Folder(PathBuf),
    Memory(BTreeMap<String, Vec<u8>>),
}

impl Saves {
    /// Saves that last only for this run. A headless game gets these, so it never touches the player's.
    pub fn in_memory() -> Self {
        Self { place: Place::Memory(BTreeMap::new()), version: 1, migrate: |_, _, _| {}, messages: Vec::new() }
    }

    /// Saves in a folder, which is made when it is first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { place: Place::Folder(folder.into()), ..Self::in_memory() }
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
        match &self.place {
            Place::Folder(folder) => Some(folder),
            Place::Memory(_) => None,
        }
    }

    /// What was saved under a name such as `settings` or `replays/best`, or else the default.
    pub fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        self.get(name).unwrap_or_default()
    }

    /// What was saved under a name, if anything usable was.
    pub fn get<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let loaded = self.read(name).with_context(|| format!("cannot load {name:?}"));
        self.tell(loaded).flatten()
    }

    /// Saves a value, and says whether that worked.
    pub fn save<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> bool {
        let saved = self.write(name, value).with_context(|| format!("cannot save {name:?}"));
        self.tell(saved).is_some()
    }

    /// Removes a save, if it is there.
    pub fn delete(&mut self, name: &str) {
        let deleted = file_name(name).and_then(|file| match &mut self.place {
            Place::Folder(folder) if folder.join(&file).exists() => Ok(fs::remove_file(folder.join(file))?),
            Place::Folder(_) => Ok(()),
            Place::Memory(files) => {
                files.remove(&file);
                Ok(())
            }
        });
        self.tell(deleted.with_context(|| format!("cannot delete {name:?}")));
    }

    /// The names of the saves in a subfolder such as `replays`, in order and ready for [`get`](Self::get).
    pub fn list(&self, subfolder: &str) -> Vec<String> {
        let files: Vec<PathBuf> = match &self.place {
            Place::Folder(folder) => {
                let entries = folder.join(subfolder).read_dir().into_iter().flatten().flatten();
                entries.map(|entry| Path::new(subfolder).join(entry.file_name())).collect()
            }
            Place::Memory(files) => files.keys().map(PathBuf::from).collect(),
        };
        let here = files.iter().filter(|file| file.parent() == Some(Path::new(subfolder)));
        let mut names: Vec<_> =
            here.filter_map(|file| Some(file.to_str()?.strip_suffix(".json")?.replace('\\', "/"))).collect();
        names.sort();
        names
    }

    /// What has gone wrong since the last call. The main loop shows these to the player.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    fn tell<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.messages.push(format!("{error:#}"))).ok()
    }

    fn read<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let file = file_name(name)?;
        let envelope = match &self.place {
            Place::Folder(folder) => stored::read(&folder.join(&file)),
            Place::Memory(files) => stored::decode(files.get(&file).map_or(&[], Vec::as_slice)),
        };
        match (envelope.and_then(|envelope| self.open(name, envelope)), &self.place) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(_), Place::Memory(_)) => Ok(None),
            (Err(Unreadable::Io(error)), _) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            (Err(damage @ Unreadable::Damaged(_)), Place::Folder(folder)) => {
                let aside = set_aside(&folder.join(file)).with_context(|| format!("{damage}, and cannot be moved"))?;
                self.messages.push(format!("cannot load {name:?}: {damage}. It is kept as {}", aside.display()));
                Ok(None)
            }
            (Err(error), Place::Folder(folder)) => bail!("{}: {error}", folder.join(file).display()),
        }
    }

    fn open<T: DeserializeOwned>(&self, name: &str, mut envelope: Envelope) -> Result<T, Unreadable> {
        if envelope.version > self.version {
            return Err(Unreadable::Newer);
        }
        (envelope.version..self.version).for_each(|from| (self.migrate)(name, from, &mut envelope.data));
        Ok(serde_json::from_value(envelope.data)?)
    }

    fn write<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> Result<()> {
        let bytes = stored::encode(self.version, value)?;
        serde_json::from_slice::<Envelope<T>>(&bytes)
            .context("it would not load again; is a number infinite or NaN?")?;
        // Reading moves a damaged file out of the way, and fails on one that must be left alone.
        self.read::<T>(name)?;
        match &mut self.place {
            Place::Folder(folder) => {
                let path = folder.join(file_name(name)?);
                let written = fs::create_dir_all(file::folder_of(&path)).and_then(|()| file::write(&path, &bytes));
                written.with_context(|| path.display().to_string())?;
            }
            Place::Memory(files) => drop(files.insert(file_name(name)?, bytes)),
        }
        Ok(())
    }
}

/// A name may hold what a player typed, so it must not lead out of the folder.
fn file_name(name: &str) -> Result<String> {
    let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let is_portable = !name.contains(|letter: char| letter.is_control() || r#"\:*?"<>|"#.contains(letter));
    ensure!(stays_inside && is_portable && !name.is_empty(), r#"a name cannot be empty or hold .. \ : * ? " < > |"#);
    Ok(format!("{name}.json"))
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}
