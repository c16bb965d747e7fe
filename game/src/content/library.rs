//! Finds the aircraft and missions: ours, then those in the mods folder.

use std::{path::Path, sync::Arc};

use alula::formats::{Model, file};
use alula_data::{TomlFile, is_same_name, likeliest};
use anyhow::{Context, Result, anyhow};

use super::{
    AircraftType, FileKind, Mission,
    files::{files_under, find_file, has_been_exported, id_of, read_toml},
};

/// How deep in the mods folder files are looked for. An unpacked zip adds a level or two.
const MODS_DEPTH: u32 = 3;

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
        if let Some(mods) = mods {
            library.add_mods(mods);
        }
        Ok(library)
    }

    fn add_mods(&mut self, mods: &Path) {
        let files = files_under(mods, MODS_DEPTH);
        let of_kind = |kind: FileKind| files.iter().filter(move |path| FileKind::of(path) == kind);
        let is_in_models = |path: &Path| is_same_name(&id_of(file::folder_of(path)), "models");
        let mut spare_models =
            Vec::from_iter(of_kind(FileKind::Model).filter(|path| is_in_models(path) && !has_been_exported(path)));
        let mut results = Vec::new();
        for path in of_kind(FileKind::Aircraft) {
            results.push(Self::read_aircraft(path).map(|aircraft| {
                let worn = id_of(Path::new(&aircraft.traits.model));
                spare_models
                    .retain(|model| ![&worn, &aircraft.id].iter().any(|name| is_same_name(&id_of(model), name)));
                self.add_aircraft(aircraft);
            }));
        }
        for path in spare_models {
            results.push(self.aircraft_in_model(path).map(|aircraft| self.add_aircraft(aircraft)));
        }
        for path in of_kind(FileKind::Mission) {
            let mission = Self::read_mission(path).and_then(|mission| self.types_in(&mission).map(|_| mission));
            results.push(mission.map(|mission| self.add_mission(mission)));
        }
        // Notepad adds this ending, and Explorer hides it.
        for path in files.iter().filter(|path| path.to_string_lossy().to_lowercase().ends_with(".toml.txt")) {
            results.push(Err(anyhow!("{}: take the .txt off its name", path.display())));
        }
        self.problems = results.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    }

    /// The type of each aircraft in a mission, with the player's first.
    pub(crate) fn types_in(&self, mission: &Mission) -> Result<Vec<Arc<AircraftType>>> {
        let others =
            mission.flights.iter().enumerate().map(|(index, it)| (format!("flights.{index}.aircraft"), &it.aircraft));
        let find =
            |(key, id): (String, &String)| self.aircraft(id).cloned().map_err(|error| mission.blame(&key, error));
        [("aircraft".to_owned(), &mission.aircraft)].into_iter().chain(others).map(find).collect()
    }

    /// The aircraft whose id is the model's name, in that model. If there is none, it is a fighter of that name.
    pub(crate) fn aircraft_in_model(&self, path: &Path) -> Result<AircraftType> {
        let id = id_of(path);
        let mut aircraft = AircraftType::clone(self.aircraft(&id).or_else(|_| self.aircraft("fighter"))?);
        if self.aircraft(&id).is_err() {
            aircraft.traits.about = format!("Your own model. It flies like the {}.", aircraft.airframe.name);
            Arc::make_mut(&mut aircraft.airframe).name.clone_from(&id);
            aircraft.id = id;
        }
        aircraft.with_model(Model::load(path)?, None).with_context(|| path.display().to_string())
    }

    /// Reads an aircraft's file. Its model is looked for beside it, in `models` there or a level up, and then among ours.
    pub(crate) fn read_aircraft(path: &Path) -> Result<AircraftType> {
        let load_model = |name: &str| {
            let folder = file::folder_of(path);
            let found =
                ["", "models", "../models"].iter().find_map(|place| find_file(&find_file(folder, place)?, name));
            found.map_or_else(|| built_in_model(&name.to_lowercase()), |found| Ok(Model::load(found)?))
        };
        AircraftType::read(&id_of(path), &read_toml(path)?, load_model)
    }

    /// Reads a mission's file.
    pub(crate) fn read_mission(path: &Path) -> Result<Mission> {
        let mut mission = Mission::read(&id_of(path), read_toml(path)?)?;
        let mut ours = alula_ridgeline_assets::FILES.iter().filter_map(|(path, _)| path.strip_prefix("missions/"));
        mission.replaces_ours = ours.any(|name| is_same_name(&id_of(Path::new(name)), &mission.id));
        Ok(mission)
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
