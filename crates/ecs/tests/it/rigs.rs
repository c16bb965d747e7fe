use alula_ecs::{FlyCamera, FollowCamera, OrbitCamera};
use alula_math::{Camera, Quat, Sphere, Transform, Viewport, dvec3, vec2};

#[test]
fn an_orbit_keeps_all_of_its_subject_in_the_middle() {
    let subject = Sphere::new([100.0, 5.0, -3.0], 7.0);
    let (mut orbit, viewport) = (OrbitCamera::framing(subject), Viewport::sized(100.0, 100.0));
    for _ in 0..20 {
        orbit.turn(vec2(0.7, -0.2));
        let camera = Camera { transform: orbit.transform(), ..Camera::default() };
        assert!(camera.project(subject.center, viewport).unwrap().distance(viewport.center()) < 0.01);
        assert!(camera.frustum(1.0).planes.iter().all(|plane| plane.distance(subject.center) > subject.radius));
    }
}

#[test]
fn a_fly_camera_goes_where_it_looks_and_turns_right() {
    let mut fly = FlyCamera::new([0.0; 3], [3.0, 4.0, 0.0], 5.0);
    fly.fly(0.0, 0.0, 1.0, 1.0);
    assert!(fly.position.distance(dvec3(3.0, 4.0, 0.0)) < 1e-5);
    let right = fly.transform().right();
    fly.turn(vec2(90f32.to_radians(), 0.0));
    assert!(fly.on_ground(vec2(0.0, 1.0)).distance(right) < 1e-5);
}

#[test]
fn a_follower_goes_smoothly_through_a_loop() {
    let mut follower = FollowCamera::new(10.0, 3.0);
    let mut last = follower.follow(Transform::IDENTITY, 0.0);
    assert_eq!(last.translation, dvec3(0.0, 3.0, 10.0));
    for frame in 0..400 {
        let now = follower.follow(Transform::from_rotation(Quat::from_rotation_x(frame as f32 * 0.02)), 1.0 / 60.0);
        assert!(now.rotation.angle_between(last.rotation) < 0.025);
        last = now;
    }
}
