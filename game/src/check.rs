//! `--check`: what a mod's file holds, or why it cannot be used.

use std::{path::Path, sync::Arc};

use alula::prelude::*;
use alula_flight::analysis::Report;

use crate::{
    content::{FileKind, Library, Skill, is_rigged},
    map::Map,
    sim::Sortie,
    view::known_nodes,
};

pub(crate) fn check(path: &Path, library: &Library) -> Result<String> {
    match FileKind::of(path) {
        FileKind::Mission => try_mission(path, library),
        FileKind::Aircraft => {
            let aircraft = Library::read_aircraft(path)?;
            let report = Report::of(&aircraft.airframe, None, 0.0).with_context(|| path.display().to_string())?;
            Ok(format!("{report}\n{}", describe_model(&aircraft.model)))
        }
        FileKind::Model | FileKind::Replay | FileKind::Terrain => {
            Ok(format!("A model\n{}", describe_model(&library.aircraft_in_model(path)?.model)))
        }
    }
}

fn try_mission(path: &Path, library: &Library) -> Result<String> {
    let mission = Library::read_mission(path)?;
    let mut sortie = Sortie::new(&mission, Arc::new(Map::island()?), library)?;
    let is_astray = sortie
        .planes
        .iter()
        .any(|plane| plane.is_parked() && !sortie.map.runways.iter().any(|runway| runway.contains(plane.position())));
    let doubt =
        if is_astray { "\nwarning: an aircraft starts parked off the runways; `up` puts it in the air" } else { "" };
    sortie.hand_to_computer(Skill::Ace);
    Ok(format!("{}: no faults.{doubt}\nThe autopilot's attempt: {}", mission.name, sortie.rehearse()))
}

fn describe_model(model: &Model) -> String {
    let parts = match is_rigged(model) {
        true => known_nodes(model).join(", "),
        false => "none, as there is no empty `cockpit` node; the game scales and turns it to fit".to_owned(),
    };
    let warnings: String = model.warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
    format!("Nodes in use: {parts}{warnings}")
}
