use alula_assets::HeightField;
use alula_math::{DVec2, DVec3, Ray, Triangle};
use alula_terrain::{Terrain, TerrainError};
use fastrand::Rng;

use crate::{above, hills};

fn corner(terrain: &Terrain, column: u32, row: u32) -> DVec3 {
    let place = terrain.grid().to_world(DVec2::new(column.into(), row.into()));
    DVec3::new(place.x, terrain.height(place.x, place.y), place.y)
}

fn every_triangle(terrain: &Terrain) -> Vec<Triangle> {
    let cells = terrain.grid().cells();
    (0..cells.x * cells.y)
        .flat_map(|index| {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(x, z)| corner(terrain, index % cells.x + x, index / cells.x + z));
            [Triangle([a, b, c]), Triangle([c, b, d])]
        })
        .collect()
}

#[test]
fn every_sample_keeps_its_place_and_height() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..12 {
        let field = hills(&mut rng, 280);
        let terrain = Terrain::new(&field).unwrap();
        let (bounds, step) = (terrain.bounds(), terrain.grid().step);
        assert_eq!(bounds.center().with_y(0.0), DVec3::ZERO);
        for (index, &metres) in (0..).zip(&field.metres) {
            let point = corner(&terrain, index % field.width, index / field.width);
            assert!((point.y - f64::from(metres)).abs() <= 0.51 * step, "{point} should be at {metres}");
            assert!(bounds.grown(1e-6).contains(point));
        }
    }
}

#[test]
fn the_first_row_is_north_and_whole_metres_are_exact() {
    let field = HeightField { width: 2, height: 2, cell: DVec2::new(10.0, 30.0), metres: vec![-7.0, 0.0, 8848.0, 3.0] };
    let terrain = Terrain::new(&field).unwrap();
    let heights = [(-5.0, -15.0), (5.0, -15.0), (-5.0, 15.0), (5.0, 15.0)].map(|(x, z)| terrain.height(x, z));
    assert_eq!(heights, [-7.0, 0.0, 8848.0, 3.0]);
    assert_eq!(terrain.height_and_normal(1e9, 1e9), (3.0, DVec3::Y));
}

#[test]
fn rays_and_spheres_touch_what_a_search_of_every_triangle_finds() {
    let mut rng = Rng::with_seed(2);
    let mut touches = 0;
    for _ in 0..12 {
        let terrain = Terrain::new(&hills(&mut rng, 75)).unwrap();
        let triangles = every_triangle(&terrain);
        for _ in 0..12 {
            let (from, to) = (above(&mut rng, &terrain, 60.0), above(&mut rng, &terrain, -20.0) + DVec3::Y * 15.0);
            let (ray, reach, radius) = (Ray::new(from, to - from), from.distance(to), 8.0 * rng.f64());
            let search = |test: &dyn Fn(Triangle) -> Option<f64>| {
                triangles.iter().filter_map(|&it| test(it)).filter(|&it| it <= reach).reduce(f64::min)
            };
            for (hit, expected, radius) in [
                (terrain.cast_ray(ray, reach), search(&|it| ray.hit_triangle(it)), 0.0),
                (terrain.sweep_sphere(from, to, radius), search(&|it| ray.sweep_triangle(radius, it)), radius),
            ] {
                assert_eq!(hit.is_some(), expected.is_some());
                let (Some(hit), Some(expected)) = (hit, expected) else { continue };
                assert!((hit.distance - expected).abs() < 1e-6);
                assert!((hit.point.y - terrain.height(hit.point.x, hit.point.z)).abs() < 1e-6);
                assert!(hit.distance == 0.0 || (hit.point + hit.normal * radius).distance(ray.at(expected)) < 1e-6);
                assert!(radius > 0.0 || hit.normal.distance(terrain.normal(hit.point.x, hit.point.z)) < 1e-6);
                touches += 1;
            }
        }
    }
    assert!(touches > 100, "only {touches} casts touched the ground");
}

#[test]
fn no_ray_slips_through_a_vertex_and_what_starts_underground_hits_at_once() {
    let terrain = Terrain::new(&hills(&mut Rng::with_seed(3), 100)).unwrap();
    for Triangle([point, ..]) in every_triangle(&terrain) {
        let hit = terrain.cast_ray(Ray::new(point + DVec3::Y * 9.0, DVec3::NEG_Y), f64::INFINITY).unwrap();
        assert!((hit.distance - 9.0).abs() < 1e-6);
    }
    let buried = DVec3::Y * (terrain.height(0.0, 0.0) - 50.0);
    assert_eq!(terrain.sweep_sphere(buried, buried, 1.0).unwrap().distance, 0.0);
    assert_eq!(terrain.sweep_sphere(DVec3::NAN, buried, 1.0), None);
}

#[test]
fn fields_that_make_no_ground_are_refused() {
    let flat = HeightField { width: 2, height: 2, cell: DVec2::ONE, metres: vec![5.0; 4] };
    assert_eq!(Terrain::new(&flat).unwrap().height(0.0, 0.0), 5.0);
    let error = |field| Terrain::new(&field).unwrap_err();
    assert!(matches!(error(HeightField { width: 4, height: 1, ..flat.clone() }), TerrainError::Size(4, 1)));
    assert!(matches!(error(HeightField { width: 3, ..flat.clone() }), TerrainError::SampleCount { .. }));
    assert!(matches!(error(HeightField { cell: DVec2::new(1.0, f64::NAN), ..flat.clone() }), TerrainError::Cell(..)));
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        assert!(matches!(
            error(HeightField { metres: vec![0.0, 1.0, bad, 2.0], ..flat.clone() }),
            TerrainError::Heights
        ));
    }
}
