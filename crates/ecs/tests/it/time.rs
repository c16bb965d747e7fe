use alula_ecs::Time;

fn frame(time: &mut Time, seconds: f64) -> usize {
    time.advance(seconds);
    std::iter::from_fn(|| time.take_step().then_some(())).count()
}

#[test]
fn a_minute_has_the_same_steps_at_any_frame_rate() {
    for rate in [7, 30, 60, 120, 144, 1000] {
        let mut time = Time::default();
        let steps: usize = (0..60 * rate).map(|_| frame(&mut time, 1.0 / f64::from(rate))).sum();
        assert_eq!((steps, time.seconds()), (7200, 60.0), "{rate} frames a second");
    }
}

#[test]
fn delta_suits_the_caller() {
    let mut time = Time::default();
    time.advance(0.01);
    assert!(time.take_step() && time.delta() == 1.0 / 120.0);
    assert!(!time.take_step() && time.delta() == 0.01);
    assert!((time.blend() - 0.2).abs() < 1e-6);
}

#[test]
fn stalls_pauses_and_slow_motion_owe_nothing_afterwards() {
    let mut time = Time::default();
    assert_eq!([3600.0, f64::NAN, -1.0].map(|seconds| frame(&mut time, seconds)), [30, 0, 0]);
    time.paused = true;
    assert_eq!(frame(&mut time, 0.1), 0);
    (time.paused, time.scale) = (false, 0.25);
    assert_eq!(frame(&mut time, 0.1), 3);
}
