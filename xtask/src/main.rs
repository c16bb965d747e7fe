//! `cargo xtask`: installs what the workspace needs from the system, then runs the game, the tests or a tool.

mod cargo;
mod new;
mod setup;

use std::{env, ffi::OsString, process::ExitCode};

use setup::{Consent, Purpose};

const HELP: &str = "\
Sets up this machine, then runs Ridgeline, the tests or a tool.

Usage: cargo xtask COMMAND [ARGS]

Commands:
  play [ARGS]     Fly Ridgeline
  test [ARGS]     Run all tests on the software Vulkan driver, or `cargo test ARGS`
  setup [--yes]   Only install the missing system packages; --yes uses sudo without asking
  new PATH        Start a game of your own, on this checkout or, with --git URL, on that repository
  dist [PATH]     Pack Ridgeline, or the game in PATH, into one archive for players
  view FILE       Look at a model or a heightmap
  inspect FILE    Describe a model or a heightmap
  convert IN OUT  Change a file's format, or a whole folder's
  merge ...       Join placed models into one mesh for each material
  check DIR       List broken files and missing textures
  terrain ...     Generate a heightmap
  aircraft FILE   Print an aircraft's speeds and modes
  bench ...       Run a benchmark
  budgets         Measure a new game's build times and size

The game and the tools have a --help of their own.

Examples:
  cargo xtask play free --terrain fuji.tif --model biplane.x
  cargo xtask new ../my-game
  cargo xtask convert old.x new.glb
  cargo xtask test -p alula-flight stall

Environment:
  ALULA_CORPUS      A folder of real models and heightmaps; `test` then runs the tests that need it
  ALULA_SKIP_SETUP  If set, no system package is looked for or installed
";

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    dispatch(&words).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn dispatch(words: &[OsString]) -> Result<ExitCode> {
    let Some((command, args)) = words.split_first() else { return Ok(bad_usage("a command is needed")) };
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let launch = |purpose, package, args| {
        setup::ensure(purpose, Consent::Ask)?;
        cargo::run(package, args)
    };
    match &*command.to_string_lossy() {
        "help" | "--help" | "-h" => Ok(help()),
        "setup" | "test" | "new" if has("--help") || has("-h") => Ok(help()),
        "setup" if args.iter().any(|arg| arg != "--yes") => Ok(bad_usage("`setup` takes only --yes")),
        "setup" => {
            setup::ensure(Purpose::Tests, if has("--yes") { Consent::Given } else { Consent::Ask })?;
            Ok(ExitCode::SUCCESS)
        }
        "test" => {
            let corpus = cargo::corpus()?;
            setup::ensure(Purpose::Tests, Consent::Ask)?;
            cargo::test(args, corpus.as_deref())
        }
        "new" => match new::Request::parse(args) {
            Ok(request) => request.create().map(|()| ExitCode::SUCCESS),
            Err(problem) => Ok(bad_usage(&problem.to_string())),
        },
        "dist" | "budgets" => launch(Purpose::Headless, "alula-ship", words),
        "play" if has("--headless") => launch(Purpose::Headless, "alula-ridgeline", args),
        "play" => launch(Purpose::Window, "alula-ridgeline", args),
        "view" if has("--screenshot") => launch(Purpose::Headless, "alula-view", args),
        "view" => launch(Purpose::Window, "alula-view", args),
        "bench" => launch(Purpose::Headless, "alula-bench", args),
        "aircraft" => launch(Purpose::AssetTools, "alula-aircraft", args),
        "inspect" | "convert" | "check" | "merge" | "terrain" => launch(Purpose::AssetTools, "alula-tools", words),
        other => Ok(bad_usage(&format!("there is no command {other:?}"))),
    }
}

fn help() -> ExitCode {
    print!("{HELP}");
    ExitCode::SUCCESS
}

fn bad_usage(problem: &str) -> ExitCode {
    eprint!("error: {problem}\n\n{HELP}");
    ExitCode::from(2)
}
