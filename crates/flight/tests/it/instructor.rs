//! Mouse aim and the assisted stick.

use alula_flight::{RigidBody, instructor};

use super::*;

fn direction(heading: f64, climb: f64) -> DVec3 {
    RigidBody::orientation_from(heading.to_radians(), climb.to_radians(), 0.0) * DVec3::NEG_Z
}

#[test]
fn a_thirty_degree_aim_step_settles_with_little_overshoot_at_any_speed() {
    for (airframe, speeds) in fleet() {
        for speed in speeds {
            // A trainer cannot hold a steep climb, nor can anything that starts slowly.
            let climb = if speed > 70.0 { 30.0 } else { 0.0 };
            for aim in
                [direction(30.0, 0.0), direction(-21.5, -21.5), direction(0.0, -30.0), direction(climb - 30.0, climb)]
            {
                let mut aircraft = cruising(&airframe, speed);
                let beyond = (aim * aim.dot(DVec3::NEG_Z) - DVec3::NEG_Z).normalize();
                let mut overshoot: f64 = 0.0;
                fly(&mut aircraft, 7.0, |it| {
                    overshoot = overshoot.max(it.body.velocity.normalize().dot(beyond).asin().to_degrees());
                    let levers = Controls { throttle: instructor::throttle_for(it, speed), ..Default::default() };
                    instructor::fly_along(it, aim, levers)
                });
                let miss = aircraft.body.velocity.angle_between(aim).to_degrees();
                let case = format!(
                    "{} at {speed} m/s toward {aim:.2}: over by {overshoot:.2}°, off by {miss:.2}°",
                    airframe.name
                );

                assert!(overshoot < 3.0 && miss < 1.0 && aircraft.body.bank().abs() < 0.1, "{case}");
            }
        }
    }
}

#[test]
fn wild_aiming_neither_stalls_nor_overstresses_the_aircraft() {
    let mut random = fastrand::Rng::with_seed(3);
    for (airframe, [_, speed, _]) in fleet() {
        let mut aircraft = cruising(&airframe, speed);
        for _ in 0..60 {
            let climb = if aircraft.readings().airspeed > speed { 40.0 } else { 0.0 };
            let aim = direction(random.f64() * 360.0, climb - random.f64() * 45.0);
            aircraft.body.position.y = 1_500.0;
            fly(&mut aircraft, 3.0, |it| {
                let readings = it.readings();
                assert!(
                    readings.stall_approach < 1.0 && readings.g < 1.15 * airframe.limits.max_g,
                    "{}: {readings:?}",
                    airframe.name
                );
                instructor::fly_along(it, aim, Controls { throttle: 1.0, ..Default::default() })
            });
        }
    }
}

#[test]
fn an_aim_straight_behind_is_reached_without_losing_much_height() {
    for (airframe, [_, speed, _]) in fleet() {
        let mut aircraft = cruising(&airframe, speed);
        fly(&mut aircraft, 20.0, |it| {
            assert!(it.body.position.y > 1_470.0, "{}", airframe.name);
            instructor::fly_along(it, DVec3::Z, Controls { throttle: 1.0, ..Default::default() })
        });
        assert!(aircraft.body.velocity.angle_between(DVec3::Z) < 0.02);
    }
}

#[test]
fn the_nose_can_be_held_on_a_target() {
    let (mut aircraft, aim) = (cruising(&airframe("fighter"), 70.0), direction(8.0, -5.0));
    let levers = aircraft.surfaces;
    fly(&mut aircraft, 3.0, |it| instructor::point_along(it, aim, levers));
    assert!(aircraft.body.forward().angle_between(aim) < 0.004);
}

#[test]
fn the_assisted_stick_holds_height_in_a_bank_and_never_stalls() {
    for (airframe, [_, speed, _]) in fleet() {
        let mut aircraft = cruising(&airframe, speed);
        let levers = Controls { pitch: 0.0, ..aircraft.surfaces };
        fly(&mut aircraft, 20.0, |it| {
            instructor::assist(it, Controls { roll: if it.body.bank() < 0.6 { 0.3 } else { 0.0 }, ..levers })
        });
        assert!((aircraft.body.position.y - 1_500.0).abs() < 25.0, "{}: {:?}", airframe.name, aircraft.body);
        fly(&mut aircraft, 4.0, |it| {
            assert!(it.readings().stalled < 0.1, "{}", airframe.name);
            instructor::assist(it, Controls { pitch: 1.0, throttle: 1.0, ..levers })
        });
    }
}

#[test]
fn the_instructor_recovers_from_a_spin() {
    let mut aircraft = cruising(&airframe("fighter"), 42.0);
    fly(&mut aircraft, 8.0, |_| Controls { pitch: 1.0, yaw: 1.0, ..Default::default() });
    fly(&mut aircraft, 14.0, |it| {
        instructor::fly_along(it, DVec3::X, Controls { throttle: 1.0, ..Default::default() })
    });
    assert!(aircraft.body.velocity.angle_between(DVec3::X) < 0.05);
}
