//! The game's own flags, and those that need no window.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use alula::{Saves, formats::heightmap::Sizing, prelude::*};

use crate::{
    TITLE,
    check::check,
    content::{FileKind, Library, Nose, Weather},
    view::Viewpoint,
};

pub(crate) const FLAGS: &[Flag] = &[
    Flag::positional(
        "mission",
        "A mission's id to fly at once (`free` is free flight), or any file that can be dropped",
    ),
    Flag::switch("list", "Print the missions' ids"),
    Flag::switch("autopilot", "Let the computer fly"),
    Flag::value("camera", "VIEW", "chase, cockpit or fly-by"),
    Flag::value("aircraft", "ID", "The aircraft for free flight: fighter, trainer, jet, or a mod's id or file"),
    Flag::value("from", "PLACE", "Start free flight parked on the runway or the strip"),
    Flag::value("hour", "0-24", "The time of day"),
    Flag::value("weather", "KIND", "clear, fair, cloudy or stormy"),
    Flag::value("terrain", "FILE", "Fly freely over an elevation file or a painted heightmap"),
    Flag::value("cell", "METRES", "The distance between its samples, if it doesn't say"),
    Flag::value("height", "METRES", "The height of its white, if it doesn't say"),
    Flag::value("model", "FILE", "A model to fly in"),
    Flag::value("nose", "AXIS", "Where its nose points, if the game guesses wrong: x, y, z, -x, -y or -z"),
    Flag::value("mods", "FOLDER", "Where to look for aircraft, missions and models"),
    Flag::value("check", "FILE", "Say what is wrong with an aircraft, a mission or a model"),
];

/// The id of free flight.
pub(crate) const FREE: &str = "free";
/// The flags that change a flight from what its mission's file says.
pub(crate) const FREE_CHOICES: [&str; 9] =
    ["aircraft", "from", "hour", "weather", "terrain", "cell", "height", "model", "nose"];

/// Sets the flag that a file is for. Any but a mission means free flight.
pub(crate) fn choose_file(options: &mut Options, path: &Path, kind: FileKind) {
    let flag = match kind {
        FileKind::Mission | FileKind::Replay => "mission",
        FileKind::Aircraft => "aircraft",
        FileKind::Model => "model",
        FileKind::Terrain => "terrain",
    };
    options.set("mission", Some(FREE));
    options.set(flag, Some(&path.to_string_lossy()));
}

/// The file that a flag names, if it holds a TOML file's name and not an id.
pub(crate) fn toml_path(options: &Options, flag: &str) -> Option<PathBuf> {
    options.path(flag).filter(|path| alula::formats::file::extension_of(path) == "toml")
}

/// Makes the flags' paths absolute, so that a replay finds its files from any folder.
pub(crate) fn pin_paths(options: &mut Options) {
    let paths = ["terrain", "model", "mods"].map(|flag| (flag, options.path(flag)));
    for (flag, path) in paths.into_iter().chain(["mission", "aircraft"].map(|flag| (flag, toml_path(options, flag)))) {
        if let Some(path) = path.as_deref().and_then(Path::to_str) {
            options.set(flag, Some(path));
        }
    }
}

/// Refuses flags that make no sense, and answers those that only ask a question.
pub(crate) fn configure(options: &mut Options) -> Result<Launch> {
    let usage = |holds: bool, problem: &str| if holds { Ok(()) } else { Err(UsageError(problem.to_owned())) };
    if let Some(path) = options.path("mission").filter(|path| path.is_file() && path.extension().is_some()) {
        let kind = FileKind::of(&path);
        usage(kind != FileKind::Replay, "to watch a replay, put --replay before its name")?;
        choose_file(options, &path, kind);
    }
    for (flag, needed) in [("cell", "terrain"), ("height", "terrain"), ("nose", "model")] {
        usage(!options.has(flag) || options.has(needed), &format!("--{flag} goes with --{needed}"))?;
    }
    let Sizing { cell, height } = sizing(options)?;
    usage(
        [cell, height].into_iter().flatten().all(|metres| (1e-3..=1e5).contains(&metres)),
        "--cell and --height take metres, from 0.001 to 100000",
    )?;
    usage(
        options.value::<f32>("hour")?.is_none_or(|hour| (0.0..=24.0).contains(&hour)),
        "--hour takes a number from 0 to 24",
    )?;
    usage(
        options.text("from").is_none_or(|place| ["runway", "strip"].contains(&place) && !options.has("terrain")),
        "--from takes runway or strip, which are on the island",
    )?;
    options.value::<Viewpoint>("camera")?;
    options.value::<Nose>("nose")?;
    options.value::<Weather>("weather")?;
    if !options.has("mission") && ["terrain", "model", "aircraft", "from"].iter().any(|flag| options.has(flag)) {
        options.set("mission", Some(FREE));
    }
    for flag in ["terrain", "aircraft", "from"] {
        usage(
            !options.has(flag) || options.text("mission").is_some_and(|id| id.eq_ignore_ascii_case(FREE)),
            &format!("--{flag} is for free flight; missions choose their own"),
        )?;
    }
    if let Some(mods) = options.path("mods") {
        ensure!(mods.is_dir(), "{} is not a folder", mods.display());
    }

    let answer = if let Some(path) = options.path("check") {
        check(&path, &Library::load(mods_folder(options).as_deref())?)?
    } else if options.has("list") {
        let library = Library::load(mods_folder(options).as_deref())?;
        library.problems.iter().for_each(|problem| eprintln!("warning: {problem}"));
        library.missions.into_iter().map(|mission| mission.id).collect::<Vec<_>>().join("\n")
    } else {
        return Ok(Launch::Play);
    };
    // A reader such as `head` may close the pipe.
    writeln!(io::stdout(), "{answer}").ok();
    Ok(Launch::Exit)
}

pub(crate) fn sizing(options: &Options) -> Result<Sizing, UsageError> {
    Ok(Sizing { cell: options.value("cell")?, height: options.value("height")? })
}

/// A headless run leaves the player's own folder alone, so that it is the same on every machine.
pub(crate) fn mods_folder(options: &Options) -> Option<PathBuf> {
    options.path("mods").or_else(|| Some(Saves::usual_folder(TITLE)?.join("mods")).filter(|_| !options.headless))
}
