//! What players have stored. Each folder in `tests/saved` was written by the game of its day, and never changes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use alula::{Saves, input::SavedBindings, prelude::*};
use alula_ridgeline::{Screen, records::Records, settings::Settings, units::Units};

use crate::playing::{body, hold, press, start};

const REPLAY: &str = "replays/001 hop 0m03.6.json";

pub(crate) fn version(number: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saved/v{number}"))
}

#[test]
fn version_1_opens_whole() {
    // A copy, since a file that fails to open is moved aside.
    let (original, copy) = (version(1), tempfile::tempdir().unwrap());
    for name in ["settings.json", "records.json", "bindings.json", "ghosts/hop.json", REPLAY] {
        fs::create_dir_all(copy.path().join(name).parent().unwrap()).unwrap();
        fs::copy(original.join(name), copy.path().join(name)).unwrap();
    }
    let mut run = start(&["hop", "--mods", original.join("mods").to_str().unwrap()]);
    run.cx.saves = Saves::in_folder(copy.path());

    let changed =
        Settings { sensitivity: 1.2, field_of_view: 60.0, units: Units::Aviation, volume: 0.7, ..Settings::default() };
    assert_eq!(Settings::load(&mut run.cx.saves), changed);
    let best = run.cx.saves.load::<Records>("records").best(&run.game.flight.sortie.mission).unwrap();
    assert!((best - 3.675).abs() < 1e-9);
    let bindings: SavedBindings = run.cx.saves.load("bindings");
    run.cx.input.restore_bindings(bindings);
    hold(&mut run, Key::J, 0.5);
    assert!(body(&run).bank() < -0.2);

    press(&mut run, &[Key::R]);
    hold(&mut run, Key::LeftCtrl, 3.5);
    let ghost = run.cx.world.query_mut::<(&Transform, &Pose, &Tint)>().into_iter().next().map(|(place, ..)| *place);
    let lead = ghost.unwrap().translation.distance(body(&run).position);
    assert!((10.0..80.0).contains(&lead), "the ghost is {lead} m away");

    press(&mut run, &[Key::Escape, Key::Up, Key::Enter, Key::Down, Key::Down, Key::Down, Key::Enter, Key::Enter]);
    assert!(run.play_until(10.0, |game, _| game.screen == Screen::Results));
    let replay = Replay::load(original.join(REPLAY)).unwrap();
    assert!(replay.pose("aircraft 0", replay.seconds()).unwrap().translation.distance(body(&run).position) < 3.0);
    assert_eq!(run.report().get("outcome"), "complete");
}

#[test]
fn settings_that_are_edited_by_hand_keep_what_is_right_and_name_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}{\"alula\": 1, \"version\": 1, \"data\": {\r\n\"Field of view\": 70, \"units\": \"Aviation\",\r\n\
                \"sensitivty\": 2,\r\n\"engine_volume\": 80,\r\n\"quality\": \"best\",\r\n\"Rumble\": \"no\",\r\n\"scheme\": \"rwa\"}}";
    fs::write(folder.path().join("settings.json"), text).unwrap();
    let mut saves = Saves::in_folder(folder.path());
    let expected = Settings { field_of_view: 70.0, units: Units::Aviation, engine_volume: 1.0, ..Settings::default() };
    assert_eq!(Settings::load(&mut saves), expected);
    let messages = saves.take_messages();
    let wanted = [
        (":6:", "true or false"),
        (":7:", "did you mean `raw`?"),
        (":3:", "did you mean `sensitivity`?"),
        (":4:", "from 0 to 1"),
        (":5:", "ultra"),
    ];
    let says = |(message, (line, fix)): (&String, (&str, &str))| {
        message.contains(&format!("settings.json{line}")) && message.contains(fix)
    };
    assert!(messages.len() == 5 && messages.iter().zip(wanted).all(says), "{messages:#?}");
}

#[test]
fn an_edited_copy_of_our_mission_leaves_its_record_and_ghost_alone() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("canyon-trial.toml");
    fs::copy(version(1).join("mods/missions/hop.toml"), &copy).unwrap();
    let mut run = start(&[copy.to_str().unwrap()]);
    assert!(run.play_until(10.0, |game, _| game.screen == Screen::Results));
    let (records, ours) = (&run.game.records, crate::rules::LIBRARY.mission("canyon-trial").unwrap());
    assert!(records.best(&run.game.flight.sortie.mission).is_some() && records.best(ours).is_none());
    assert_eq!(run.cx.saves.list("ghosts"), ["ghosts/canyon-trial (mod)"]);
}
