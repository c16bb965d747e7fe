//! A full disk, a kill, and awkward names.

use crate::desk::Desk;

/// A limit on the size of files stops a write part way: with an error if its signal is ignored, and else by a kill.
#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::new().with_ramp("in");
    desk.write("in/land.pgm", [&b"P5 64 64 255 "[..], &[7; 4096]].concat());
    for (command, target) in [
        ("convert in/ramp.obj", "out/a.glb"),
        ("merge in/ramp.obj -o", "out/b.gltf"),
        ("convert in/land.pgm", "out/c.asc"),
        ("terrain bake in/land.pgm", "out/d.terrain"),
        ("terrain generate --size 33", "out/e.r32"),
    ] {
        desk.write(target, "old");
        let files = desk.path("out").read_dir().unwrap().count();
        let failed = desk.shell(&format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command} {target}"));
        let message = String::from_utf8(failed.stderr).unwrap();
        assert!(
            failed.status.code() == Some(1) && message.contains(target) && message.contains("too large"),
            "{message}"
        );
        let killed = desk.shell(&format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {command} {target}"));
        assert_eq!(killed.status.code(), None, "{command}");
        assert_eq!((desk.read(target), desk.path("out").read_dir().unwrap().count()), (b"old".into(), files));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_the_output_streams_is_an_ordinary_failure() {
    let desk = Desk::new().with_ramp("in");
    assert_eq!(desk.shell("exec \"$0\" inspect in/ramp.obj >/dev/full 2>/dev/full").status.code(), Some(1));
}

#[test]
fn paths_may_hold_spaces_and_any_script() {
    let desk = Desk::new().with_ramp("мои модели/坂 #1");
    for extension in ["x", "glb", "gltf"] {
        assert_eq!(desk.run_words(&["convert", "мои модели", "100% Größe", "--to", extension]).status, 0);
        let summary = desk.inspect(&format!("100% Größe/坂 #1/ramp.{extension}"));
        assert_eq!((&summary["triangles"], &summary["textures"][0]), (&2.into(), &"wood.png".into()));
    }
    assert_eq!(desk.run_words(&["check", "100% Größe"]).status, 0);
}
