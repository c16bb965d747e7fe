//! Finds the aircraft and missions: ours, then those in the mods folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use alula::formats::{Model, file};
use anyhow::{Context, Result, anyhow};

use super::{AircraftType, Mission};

/// More than any hand-written file needs.
const LARGEST_FILE: u64 = 1 << 20;

/// Every aircraft and mission that can be flown.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The aircraft types.
    pub hangar: Vec<Arc<AircraftType>>,
    /// The missions, in the order of the menu.
    pub missions: Vec<Mission>,
    /// Why each mod that could not be read was left out.
    pub problems: Vec<String>,
}

/// One of our models, such as `balloon.x`.
pub fn built_in_model(name: &str) -> Result<Model> {
    let fetch = |name: &str| alula_ridgeline_assets::file(&format!("models/{name}"));
    Ok(Model::from_bytes(fetch(name).with_context(|| format!("there is no model named {name:?}"))?, name, &fetch)?)
}

impl Library {
    /// Reads our files, and any in the `aircraft` and `missions` folders of `mods`. A mod with one of our ids replaces it.
    pub fn load(mods: Option<&Path>) -> Result<Self> {
        let mut library = Self::default();
        for (path, bytes) in alula_ridgeline_assets::FILES {
            let (path, text) = (Path::new(path), || str::from_utf8(bytes));
            if path.starts_with("aircraft") {
                library.add_aircraft(AircraftType::parse(&id_of(path), text()?, built_in_model)?);
            } else if path.starts_with("missions") {
                library.add_mission(Mission::parse(&id_of(path), text()?).with_context(|| path.display().to_string())?);
            }
        }
        let files = |folder: &str| mods.map(|mods| toml_files(&mods.join(folder))).unwrap_or_default();
        for path in files("aircraft") {
            let added = Self::read_aircraft(&path).map(|aircraft| library.add_aircraft(aircraft));
            library.problems.extend(added.err().map(|error| format!("{error:#}")));
        }
        for path in files("missions") {
            let added = Self::read_mission(&path).map(|mission| library.add_mission(mission));
            library.problems.extend(added.err().map(|error| format!("{error:#}")));
        }
        Ok(library)
    }

    /// Reads an aircraft's file. Its model is looked for beside it, in `../models`, and then among ours.
    pub(crate) fn read_aircraft(path: &Path) -> Result<AircraftType> {
        let load_model = |name: &str| {
            let places = ["", "../models"].map(|folder| file::folder_of(path).join(folder).join(name));
            places
                .iter()
                .find(|place| place.is_file())
                .map_or_else(|| built_in_model(name), |place| Ok(Model::load(place)?))
        };
        read_text(path)
            .and_then(|text| AircraftType::parse(&id_of(path), &text, load_model))
            .with_context(|| path.display().to_string())
    }

    /// Reads a mission's file.
    pub(crate) fn read_mission(path: &Path) -> Result<Mission> {
        read_text(path).and_then(|text| Mission::parse(&id_of(path), &text)).with_context(|| path.display().to_string())
    }

    /// Whether a TOML file describes an aircraft rather than a mission.
    pub(crate) fn is_aircraft_file(path: &Path) -> Result<bool> {
        let table = read_text(path)
            .and_then(|text| Ok(text.parse::<toml::Table>()?))
            .with_context(|| path.display().to_string())?;
        Ok(["mass", "wing", "lift"].iter().any(|key| table.contains_key(*key)))
    }

    /// Adds an aircraft, in place of any with its id.
    pub(crate) fn add_aircraft(&mut self, aircraft: AircraftType) {
        self.hangar.retain(|other| other.id != aircraft.id);
        self.hangar.push(Arc::new(aircraft));
    }

    /// Adds a mission, in place of any with its id.
    pub(crate) fn add_mission(&mut self, mission: Mission) {
        self.missions.retain(|other| other.id != mission.id);
        self.missions.push(mission);
        self.missions.sort_by_key(|mission| mission.number.unwrap_or(u32::MAX));
    }

    /// The aircraft with that id.
    pub fn aircraft(&self, id: &str) -> Result<&Arc<AircraftType>> {
        let found = self.hangar.iter().find(|aircraft| aircraft.id == id);
        found.ok_or_else(|| unknown("aircraft", id, self.hangar.iter().map(|aircraft| &aircraft.id)))
    }

    /// The mission with that id.
    pub fn mission(&self, id: &str) -> Result<&Mission> {
        let found = self.missions.iter().find(|mission| mission.id == id);
        found.ok_or_else(|| unknown("mission", id, self.missions.iter().map(|mission| &mission.id)))
    }
}

/// The error for a name that is not one of `known`.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String>) -> anyhow::Error {
    anyhow!("there is no {kind} {name:?}; choose from {}", known.map(String::as_str).collect::<Vec<_>>().join(", "))
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(file::read(path, LARGEST_FILE)?).ok().context("it is not UTF-8 text; save it as UTF-8")
}

fn toml_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| file::extension_of(path) == "toml").collect();
    paths.sort();
    paths
}
