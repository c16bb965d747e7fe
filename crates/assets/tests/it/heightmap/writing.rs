//! What is written reads back, and what is lost is said.

use alula_assets::heightmap::{Heightmap, Unit, WriteOptions};
use alula_math::DVec2;

use super::{assert_close, encode, hills, map_of, read};

#[test]
fn formats_with_a_scale_keep_metres_cells_and_voids() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..40 {
        let (width, height) = (random.u32(1..40), random.u32(1..40));
        let (base, span, whole) = (random.f32() * 2000.0 - 1000.0, random.f32() * 4000.0, round % 2 == 0);
        let metres = |x, y| base + span * hills(x, y);
        let mut map =
            map_of(width, height, Unit::Metres, |x, y| if whole { metres(x, y).round() } else { metres(x, y) });
        map.cell = Some(DVec2::new(1.0 + random.f64() * 90.0, 1.0 + random.f64() * 90.0));
        assert_close(&read("a.ter", encode(&map, "a.ter")).samples, &map.samples, 0.04);
        if let Some(sample) = map.samples.get_mut(random.usize(1..20)) {
            *sample = f32::NAN;
        }
        for name in ["a.tif", "a.asc", "a.bt", "a.png"] {
            let found = read(name, encode(&map, name));
            assert_eq!((found.width, found.unit), (width, Unit::Metres), "{name}");
            assert_close(&found.samples, &map.samples, if name == "a.png" && !whole { 0.04 } else { 0.0 });
            assert!(found.cell.unwrap().abs_diff_eq(map.cell.unwrap(), 1e-9), "{name}");
        }
    }
}

#[test]
fn levels_are_kept_exactly() {
    let bytes = map_of(37, 37, Unit::BYTE, |x, y| (hills(x, y) * 255.0).round());
    let words = map_of(37, 37, Unit::WORD, |x, y| (hills(x, y) * 65535.0).round());
    for (map, extensions) in [(&bytes, "raw png bmp tga pgm tif"), (&words, "raw r16 png pgm tif")] {
        for name in extensions.split(' ').map(|extension| format!("a.{extension}")) {
            let found = read(&name, encode(map, &name));
            assert_eq!((&found.samples, found.unit), (&map.samples, map.unit), "{name}");
        }
    }
    assert_eq!(encode(&bytes, "a.raw").len(), 37 * 37);
}

#[test]
fn floats_are_kept_exactly() {
    let map = map_of(20, 20, Unit::Levels { white: 1.0 }, hills);
    for name in ["a.r32", "a.tif", "a.exr"] {
        let found = read(name, encode(&map, name));
        assert_eq!((&found.samples, found.unit), (&map.samples, map.unit), "{name}");
    }
}

#[test]
fn the_place_survives_cropping_and_conversion() {
    let tile = map_of(1201, 1201, Unit::Metres, |x, y| (hills(x, y) * 900.0).round());
    let tile = read("N42E001.hgt", encode(&tile, "N42E001.hgt"));
    let part = tile.crop(600, 300, 30, 20).unwrap();
    assert_eq!(part.get(1, 2), tile.get(601, 302));
    for name in ["a.tif", "a.asc", "a.bt"] {
        let place = read(name, encode(&part, name)).place.unwrap();
        let first_sample = place.corner + place.step * DVec2::new(0.5, -0.5);
        assert!(first_sample.abs_diff_eq(DVec2::new(1.5, 42.75), 1e-9), "{name}");
    }
    assert!(tile.crop(1200, 0, 2, 2).is_err());
    assert!(part.encode("N42E001.hgt", &WriteOptions::default()).unwrap_err().cause.contains("resample"));
}

#[test]
fn losses_are_named() {
    let map = Heightmap { cell: Some(DVec2::ONE), ..Heightmap::new(3, 1, vec![-10.0, f32::NAN, 900.0], Unit::Metres) };
    let notes = map.encode("a.bmp", &WriteOptions::default()).unwrap().notes.join("\n");
    for loss in ["1 voids are filled", "metres = -10 + level x 3.56", "rounded", "cell size"] {
        assert!(notes.contains(loss), "{notes}");
    }
    assert!(map.encode("a.tif", &WriteOptions::default()).unwrap().notes.is_empty());
}

#[test]
fn resampling_keeps_the_ground_in_place() {
    let plane = Heightmap { cell: Some(DVec2::splat(10.0)), ..map_of(41, 21, Unit::Metres, |x, y| 3.0 * x - y) };
    for (width, height) in [(81, 41), (11, 6), (41, 21)] {
        let found = plane.resample(width, height).unwrap();
        let stretch = 40.0 / (width - 1) as f32;
        assert_eq!(found.cell, Some(DVec2::splat(10.0 * f64::from(stretch))));
        assert_close(
            &found.samples,
            &map_of(width, height, Unit::Metres, |x, y| (3.0 * x - y) * stretch).samples,
            1e-4,
        );
    }
}
