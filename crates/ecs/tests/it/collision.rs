use alula_assets::{Model, shapes};
use alula_ecs::{Capsule, Collider, Collisions, Parent, Still, World};
use alula_math::{DVec2, DVec3, Quat, Ray, Sphere, Transform, UVec2, Vec3, dvec3};
use alula_terrain::{Grid, Terrain};

pub(crate) fn snapshot(world: &World) -> Collisions {
    let mut collisions = Collisions::default();
    collisions.update(world);
    collisions
}

/// 64 m square, and `rise` metres higher for each metre east of its middle.
pub(crate) fn hillside(rise: f32) -> Terrain {
    let grid = Grid::new(UVec2::splat(65), DVec2::ONE, 0.0, 32.0 * f64::from(rise)).unwrap();
    let fill = |_, row: &mut [f32]| (0..).zip(row).for_each(|(x, height)| *height = (x - 32).max(0) as f32 * rise);
    Terrain::from_rows(grid, fill).unwrap()
}

fn point(rng: &mut fastrand::Rng, reach: f64) -> DVec3 {
    (dvec3(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

#[test]
fn every_shape_is_hit_where_it_is() {
    let cube = Model::from(shapes::cuboid(Vec3::splat(2.0)));
    for collider in
        [Collider::sphere(1.0), Collider::capsule(3.0, 1.0), Collider::cuboid([2.0; 3]), Collider::mesh(&cube)]
    {
        let mut world = World::default();
        let y = if matches!(collider, Collider::Round(Capsule { ends: [a, b], .. }) if a != b) { 3.0 } else { 0.0 };
        let entity = world.spawn((Still::at(Transform::from_xyz(1e5, 0.0, 0.0).with_uniform_scale(2.0)), collider));
        let (collisions, from) = (snapshot(&world), dvec3(1e5 - 10.0, y, 0.0));

        let hit = collisions.cast_ray(Ray::new(from, DVec3::X), 100.0).unwrap();
        assert!(hit.entity == Some(entity) && (hit.distance - 8.0).abs() < 1e-9 && hit.normal.x < -0.999);
        let hit = collisions.sweep(Sphere::new(from, 0.5), DVec3::X * 1e4).unwrap();
        assert!((hit.distance - 7.5).abs() < 1e-5 && hit.point.distance(from + DVec3::X * 8.0) < 1e-5);
        assert!((collisions.overlaps(Sphere::new(from, 8.25))[0].depth - 0.25).abs() < 1e-9);
        assert_eq!(collisions.cast_ray(Ray::new(from, DVec3::X), 7.9), None);
        assert_eq!(collisions.except(entity).sweep(Sphere::new(from, 0.5), DVec3::X * 1e4), None);
    }
}

#[test]
fn a_box_is_solid_inside_even_when_mirrored() {
    let mut world = World::default();
    world.spawn((Transform::IDENTITY.with_scale([-1.0, 1.0, 1.0]), Collider::cuboid([10.0; 3])));
    let (collisions, inside) = (snapshot(&world), dvec3(0.0, 3.0, 0.0));
    let contact = collisions.overlaps(Sphere::new(inside, 0.5))[0];
    assert_eq!((contact.normal, contact.depth), (DVec3::Y, 2.5));
    assert_eq!(collisions.cast_ray(Ray::new(inside, DVec3::X), 1.0).unwrap().distance, 0.0);
}

#[test]
fn sweeps_stop_just_where_overlaps_begin() {
    let (mut world, mut rng) = (World::default(), fastrand::Rng::with_seed(4));
    let ring = Collider::mesh(&shapes::torus(1.5, 0.4, 12, 6).into());
    let shapes = [Collider::sphere(1.0), Collider::capsule(3.0, 0.5), Collider::cuboid([1.0, 2.0, 3.0]), ring];
    for collider in shapes.iter().cycle().take(120) {
        let place = Transform::from_translation(point(&mut rng, 18.0))
            .with_rotation(Quat::from_scaled_axis(point(&mut rng, 3.0).as_vec3()))
            .with_scale(point(&mut rng, 0.5).as_vec3() + 1.0);
        let entity = world.spawn((place, collider.clone()));
        if rng.bool() {
            world.insert(entity, Still::at(place));
        }
    }
    let (collisions, mut hits) = (snapshot(&world), 0);
    for _ in 0..400 {
        let (from, span, motion) = (point(&mut rng, 18.0), point(&mut rng, 1.0), point(&mut rng, 15.0));
        let at =
            |along: f64| Capsule { ends: [from, from + span].map(|end| end + motion.normalize() * along), radius: 0.3 };
        if collisions.overlaps(at(0.0)).is_empty() {
            let hit = collisions.sweep(at(0.0), motion);
            let clear = hit.map_or(motion.length(), |hit| hit.distance);
            assert!((0..=50).all(|i| collisions.overlaps(at(clear * f64::from(i) / 50.0)).is_empty()));
            assert!(
                hit.is_none_or(
                    |hit| collisions.overlaps(Capsule { radius: 0.3001, ..at(clear) })[0].entity == hit.entity
                )
            );
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 50, "{hits}");
}

#[test]
fn an_update_follows_every_kind_of_change() {
    let (mut world, mut collisions) = (World::default(), Collisions::default());
    let mut first_hit = |world: &World| {
        collisions.update(world);
        collisions.cast_ray(Ray::new(DVec3::ZERO, DVec3::X), 100.0).map(|hit| hit.distance)
    };
    let ball = world.spawn((Still::at([10.0, 0.0, 0.0]), Collider::sphere(1.0)));
    assert_eq!(first_hit(&world), Some(9.0));
    world.transform_mut(ball).translation.x = 20.0;
    assert_eq!(first_hit(&world), Some(19.0));
    *world.get_mut(ball).unwrap() = Collider::sphere(2.0);
    assert_eq!(first_hit(&world), Some(18.0));
    let cart = world.spawn((Transform::from_xyz(5.0, 0.0, 0.0),));
    world.insert(ball, Parent(cart));
    assert_eq!(first_hit(&world), Some(23.0));
    world.transform_mut(cart).translation.x = 50.0;
    assert_eq!(first_hit(&world), Some(68.0));
    world.remove::<Parent>(ball);
    assert_eq!(first_hit(&world), Some(18.0));
    world.despawn(ball);
    assert_eq!(first_hit(&world), None);
}

#[test]
fn terrain_answers_all_three_queries() {
    let mut collisions = Collisions::default();
    collisions.terrain = Some(hillside(1.0));
    let standing = |y: f64| Capsule::standing(dvec3(-5.0, y, 0.0), 2.0, 0.5);
    let hit = collisions.cast_ray(Ray::new([0.0, 5.0, 0.0], DVec3::X), 100.0).unwrap();
    assert!(hit.entity.is_none() && (hit.distance - 5.0).abs() < 0.01);
    assert!((collisions.sweep(standing(3.0), DVec3::NEG_Y * 9.0).unwrap().distance - 3.0).abs() < 0.01);
    assert!((collisions.overlaps(standing(-0.1))[0].depth - 0.1).abs() < 0.01);
    assert_eq!(collisions.sweep(standing(-0.1), DVec3::Y), None);
}
