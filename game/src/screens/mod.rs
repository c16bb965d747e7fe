//! The menus. They are laid out on a screen 720 units tall, in a column on the left.

mod art;
mod choices;
mod free_flight;
mod missions;
mod pause;
mod replays;
mod results;
mod settings;
mod title;

use alula::{
    prelude::*,
    ui::{Menu, Theme},
};

use crate::{Ridgeline, settings::Settings};

/// What is over the flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The first menu.
    Title,
    /// The list of missions.
    Missions,
    /// The choices for free flight.
    FreeFlight,
    /// The saved replays.
    Replays,
    /// The settings, from the title or from a pause.
    Settings,
    /// Only the HUD.
    Flying,
    /// The pause menu.
    Paused,
    /// How the flight ended.
    Results,
}

/// What the menus remember.
#[derive(Default)]
pub(crate) struct Menus {
    /// Whether the last frame was of flying, so that a menu should open on its first button.
    was_flying: bool,
    pub(crate) free_flight: free_flight::FreeFlight,
    /// The mission in focus and, until it is shown behind the list, when it will be.
    preview: Option<(String, Option<f64>)>,
    /// The names of the saved replays, while they are listed.
    replays: Option<Vec<String>>,
    settings_tab: usize,
    /// The action whose stick response is being tuned.
    tuned_axis: usize,
    /// The settings as they were before the settings screen was opened.
    stored_settings: Option<Settings>,
    replay_saved: bool,
    /// When the results came up, in real seconds.
    results_at: f64,
}

impl Menus {
    pub(crate) fn new(options: &Options) -> Self {
        let mut menus = Self::default();
        menus.free_flight.adopt(options);
        menus
    }
}

/// Draws on a canvas that is 720 units tall, or 1100 wide if the window is narrow.
fn paint<R>(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas) -> R) -> R {
    canvas.scaled((canvas.size().y / 720.0).min(canvas.size().x / 1_100.0), draw)
}

/// Shows a menu with no panel in the left column, from `top` down.
fn column<R>(cx: &mut Context, name: &str, top: f32, build: impl FnOnce(&mut Menu) -> R) -> R {
    cx.ui.theme = Theme { panel: Color::CLEAR, size: 21.0, muted: Color::hex(0xc3ccd8), ..Theme::default() };
    paint(&mut cx.canvas, |canvas| {
        let area = Rect::new(36.0, top, 460.0, canvas.size().y - top - 24.0);
        cx.ui.menu(&mut cx.input, canvas, name, area, build)
    })
}

impl Ridgeline {
    pub(crate) fn show_menus(&mut self, cx: &mut Context) {
        if self.screen != Screen::Flying {
            paint(&mut cx.canvas, art::veil);
        }
        let flying = self.screen == Screen::Flying;
        match self.screen {
            Screen::Title => self.title(cx),
            Screen::Missions => self.missions(cx),
            Screen::FreeFlight => self.free_flight(cx),
            Screen::Replays => self.replays(cx),
            Screen::Settings => self.settings_screen(cx),
            Screen::Paused => self.pause(cx),
            Screen::Results => self.results(cx),
            Screen::Flying => {}
        }
        self.menus.was_flying = flying || self.screen == Screen::Flying;
        if let Some(feedback) = cx.ui.feedback() {
            self.stage.sound.click(&mut cx.audio, feedback);
        }
    }
}
