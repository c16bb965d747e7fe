use std::collections::HashMap;

use alula_math::{Camera, DVec2, DVec3, Ray, Triangle, Viewport};
use alula_terrain::{PATCH_QUADS, Terrain, TerrainMesh, Viewer};
use fastrand::Rng;

use crate::{above, hills, sized_hills};

fn all_around(eye: DVec3, sharpness: f32) -> Viewer {
    Viewer { eye, frustum: None, sharpness, floor: f64::NEG_INFINITY, occlusion: false }
}

fn meshed(terrain: &Terrain, viewer: &Viewer) -> TerrainMesh {
    let mut mesh = TerrainMesh::default();
    mesh.update(terrain, viewer);
    mesh
}

fn patch_triangles(terrain: &Terrain, mesh: &TerrainMesh, patch: usize) -> Vec<Triangle> {
    let position =
        |index: u16| mesh.vertices()[patch][usize::from(index)].position(&mesh.patches()[patch], terrain.grid());
    let corners: Vec<DVec3> = TerrainMesh::indices().map(position).collect();
    corners.as_chunks().0.iter().map(|&corners| Triangle(corners)).collect()
}

fn drawn_height(terrain: &Terrain, mesh: &TerrainMesh, place: DVec3) -> f64 {
    let sample = terrain.grid().to_sample([place.x, place.z].into()).as_uvec2();
    let patch = mesh.patches().iter().position(|it| sample - sample % (PATCH_QUADS << it.level) == it.origin).unwrap();
    let ray = Ray::new(place.with_y(1e4), DVec3::NEG_Y);
    1e4 - patch_triangles(terrain, mesh, patch).into_iter().find_map(|it| ray.hit_triangle(it)).unwrap()
}

#[test]
fn every_edge_inside_the_map_is_shared_bit_for_bit() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..16 {
        let terrain = Terrain::new(&hills(&mut rng, 500)).unwrap();
        let mesh = meshed(&terrain, &all_around(above(&mut rng, &terrain, 300.0), 10.0 + 100.0 * rng.f32()));
        let mut crossings = HashMap::<_, i32>::new();
        for triangle in (0..mesh.patches().len()).flat_map(|patch| patch_triangles(&terrain, &mesh, patch)) {
            for edge in triangle.edges() {
                let [from, to] = edge.map(|end| end.to_array().map(f64::to_bits));
                *crossings.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
            }
        }
        let half = terrain.bounds().max;
        for (edge, _) in crossings.into_iter().filter(|&(_, balance)| balance != 0) {
            let [from, to] = edge.map(|end| DVec3::from(end.map(f64::from_bits)));
            let on_rim = [0, 2].iter().any(|&axis| from[axis] == to[axis] && from[axis].abs() == half[axis]);
            assert!(on_rim, "a crack from {from} to {to}");
        }
    }
}

#[test]
fn the_mesh_is_exact_nearby_and_within_its_tolerance_beyond() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..8 {
        let terrain = Terrain::new(&sized_hills(&mut rng, 513, 513)).unwrap();
        let viewer = all_around(above(&mut rng, &terrain, 30.0), 30.0 + 300.0 * rng.f32());
        let mesh = meshed(&terrain, &viewer);
        assert!(mesh.patches().len() < 64 * 64 / 2, "{} patches save little", mesh.patches().len());
        for _ in 0..600 {
            let far = above(&mut rng, &terrain, 0.0);
            let place = viewer.eye.lerp(far, rng.f64().powi(2));
            let place = place.with_y(terrain.height(place.x, place.z));
            let (error, distance) =
                ((drawn_height(&terrain, &mesh, place) - place.y).abs(), place.distance(viewer.eye));
            let allowed = if distance < 80.0 { 1e-6 } else { distance / f64::from(viewer.sharpness) };
            assert!(error <= allowed, "{error} m wrong at {distance} m");
        }
    }
}

#[test]
fn nothing_pops_along_a_flight_with_a_changing_lens() {
    let mut rng = Rng::with_seed(6);
    let terrain = Terrain::new(&sized_hills(&mut rng, 513, 513)).unwrap();
    let watched: Vec<DVec3> = (0..200).map(|_| above(&mut rng, &terrain, 0.0) * 0.5).collect();
    let (mut mesh, mut before, mut moved) = (TerrainMesh::default(), Vec::new(), 0.0);
    for frame in 0..500 {
        let time = f64::from(frame);
        let viewer = all_around(DVec3::new(4.0 * time - 1000.0, 500.0, time), 60.0 + 0.02 * time as f32);
        mesh.update(&terrain, &viewer);
        let now: Vec<f64> = watched.iter().map(|&place| drawn_height(&terrain, &mesh, place)).collect();
        for ((now, before), place) in now.iter().zip(&before).zip(&watched) {
            let tolerances = f64::abs(now - before) * f64::from(viewer.sharpness) / place.distance(viewer.eye);
            assert!(tolerances < 0.1, "{place} jumped by {tolerances} of the tolerance in frame {frame}");
            moved += tolerances;
        }
        before = now;
    }
    assert!(moved > 1.0, "the flight should cross levels, but moved the ground by {moved}");
}

#[test]
fn culling_keeps_all_that_the_camera_sees_with_the_nearest_first() {
    let mut rng = Rng::with_seed(7);
    let terrain = Terrain::new(&sized_hills(&mut rng, 400, 300)).unwrap();
    for _ in 0..20 {
        let mut camera = Camera::default();
        camera.look_from(above(&mut rng, &terrain, 200.0), above(&mut rng, &terrain, 0.0));
        let viewer = Viewer { occlusion: false, ..Viewer::new(&camera, Viewport::sized(320.0, 180.0), 2.0) };
        let (seen, all) = (meshed(&terrain, &viewer), meshed(&terrain, &Viewer { frustum: None, ..viewer }));
        assert!(seen.patches().len() < all.patches().len());
        assert!(all.patches()[0].distance <= 200.0);
        for (patch, vertices) in all.patches().iter().zip(all.vertices()) {
            let visible =
                vertices.iter().any(|it| viewer.frustum.unwrap().contains(it.position(patch, terrain.grid())));
            assert!(!visible || seen.patches().contains(patch));
        }
    }
}

#[test]
fn no_ray_from_the_eye_lands_on_a_hidden_patch() {
    let (mut rng, mut hidden, mut shown) = (Rng::with_seed(8), 0, 0);
    for _ in 0..12 {
        let terrain = Terrain::new(&sized_hills(&mut rng, 500, 430)).unwrap();
        let eye = above(&mut rng, &terrain, 80.0);
        let mesh = meshed(&terrain, &Viewer { occlusion: true, ..all_around(eye, 300.0) });
        for patch in mesh.hidden() {
            let sample =
                patch.origin.as_dvec2() + DVec2::new(rng.f64(), rng.f64()) * f64::from(PATCH_QUADS << patch.level);
            let place = terrain.grid().to_world(sample.min(terrain.grid().cells().as_dvec2()));
            let ground = DVec3::new(place.x, terrain.height(place.x, place.y), place.y);
            assert!(terrain.cast_ray(Ray::new(eye, ground - eye), eye.distance(ground) - 0.01).is_some());
        }
        (hidden, shown) = (hidden + mesh.hidden().len(), shown + mesh.patches().len());
    }
    assert!(hidden > shown / 4, "only {hidden} are hidden, and {shown} shown");
}
