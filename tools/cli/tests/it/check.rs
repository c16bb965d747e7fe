use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;

#[test]
fn a_sound_folder_passes_wherever_it_keeps_its_textures() {
    let desk = Desk::new().with_ramp("assets/models");
    fs::rename(desk.path("assets/models/wood.png"), desk.path("assets/WOOD.PNG")).unwrap();
    desk.write("assets/notes.txt", "not an asset");
    assert_eq!(desk.run("check assets", 0).out, "Checked 2 files.\n");
    desk.fails("check assets/models", 1, "1 missing texture");
    desk.run("check assets/models --assets assets", 0);
}

#[test]
fn broken_files_and_missing_textures_are_listed() {
    let desk = Desk::new().with_ramp("a");
    desk.write("a/wood.png", "");
    desk.write("a/cut.glb", "glTF");
    let out = desk.run("check a", 1).out;
    for line in
        ["ramp.obj: missing texture: wood.png\n", "cut.glb: broken: the file is cut short", "wood.png: broken: "]
    {
        assert!(out.contains(line), "{out}");
    }
    let report: Value = serde_json::from_str(&desk.run("check a --json", 1).out).unwrap();
    assert_eq!([&report["files"], &report["missing_textures"][0]["detail"]], [&json!(3), &json!("wood.png")]);
    assert_eq!(report["broken"].as_array().unwrap().len(), 2);
}

#[test]
fn a_wrong_folder_does_not_pass() {
    let desk = Desk::new();
    desk.fails("check nowhere", 1, "nowhere");
    desk.fails("check .", 1, "holds no model");
}
