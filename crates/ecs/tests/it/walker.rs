use alula_ecs::{Collider, Collisions, Still, Walker, World};
use alula_math::{Aabb, DVec3, Vec3, dvec3, vec3};

use crate::collision::{hillside, snapshot};

/// A floor at zero, and these boxes.
fn level(boxes: impl IntoIterator<Item = Aabb>) -> Collisions {
    let mut world = World::default();
    for aabb in boxes.into_iter().chain([Aabb::new([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])]) {
        world.spawn((Still::at(DVec3::ZERO), Collider::Box(aabb)));
    }
    snapshot(&world)
}

/// Ground of that height, from `x` eastwards.
fn ledge(x: f64, height: f64) -> Aabb {
    Aabb::new([x, 0.0, -50.0], [50.0, height, 50.0])
}

#[derive(Default)]
struct Person {
    walker: Walker,
    feet: DVec3,
    highest: f64,
    steps_in_air: u32,
}

impl Person {
    fn walk(&mut self, level: &Collisions, velocity: Vec3, seconds: f32) -> &mut Self {
        for _ in 0..(seconds * 120.0) as u32 {
            self.walker.walk(&mut self.feet, velocity, 1.0 / 120.0, level.only(|_| true));
            self.highest = self.highest.max(self.feet.y);
            self.steps_in_air += u32::from(self.walker.ground().is_none());
        }
        self
    }

    #[track_caller]
    fn is_at(&self, place: DVec3) {
        assert!(self.feet.distance(place) < 0.02, "{} is not {place}", self.feet);
    }
}

#[test]
fn it_slides_along_a_wall_and_rests_in_a_corner() {
    let level = level([ledge(2.0, 3.0), Aabb::new([-50.0, 0.0, 6.0], [50.0, 3.0, 7.0])]);
    let mut person = Person::default();
    person.walk(&level, vec3(4.0, 0.0, 2.0), 2.0).is_at(dvec3(1.65, 0.0, 4.0));
    person.walk(&level, vec3(400.0, 0.0, 200.0), 1.0).is_at(dvec3(1.65, 0.0, 5.65));
}

#[test]
fn it_takes_stairs_both_ways_without_leaving_them() {
    let level = level((1..=8).map(|stair| ledge(1.0 + 0.3 * f64::from(stair), 0.2 * f64::from(stair))));
    let mut person = Person::default();
    person.walk(&level, Vec3::X * 3.0, 2.0).is_at(dvec3(6.0, 1.6, 0.0));
    person.walk(&level, Vec3::X * -3.0, 2.0).is_at(DVec3::ZERO);
    assert_eq!(person.steps_in_air, 0);
}

#[test]
fn a_high_ledge_needs_a_jump() {
    let level = level([ledge(1.0, 0.8)]);
    let mut person = Person::default();
    person.walk(&level, Vec3::X * 3.0, 1.0).is_at(dvec3(0.65, 0.0, 0.0));
    person.walker.jump(1.0);
    person.walk(&level, Vec3::X * 3.0, 1.0);
    assert!((person.highest - 1.0).abs() < 0.02 && (person.feet.y - 0.8).abs() < 1e-6, "{}", person.highest);
}

#[test]
fn a_ceiling_stops_a_jump_and_a_floor_the_longest_fall() {
    let mut person = Person { feet: DVec3::Y * 3000.0, ..Person::default() };
    person.walk(&level([]), Vec3::ZERO, 20.0).is_at(DVec3::ZERO);
    person.highest = 0.0;
    person.walker.jump(2.0);
    person.walk(&level([Aabb::new([-9.0, 2.3, -9.0], [9.0, 2.4, 9.0])]), Vec3::ZERO, 1.0).is_at(DVec3::ZERO);
    assert!((person.highest - 0.5).abs() < 0.01);
}

#[test]
fn it_climbs_a_hill_but_not_a_cliff() {
    for (rise, climbs) in [(0.5, true), (1.0, true), (1.2, false), (3.0, false)] {
        let mut land = Collisions::default();
        land.terrain = Some(hillside(rise));
        let mut person = Person { feet: dvec3(-2.0, 0.0, 0.3), ..Person::default() };
        person.walk(&land, Vec3::X * 4.0, 3.0).walk(&land, Vec3::ZERO, 1.0);
        if climbs {
            person.is_at(dvec3(10.0, 10.0 * f64::from(rise), 0.3));
        } else {
            assert!(person.highest < 0.1, "{rise}: {}", person.highest);
            person.feet = dvec3(5.0, 5.0 * f64::from(rise), 0.3);
            assert!(person.walk(&land, Vec3::ZERO, 4.0).feet.y < 0.1, "it slides down");
        }
    }
}

#[test]
fn wandering_through_clutter_never_ends_inside_anything() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut block = || {
        let corner = dvec3(rng.f64() * 16.0 - 8.0, rng.f64() * 3.0 - 1.0, rng.f64() * 16.0 - 8.0);
        Aabb::new(corner, corner + 0.1 + dvec3(rng.f64(), rng.f64(), rng.f64()) * 1.5)
    };
    let level = level((0..120).map(|_| block()));
    let mut person = Person { feet: DVec3::Y * 5.0, ..Person::default() };
    for _ in 0..300 {
        let homeward = -0.3 * person.feet.as_vec3();
        person.walk(&level, homeward + vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 12.0, 0.25);
        person.walker.jump(if rng.bool() { 1.2 } else { 0.0 });
        let chest = alula_ecs::Capsule::standing(person.feet + DVec3::Y * 0.37, 1.41, 0.33);
        assert!(person.feet.y > -0.36 && level.overlaps(chest).is_empty(), "{}", person.feet);
    }
}
