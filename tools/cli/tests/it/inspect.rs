use serde_json::json;

use crate::desk::Desk;

#[test]
fn json_has_the_promised_keys() {
    let found = Desk::new().with_ramp(".").inspect("ramp.obj");
    let expected = json!({
        "triangles": 2, "area": 10.0, "textures": ["wood.png"], "bones": [], "animations": [], "warnings": [],
        "bounds_min": [0.0, 0.0, -4.0], "bounds_max": [2.0, 3.0, 0.0],
        "pose_min": [0.0, 0.0, -4.0], "pose_max": [2.0, 3.0, 0.0],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found[key], *value, "{key}");
    }
}

#[test]
fn text_shows_the_tree_subsets_and_textures() {
    let out = Desk::new().with_ramp(".").run("inspect ramp.obj", 0).out;
    let tree = "  ramp\n    mesh ramp: 4 vertices, UVs\n      2 triangles of wood: #ffffff, wood.png\n";
    assert!(out.contains(tree) && out.contains("2 x 3 x 4") && out.contains("wood.png: 2 x 2"), "{out}");
}

#[test]
fn names_cannot_drive_the_terminal() {
    let desk = Desk::new();
    desk.write("a.obj", "o \x1b[2J\nusemtl \u{9b}2J\nv 0 0 0\nf 1 1 1");
    for line in ["inspect a.obj", "convert a.obj a.glb", "check . --warnings"] {
        let run = desk.run(line, 0);
        assert!(![run.out, run.err].concat().contains(['\x1b', '\u{9b}']), "{line}");
    }
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_2() {
    let desk = Desk::new();
    desk.write("cut.glb", "glTF\x02");
    desk.fails("inspect gone.obj", 1, "gone.obj");
    desk.fails("inspect cut.glb --json", 1, "cut.glb: the file is cut short");
    desk.fails("inspect cut.glb --assets nowhere", 1, "nowhere");
    desk.fails("inspect", 2, "<FILE>");
}

#[test]
fn every_command_shows_examples() {
    for command in ["inspect", "convert", "merge", "check"] {
        assert!(Desk::new().run(&format!("{command} --help"), 0).out.contains(&format!("  cargo xtask {command} ")));
    }
}

#[test]
fn a_dds_is_described_as_a_texture() {
    let desk = Desk::new();
    let header =
        [&[124, 0x2_1007, 4, 8, 0, 0, 2][..], &[0; 11], &[32, 4, u32::from_le_bytes(*b"DXT1")], &[0; 16]].concat();
    desk.write("a.dds", [b"DDS ".to_vec(), header.into_iter().flat_map(u32::to_le_bytes).collect()].concat());
    assert_eq!(desk.inspect("a.dds"), json!({ "width": 8, "height": 4, "format": "BC1", "levels": 2 }));
}
