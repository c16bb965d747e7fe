//! Many objects: culling, levels of detail, what a frame costs, and what cannot bring it down.

use alula_assets::{Color, Image, Mesh, shapes};
use alula_math::{Quat, Ray, Transform, Vec3};
use alula_render::{Material, RenderError};

use crate::studio::*;

#[test]
fn only_what_is_in_view_is_drawn_and_only_what_moved_is_sent() {
    let mut studio = Studio::new();
    let (model, mover) = studio.place(card(0.5), unlit(RED), [0.0; 3]);
    studio.draw();
    studio.draw();
    let few = studio.stats().clone();

    for index in 1..20_000 {
        studio.add_object(model, &[f64::from(index), 0.0, 0.0].into()).unwrap();
    }
    studio.draw();
    studio.draw();
    let many = studio.stats().clone();
    assert_eq!((many.draw_calls, many.bytes_sent, many.pipelines), (few.draw_calls, few.bytes_sent, few.pipelines));
    assert_eq!(studio.count_triangles().unwrap(), 3 * 2);

    studio.set_transform(mover, &[0.0, 1.0, 0.0].into());
    let picture = studio.shoot();
    assert!(studio.stats().bytes_sent <= few.bytes_sent + 4096);
    [([0.0, 1.0, 0.0], RED), ([0.0; 3], Color::BLACK), ([1.9, 0.0, 0.0], RED)]
        .into_iter()
        .for_each(|(at, color)| assert_color(picture.at(at), color));
}

#[test]
fn simplified_outlines_stay_within_a_pixel() {
    let meshes = [
        shapes::icosphere(0.6, 2),
        shapes::icosphere(0.6, 15),
        shapes::sphere(0.6, 64, 32),
        shapes::torus(0.5, 0.15, 64, 24),
    ];
    for (index, mesh) in meshes.into_iter().enumerate() {
        let mut studio = Studio::new();
        studio.size = [384, 384];
        let model = studio.add_mesh(mesh, unlit(RED)).unwrap();
        for (step, x, y) in (0..36).map(|step| (step, f64::from(step % 6) - 2.5, f64::from(step / 6) - 2.5)) {
            let (turn, scale) = (Quat::from_rotation_x(step as f32), 0.5 * 0.9_f32.powi(step));
            studio
                .add_object(
                    model,
                    &Transform::from_xyz(x * 0.66, y * 0.66, 0.0).with_rotation(turn).with_uniform_scale(scale),
                )
                .unwrap();
        }
        let [(full, all), (simple, fewer)] = [0.0, 1.0].map(|error| {
            studio.settings.model_error = error;
            (studio.shoot(), studio.count_triangles().unwrap())
        });
        assert!(fewer * 3 < all * 2, "mesh {index}: {fewer} of {all} triangles");
        for (x, y) in (1..383).flat_map(|y| (1..383).map(move |x| (x, y))) {
            let mut around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
            let seen = simple.image.pixel(x, y);
            assert!(around.any(|(x, y)| full.image.pixel(x, y) == seen), "mesh {index} strays at {x}, {y}");
        }
    }
}

#[test]
fn a_large_model_gets_its_levels_while_frames_go_on_even_if_another_was_removed_meanwhile() {
    let mut studio = Studio::new();
    let ball = shapes::sphere(1.0, 160, 80);
    let whole = ball.indices.len() as u64 / 3;
    let (removed, _) = studio.place(ball.clone(), unlit(GREEN), [0.0; 3]);
    studio.remove_model(removed);
    studio.place(ball, unlit(RED), [0.0; 3]);
    let is_simplified = (0..100_000).any(|_| {
        studio.draw();
        (1..whole / 10).contains(&studio.count_triangles().unwrap())
    });
    assert!(is_simplified);
    assert_color(studio.shoot().at([0.9, 0.0, 0.0]), RED);
}

#[test]
fn simplifying_keeps_what_is_painted_on_a_flat_mesh() {
    let mut studio = Studio::new();
    let mut mesh = shapes::plane([4.0; 2], 16);
    mesh.colors = mesh.positions.iter().map(|at| if at.length() < 0.8 { RED } else { BLUE }).collect();
    studio.place(mesh, unlit(Color::WHITE), Transform::from_rotation(Quat::from_rotation_x(1.57)));
    let picture = studio.shoot();
    assert_color(picture.pixel(64, 64), RED);
    assert_color(picture.pixel(110, 64), BLUE);
}

#[test]
fn meshes_of_both_index_widths_share_a_frame() {
    let mut studio = Studio::new();
    studio.settings.model_error = 0.0;
    studio.place(card(1.0), unlit(GREEN), [-1.0, 0.0, 0.0]);
    let large = shapes::plane([1.0; 2], 260);
    assert!(large.positions.len() > 1 << 16);
    studio.place(large, unlit(RED), Transform::from_xyz(1.0, 0.0, 0.0).with_rotation(Quat::from_rotation_x(1.57)));
    let picture = studio.shoot();
    assert_eq!([RED, GREEN].map(|paint| picture.count(|color| alike(color, paint))), [32 * 32; 2]);
}

#[test]
fn a_mesh_changes_while_it_is_shown() {
    let mut studio = Studio::new();
    let (model, _) = studio.place(Mesh::default(), unlit(RED), [0.0; 3]);
    for side in [1.0, 3.0, 0.5] {
        studio.draw();
        studio.update_mesh(model, card(side)).unwrap();
        assert_eq!(studio.shoot().count(|color| alike(color, RED)), (side * side * 1024.0) as usize);
    }
}

#[test]
fn loading_and_dropping_leaves_memory_flat() {
    let mut studio = Studio::new();
    let mut after = Vec::new();
    for round in 0..120 {
        let texture = studio.add_texture(&Image::filled(128, 128, [round; 4])).unwrap();
        let material = Material { texture: Some(texture), ..Default::default() };
        let (model, object) = studio.place(shapes::sphere(1.0, 24 + u32::from(round % 4), 16), material, [0.0; 3]);
        studio.draw();
        studio.update_mesh(model, shapes::sphere(1.0, 32, 16)).unwrap();
        studio.draw();
        studio.remove_object(object);
        studio.remove_model(model);
        studio.remove_texture(texture);
        after.push(studio.stats().device_bytes);
    }
    assert_eq!(after[20], after[116]);
}

#[test]
fn stale_handles_and_nonsense_do_no_harm() {
    let mut studio = Studio::new();
    studio.environment.sun.shadow_distance = 200.0;
    let (gone, stale) = studio.place(card(4.0), unlit(BLUE), [0.0; 3]);
    studio.remove_object(stale);
    studio.place(card(1.0), unlit(RED), [0.0; 3]);
    studio.set_transform(stale, &[9.0; 3].into());
    studio.remove_object(stale);
    let orphan = studio.add_object(gone, &Transform::IDENTITY).unwrap();
    studio.draw();
    studio.remove_model(gone);
    studio.set_tint(orphan, GREEN.with_alpha(0.5));
    assert!(matches!(studio.add_object(gone, &Transform::IDENTITY), Err(RenderError::Removed("model"))));

    for bad in [f32::NAN, f32::INFINITY] {
        studio.place(card(4.0), unlit(BLUE), [f64::from(bad), 0.0, 1.0]);
        studio.place(card(4.0), unlit(BLUE), Transform::IDENTITY.with_rotation(Quat::from_xyzw(bad, 0.0, 0.0, 1.0)));
        studio.place(card(4.0), unlit(BLUE.with_alpha(0.5)), Transform::IDENTITY.with_uniform_scale(bad));
        studio.place(Mesh { positions: vec![Vec3::splat(bad); 4], ..card(4.0) }, unlit(BLUE), [0.0; 3]);
    }
    let broken = studio.add_mesh(Mesh { name: "wing".into(), indices: vec![0, 1, 9], ..card(1.0) }, RED).unwrap_err();
    assert_eq!(broken.to_string(), "the mesh \"wing\" cannot be drawn: an index is past its last vertex");
    assert!(studio.add_texture(&Image { width: 9, ..Image::filled(2, 2, [0; 4]) }).is_err());

    let picture = studio.shoot();
    assert_eq!([RED, Color::BLACK].map(|paint| picture.count(|color| alike(color, paint))), [1024, 128 * 128 - 1024]);
}

#[test]
fn a_ray_picks_the_nearest_triangle_that_is_drawn() {
    let mut studio = Studio::new();
    let mesh = shapes::cuboid(Vec3::ONE);
    let (model, far) = studio.place(mesh.clone(), RED, [0.0; 3]);
    let place = Transform::from_xyz(0.0, 0.0, 3.0).with_scale([-2.0, 1.0, 2.0]);
    let near = studio.add_object(model, &place).unwrap();
    let ray = Ray::new([0.3, 0.2, 10.0], [0.0, 0.0, -1.0]);

    let hit = studio.pick(ray).unwrap();
    assert_eq!((hit.object, hit.distance, hit.normal), (near, 6.0, alula_math::DVec3::Z));
    let corners =
        [0, 1, 2].map(|corner| place.transform_point(mesh.positions[mesh.indices[3 * hit.triangle + corner] as usize]));
    assert_eq!(ray.hit_triangle(alula_math::Triangle(corners)), Some(6.0));

    studio.set_visible(near, false);
    assert_eq!(studio.pick(ray).unwrap().object, far);
    assert_eq!(studio.pick(Ray::new([0.0; 3], [0.0, 0.0, -1.0])), None, "only backs face the inside");
}
