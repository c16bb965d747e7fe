//! The game as Alula runs it.

use std::{
    panic::resume_unwind,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use alula::{formats::file, prelude::*};

use crate::{
    TITLE,
    command_line::{self, FREE, FREE_CHOICES},
    content::{Library, Start},
    controls,
    flight::{Flight, Purpose},
    map::Map,
    screens::{Menus, Screen},
    settings::{Records, Settings},
    sim::Outcome,
    view::{Stage, Viewpoint},
};

/// The whole game.
pub struct Ridgeline {
    /// What is in the air. There is always something, if only behind the menus.
    pub flight: Flight,
    /// What shows it.
    pub stage: Stage,
    /// What is over it.
    pub screen: Screen,
    /// The player's choices.
    pub settings: Settings,
    /// The player's best scores.
    pub records: Records,
    /// Whether the game quits as soon as a mission ends, as a headless run does.
    pub stops_at_end: bool,
    pub(crate) library: Library,
    pub(crate) menus: Menus,
    maps: Maps,
    had_focus: bool,
}

/// The maps in memory: the island, and the last of the player's own.
#[derive(Default)]
struct Maps {
    island: Option<Arc<Map>>,
    own: Option<(PathBuf, Arc<Map>)>,
}

impl Maps {
    fn get(&mut self, options: &Options) -> Result<Arc<Map>> {
        Ok(match (options.path("terrain"), &self.own, &self.island) {
            (Some(path), Some((loaded, map)), _) if path == *loaded => map.clone(),
            (Some(path), ..) => {
                let map = Arc::new(Map::load(&path, command_line::sizing(options)?)?);
                self.own.insert((path, map)).1.clone()
            }
            (None, _, Some(island)) => island.clone(),
            (None, _, None) => self.island.insert(Arc::new(Map::island()?)).clone(),
        })
    }
}

/// Sets up the flight that the flags describe. Menus choose by setting flags, so that a replay can choose the same.
fn prepare(cx: &mut Context, library: &Library, maps: &mut Maps, purpose: Purpose) -> Result<Flight> {
    let mut mission = command_line::mission(&cx.options, library)?;
    let mut library = library.clone();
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
        let (at, turn) = map.scenic_start(library.aircraft(&mission.aircraft)?.cruise(0.0));
        mission.start = Start { at, turn, ..Start::default() };
    }
    Flight::new(cx, &mission, map, &library, purpose)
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
        for flag in FREE_CHOICES.into_iter().chain(["mission", "autopilot", "model", "nose"]) {
            cx.options.set(flag, flags.get(flag).map(String::as_str));
        }
        self.launch(cx, Purpose::Watch(Box::new(replay)));
        cx.options = own;
    }

    /// Answers a file that is dropped on the window: free flight in that model, or over that landscape.
    pub fn open(&mut self, cx: &mut Context, path: &Path) {
        let is_model = ["x", "gltf", "glb", "obj"].contains(&file::extension_of(path).as_str());
        let (flag, stale) =
            if is_model { ("model", &["nose"][..]) } else { ("terrain", &["cell", "height", "from"][..]) };
        self.launch_with(cx, Purpose::Play, |options| {
            stale.iter().for_each(|flag| options.set(flag, None));
            options.set(flag, Some(&path.to_string_lossy()));
            options.set("mission", Some(FREE));
        });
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

    fn viewpoint(&self) -> Viewpoint {
        let parading = self.screen == Screen::Results && self.flight.sortie.planes[0].is_flying();
        if parading || self.flight.purpose == Purpose::Backdrop {
            Viewpoint::Showcase
        } else {
            self.stage.director.viewpoint
        }
    }

    /// Answers the controls that are not the aircraft's, and the end of the flight.
    fn attend(&mut self, cx: &mut Context) {
        // A flight that nobody is flying needs no pause, and a new window may never get the focus.
        let attended = !self.flight.sortie.autopilot && cx.options.seconds.is_none() && cx.replay().is_none();
        let lost_focus = std::mem::replace(&mut self.had_focus, cx.window.has_focus()) && !cx.window.has_focus();
        let interrupted = attended && (lost_focus || cx.input.lost_device());
        if attended && cx.input.lost_device() {
            cx.notify("A controller was unplugged.");
        }
        if let Some(path) = cx.window.dropped_files().first().cloned() {
            return self.open(cx, &path);
        }
        match self.screen {
            Screen::Flying | Screen::Results if cx.input.pressed("flight.restart") => self.restart(cx),
            Screen::Flying if self.flight.is_over() => self.show_results(cx),
            Screen::Flying if cx.input.pressed("flight.pause") || interrupted => self.screen = Screen::Paused,
            Screen::Flying => {
                self.stage.help ^= cx.input.pressed("flight.help");
                if cx.input.pressed("flight.camera") {
                    self.stage.director.viewpoint = self.stage.director.viewpoint.next();
                }
            }
            _ if self.flight.purpose == Purpose::Backdrop && self.flight.is_over() => self.restart(cx),
            _ => {}
        }
    }

    /// Gives the clock, the pointer and the controls to the screen that is up.
    fn hand_over(&self, cx: &mut Context) {
        let (flying, results) = (self.screen == Screen::Flying, self.screen == Screen::Results);
        cx.time.paused = match self.flight.purpose {
            Purpose::Backdrop => false,
            Purpose::Play => !flying && !results,
            Purpose::Watch(_) => !flying,
        };
        cx.window.cursor = if flying { Cursor::Captured } else { Cursor::Free };
        cx.window.title = if self.screen == Screen::Paused { format!("{TITLE} (paused)") } else { TITLE.to_owned() };
        cx.input.enable("flight", flying || results);
        controls::set_scheme(&mut cx.input, self.settings.scheme);
    }
}

impl Game for Ridgeline {
    const FLAGS: &[Flag] = command_line::FLAGS;
    const HEADLESS_SECONDS: f64 = 601.0;

    fn configure(options: &mut Options) -> Result<Launch> {
        command_line::configure(options)
    }

    fn start(cx: &mut Context) -> Result<Self> {
        controls::bind(&mut cx.input);
        // A replay should find these files from any folder.
        for flag in ["terrain", "model", "mods"] {
            let path = cx.options.path(flag);
            cx.options.set(flag, path.as_deref().and_then(|path| path.to_str()).or(cx.options.clone().text(flag)));
        }
        // The map takes the longest, so the rest is loaded meanwhile.
        let (mut maps, options) = (Maps::default(), cx.options.clone());
        let (library, mut stage) = thread::scope(|scope| -> Result<_> {
            let map = scope.spawn(|| maps.get(&options));
            let rest = (Library::load(command_line::mods_folder(&options).as_deref())?, Stage::new());
            map.join().unwrap_or_else(|panic| resume_unwind(panic)).and(Ok(rest))
        })?;
        library.problems.iter().for_each(|problem| cx.notify(format_args!("A mod was left out: {problem}")));
        let (purpose, screen) = match cx.replay() {
            Some(replay) => (Purpose::Watch(Box::new(replay.clone())), Screen::Flying),
            None if cx.options.has("mission") => (Purpose::Play, Screen::Flying),
            None => (Purpose::Backdrop, Screen::Title),
        };
        let flight = prepare(cx, &library, &mut maps, purpose)?;
        stage.director.viewpoint = cx.options.value("camera")?.unwrap_or_default();
        stage.begin(cx, &flight)?;
        let settings = Settings::load(&mut cx.saves);
        cx.window.fullscreen |= settings.fullscreen;
        if cx.options.quality.is_none() {
            settings.apply_quality(&mut cx.renderer);
        }
        Ok(Self {
            settings,
            records: cx.saves.load("records"),
            stops_at_end: cx.options.headless,
            menus: Menus::default(),
            flight,
            stage,
            screen,
            library,
            maps,
            had_focus: false,
        })
    }

    fn step(&mut self, cx: &mut Context) {
        self.flight.step(cx);
        self.stage.step(cx, &self.flight, &self.settings);
        if self.stops_at_end && self.flight.purpose == Purpose::Play && self.flight.sortie.outcome != Outcome::Flying {
            cx.quit();
        }
    }

    fn frame(&mut self, cx: &mut Context) {
        self.attend(cx);
        let flying = self.screen == Screen::Flying;
        self.stage.frame(cx, &self.flight, &self.settings, self.viewpoint(), flying);
        self.show_menus(cx);
        // A menu may have started another flight, which the camera must not miss for a frame.
        if self.flight.sortie.seconds == 0.0 && !flying {
            self.stage.frame(cx, &self.flight, &self.settings, self.viewpoint(), false);
        }
        // This comes last, so that the very next key goes to the screen that a menu has just led to.
        self.hand_over(cx);
    }

    fn report(&self, _: &Context, report: &mut Report) {
        let sortie = &self.flight.sortie;
        let outcome = match &sortie.outcome {
            Outcome::Flying => "flying",
            Outcome::Complete(score) => {
                report.set("score", score);
                "complete"
            }
            Outcome::Crashed(cause) | Outcome::Failed(cause) => {
                report.set("cause", cause);
                if matches!(sortie.outcome, Outcome::Crashed(_)) { "crashed" } else { "failed" }
            }
        };
        report.set("outcome", outcome);
        report.set("mission", &sortie.mission.id);
        report.set("position", sortie.planes[0].position());
        report.set("state_hash", sortie.state_hash());
    }

    fn stop(&mut self, cx: &mut Context) {
        self.flight.finish(cx, &mut self.records);
        self.save_settings(cx);
    }
}
