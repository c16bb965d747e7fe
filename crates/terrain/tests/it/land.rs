use std::sync::Arc;

use alula_assets::{Color, HeightField, Image};
use alula_math::{DVec2, DVec3, IVec2, Ray, UVec2, Vec3};
use alula_terrain::{Clearing, Grid, Ground, Landscape, Prop, PropKind, Scenery, ShadeMap, Terrain, TileKey};
use fastrand::Rng;

use crate::{above, sized_hills};

const SIDE: usize = TileKey::SIDE as usize;

fn shaped(samples: u32, cell: f64, height: impl Fn(DVec2) -> f64) -> HeightField {
    let place =
        |index: u32| (UVec2::new(index % samples, index / samples).as_dvec2() - f64::from(samples - 1) / 2.0) * cell;
    let metres = (0..samples * samples).map(|index| height(place(index)) as f32).collect();
    HeightField { width: samples, height: samples, cell: DVec2::splat(cell), metres }
}

fn volcano() -> Terrain {
    Terrain::new(&shaped(257, 50.0, |place| 3000.0 - 0.5 * place.length())).unwrap()
}

fn props(landscape: &Landscape, plots: std::ops::Range<i32>) -> Vec<Prop> {
    plots
        .clone()
        .flat_map(|x| plots.clone().map(move |z| IVec2::new(x, z)))
        .flat_map(|at| landscape.plot(at).props)
        .collect()
}

#[test]
fn tiles_agree_with_their_neighbours_and_their_parents() {
    let landscape = Landscape::from(Terrain::new(&sized_hills(&mut Rng::with_seed(20), 600, 400)).unwrap());
    for level in [-3, -1, 0] {
        let key = TileKey { level, at: UVec2::ZERO };
        let [tile, east, parent] = [key, TileKey { at: UVec2::X, ..key }, key.parent()].map(|key| landscape.paint(key));
        let (texels, apron) = (TileKey::TEXELS as usize, TileKey::APRON as usize);
        for row in 0..SIDE {
            assert_eq!(tile[0].colors[row * SIDE + texels..][..2 * apron], east[0].colors[row * SIDE..][..2 * apron]);
        }
        for (row, normals) in tile[1].normals.chunks(SIDE / 2).enumerate() {
            assert_eq!(*normals, parent[0].normals[(row + apron / 2) * SIDE + apron / 2..][..SIDE / 2]);
        }
    }
}

#[test]
fn a_volcano_has_snow_on_top_green_flanks_and_sea_around() {
    let [tile, ..] = Landscape::from(volcano()).paint(TileKey { level: 0, at: UVec2::ZERO });
    let at = |cell: usize| (cell + TileKey::APRON as usize) * (SIDE + 1);
    let [top, flank, sea] = [126, 70, 5].map(|cell| tile.colors[at(cell)]);
    assert!(top[..3].iter().all(|&value| value > 175), "{top:?}");
    assert!(flank[1] > flank[0] && flank[1] > flank[2], "{flank:?}");
    assert!(sea[2] > sea[1] && sea[1] > sea[0], "{sea:?}");
    let [x, z, ..] = tile.normals[at(70)];
    assert!(x < 100 && z < 100, "the north-west flank faces north-west, not {x}, {z}");
}

#[test]
fn a_high_plateau_is_not_all_snow() {
    let plateau = Terrain::new(&shaped(65, 100.0, |place| 4500.0 + 0.1 * place.x)).unwrap();
    assert!((4500.0..4700.0).contains(&Landscape::from(plateau).snow_line()));
}

#[test]
fn a_picture_colours_the_map_with_north_at_its_top() {
    let picture = Image::from_fn(8, 8, |x, y| if x < 4 && y >= 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let scenery = Scenery { ground: Ground::Colors(Arc::new(picture)), sea: false, ..Scenery::default() };
    let [tile, ..] = Landscape::new(volcano(), scenery).paint(TileKey { level: 0, at: UVec2::ZERO });
    assert_eq!(tile.colors[200 * SIDE + 60][..3], [255, 0, 0]);
    assert_eq!(tile.colors[60 * SIDE + 60][..3], [0, 0, 255]);
}

#[test]
fn trees_stand_on_dry_ground_below_the_snow_and_outside_clearings() {
    let clearing = Clearing { ends: [DVec2::new(4000.0, 0.0), DVec2::new(0.0, 4000.0)], radius: 200.0, color: None };
    let landscape = Landscape::new(volcano(), Scenery { clearings: vec![clearing], ..Scenery::default() });
    let all = props(&landscape, 0..20);
    let trees: Vec<_> = all.iter().filter(|prop| prop.kind != PropKind::Rock).collect();
    assert!(trees.len() > 50_000 && trees.len() < all.len(), "{} trees of {} props", trees.len(), all.len());
    for Prop { foot, .. } in trees {
        assert_eq!(foot.y, landscape.terrain().height(foot.x, foot.z));
        assert!(foot.y >= 0.0 && foot.y < landscape.snow_line().into());
        assert!(clearing.distance(DVec2::new(foot.x, foot.z)) > 0.0);
    }
    assert_eq!(props(&Landscape::new(volcano(), Scenery::plain(Color::WHITE)), 10..14), []);
}

#[test]
fn a_sweep_finds_the_first_tree_in_its_way() {
    let (mut rng, landscape) = (Rng::with_seed(21), Landscape::from(volcano()));
    let (all, mut touches) = (props(&landscape, 9..15), 0);
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| {
            let [x, z] = [(); 2].map(|()| 2600.0 + 900.0 * rng.f64());
            DVec3::new(x, landscape.terrain().height(x, z) + 10.0 + 25.0 * rng.f64(), z)
        });
        let ray = Ray::new(from, to - from);
        let distances = all.iter().map(Prop::capsule).filter_map(|(line, girth)| ray.hit_capsule(line, girth + 2.0));
        let expected = distances.filter(|&it| it <= from.distance(to)).reduce(f64::min);
        let found = landscape.sweep_props(from, to, 2.0).map(|(distance, _)| distance);
        assert_eq!(found.map(|it| it as f32), expected.map(|it| it as f32));
        touches += usize::from(found.is_some());
    }
    assert!((10..60).contains(&touches), "{touches}");
}

#[test]
fn a_lake_fills_its_basin_and_not_the_lower_ground_outside() {
    let crater = Terrain::new(&shaped(129, 20.0, |place| 300.0 - 0.4 * (place.length() - 400.0).abs())).unwrap();
    let lakes = vec![DVec3::new(0.0, 250.0, 0.0), DVec3::new(400.0, 10.0, 0.0), DVec3::NAN];
    let landscape = Landscape::new(crater, Scenery { lakes, ..Scenery::default() });
    let levels = [0.0, 270.0, 280.0, 600.0, 1200.0, 1e6].map(|x| landscape.water_level(x, 0.0));
    assert_eq!(levels, [Some(250.0), Some(250.0), None, None, Some(0.0), Some(0.0)]);
    let [lake] = landscape.lakes() else { panic!("only one of the lakes is above ground") };
    let area: f64 = lake.strips().iter().map(|[low, high]| (high - low).element_product()).sum();
    assert!((1.0..1.25).contains(&(area / (std::f64::consts::PI * 275.0 * 275.0))), "{area}");
}

#[test]
fn any_field_gets_a_coast_finer_cells_and_its_lakes() {
    let basin = |place: DVec2| 500.0 + 0.3 * (place.length() - 600.0).max(0.0);
    let landscape = Landscape::from_field(shaped(64, 100.0, basin)).unwrap();
    let (terrain, corner) = (landscape.terrain(), landscape.terrain().bounds().max);
    assert!(terrain.grid().cell.x <= 12.5);
    for along in (-100..=100).map(|it| f64::from(it) / 100.0) {
        assert!(
            terrain.height(along * corner.x, corner.z) < -60.0 && terrain.height(-corner.x, along * corner.z) < -60.0
        );
    }
    assert!((terrain.height(2000.0, -1000.0) - basin(DVec2::new(2000.0, -1000.0))).abs() < 15.0);
    assert!(landscape.water_level(0.0, 0.0).is_some_and(|level| (490.0..500.0).contains(&level)));
    assert_eq!(landscape.water_level(900.0, 0.0), None);
}

#[test]
fn no_lake_pours_out_over_the_sea() {
    let bay = |place: DVec2| 500.0 + 0.3 * (place.distance(DVec2::new(3000.0, 0.0)) - 600.0).max(0.0);
    let landscape = Landscape::from_field(shaped(64, 100.0, bay)).unwrap();
    assert!(landscape.lakes().is_empty() && landscape.terrain().height(2800.0, 0.0) > 495.0);

    let cone = Terrain::new(&shaped(65, 20.0, |place| 200.0 - 0.5 * place.length())).unwrap();
    let scenery = Scenery { lakes: vec![DVec3::new(300.0, 80.0, 0.0)], ..Scenery::default() };
    assert!(Landscape::new(cone, scenery).lakes().is_empty());
}

#[test]
fn a_lake_on_a_large_map_is_held_by_a_dam_one_sample_thick() {
    let grid = Grid::new([9000, 9].into(), DVec2::splat(10.0), 0.0, 200.0).unwrap();
    let dams = |column| if column == 4401 || column == 4603 { 200.0 } else { 50.0 };
    let terrain =
        Terrain::from_rows(grid, |_, row| (0..).zip(row).for_each(|(column, it)| *it = dams(column))).unwrap();
    let levels = |source: f64| {
        let scenery = Scenery { lakes: vec![DVec3::new(source, 100.0, 0.0)], ..Scenery::default() };
        let landscape = Landscape::new(terrain.clone(), scenery);
        [-30_000.0, 0.0].map(|x| landscape.water_level(x, 0.0).is_some())
    };
    assert_eq!(levels(0.0), [false, true]);
    assert!(levels(-2000.0)[0], "a lake too long to trace at full detail is traced at less");
}

#[test]
fn a_small_field_from_high_ground_is_lowered_instead_of_standing_on_a_pillar() {
    let landscape = Landscape::from_field(shaped(40, 2.0, |place| 2000.0 + 0.1 * place.x)).unwrap();
    let [west, east] = [-30.0, 30.0].map(|x| landscape.terrain().height(x, 0.0));
    assert!((5.0..20.0).contains(&west) && (east - west - 6.0).abs() < 0.01, "{west} {east}");
}

#[test]
fn shadows_fall_where_rays_to_the_sun_meet_the_ground() {
    let mut rng = Rng::with_seed(22);
    let terrain = Terrain::new(&sized_hills(&mut rng, 300, 200)).unwrap();
    let (map, mut shadowed, mut wrong) = (ShadeMap::new(&terrain, 512), 0, 0);
    for turn in 0..8 {
        let (sin, cos) = (0.3 + 0.8 * turn as f32).sin_cos();
        let to_sun = Vec3::new(cos, 0.04, sin).normalize();
        let shadows = map.shadows(to_sun);
        for _ in 0..200 {
            let near = above(&mut rng, &terrain, 20.0);
            let sample = terrain.grid().to_sample(DVec2::new(near.x, near.z)).round();
            let (place, reach) = (terrain.grid().to_world(sample), shadows[(sample.y * 300.0 + sample.x) as usize]);
            let hidden = terrain.cast_ray(Ray::new([place.x, near.y, place.y], to_sun.as_dvec3()), 1e5).is_some();
            shadowed += usize::from(hidden);
            wrong += usize::from(if hidden { near.y as f32 > reach.y + 5.0 } else { (near.y as f32) < reach.x - 5.0 });
        }
    }
    assert!(shadowed > 200 && wrong < 1600 / 50, "{wrong} wrong and {shadowed} in shadow, of 1600");
}
