use alula::{
    formats::model::{Clip, Keys, Track},
    prelude::*,
};

use crate::{GREEN, RED, Stage, assert_says, at};

#[test]
fn the_picture_follows_the_world() {
    let mut stage = Stage::new();
    let (red, green, white) = (stage.cube(RED), stage.cube(GREEN), stage.cube(Color::WHITE));
    let mover = stage.spawn(red, at(-3.0));
    let child = stage.world.spawn((green, Still::at(at(1.0)), Parent(mover)));
    let still = stage.spawn_still(white, at(3.0));
    assert_eq!(stage.row(), "rg....w");

    stage.world.query_mut::<&mut Transform>().into_iter().for_each(|place| place.translation.x += 2.0);
    stage.world.transform_mut(still).translation.x = 2.0;
    assert_eq!(stage.row(), "..rg.w.");

    stage.world.insert(still, Tint(GREEN));
    stage.world.insert(child, white);
    assert_eq!(stage.row(), "..rw.g.");

    stage.world.set_visible(mover, false);
    stage.world.remove::<Tint>(still);
    assert_eq!(stage.row(), ".....w.");

    // The new entity takes a dead one's id, and none of its looks.
    stage.world.despawn(mover);
    stage.spawn(red, at(-2.0));
    stage.remove_model(white);
    stage.spawn(white, at(0.0));
    assert_eq!((stage.row(), stage.renderer.stats().objects), (".r.....".to_owned(), 2));
}

#[test]
fn still_entities_send_nothing_in_a_steady_frame() {
    let bytes_sent = |count: u32| {
        let mut stage = Stage::new();
        let cube = stage.cube(RED);
        (0..count).for_each(|index| _ = stage.spawn_still(cube, at(index.into())));
        (0..4).for_each(|_| stage.0.draw().unwrap());
        assert_eq!(stage.time.steps(), 4);
        stage.renderer.stats().bytes_sent
    };
    assert_eq!(bytes_sent(5000), bytes_sent(1));
}

#[test]
fn poses_and_clips_move_what_is_drawn_and_picked() {
    let mut model = Model::from(shapes::cuboid(Vec3::ONE));
    let translation = Keys { times: vec![0.0, 3.0], values: vec![Vec3::ZERO, Vec3::X * 3.0] };
    let tracks = vec![Track { translation, ..Track::default() }];
    model.clips.push(Clip { name: "slide".into(), duration: 3.0, tracks });
    let mut stage = Stage::new();
    let id = stage.add_model(model).unwrap();
    let model = stage.model(id).unwrap();

    let posed = stage.world.spawn((id, at(0.0), Pose::rest(&model), Tint(RED)));
    stage.world.query_mut::<&mut Pose>().into_iter().for_each(|pose| pose.set(0, at(-3.0)));
    let animated = stage.world.spawn((id, Still::at(at(0.0)), Animator::new(model).playing("slide")));
    stage.0.play(2.0);
    for (x, expected) in [(8.0, Some(posed)), (32.0, None), (48.0, Some(animated))] {
        stage.input.set_cursor(Some(vec2(x, 31.0)));
        let ray = stage.cursor_ray().unwrap();
        assert_eq!(stage.pick(ray).map(|picked| picked.entity), expected);
    }
    assert_eq!(stage.row(), "r....w.");

    stage.world.remove::<Pose>(posed);
    assert_eq!(stage.row(), "...r.w.");
}

#[test]
fn a_light_follows_its_entity() {
    let mut stage = Stage::new();
    stage.renderer.environment.sky = Sky::Plain { background: Color::BLACK, ambient: Color::BLACK };
    let wall = stage.add_mesh(shapes::cuboid(vec3(8.0, 8.0, 0.01)), Color::WHITE).unwrap();
    stage.spawn_still(wall, at(0.0));
    let torch = stage.world.spawn((at(-2.0), Light::point(GREEN, 1.0).at([0.0, 0.0, 0.25])));
    assert_eq!(stage.row(), ".g.....");
    stage.world.teleport(torch, at(1.0));
    assert_eq!(stage.row(), "....g..");
    stage.world.despawn(torch);
    assert_eq!(stage.row(), ".......");
}

#[test]
fn an_orbit_rig_turns_only_while_dragged() {
    let mut stage = Stage::new();
    stage.rig = Rig::Orbit(OrbitCamera::new([0.0; 3], 10.0));
    let mut eye_after = |button: f32| {
        stage.input.feed(Mouse::Left, button);
        stage.input.feed(Motion::X, 100.0);
        stage.0.play(0.1);
        stage.camera.position()
    };
    let start = eye_after(0.0);
    assert_eq!(eye_after(0.0), start);
    assert!((3.0..4.0).contains(&eye_after(1.0).distance(start)));
}

#[test]
fn an_expected_picture_must_be_accepted_first_and_then_catches_a_change() {
    let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::new());
    let path = folder.path().join("pictures/cube.png");
    let cube = stage.cube(RED);
    let cube = stage.spawn(cube, at(0.0));
    assert_says(stage.0.expect_picture(&path), &["cube.new.png", "rename"]);
    std::fs::rename(path.with_extension("new.png"), &path).unwrap();
    stage.0.expect_picture(&path).unwrap();
    stage.world.teleport(cube, at(0.25));
    assert_says(stage.0.expect_picture(&path), &["differs"]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut stage = Stage::new();
    let (cube, hum) = (stage.cube(RED), Sound::from_fn(0.1, |_| 0.0));
    let model = stage.model(cube).unwrap();
    stage.rig = Rig::Orbit(OrbitCamera::new([0.0; 3], 10.0));
    for index in 0..50 {
        let parent =
            stage.world.spawn((cube, at(index.into()), Collider::sphere(1.0), Tint(GREEN), Pose::rest(&model)));
        stage.world.spawn((cube, at(1.0), Parent(parent), Animator::new(model.clone()), Light::point(RED, 1.0)));
        stage.play_on(parent, &hum).looped();
    }
    let mut frames = |count: u32| {
        for _ in 0..count {
            stage.world.query_mut::<&mut Transform>().into_iter().for_each(|place| place.rotate_y(0.01));
            stage.input.feed(Key::Left, 1.0);
            stage.0.play(0.3);
            stage.0.draw().unwrap();
        }
    };
    frames(6);
    assert_eq!(allocation_counter::measure(|| frames(4)).count_total, 0);
}
