use std::collections::HashMap;

use alula_ecs::{Entity, Parent, Still, World};
use alula_math::{Quat, Transform};

fn moving(world: &mut World) -> Vec<(Entity, f64)> {
    let mut seen = Vec::new();
    world.for_each_moving(|entity, transform| seen.push((entity, transform.translation.x)));
    seen
}

fn changed(world: &mut World) -> Vec<Entity> {
    let mut seen = Vec::new();
    world.drain_changes(|_, entity, _| seen.push(entity));
    seen
}

#[test]
fn still_entities_are_visited_only_when_changed() {
    let mut world = World::default();
    let house = world.spawn((Still::at([1.0, 0.0, 0.0]),));
    let door = world.spawn((Still::at([1.0, 0.0, 0.0]), Parent(house)));
    assert_eq!(changed(&mut world), [house, door]);
    assert!(changed(&mut world).is_empty() && moving(&mut world).is_empty());

    world.transform_mut(house).translation.x = 5.0;
    assert_eq!(changed(&mut world), [house, door]);
    world.insert(door, Transform::from_xyz(2.0, 0.0, 0.0));
    assert_eq!(moving(&mut world), [(door, 7.0)]);
}

#[test]
fn movers_glide_but_new_and_teleported_ones_do_not() {
    let mut world = World::default();
    let [glider, jumper, dead] = [(); 3].map(|()| world.spawn((Transform::IDENTITY,)));
    world.remember();
    world.transform_mut(glider).translation.x = 8.0;
    world.teleport(jumper, [8.0, 0.0, 0.0]);
    world.despawn(dead);
    let [reused, fresh] = [(); 2].map(|()| world.spawn((Transform::from_xyz(8.0, 0.0, 0.0),)));
    world.set_blend(0.25);
    assert_eq!(moving(&mut world), [(glider, 2.0), (jumper, 8.0), (reused, 8.0), (fresh, 8.0)]);
}

#[test]
fn loops_and_dead_parents_are_refused() {
    let mut world = World::default();
    let top = world.spawn(());
    let below = world.spawn((Parent(top),));
    world.insert(top, Parent(below));
    assert_eq!((world.parent(top), world.parent(below)), (None, Some(top)));
    world.clear();
    let orphan = world.spawn((Parent(top),));
    assert!(!world.contains(top) && !world.has::<Parent>(orphan));
}

#[test]
fn a_very_deep_chain_needs_no_stack() {
    let (mut world, link) = (World::default(), Transform::from_xyz(1.0, 0.0, 0.0));
    let root = world.spawn((link,));
    let tip = (1..100_000).fold(root, |parent, _| world.spawn((link, Parent(parent))));
    assert_eq!(moving(&mut world).last(), Some(&(tip, 100_000.0)));
    assert_eq!(changed(&mut world).len(), 100_000);
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn parallel_work_reaches_each_entity_once() {
    for count in [10, 50_000] {
        let mut world = World::default();
        (0..count).for_each(|_| _ = world.spawn((0u8,)));
        world.par_for_each::<&mut u8>(|visits| *visits += 1);
        assert_eq!(world.query_mut::<&u8>().into_iter().filter(|visits| **visits == 1).count(), count);
    }
}

/// A renderer that hears only of changes and movers must always agree with the world.
#[test]
fn a_mirror_keeps_up_with_random_edits() {
    let (mut world, mut rng) = (World::default(), fastrand::Rng::with_seed(3));
    let (mut all, mut mirror) = (vec![world.spawn(())], HashMap::new());
    for _ in 0..400 {
        world.remember();
        for _ in 0..8 {
            let [a, b] = [(); 2].map(|()| all[rng.usize(all.len().saturating_sub(60)..all.len())]);
            let place = Transform::from_xyz(rng.f64(), rng.f64(), 0.0).with_rotation(Quat::from_rotation_z(rng.f32()));
            match rng.u8(..11) {
                0 => all.push(world.spawn((place,))),
                1 => all.push(world.spawn((Still::at(place), Parent(a)))),
                2 => all.push(world.spawn((place, Parent(a)))),
                3 => world.insert(a, Parent(b)),
                4 => _ = world.remove::<Parent>(a),
                5 => world.set_visible(a, rng.bool()),
                6 => world.insert(a, Still::at(place)),
                7 => world.insert(a, place),
                8 => world.despawn(a),
                _ if world.has::<Transform>(a) || world.has::<Still>(a) => *world.transform_mut(a) = place,
                _ => {}
            }
        }
        world.set_blend(rng.f32());
        world.drain_changes(|_, entity, drawn| match drawn {
            Some(drawn) => _ = mirror.insert(entity.id(), (drawn.transform, !drawn.is_hidden)),
            None => _ = mirror.remove(&entity.id()),
        });
        world.for_each_moving(|entity, place| mirror.get_mut(&entity.id()).unwrap().0 = *place);

        assert_eq!(mirror.len(), world.len());
        for entity in world.query::<Entity>().iter() {
            let (place, visible) = mirror[&entity.id()];
            assert!(place.translation.distance(world.drawn_transform(entity).unwrap().translation) < 1e-4);
            assert_eq!(visible, world.is_visible(entity));
            assert!(world.children(entity).all(|child| world.parent(child) == Some(entity)));
        }
    }
    assert!(world.len() > 100);
}
