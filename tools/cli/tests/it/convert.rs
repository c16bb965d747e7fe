use std::fs;

use serde_json::json;

use crate::desk::{Desk, RAMP};

#[test]
fn a_model_keeps_its_shape_and_texture_through_every_format() {
    let desk = Desk::new().with_ramp("in");
    let chain = ["in/ramp.obj", "a/ramp.x", "b/ramp.glb", "c/ramp.gltf", "d/ramp.x", "e/ramp.glb"];
    for [from, to] in chain.array_windows() {
        assert_eq!(desk.run(&format!("convert {from} {to}"), 0).err, "");
        let found = desk.inspect(to);
        assert_eq!([&found["pose_min"], &found["area"]], [&json!([0.0, 0.0, -4.0]), &json!(10.0)], "{to}");
        assert_eq!([&found["textures"], &found["missing_textures"]], [&json!(["wood.png"]), &json!([])], "{to}");
    }
}

#[test]
fn encoding_picks_among_the_forms_of_x() {
    let desk = Desk::new().with_ramp(".");
    for encoding in ["txt", "bin", "tzip", "bzip"] {
        desk.run(&format!("convert ramp.obj ramp.x --encoding {encoding}"), 0);
        assert!(desk.read("ramp.x")[8..].starts_with(encoding.as_bytes()));
        assert_eq!(desk.inspect("ramp.x")["triangles"], 2);
    }
    desk.fails("convert ramp.obj ramp.glb --encoding bin", 2, "--encoding");
}

#[test]
fn up_is_an_axis_of_the_input_file() {
    let desk = Desk::new().with_ramp(".");
    // The ramp runs along -Z in the right-handed file, and so along +Z in the left-handed one.
    desk.run("convert ramp.obj ramp.x", 0);
    for input in ["ramp.obj --up -z", "ramp.x --up Z"] {
        desk.run(&format!("convert {input} out.glb --scale 0.5"), 0);
        assert_eq!(desk.inspect("out.glb")["bounds_max"], json!([1.0, 2.0, 1.5]));
    }
    desk.fails("convert ramp.obj out.glb --scale 0", 2, "above 0");
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new().with_ramp(".");
    desk.run("convert ramp.obj a.glb", 0);
    let before = desk.read("a.glb");
    desk.fails("convert a.glb ./a.glb --scale 2", 1, "never overwritten");
    desk.fails("convert a.glb new/../a.glb --scale 2", 1, "never overwritten");
    desk.fails("convert . . --to glb --scale 2", 1, "never overwritten");
    desk.fails("merge a.glb ramp.obj -o a.glb", 1, "never overwritten");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.glb", desk.path("link.glb")).unwrap();
        desk.fails("convert link.glb a.glb --scale 2", 1, "never overwritten");
    }
    assert_eq!(desk.read("a.glb"), before);
}

#[test]
fn a_failure_leaves_the_old_output_as_it_was() {
    let desk = Desk::new();
    desk.write("bad.obj", "v 0 0 0\nf 1 2 3");
    desk.write("out.glb", "old");
    desk.fails("convert bad.obj out.glb", 1, "bad.obj: line 2");
    desk.fails("convert bad.obj out.fbx", 2, "out.fbx");
    assert_eq!((desk.read("out.glb"), desk.path(".").read_dir().unwrap().count()), (b"old".to_vec(), 2));
}

#[test]
fn losses_are_reported() {
    let desk = Desk::new().with_ramp(".");
    fs::remove_file(desk.path("wood.png")).unwrap();
    assert!(desk.run("convert ramp.obj ramp.glb", 0).err.contains("the missing texture \"wood.png\" is left out"));
}

#[test]
fn a_folder_keeps_its_tree_and_goes_on_past_a_broken_file() {
    let desk = Desk::new().with_ramp("in/deep");
    desk.write("in/bad.obj", "");
    desk.write("in/.hidden.obj", "");
    desk.fails("convert in out", 2, "--to glb");
    // The second run finds the first one's output inside its input.
    for _ in 0..2 {
        let run = desk.run("convert in in/new --to .glb", 1);
        assert!(
            run.out == "Converted 1 file.\n" && run.err.contains("bad.obj") && !run.err.contains("hidden"),
            "{run:?}"
        );
    }
    assert_eq!(desk.inspect("in/new/deep/ramp.glb")["triangles"], 2);
}

#[test]
fn two_inputs_never_share_an_output() {
    let desk = Desk::new().with_ramp("in");
    desk.run("convert in/ramp.obj in/ramp.gltf --scale 2", 0);
    desk.fails("convert in out --to glb", 1, "ramp.obj is left out");
    assert_eq!(desk.inspect("out/ramp.glb")["area"], 40.0);
}

#[test]
fn a_folders_models_follow_their_paths_but_do_not_borrow_from_each_other() {
    let desk = Desk::new().with_ramp("in/a");
    for (folder, texture) in [("b", "wood.png"), ("c", "..\\a\\wood.png")] {
        desk.write(&format!("in/{folder}/ramp.obj"), RAMP);
        desk.write(&format!("in/{folder}/ramp.mtl"), format!("newmtl wood\nmap_Kd {texture}"));
    }
    desk.run("convert in out --to glb", 0);
    let textures =
        ["b", "c"].map(|folder| desk.inspect(&format!("out/{folder}/ramp.glb"))["textures"].as_array().unwrap().len());
    assert_eq!(textures, [0, 1]);
}

#[test]
fn clips_come_from_other_files() {
    let desk = Desk::new().with_ramp(".");
    let clip = "AnimationSet lift { Animation { { ramp } AnimationKey { 2; 2; 0; 3; 0,0,0;;, 4800; 3; 0,1,0;;; } } }";
    desk.write("lift.x", format!("xof 0303txt 0032\n{clip}"));
    desk.run("convert ramp.obj ramp.glb --clips lift.x", 0);
    assert!(desk.run("inspect ramp.glb", 0).out.contains("lift: 1 s, 1 track"));
    desk.fails("convert ramp.obj lift.x --clips lift.x", 1, "never overwritten");
}
