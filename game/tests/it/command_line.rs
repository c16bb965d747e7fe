//! The `ridgeline` program, as scripts and modders use it.

use std::{fs, path::Path, process::Command};

use alula::json::Value;

/// The exit status, standard output and standard error of a headless run in `folder`.
fn ridgeline(folder: &Path, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ridgeline"));
    let output =
        command.current_dir(folder).args(["--headless", "--size", "320x180"]).args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn report(folder: &Path, args: &str) -> Value {
    let (status, _, errors) = ridgeline(folder, &format!("{args} --validate --report report.json"));
    assert_eq!(status, 0, "{errors}");
    let report: Value = alula::json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap();
    assert_eq!(report["validation_errors"], 0);
    report
}

/// A 64 x 64 map of one round hill, as an image editor saves it.
fn paint_hill(folder: &Path) {
    let level =
        |index: i32| (255.0 - 7.0 * f64::from(index % 64 - 32).hypot(f64::from(index / 64 - 32))).max(20.0) as u8;
    fs::write(folder.join("hill.raw"), (0..64 * 64).map(level).collect::<Vec<_>>()).unwrap();
}

#[test]
fn a_painted_hill_is_a_landscape_to_fly_over() {
    let folder = tempfile::tempdir().unwrap();
    paint_hill(folder.path());
    let report = report(folder.path(), "hill.raw --seconds 30 --screenshot hill.png");
    assert_eq!((&report["outcome"], &report["seconds"]), (&"flying".into(), &30.0.into()));
    assert!(report["position"][1].as_f64().unwrap() > 100.0 && folder.path().join("hill.png").is_file());
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn corpus_biplane_flies_over_fuji() {
    let (folder, corpus) = (tempfile::tempdir().unwrap(), std::env::var("ALULA_CORPUS").unwrap());
    for (from, to) in [("heightmaps/osgearth/mt_fuji_90m.tif", "fuji.tif"), ("x/blitz3d/biplane.x", "biplane.x")] {
        fs::copy(Path::new(&corpus).join(from), folder.path().join(to)).unwrap();
    }
    let report = report(folder.path(), "free --terrain fuji.tif --model biplane.x --seconds 30 --screenshot fuji.png");
    assert_eq!(report["outcome"], "flying");
}

#[test]
fn a_headless_mission_stops_when_it_ends_and_can_be_heard() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), "landing --autopilot --wav sound.wav");
    assert!(report["outcome"] == "complete" && report["seconds"].as_f64().unwrap() < 120.0, "{report}");
    let wav = fs::read(folder.path().join("sound.wav")).unwrap();
    let seconds = alula::audio::Sound::from_bytes(&wav).unwrap().seconds().unwrap();
    assert!((f64::from(seconds) - report["seconds"].as_f64().unwrap()).abs() < 0.1);
    assert!(wav.iter().filter(|byte| **byte != 0).count() > wav.len() / 2);
}

#[test]
fn mistakes_name_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    paint_hill(folder.path());
    let mission = include_str!("../../../assets/missions/duel.toml");
    let race = "name = 'Race'\naircraft = 'jet'\nstart.at.up = 900\ngoal.gates = { radius = 30, through = [GATE] }";
    for (name, text) in [
        ("broken.x", "xof 0303txt 0032\nMesh { 3; 0;0;"),
        ("empty.x", "xof 0303txt 0032\nFrame { }"),
        ("typo.toml", &mission.replace("hour", "huor")),
        ("lost.toml", &mission.replace("\"lake\"", "\"lkae\"")),
        ("late.toml", &mission.replace("15.5", "25")),
        ("rival.toml", &mission.replace("\"fighter\"\nside", "\"figther\"\nside")),
        ("keys.toml", &mission.replace("{guns}", "{gun}")),
        ("brace.toml", &mission.replace("{guns}", "{guns")),
        ("where.toml", &mission.replace("\"destroy\"", "\"land\"")),
        ("buried.toml", &race.replace("GATE", "{ along = 900 }")),
        ("row.toml", &race.replace("GATE", "{ along = 900, every = 300, up = 90 }")),
        ("light.toml", &include_str!("../../../assets/aircraft/jet.toml").replace("total = 7200", "total = 0")),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (args, status, words) in [
        ("free --terrain missing.tif", 1, ["missing.tif", "No such file"]),
        ("free --model broken.x", 1, ["broken.x", "line 2"]),
        ("free --model empty.x", 1, ["empty.x", "no triangles"]),
        ("valley", 2, ["no mission \"valley\"", "valley-run"]),
        ("duel --terrain hill.raw", 2, ["--terrain", "free flight"]),
        ("--terrain hill.raw --cell -3", 2, ["--cell", "metres"]),
        ("--model empty.x --nose up", 2, ["--nose", "-z"]),
        ("--check typo.toml", 1, ["typo.toml:6:", "did you mean `hour`?"]),
        ("--check lost.toml", 1, ["lost.toml:8:", "did you mean \"lake\"?"]),
        ("--check late.toml", 1, ["late.toml:6:", "from 0 to 24"]),
        ("--check rival.toml", 1, ["rival.toml:12:", "did you mean \"fighter\"?"]),
        ("--check keys.toml", 1, ["keys.toml:4:", "did you mean \"guns\"?"]),
        ("--check brace.toml", 1, ["brace.toml:4:", "both its braces"]),
        ("--check where.toml", 1, ["where.toml:9:", "needs a value"]),
        ("--check buried.toml", 1, ["buried.toml:4:", "`up`"]),
        ("--check row.toml", 1, ["row.toml:4:", "`until`"]),
        ("--check light.toml", 1, ["light.toml:5:", "`mass.total`"]),
    ] {
        let (found, _, errors) = ridgeline(folder.path(), args);
        assert!(found == status && words.iter().all(|word| errors.contains(word)), "{args}: {found}, {errors}");
    }
}

#[test]
fn mods_are_listed_checked_and_flown() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("aircraft/navion.toml", include_str!("../../../crates/flight/tests/navion.toml"));
    write("models/dart.obj", "v 0 0 -4\nv -2 0 2\nv 2 0 2\nv 0 1 2\nf 1 2 4\nf 1 4 3\nf 1 3 2\n");
    write("missions/broken.toml", "name = ");
    // The example in the manual, as Notepad saves it.
    let example =
        include_str!("../../../docs/modding.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    write(
        "missions/lake-hop.toml",
        &format!("\u{feff}{}", example.replace("\"trainer\"", "\"navion\"").replace('\n', "\r\n")),
    );

    let (status, list, warnings) = ridgeline(folder.path(), "--list --mods .");
    assert_eq!(status, 0);
    assert!(
        list.starts_with("free\nvalley-run\n")
            && list.ends_with("engine-out\nlake-hop\n")
            && warnings.contains("broken.toml")
    );
    assert!(ridgeline(folder.path(), "--check aircraft/navion.toml").1.contains("Dutch roll"));
    assert_eq!(report(folder.path(), "lake-hop --mods . --autopilot")["outcome"], "complete");
    assert_eq!(report(folder.path(), "--aircraft dart --mods . --seconds 1")["outcome"], "flying");
}

#[test]
fn mods_read_the_same_in_any_letter_case_and_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mods = folder.path().join("мои моды");
    let duel = include_str!("../../../assets/missions/duel.toml")
        .replace("\"fighter\"", "\"Red Kite\"")
        .replace("\"lake\"", "\"Lake\"");
    let kite = include_str!("../../../assets/aircraft/fighter.toml").replace("[wing]", "[WING]");
    for (name, bytes) in [
        ("Missions/My Duel.TOML", duel.replace("side = \"enemy\"", "Side='Enemy'").as_bytes()),
        ("Missions/._My Duel.TOML", b"\0\x05\x16\x07"),
        ("Aircraft/red-kite.toml", kite.replace("fighter.x", "Red\\\\kite.x").as_bytes()),
        ("Models/red/Kite.X", include_bytes!("../../../assets/models/fighter.x")),
    ] {
        fs::create_dir_all(mods.join(name).parent().unwrap()).unwrap();
        fs::write(mods.join(name), bytes).unwrap();
    }
    assert_eq!(ridgeline(&mods, "--list --mods .").2, "");
    let [theirs, ours] =
        ["my-duel --mods .", "duel"].map(|flight| report(&mods, &format!("{flight} --autopilot --seconds 20")));
    assert_eq!(theirs["state_hash"], ours["state_hash"]);
}

#[test]
fn a_misplaced_mod_is_found_or_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (duel, navion) =
        (include_str!("../../../assets/missions/duel.toml"), include_str!("../../../crates/flight/tests/navion.toml"));
    for (name, text) in [
        ("loose.toml", duel),
        ("pack/pack/missions/zipped.toml", &duel.replace("\"fighter\"\nside", "\"navion\"\nside")),
        ("missions/navion.toml", navion),
        ("missions/notepad.toml.txt", duel),
        ("missions/typo.toml", &duel.replace("\"fighter\"\nside", "\"figther\"\nside")),
        ("models/spitfire.fbx", "Kaydara FBX Binary  \0"),
        ("models/dart.blend", "BLENDER"),
        ("models/dart.obj", "v 0 0 -4\nv -2 0 2\nv 2 0 2\nf 1 2 3\n"),
    ] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (_, list, warnings) = ridgeline(folder.path(), "--list --mods .");
    assert!(list.contains("\nduel\nloose\nzipped\njet-battle"), "{list}");
    let is_named = ["spitfire.fbx", "typo.toml:12:", "notepad.toml.txt"].iter().all(|name| warnings.contains(name));
    assert!(is_named && warnings.lines().count() == 3, "{warnings}");
}

#[test]
fn a_models_nodes_are_found_however_they_are_spelt() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = r#"[{ "name": "Cockpit" }, { "name": "Aileron.Left", "mesh": 0 }]"#;
    // One triangle, with its corners 1 m along each axis.
    let model = r#"{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1] }], "nodes": NODES,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "corners.bin", "byteLength": 36 }] }"#;
    let corners = alula::math::Mat3::IDENTITY.to_cols_array().map(f32::to_le_bytes);
    fs::write(folder.path().join("corners.bin"), corners.as_flattened()).unwrap();
    fs::write(folder.path().join("rigged.gltf"), model.replace("NODES", nodes)).unwrap();
    let stranger = nodes.replace(r#""Cockpit""#, r#""cockpit", "mesh": 0"#);
    fs::write(folder.path().join("stranger.gltf"), model.replace("NODES", &stranger)).unwrap();
    assert!(ridgeline(folder.path(), "--check rigged.gltf").1.contains("in use: cockpit, aileron_left"));
    assert!(ridgeline(folder.path(), "--check stranger.gltf").1.contains("in use: none"));
}
