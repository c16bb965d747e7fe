//! The game as Alula runs it.

use std::{panic::resume_unwind, thread};

use alula::prelude::*;

use crate::{
    TITLE, command_line,
    content::Library,
    controls,
    flight::{Flight, Purpose},
    launch::{Maps, prepare},
    records::{RECORDS, Records},
    screens::{Menus, Screen},
    settings::Settings,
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
    pub(crate) maps: Maps,
    had_focus: bool,
}

impl Ridgeline {
    fn viewpoint(&self) -> Viewpoint {
        let parading = self.screen == Screen::Results && self.flight.sortie.own_plane().is_flying();
        if parading || self.flight.purpose == Purpose::Backdrop {
            Viewpoint::Showcase
        } else {
            self.stage.director.viewpoint
        }
    }

    /// Answers the controls that are not the aircraft's, and the end of the flight.
    fn answer_player(&mut self, cx: &mut Context) {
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
                self.stage.shows_help ^= cx.input.pressed("flight.help");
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
        command_line::pin_paths(&mut cx.options);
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
            records: cx.saves.load(RECORDS),
            stops_at_end: cx.options.headless,
            menus: Menus::new(&cx.options),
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
        self.answer_player(cx);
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
        report.set("position", sortie.own_plane().position());
        report.set("state_hash", sortie.state_hash());
    }

    fn stop(&mut self, cx: &mut Context) {
        self.flight.finish(cx, &mut self.records);
        self.save_settings(cx);
    }
}
