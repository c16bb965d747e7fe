//! Running a game with no window, from a test or a benchmark.

use std::path::Path;

use alula_assets::{Image, file};
use alula_ecs::STEPS_PER_SECOND;
use alula_render::Renderer;
use anyhow::{Context as _, Result, bail, ensure};

use super::{
    Blueprint, Plan, Start, interrupt,
    session::{self, Session, steps_in},
};
use crate::{Context, Game, Options, Report};

/// Frames come 60 times a second.
const STEPS_PER_FRAME: u64 = 2;

/// Devices round and smooth edges differently. So a pixel differs only if a channel is off by more than the first,
/// and a picture only if the second's share of its pixels do.
const CHANNEL_TOLERANCE: u8 = 24;
const PIXEL_TOLERANCE: f64 = 0.002;

/// A game that its caller drives, on the same path as in a window. It never touches the player's saves.
///
/// ```no_run
/// # use alula::prelude::*;
/// # struct Hangar { turns: f32 }
/// # impl Game for Hangar { fn start(_: &mut Context) -> Result<Self> { Ok(Self { turns: 0.0 }) } }
/// let mut run = Headless::<Hangar>::start(["--size", "320x180"])?;
/// run.cx.input.set("turn", 1.0);
/// run.play(2.0);
/// assert!(run.game.turns > 0.0);
/// run.expect_picture("tests/turned.png")?;
/// # Result::<()>::Ok(())
/// ```
pub struct Headless<G> {
    /// The game's own state.
    pub game: G,
    /// What the game's hooks are handed.
    pub cx: Context,
    session: Session,
}

impl<G: Game> Headless<G> {
    /// Starts the game with a command line, to which `--headless` is added, and runs its first frame.
    pub fn start<'a>(args: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let (mut session, mut cx) = prepare(Blueprint::of::<G>(), Options::parse(G::FLAGS, args)?)?;
        let mut game = G::start(&mut cx)?;
        session.begin(&mut game, &mut cx)?;
        Ok(Self { game, cx, session })
    }

    /// Lets that much time pass, at 60 frames a second and without drawing. It stops early if the run is over.
    pub fn play(&mut self, seconds: f64) {
        self.play_until(seconds, |_, _| false);
    }

    /// Like [`play`](Self::play), but stops after the first frame in which `done` holds, and says whether one came.
    pub fn play_until(&mut self, seconds: f64, mut done: impl FnMut(&G, &Context) -> bool) -> bool {
        let mut left = steps_in(seconds);
        while left > 0 && !self.is_over() {
            let steps = left.min(STEPS_PER_FRAME);
            self.frame(steps as f64 / f64::from(STEPS_PER_SECOND));
            left -= steps;
            if done(&self.game, &self.cx) {
                return true;
            }
        }
        false
    }

    /// Runs one frame that comes `seconds` after the last, with the steps that are due and without drawing.
    pub fn frame(&mut self, seconds: f64) {
        self.session.update(&mut self.game, &mut self.cx, seconds);
    }

    /// Runs exactly one step and one frame, and draws it. Like a window, it lets the device fall two frames behind;
    /// `cx.renderer.finish()` waits for it.
    pub fn draw(&mut self) -> Result<()> {
        self.frame(f64::from(STEPS_PER_SECOND).recip());
        self.cx.draw().map(drop)
    }

    /// Draws the latest frame and returns it.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.cx.screenshot()
    }

    /// Checks that the latest frame looks like a PNG file, give or take what differs between devices.
    ///
    /// If it does not, or there is no such file yet, the frame is saved beside it as `NAME.new.png` and the error says
    /// so. Look at that, and rename it if it is right.
    pub fn expect_picture(&mut self, path: impl AsRef<Path>) -> Result<()> {
        expect(&self.screenshot()?, path.as_ref())
    }

    /// Whether the game has quit or failed, or `--seconds` or `--replay` has run out.
    pub fn is_over(&self) -> bool {
        self.session.is_over(&self.cx)
    }

    /// What `--report` would write now.
    pub fn report(&self) -> Report {
        session::report(&self.game, &self.cx)
    }

    /// Ends the run and writes the files that its flags ask for. The error is the game's own, if it failed.
    pub fn finish(mut self) -> Result<Report> {
        self.session.finish(&mut self.game, &mut self.cx)
    }
}

fn prepare(game: Blueprint, mut options: Options) -> Result<(Session, Context)> {
    options.headless = true;
    open(Plan::new("", game, options)?.context("those arguments do not start the game")?)
}

fn open(plan: Plan) -> Result<(Session, Context)> {
    let renderer = Renderer::headless(&plan.gpu)?;
    Ok(Session::open(plan, renderer))
}

/// A whole `--headless` run, which lasts `usual_seconds` unless its flags say otherwise.
pub(super) fn play(plan: Plan, start: Start, usual_seconds: f64) -> Result<()> {
    let (mut session, mut cx) = open(plan)?;
    let game = &mut *start(&mut cx)?;
    session.begin(game, &mut cx)?;
    interrupt::watch();
    let last = session.last_step().unwrap_or(steps_in(usual_seconds));
    // Nobody is there to end a pause, so time in one counts too.
    let mut idle = 0;
    while !session.is_over(&cx) && cx.time.steps() + idle < last {
        let steps = (last - cx.time.steps() - idle).min(STEPS_PER_FRAME);
        idle += if cx.time.paused || cx.time.scale <= 0.0 { steps } else { 0 };
        session.update(game, &mut cx, steps as f64 / f64::from(STEPS_PER_SECOND));
    }
    session.finish(game, &mut cx).map(drop)
}

fn expect(seen: &Image, path: &Path) -> Result<()> {
    let Err(error) = compare(seen, path) else { return Ok(()) };
    let new = path.with_extension("new.png");
    std::fs::create_dir_all(file::folder_of(path))?;
    seen.save(&new)?;
    bail!("{error:#}. If {} looks right, rename it to {}", new.display(), path.display())
}

fn compare(seen: &Image, path: &Path) -> Result<()> {
    let expected = Image::load(path)?;
    let [size, wanted] = [seen, &expected].map(|image| (image.width, image.height));
    ensure!(size == wanted, "the picture's size is {size:?}, not {wanted:?}");
    let differs =
        |x, y| std::iter::zip(seen.pixel(x, y), expected.pixel(x, y)).any(|(a, b)| a.abs_diff(b) > CHANNEL_TOLERANCE);
    let count: usize = (0..size.1).map(|y| (0..size.0).filter(|&x| differs(x, y)).count()).sum();
    let share = count as f64 / (f64::from(size.0) * f64::from(size.1));
    ensure!(share <= PIXEL_TOLERANCE, "{:.1} % of the picture differs", 100.0 * share);
    Ok(())
}
