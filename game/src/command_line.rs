//! The game's own flags, and those that need no window.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use alula::{
    Saves,
    formats::{file, heightmap::Sizing},
    prelude::*,
};
use alula_flight::analysis::Report;

use crate::{
    TITLE,
    content::{Library, Mission, Nose, Spot, Start, Weather},
    map::Map,
    sim::Sortie,
    view::{Viewpoint, known_nodes},
};

pub(crate) const FLAGS: &[Flag] = &[
    Flag::positional("mission", "A mission's id or file, to fly it at once; `free` is free flight"),
    Flag::switch("list", "Print the missions' ids"),
    Flag::switch("autopilot", "Let the computer fly"),
    Flag::value("camera", "VIEW", "chase, cockpit or fly-by"),
    Flag::value("aircraft", "ID", "The aircraft for free flight: fighter, trainer, jet or a mod's"),
    Flag::value("from", "PLACE", "Start free flight parked on the runway or the strip"),
    Flag::value("hour", "0-24", "The time of day"),
    Flag::value("weather", "KIND", "clear, fair or cloudy"),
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
pub(crate) const FREE_CHOICES: [&str; 7] = ["aircraft", "from", "hour", "weather", "terrain", "cell", "height"];

/// Refuses flags that make no sense, and answers those that only ask a question.
pub(crate) fn configure(options: &mut Options) -> Result<Launch> {
    let usage = |holds: bool, problem: &str| if holds { Ok(()) } else { Err(UsageError(problem.to_owned())) };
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

/// The mission that the flags name, changed as they ask.
pub(crate) fn mission(options: &Options, library: &Library) -> Result<Mission> {
    let name = options.text("mission").unwrap_or(FREE);
    let unknown = |error: alula::Error| UsageError(error.to_string());
    let mut mission = match options.path("mission").filter(|path| file::extension_of(path) == "toml") {
        Some(path) => Library::read_mission(&path)?,
        None => library.mission(name).map_err(unknown)?.clone(),
    };
    if let Some(id) = options.text("aircraft") {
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

/// What a mod's file holds, or why it cannot be used.
fn check(path: &Path, library: &Library) -> Result<String> {
    let (model, summary) = if file::extension_of(path) != "toml" {
        (library.in_model(path)?.model, "A model".to_owned())
    } else if Library::is_aircraft_file(path)? {
        let aircraft = Library::read_aircraft(path)?;
        let report = Report::of(&aircraft.airframe, None, 0.0).with_context(|| path.display().to_string())?;
        (aircraft.model, report.to_string())
    } else {
        let mission = Library::read_mission(path)?;
        let mut sortie = Sortie::new(&mission, Arc::new(Map::island()?), library)?;
        sortie.autopilot = true;
        return Ok(format!("{}: no faults.\nThe autopilot's attempt: {}", mission.name, sortie.rehearse()));
    };
    let parts = match model.find_node("cockpit") {
        Some(_) => known_nodes(&model).join(", "),
        None => "none, as there is no `cockpit` node; the game scales and turns it to fit".to_owned(),
    };
    let warnings: String = model.warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
    Ok(format!("{summary}\nNodes in use: {parts}{warnings}"))
}
