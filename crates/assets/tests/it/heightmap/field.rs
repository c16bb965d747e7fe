//! From samples to ground that can be flown over.

use alula_assets::heightmap::{Heightmap, Sizing, Unit};
use alula_math::DVec2;

use super::{assert_close, hills, map_of};

#[test]
fn a_hole_in_a_slope_is_filled_with_the_slope() {
    let slope = |x: f32, y: f32| 500.0 + 3.0 * x + 2.0 * y;
    let holed = |x: f32, y: f32| if (x - 50.0).hypot(y - 41.0) < 30.0 { f32::NAN } else { slope(x, y) };
    let mut map = map_of(101, 90, Unit::Metres, holed);
    map.fill_voids();
    assert_close(&map.samples, &map_of(101, 90, Unit::Metres, slope).samples, 1.5);
}

#[test]
fn voids_round_an_island_are_sea_and_round_a_plateau_are_land() {
    let corner = |shore: f32| {
        let cone = |x: f32, y: f32| Some(20.0 - (x - 32.0).hypot(y - 32.0)).filter(|inland| *inland > 0.0);
        let map = map_of(64, 64, Unit::Metres, |x, y| cone(x, y).map_or(f32::NAN, |inland| shore + 20.0 * inland));
        map.into_field(Sizing { cell: Some(100.0), height: None }).metres[0]
    };
    assert!(corner(1.0) < -30.0);
    assert!(corner(1600.0) > 1600.0);
}

#[test]
fn terraces_are_smoothed_within_half_a_step() {
    let slope = |x: f32, y: f32| 10.0 + x / 9.0 + y / 31.0;
    for (unit, step) in [(Unit::BYTE, 1.0), (Unit::WORD, 257.0)] {
        let stepped = map_of(96, 96, unit, |x, y| slope(x, y).round() * step);
        let mut smooth = stepped.clone();
        smooth.smooth_terraces();
        assert_close(&smooth.samples, &stepped.samples, step / 2.0);
        let inner = smooth.crop(16, 16, 64, 64).unwrap();
        assert_close(
            &inner.samples,
            &map_of(64, 64, unit, |x, y| slope(x + 16.0, y + 16.0) * step).samples,
            step / 12.0,
        );
    }
    let fine = map_of(32, 32, Unit::WORD, |x, y| (hills(x, y) * 900.0).round());
    let mut same = fine.clone();
    same.smooth_terraces();
    assert_eq!(same.samples, fine.samples);
}

#[test]
fn a_map_with_no_scale_becomes_a_landscape() {
    for (unit, base, span) in [(Unit::BYTE, 0.0, 255.0), (Unit::WORD, 32768.0, 300.0)] {
        let field = map_of(64, 64, unit, |x, y| (base + span * hills(x, y)).round()).into_field(Sizing::default());
        let across = field.cell.x * 63.0;
        let summary = Heightmap::from(field).summary();
        assert!((6000.0..10_000.0).contains(&across), "{across}");
        assert!((0.0..50.0).contains(&summary.min) && (500.0..1500.0).contains(&summary.max), "{summary:?}");
    }
}

#[test]
fn a_given_size_is_obeyed_and_a_true_one_is_kept() {
    let sizing = Sizing { cell: Some(160.0), height: Some(6553.5) };
    let field = Heightmap::new(2, 1, vec![10.0, 43798.0], Unit::WORD).into_field(sizing);
    assert_eq!((field.height, field.cell), (2, DVec2::splat(160.0)));
    assert_close(&field.metres, &[1.0, 4379.8, 1.0, 4379.8], 1e-3);

    let real = Heightmap { cell: Some(DVec2::new(64.0, 92.6)), ..map_of(9, 9, Unit::Metres, |x, y| x - y) };
    let field = real.clone().into_field(Sizing::default());
    assert_eq!((Some(field.cell), field.metres), (real.cell, real.samples));
}
