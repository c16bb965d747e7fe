//! A game without its type. The loop works on these, so that it is compiled once and not after every edit of a game.

use anyhow::Result;

use crate::{Context, Flag, Game, Launch, Migration, Options, Report};

/// What [`Game`] offers before there is one.
#[derive(Clone, Copy)]
pub(super) struct Blueprint {
    pub flags: &'static [Flag],
    pub headless_seconds: f64,
    pub save_version: u32,
    pub migrate: Migration,
    pub configure: fn(&mut Options) -> Result<Launch>,
}

impl Blueprint {
    pub(super) fn of<G: Game>() -> Self {
        Self {
            flags: G::FLAGS,
            headless_seconds: G::HEADLESS_SECONDS,
            save_version: G::SAVE_VERSION,
            migrate: G::migrate,
            configure: G::configure,
        }
    }
}

/// [`Game::start`].
pub(super) type Start<'a> = &'a dyn Fn(&mut Context) -> Result<Box<dyn Hooks + 'a>>;

/// What [`Game`] offers once it has started.
pub(super) trait Hooks {
    fn on_step(&mut self, cx: &mut Context);
    fn on_frame(&mut self, cx: &mut Context);
    fn on_report(&self, cx: &Context, report: &mut Report);
    fn on_stop(&mut self, cx: &mut Context);
}

impl<G: Game> Hooks for G {
    fn on_step(&mut self, cx: &mut Context) {
        self.step(cx);
    }

    fn on_frame(&mut self, cx: &mut Context) {
        self.frame(cx);
    }

    fn on_report(&self, cx: &Context, report: &mut Report) {
        self.report(cx, report);
    }

    fn on_stop(&mut self, cx: &mut Context) {
        self.stop(cx);
    }
}
