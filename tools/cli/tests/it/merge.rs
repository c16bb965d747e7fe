use serde_json::json;

use crate::desk::Desk;

#[test]
fn placed_parts_become_one_mesh() {
    let desk = Desk::new().with_ramp(".");
    let run = desk.run("merge ramp.obj ramp.obj@2,0,0 ramp.obj@-1,0,0,90 -o room.glb --optimize", 0);
    assert_eq!(run.out, "Merged 3 parts into 6 triangles of 1 material.\n");
    let room = desk.inspect("room.glb");
    assert_eq!([&room["bounds_min"], &room["bounds_max"]], [&json!([-5.0, 0.0, -4.0]), &json!([4.0, 3.0, 0.0])]);
    assert_eq!([&room["meshes"], &room["vertices"]], [1, 10], "the shared edge is welded");
}

#[test]
fn a_layout_places_parts_from_its_own_folder() {
    let desk = Desk::new().with_ramp("level/tiles");
    let layout = "\u{feff}[[part]]\r\nmodel = 'tiles\\ramp.obj'\r\nscale = [-1, 1, 1]\r\n\
                  [[part]]\r\nmodel = 'tiles/ramp.obj'\r\nat = [0, 1.5, 0]\r\nturn = 180\r\nscale = 2\r\n";
    desk.write("level/one.toml", layout);
    desk.run("merge level/one.toml@10,0,0 --output one.glb", 0);
    let level = desk.inspect("one.glb");
    assert_eq!([&level["bounds_min"], &level["bounds_max"]], [&json!([6.0, 0.0, -4.0]), &json!([10.0, 7.5, 8.0])]);
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new().with_ramp(".");
    desk.fails("merge ramp.obj@1,2 -o a.glb", 2, "X,Y,Z");
    for (layout, cause) in [
        ("[[part]]\nmodel = 'ramp.obj'\nrotate = 90", "a.toml:3: `part.0.rotate`: there is no key `rotate`"),
        ("[[part]]\nmodel = 'ramp.obj'\ntrun = 90", "did you mean `turn`?"),
        ("[[part]]\nmodel = 'ramp.obj'\nat = [1,5, 0, 0]", "a.toml:3: `part.0.at`"),
        ("[[part]]\nmodel = 'ramp.obj'\nscale = 'big'", "one number or three"),
        ("[[part]]\nmodel = 'ramp.obj'\nturn = nan", "a.toml:3: `part.0.turn`: it must be a finite number"),
        ("[[part]]\nmodel = 'gone.obj'", "gone.obj"),
    ] {
        desk.write("a.toml", layout);
        desk.fails("merge a.toml -o a.glb", 1, cause);
    }
    assert!(!desk.path("a.glb").exists());
}
