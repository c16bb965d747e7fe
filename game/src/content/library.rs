//! Finds the aircraft and missions: ours, then those in the mods folder.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use alula::formats::{Model, file};
use alula_data::{TomlFile, is_same_name, likeliest};
use anyhow::{Context, Result, anyhow};
use serde::de::IgnoredAny;

use super::{AircraftType, Mission};

/// How the names of models' files end.
pub(crate) const MODEL_EXTENSIONS: [&str; 4] = ["x", "gltf", "glb", "obj"];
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
    /// Reads our files, and those in `mods`. A mod with one of our ids replaces it.
    pub fn load(mods: Option<&Path>) -> Result<Self> {
        let mut library = Self::default();
        for (path, bytes) in alula_ridgeline_assets::FILES {
            let (id, file) = (id_of(Path::new(path)), || TomlFile::new(path, bytes));
            if path.starts_with("aircraft/") {
                library.add_aircraft(AircraftType::read(&id, &file()?, built_in_model)?);
            } else if path.starts_with("missions/") {
                library.add_mission(Mission::read(&id, file()?)?);
            }
        }
        let files = |folder: &str, extensions: &'static [&str]| {
            let paths = mods.and_then(|mods| find_file(mods, folder)).into_iter().flat_map(|folder| entries(&folder));
            // macOS leaves a hidden `._NAME` beside each file that it copies.
            paths
                .filter(|path| extensions.contains(&file::extension_of(path).as_str()) && !id_of(path).starts_with('.'))
        };
        let (mut results, mut spare_models) = (Vec::new(), Vec::from_iter(files("models", &MODEL_EXTENSIONS)));
        for path in files("aircraft", &["toml"]) {
            results.push(Self::read_aircraft(&path).map(|aircraft| {
                let worn = id_of(Path::new(&aircraft.traits.model));
                spare_models
                    .retain(|model| ![&worn, &aircraft.id].iter().any(|name| is_same_name(&id_of(model), name)));
                library.add_aircraft(aircraft);
            }));
        }
        for path in spare_models {
            results.push(library.in_model(&path).map(|aircraft| library.add_aircraft(aircraft)));
        }
        for path in files("missions", &["toml"]) {
            results.push(Self::read_mission(&path).map(|mission| library.add_mission(mission)));
        }
        library.problems = results.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
        Ok(library)
    }

    /// The aircraft whose id is the model's name, in that model. If there is none, it is a fighter of that name.
    pub(crate) fn in_model(&self, path: &Path) -> Result<AircraftType> {
        let id = id_of(path);
        let mut aircraft = AircraftType::clone(self.aircraft(&id).or_else(|_| self.aircraft("fighter"))?);
        if self.aircraft(&id).is_err() {
            aircraft.traits.about = format!("Your own model. It flies like the {}.", aircraft.airframe.name);
            Arc::make_mut(&mut aircraft.airframe).name.clone_from(&id);
            aircraft.id = id;
        }
        aircraft.with_model(Model::load(path)?, None).with_context(|| path.display().to_string())
    }

    /// Reads an aircraft's file. Its model is looked for beside it, in `../models`, and then among ours.
    pub(crate) fn read_aircraft(path: &Path) -> Result<AircraftType> {
        let load_model = |name: &str| {
            let folder = file::folder_of(path);
            let found = find_file(folder, name).or_else(|| find_file(&find_file(folder, "../models")?, name));
            found.map_or_else(|| built_in_model(&name.to_lowercase()), |found| Ok(Model::load(found)?))
        };
        AircraftType::read(&id_of(path), &read_toml(path)?, load_model)
    }

    /// Reads a mission's file.
    pub(crate) fn read_mission(path: &Path) -> Result<Mission> {
        Mission::read(&id_of(path), read_toml(path)?)
    }

    /// Whether a TOML file describes an aircraft rather than a mission.
    pub(crate) fn is_aircraft_file(path: &Path) -> Result<bool> {
        let keys: BTreeMap<String, IgnoredAny> = read_toml(path)?.read()?;
        Ok(keys.keys().any(|key| ["mass", "wing", "lift"].iter().any(|ours| is_same_name(key, ours))))
    }

    /// Adds an aircraft, in place of any with its id.
    pub(crate) fn add_aircraft(&mut self, aircraft: AircraftType) {
        self.hangar.retain(|other| !is_same_name(&other.id, &aircraft.id));
        self.hangar.push(Arc::new(aircraft));
    }

    /// Adds a mission, in place of any with its id.
    pub(crate) fn add_mission(&mut self, mission: Mission) {
        self.missions.retain(|other| !is_same_name(&other.id, &mission.id));
        self.missions.push(mission);
        self.missions.sort_by_key(|mission| mission.number.unwrap_or(u32::MAX));
    }

    /// The aircraft with that id or, failing that, that name.
    pub fn aircraft(&self, id: &str) -> Result<&Arc<AircraftType>> {
        let found = self.hangar.iter().find(|aircraft| is_same_name(&aircraft.id, id));
        let found = found.or_else(|| self.hangar.iter().find(|aircraft| is_same_name(&aircraft.airframe.name, id)));
        found.ok_or_else(|| unknown("aircraft", id, self.hangar.iter().map(|aircraft| aircraft.id.as_str())))
    }

    /// The mission with that id.
    pub fn mission(&self, id: &str) -> Result<&Mission> {
        let found = self.missions.iter().find(|mission| is_same_name(&mission.id, id));
        found.ok_or_else(|| unknown("mission", id, self.missions.iter().map(|mission| mission.id.as_str())))
    }
}

/// The error for a name that is not one of `known`.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let known: Vec<_> = known.collect();
    match likeliest(name, known.iter().copied()) {
        Some(meant) => anyhow!("there is no {kind} {name:?}; did you mean {meant:?}?"),
        None => anyhow!("there is no {kind} {name:?}; choose from {}", known.join(", ")),
    }
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_toml(path: &Path) -> Result<TomlFile> {
    Ok(TomlFile::new(path, &file::read(path, LARGEST_FILE).with_context(|| path.display().to_string())?)?)
}

/// A folder's entries, in order.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// What a path from any system names in `folder`, whatever its letter case.
fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let inside = |folder: PathBuf, part: &OsStr| {
        let exact = Some(folder.join(part)).filter(|path| path.exists());
        exact.or_else(|| {
            entries(&folder).into_iter().find(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(part)))
        })
    };
    Path::new(&name).iter().try_fold(folder.to_owned(), inside)
}
