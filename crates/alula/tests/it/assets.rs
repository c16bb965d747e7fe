use std::{
    fs,
    time::{Duration, Instant},
};

use alula::{Assets, prelude::*};
use serde::Deserialize;

use crate::{Stage, assert_says, at};

#[derive(Deserialize)]
struct Tuning {
    speed: u32,
}

const TEXTURED_SQUARE: &str = "xof 0303txt 0032
Mesh { 4; -0.5;-0.5;0;, -0.5;0.5;0;, 0.5;0.5;0;, 0.5;-0.5;0;; 1; 4;0,1,2,3;;
  MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; }
  MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"paint.png\"; } } }
}";

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came to be");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_folder_overrides_what_is_embedded_and_a_handle_keeps_its_asset() {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::default());
    assets.embed("data/a.txt", b"embedded");
    let first = assets.load::<String>("data/a.txt").unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/a.txt"), b"\xff\xfem\0o\0d\0").unwrap();
    assets.add_folder(folder.path());
    assert_eq!(*assets.load::<String>("data/a.txt").unwrap(), "embedded");
    drop(first);
    assert_eq!(*assets.load::<String>("data/a.txt").unwrap(), "mod");
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let mut assets = Assets::default();
    assets.embed("bad.toml", b"speed = \"fast\"");
    assert_says(assets.load::<Model>("lost.x"), &["cannot find lost.x", "assets"]);
    assert_says(assets.load::<Toml<Tuning>>("bad.toml"), &["bad.toml:1: `speed`"]);
    assert_says(assets.load::<Sound>("bad.toml"), &["bad.toml", "Ogg"]);
    assert_says(assets.load::<Image>(env!("CARGO_MANIFEST_DIR")), &["alula", "folder"]);
}

#[test]
fn an_embedded_model_finds_its_embedded_texture() {
    let mut assets = Assets::default();
    assets.embed("models/square.x", TEXTURED_SQUARE.as_bytes());
    assets.embed("models/paint.png", Image::filled(1, 1, [255; 4]).encode_png().unwrap().leak());
    assert!(assets.load::<Model>("models/square.x").unwrap().textures[0].image.is_some());
}

#[test]
fn preloads_report_progress_and_keep_their_results() {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::default());
    let path = folder.path().join("level");
    fs::write(&path, "one").unwrap();
    assets.preload::<String>(&path);
    assets.preload::<String>("lost");
    assert_eq!(assets.progress(), 0.0);
    eventually(|| {
        assets.update();
        assets.progress() == 1.0
    });
    fs::remove_file(&path).unwrap();
    assert_eq!(*assets.load::<String>(&path).unwrap(), "one");
    assert_says(assets.load::<String>("lost"), &["cannot find"]);
}

#[test]
fn a_broken_edit_keeps_the_last_good_version_until_it_is_mended() {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::default());
    let path = folder.path().join("tuning.toml");
    fs::write(&path, "speed = 1").unwrap();
    assets.hot_reload = true;
    let mut tuning = assets.load::<Toml<Tuning>>(&path).unwrap();
    for (text, errors, speed) in [("speed = ", 1, 1), ("speed = 200", 0, 200)] {
        fs::write(&path, text).unwrap();
        eventually(|| {
            assets.update();
            assets.broken_edits().count() == errors
        });
        assert_eq!((tuning.speed, tuning.changed()), (speed, errors == 0));
    }
}

#[test]
fn editing_a_model_or_its_texture_changes_the_picture() {
    let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::new());
    let [model, paint] = ["square.x", "paint.png"].map(|name| folder.path().join(name));
    fs::write(&model, TEXTURED_SQUARE).unwrap();
    Image::filled(1, 1, [255, 0, 0, 255]).save(&paint).unwrap();
    stage.assets.hot_reload = true;
    let id = stage.load_model(&model).unwrap();
    assert_eq!(stage.load_model(&model).unwrap(), id);
    stage.spawn_still(id, at(0.0));
    assert_eq!(stage.row(), "...r...");

    Image::filled(9, 9, [0, 255, 0, 255]).save(&paint).unwrap();
    eventually(|| stage.row() == "...g...");
    fs::write(&model, TEXTURED_SQUARE.replace(" 0.5;", " 2.5;")).unwrap();
    eventually(|| stage.row() == "...ggg.");
    assert_eq!(stage.load_model(&model).unwrap(), id);
}
