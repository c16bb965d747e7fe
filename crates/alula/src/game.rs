//! What a game gives the framework.

use anyhow::Result;
use serde_json::Value;

use crate::{Context, Flag, Options, Report};

/// A game: its state, and the hooks that the main loop calls. Only [`start`](Self::start) is required.
///
/// Keep to the split between [`step`](Self::step) and [`frame`](Self::frame), and the game plays the same at any frame
/// rate, can be recorded and replayed, and can be tested [headless](crate::Headless).
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait Game: Sized {
    /// The game's own command-line arguments, to be read from [`Context::options`].
    const FLAGS: &'static [Flag] = &[];

    /// How long a `--headless` run lasts, unless `--seconds` or `--replay` says, or the game quits sooner.
    const HEADLESS_SECONDS: f64 = 1.0;

    /// Written into every save. Raise it when old saves need [`migrate`](Self::migrate).
    const SAVE_VERSION: u32 = 1;

    /// Loads assets, binds controls and builds the world. An error ends the program with its message.
    fn start(cx: &mut Context) -> Result<Self>;

    /// Advances the world by 1/120 s. The result should depend only on the world, on actions and on
    /// [`Context::rng`]: hand it what comes from the camera or the cursor through `cx.input.set_vector`.
    fn step(&mut self, cx: &mut Context) {}

    /// Moves cameras and draws the HUD and menus, once for each picture. It should change nothing that a step reads.
    fn frame(&mut self, cx: &mut Context) {}

    /// Checks or changes the command line, before any window or device is opened.
    fn configure(options: &mut Options) -> Result<Launch> {
        Ok(Launch::Play)
    }

    /// Adds to what `--report` writes.
    fn report(&self, cx: &Context, report: &mut Report) {}

    /// Runs once at the end, however the player left, and also if the GPU failed. The place to save.
    fn stop(&mut self, cx: &mut Context) {}

    /// Changes the data of the save called `name` from version `from` to `from + 1`.
    fn migrate(name: &str, from: u32, data: &mut Value) {}
}

/// What follows [`Game::configure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    /// The game starts.
    Play,
    /// The command line asked only for something that is now done, such as a list.
    Exit,
}
