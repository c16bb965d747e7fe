use std::fs;

use alula::{Saves, input::SavedBindings, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    volume: f32,
    pilot: String,
}

fn settings() -> Settings {
    Settings { volume: 0.3, pilot: "Zoë \"Z\"".into() }
}

#[test]
fn saves_come_back_and_can_be_listed_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    for mut saves in [Saves::in_folder(folder.path().join("new")), Saves::in_memory()] {
        assert_eq!(saves.load::<Settings>("slots/v1.5"), Settings::default());
        assert!(["slots/v1.5", "slots/a", "other"].iter().all(|name| saves.save(name, &settings())));
        assert_eq!(saves.load::<Settings>("slots/v1.5"), settings());
        assert_eq!(saves.list("slots"), ["slots/a", "slots/v1.5"]);
        saves.delete("slots/a");
        assert_eq!(
            (saves.list("slots").len(), saves.list(""), saves.take_messages()),
            (1, vec!["other".into()], vec![])
        );
    }
}

#[test]
fn a_damaged_file_is_set_aside_whether_it_is_loaded_or_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let (mut saves, path) = (Saves::in_folder(folder.path()), folder.path().join("settings.json"));
    fs::write(&path, "first {").unwrap();
    assert_eq!(saves.load::<Settings>("settings"), Settings::default());
    fs::write(&path, "").unwrap();
    assert!(saves.save("settings", &settings()));

    assert!(saves.take_messages()[1].contains("settings.json.damaged-2"));
    assert_eq!(fs::read(folder.path().join("settings.json.damaged-1")).unwrap(), b"first {");
    assert_eq!(saves.load::<Settings>("settings"), settings());
}

#[test]
fn old_versions_are_migrated_and_newer_ones_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let old = "\u{feff}{\"alula\": 1, \"version\": 1,\r\n\"data\": {\"percent\": 25}}";
    let utf16: Vec<u8> = old.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("settings.json"), old).unwrap();
    fs::write(folder.path().join("wide.json"), utf16).unwrap();
    let mut newer = Saves::in_folder(folder.path()).versioned(3, |_, from, data| match from {
        1 => data["volume"] = data["percent"].take(),
        _ => data["volume"] = (data["volume"].as_f64().unwrap() / 100.0).into(),
    });
    assert_eq!(["settings", "wide"].map(|name| newer.load::<Settings>(name).volume), [0.25; 2]);
    assert!(newer.save("settings", &settings()));

    let mut older = Saves::in_folder(folder.path());
    assert!(older.get::<Settings>("settings").is_none() && !older.save("settings", &Settings::default()));
    assert!(older.take_messages()[0].contains("newer version"));
    assert_eq!(newer.load::<Settings>("settings"), settings());
}

#[test]
fn what_would_be_lost_or_misplaced_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = Saves::in_folder(folder.path().join("game"));
    assert!(saves.save("settings", &settings()));
    assert!(!saves.save("settings", &Settings { volume: f32::NAN, ..settings() }));
    let outside = folder.path().join("outside");
    assert!(["../outside", outside.to_str().unwrap(), "", "what?"].iter().all(|name| !saves.save(name, &settings())));
    assert_eq!((saves.load::<Settings>("settings"), folder.path().read_dir().unwrap().count()), (settings(), 1));
}

/// These are files as players hold them. They must always open.
#[test]
fn the_first_formats_still_open() {
    let mut saves = Saves::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats"));
    let mut input = alula::input::Input::default();
    input.restore_bindings(saves.load::<SavedBindings>("bindings-1"));
    input.bind("fire", Key::Space);
    assert_eq!(input.describe("fire"), "F");
    assert_eq!(input.bindings("fire")[1].to_string(), "Joystick button 288");

    let replay: Replay = saves.load("replay-1");
    assert_eq!((replay.steps(), replay.flags["mission"].as_str()), (5, "free"));
    assert_eq!(replay.pose("player", 3.0 / 120.0).unwrap().translation, dvec3(3.0, 10.0, 0.0));
}
