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

#[test]
fn settings_edited_by_hand_are_read_or_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (mut saves, path) = (Saves::in_folder(folder.path()), folder.path().join("settings.json"));
    assert!(saves.save("settings", &settings()));
    let clean = fs::read_to_string(&path).unwrap();
    let mut load = |text: String| {
        fs::write(&path, text).unwrap();
        (saves.load::<Settings>("settings"), saves.take_messages().concat())
    };
    let retyped = clean.replace("volume", "Volume").replace("data", "DATA").replace(": 1,", " : 1.0 ,");
    assert_eq!(load(format!("\u{feff}{}", retyped.replace('\n', "\r\n"))), (settings(), String::new()));

    let (loaded, message) = load(clean.replace("volume", "volme"));
    assert_eq!(loaded.pilot, settings().pilot, "the rest still loads");
    assert!(message.contains("settings.json:5: `volme`") && message.ends_with("did you mean `volume`?"), "{message}");
    let (loaded, message) = load(clean.replace("0.3", "\"loud\""));
    assert_eq!(loaded, Settings { volume: 0.0, ..settings() });
    assert!(message.contains("settings.json:5: `volume`: it must be a finite number"), "{message}");
    let (_, message) = load(clean.replace("0.3", "0,3"));
    assert!(message.contains("settings.json:5: ") && message.ends_with("settings.json.damaged-1"), "{message}");

    let mistaken = clean.replace("volume", "volme");
    load(mistaken.clone());
    assert!(saves.save("settings", &settings()));
    assert_eq!(fs::read_to_string(folder.path().join("settings.json.other-1")).unwrap(), mistaken);
}

#[test]
fn a_binding_may_be_typed_with_only_its_control() {
    let folder = tempfile::tempdir().unwrap();
    let typed = r#"{"alula": 1, "version": 1, "data": {"Roll": [{"control": {"stick": "left x"}, "scale": -1}]}}"#;
    fs::write(folder.path().join("bindings.json"), typed).unwrap();
    let mut input = alula::input::Input::default();
    input.restore_bindings(Saves::in_folder(folder.path()).load("bindings"));
    input.bind("roll", Key::D);
    assert_eq!(input.bindings("roll"), Stick::LeftX.inverted().0);
    input.reset("roll");
    assert_eq!(*input.saved_bindings(), SavedBindings::default());
}

#[test]
fn a_save_that_is_cut_short_or_altered_is_never_misread() {
    let folder = tempfile::tempdir().unwrap();
    let (mut saves, path) = (Saves::in_folder(folder.path()), folder.path().join("slot.json"));
    assert!(saves.save("slot", &settings()));
    let whole = fs::read(&path).unwrap();
    let mut load = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        saves.get::<Settings>("slot").ok_or_else(|| saves.take_messages().concat())
    };
    for index in 0..whole.len() {
        assert!(load(&whole[..index]).unwrap_err().contains("slot.json"));
        let mut altered = whole.clone();
        altered[index] ^= 1;
        match load(&altered) {
            Ok(loaded) => assert_eq!(loaded, settings()),
            Err(message) => assert!(message.contains("slot.json"), "{message}"),
        }
    }
    let text = String::from_utf8(whole).unwrap();
    assert!(load(text.replace("0.3", "0.4").as_bytes()).unwrap_err().contains("altered"));
    assert_eq!(load(text.replace("\n  ", "\r\n\t").as_bytes()), Ok(settings()));
}

#[test]
fn what_another_copy_saved_meanwhile_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [mut ours, mut theirs] = [(); 2].map(|()| Saves::in_folder(folder.path()));
    assert_eq!(ours.load::<u32>("slot"), 0);
    assert!(theirs.save("slot", &111) && ours.save("slot", &222) && ours.save("slot", &333));
    assert!(matches!(&ours.take_messages()[..], [message] if message.ends_with("slot.json.other-1")));
    assert!(fs::read_to_string(folder.path().join("slot.json.other-1")).unwrap().contains(": 111"));
    assert_eq!((theirs.update("slot", |number: &mut u32| *number += 1), theirs.take_messages()), (334, vec![]));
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

    input.restore_bindings(saves.load("gamepad-bindings-1"));
    assert_eq!(input.bindings("fire"), Key::F.or(Pad::RightTrigger).or(Mouse::Left).0);
    assert_eq!(input.describe("fire"), "F / Left click");
    input.bind("roll", Bindings::NONE);
    assert_eq!(input.bindings("roll"), Stick::LeftX.curve(1.5).inverted().on_gamepad(1).or(Motion::Wheel.positive()).0);

    let run: Replay = saves.load("run-1");
    assert_eq!((run.steps(), run.seed, run.state_hash.as_deref()), (120, 7, Some("1c0fbe324661e634")));
    assert!(run.pose("runner", 1.0).unwrap().translation.x > 1.6);
    assert_eq!(["save-1", "checked-save-1"].map(|name| saves.load::<Settings>(name)), [settings(), settings()]);
    assert_eq!(saves.take_messages(), [""; 0]);
}
