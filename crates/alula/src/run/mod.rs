//! From `main` to the exit status.

mod erased;
mod headless;
mod interrupt;
mod plan;
mod session;
mod windowed;

use std::{io::Write, path::Path, process::ExitCode};

use anyhow::Result;

use self::erased::{Blueprint, Start};
pub use self::headless::Headless;
use self::plan::Plan;
pub(crate) use self::plan::folder_name;
use crate::{Game, Options, UsageError, logging, options};

/// Runs a game as its command line asks, and returns what `main` should: 0, or 1 after bad input or with no usable
/// device, or 2 after bad usage. Ctrl-C and `SIGTERM` end a started game as closing its window does.
///
/// `title` is shown on the window and names the folder of the player's saves, so keep it from release to release.
#[must_use = "return it from `main`"]
pub fn run<G: Game>(title: &str) -> ExitCode {
    run_erased(title, Blueprint::of::<G>(), &|cx| Ok(Box::new(G::start(cx)?)))
}

fn run_erased(title: &str, game: Blueprint, start: Start) -> ExitCode {
    let mut args = std::env::args_os();
    let program = args.next().unwrap_or_default();
    let program = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let result = match Options::parse(game.flags, args) {
        Ok(options) if options.help => {
            // A reader such as `head` may close the pipe.
            writeln!(std::io::stdout(), "{}", options::help(title, &program, game.flags)).ok();
            Ok(())
        }
        Ok(options) => play(title, game, start, options),
        Err(error) => Err(error.into()),
    };
    let Err(error) = result else {
        interrupt::pass_on();
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    if error.is::<UsageError>() {
        eprintln!("Run `{program} --help` to see what it takes.");
        return ExitCode::from(2);
    }
    ExitCode::FAILURE
}

fn play(title: &str, game: Blueprint, start: Start, options: Options) -> Result<()> {
    let _trace = logging::start(options.trace.as_deref())?;
    let Some(plan) = Plan::new(title, game, options)? else { return Ok(()) };
    if plan.options.headless { headless::play(plan, start, game.headless_seconds) } else { windowed::play(plan, start) }
}
