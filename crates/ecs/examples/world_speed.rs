//! Prints what the world's own work costs, with no renderer: the best of nine runs, on one thread.

use std::{hint::black_box, time::Instant};

use alula_ecs::{Collider, Collisions, Parent, Still, Walker, World};
use alula_math::{DVec3, Ray, Sphere, Transform, Vec3, dvec3};

fn time(name: &str, mut work: impl FnMut()) {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    println!("{name:58}{:>10.2?}", (0..9).map(once).min().unwrap_or_default());
}

/// On a square kilometre of level ground.
fn somewhere() -> DVec3 {
    dvec3(fastrand::f64(), 0.0, fastrand::f64()) * 1000.0
}

fn show(world: &mut World) {
    world.drain_changes(|_, _, drawn| _ = black_box(drawn));
    world.for_each_moving(|entity, transform| _ = black_box((entity, *transform)));
}

fn filled(count: u32, spawn: impl Fn(&mut World)) -> World {
    let mut world = World::default();
    (0..count).for_each(|_| spawn(&mut world));
    show(&mut world);
    world
}

fn main() {
    fastrand::seed(1);
    let mut world = filled(1_000_000, |world| _ = world.spawn((Still::at(somewhere()),)));
    time("a frame of 1,000,000 still entities", || show(&mut world));

    let mut world = filled(1_000_000, |world| _ = world.spawn((Transform::from(somewhere()),)));
    time("a frame of 1,000,000 movers", || show(&mut world));
    time("a frame of 1,000,000 movers, blended between two steps", || {
        world.remember();
        world.set_blend(0.5);
        show(&mut world);
    });

    let mut world = filled(100, |world| {
        let root = world.spawn((Transform::IDENTITY,));
        (1..1000).fold(root, |parent, _| world.spawn((Transform::IDENTITY, Parent(parent))));
    });
    time("a frame of 100,000 movers in chains 1,000 deep", || show(&mut world));

    let mut world = World::default();
    time("spawning, showing and despawning 10,000", || {
        (0..10_000).for_each(|_| _ = world.spawn((Transform::IDENTITY,)));
        show(&mut world);
        world.despawn_all::<Transform>();
    });

    let mut collisions = Collisions::default();
    let world = filled(10_000, |world| _ = world.spawn((Transform::from(somewhere()), Collider::sphere(1.0))));
    time("updating 10,000 moving colliders", || collisions.update(&world));

    collisions.update(&filled(100_000, |world| _ = world.spawn((Still::at(somewhere()), Collider::cuboid([1.0; 3])))));
    let thousand = |query: fn(&Collisions)| (0..1000).for_each(|_| query(&collisions));
    time("1,000 rays among 100,000 boxes", || {
        thousand(|all| _ = black_box(all.cast_ray(Ray::new(somewhere(), somewhere() - 500.0), 1000.0)));
    });
    time("1,000 sphere sweeps of 10 m among them", || {
        thousand(|all| _ = black_box(all.sweep(Sphere::new(somewhere(), 0.5), DVec3::X * 10.0)));
    });
    time("1,000 walkers' steps among them", || {
        thousand(|all| Walker::default().walk(&mut somewhere(), Vec3::X * 5.0, 1.0 / 120.0, all.only(|_| true)));
    });
}
