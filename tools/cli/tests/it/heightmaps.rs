//! The commands on heightmaps.

use alula_assets::Image;
use serde_json::{Value, json};

use crate::desk::Desk;

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\nNODATA_value -1\n10 20 30\n40 -1 100\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("maps/land.asc", GRID);
    desk
}

#[test]
fn inspect_prints_the_promised_keys() {
    let printed: Value =
        serde_json::from_str(&desk().run("inspect maps/land.asc --json --at 2,0 --at 1,1", 0).out).unwrap();
    let expected = json!({
        "width": 3, "height": 2, "min": 10.0, "max": 100.0, "mean": 40.0, "voids": 1, "in_metres": true,
        "cell_m": [30.0, 30.0], "warnings": [], "at": [30.0, null],
    });
    assert_eq!(printed, expected);
}

#[test]
fn relief_is_lit_from_the_north_west() {
    let desk = Desk::new();
    desk.write("ridge.asc", format!("ncols 5 nrows 2 cellsize 10 {}", "10 20 30 20 10 ".repeat(2)));
    desk.run("inspect ridge.asc --relief out/relief.png", 0);
    let relief = Image::load(desk.path("out/relief.png")).unwrap();
    assert!(relief.pixel(1, 0)[1] > relief.pixel(3, 0)[1] + 50);
    desk.fails("inspect out/relief.png --relief out/relief.png", 1, "never overwritten");
}

#[test]
fn a_painted_bitmap_becomes_its_bytes() {
    let desk = Desk::new();
    desk.write("in.pgm", "P2 2 2 255 1 2 3 250");
    desk.run("convert in.pgm painted.bmp", 0);
    assert!(desk.run("convert painted.bmp painted.raw", 0).err.contains("2x2 u8"));
    assert_eq!(desk.read("painted.raw"), [1, 2, 3, 250]);

    desk.run("convert painted.raw wide.r16 --raw-size 4x1 --raw-type u8 --out-order big", 0);
    assert_eq!(desk.read("wide.r16"), [1, 1, 2, 2, 3, 3, 250, 250]);
    desk.run("convert painted.bmp scaled.tif --cell 5 --height 510", 0);
    let scaled = desk.inspect("scaled.tif");
    assert_eq!([&scaled["max"], &scaled["cell_m"]], [&json!(500.0), &json!([5.0, 5.0])]);
}

#[test]
fn convert_fills_crops_and_resamples_a_folder() {
    let desk = desk();
    desk.write("maps/more/b.asc", GRID);
    desk.run("convert maps out --to tif --fill-voids --crop 1,0,2,2 --resample 3", 0);
    let map = desk.inspect("out/more/b.tif");
    let found = ["width", "min", "max", "voids", "cell_m"].map(|key| map[key].clone());
    assert_eq!(json!(found), json!([3, 20.0, 100.0, 0, [15.0, 15.0]]));
}

#[test]
fn mistakes_are_refused_and_write_nothing() {
    let desk = desk().with_ramp("models");
    desk.fails("convert maps/land.asc out.glb", 2, "heightmaps are written as");
    desk.fails("convert maps/land.asc out.png --scale 2", 2, "--height");
    desk.fails("convert maps/land.asc out.png --out-type u8", 2, ".raw");
    desk.fails("convert models/ramp.obj out.glb --resample 9", 2, "for heightmaps");
    desk.fails("convert maps/land.asc out.png --crop 2,0,2,2", 1, "do not fit");
    desk.fails("convert maps/land.asc maps/land.asc", 1, "never overwritten");
    desk.fails("inspect maps/land.asc --at 3,0", 2, "off the map");
    assert!(!desk.path("out.png").exists() && !desk.path("out.glb").exists());
}

#[test]
fn check_lists_a_broken_heightmap() {
    let desk = desk();
    desk.run("check maps", 0);
    desk.write("maps/N42E001.hgt", [0; 1000]);
    assert!(desk.run("check maps", 1).out.contains("N42E001.hgt: broken: an SRTM tile has"));
}

#[test]
fn generated_land_follows_its_seed() {
    let desk = Desk::new();
    for (name, seed) in [("a", 1), ("b", 1), ("c", 2)] {
        desk.run(&format!("terrain generate {name}.png --size 65 --cell 100 --seed {seed}"), 0);
    }
    assert!(desk.read("a.png") == desk.read("b.png") && desk.read("a.png") != desk.read("c.png"));
    let map = desk.inspect("a.png");
    assert_eq!([&map["width"], &map["cell_m"]], [&json!(65), &json!([100.0, 100.0])]);
    assert!(map["min"].as_f64().unwrap() < 0.0 && map["max"].as_f64().unwrap() > 300.0);
}
