//! Starts flights, from the flags, the menus, a replay or a dropped file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use alula::{formats::heightmap::Sizing, prelude::*};

use crate::{
    Ridgeline, Screen,
    command_line::{self, FREE, FREE_CHOICES},
    content::{FileKind, Library, Mission, Spot, Start},
    flight::{Flight, Purpose},
    map::Map,
    sim::Outcome,
};

/// The maps in memory: the island, and the last of the player's own.
#[derive(Default)]
pub(crate) struct Maps {
    island: Option<Arc<Map>>,
    own: Option<((PathBuf, Sizing), Arc<Map>)>,
}

impl Maps {
    pub(crate) fn get(&mut self, options: &Options) -> Result<Arc<Map>> {
        let sizing = command_line::sizing(options)?;
        Ok(match (options.path("terrain").map(|path| (path, sizing)), &self.own, &self.island) {
            (Some(wanted), Some((loaded, map)), _) if wanted == *loaded => map.clone(),
            (Some(wanted), ..) => {
                let map = Arc::new(Map::load(&wanted.0, sizing)?);
                self.own.insert((wanted, map)).1.clone()
            }
            (None, _, Some(island)) => island.clone(),
            (None, _, None) => self.island.insert(Arc::new(Map::island()?)).clone(),
        })
    }
}

/// Sets up the flight that the flags describe. Menus choose by setting flags, so that a replay can choose the same.
pub(crate) fn prepare(cx: &mut Context, library: &Library, maps: &mut Maps, purpose: Purpose) -> Result<Flight> {
    let mut library = library.clone();
    let mut mission = chosen_mission(&cx.options, &mut library)?;
    if let Some(path) = cx.options.path("model") {
        let model = Model::load(&path)?;
        model.warnings.iter().for_each(|warning| tracing::warn!("{}: {warning}", path.display()));
        let aircraft =
            library.aircraft(&mission.aircraft)?.as_ref().clone().with_model(model, cx.options.value("nose")?);
        let mut aircraft = aircraft.with_context(|| path.display().to_string())?;
        aircraft.id = path.display().to_string();
        mission.aircraft.clone_from(&aircraft.id);
        library.add_aircraft(aircraft);
    }
    let map = maps.get(&cx.options)?;
    if cx.options.has("terrain") {
        mission.start = map.scenic_start(library.aircraft(&mission.aircraft)?.cruise(0.0));
    }
    Flight::new(cx, &mission, map, &library, purpose)
}

/// The mission that the flags name, changed as they ask. An aircraft's file that they name joins the library.
fn chosen_mission(options: &Options, library: &mut Library) -> Result<Mission> {
    let name = options.text("mission").unwrap_or(FREE);
    let unknown = |error: alula::Error| UsageError(error.to_string());
    let mut mission = match command_line::toml_path(options, "mission") {
        Some(path) => Library::read_mission(&path)?,
        None => library.mission(name).map_err(unknown)?.clone(),
    };
    if let Some(path) = command_line::toml_path(options, "aircraft") {
        let aircraft = Library::read_aircraft(&path)?;
        mission.aircraft.clone_from(&aircraft.id);
        library.add_aircraft(aircraft);
    } else if let Some(id) = options.text("aircraft") {
        mission.aircraft.clone_from(&library.aircraft(id).map_err(unknown)?.id);
    }
    if let Some(place) = options.text("from") {
        mission.start =
            Start { at: Spot { on: Some(place.to_owned()), along: 30.0, ..Spot::default() }, ..Start::default() };
        mission.prompt = "Open the throttle with {throttle+}. Once you are fast, raise the nose".to_owned();
    }
    mission.hour = options.value("hour")?.unwrap_or(mission.hour);
    mission.weather = options.value("weather")?.unwrap_or(mission.weather);
    Ok(mission)
}

impl Ridgeline {
    /// Starts the flight that the flags describe. If it cannot be, the player is told why and nothing changes.
    pub(crate) fn launch(&mut self, cx: &mut Context, purpose: Purpose) -> bool {
        // A win counts even if the player doesn't wait for the results.
        if self.flight.sortie.outcome != Outcome::Flying {
            self.flight.finish(cx, &mut self.records);
        }
        let launched = prepare(cx, &self.library, &mut self.maps, purpose).and_then(|flight| {
            self.flight = flight;
            self.stage.begin(cx, &self.flight)
        });
        if let Err(error) = &launched {
            cx.notify(format_args!("{error:#}"));
        } else if self.flight.purpose != Purpose::Backdrop {
            self.screen = Screen::Flying;
        }
        launched.is_ok()
    }

    /// Launches after `choose` has set the flags, and puts them back if that fails.
    pub(crate) fn launch_with(&mut self, cx: &mut Context, purpose: Purpose, choose: impl FnOnce(&mut Options)) {
        let before = cx.options.clone();
        choose(&mut cx.options);
        if !self.launch(cx, purpose) {
            cx.options = before;
        }
    }

    pub(crate) fn fly_mission(&mut self, cx: &mut Context, id: &str, purpose: Purpose) {
        self.launch_with(cx, purpose, |options| {
            FREE_CHOICES.into_iter().for_each(|flag| options.set(flag, None));
            options.set("mission", Some(id));
        });
    }

    /// Plays a replay with its own flags, and then gives the player's back.
    pub(crate) fn watch(&mut self, cx: &mut Context, replay: Replay) {
        let (own, flags) = (cx.options.clone(), replay.flags.clone());
        for flag in FREE_CHOICES.into_iter().chain(["mission", "autopilot"]) {
            cx.options.set(flag, flags.get(flag).map(String::as_str));
        }
        self.launch(cx, Purpose::Watch(Box::new(replay)));
        cx.options = own;
    }

    /// Answers a file that is dropped on the window: that mission or replay, or free flight in that or over that.
    pub fn open(&mut self, cx: &mut Context, path: &Path) {
        let kind = FileKind::of(path);
        let stale: &[&str] = match kind {
            FileKind::Replay => {
                return match Replay::load(path) {
                    Ok(replay) => self.watch(cx, replay),
                    Err(error) => cx.notify(format_args!("{error:#}")),
                };
            }
            FileKind::Mission => &FREE_CHOICES,
            FileKind::Aircraft | FileKind::Model => &["model", "nose"],
            FileKind::Terrain => {
                // It may have been painted anew since it was last dropped.
                self.maps.own = None;
                &["cell", "height", "from"]
            }
        };
        self.launch_with(cx, Purpose::Play, |options| {
            stale.iter().for_each(|flag| options.set(flag, None));
            command_line::choose_file(options, path, kind);
        });
        self.menus.free_flight.adopt(&cx.options);
    }

    /// Starts the same flight or replay again.
    pub(crate) fn restart(&mut self, cx: &mut Context) {
        match self.flight.purpose.clone() {
            Purpose::Watch(replay) => self.watch(cx, *replay),
            purpose => _ = self.launch(cx, purpose),
        }
    }

    /// Goes to a menu, with the computer flying behind it.
    pub(crate) fn leave_for(&mut self, cx: &mut Context, screen: Screen) {
        self.fly_mission(cx, FREE, Purpose::Backdrop);
        self.screen = screen;
    }
}
