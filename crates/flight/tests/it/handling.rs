//! How the aircraft fly on raw controls.

use alula_flight::{
    analysis::{Report, Trim, TrimError},
    instructor,
};

use super::*;

#[test]
fn trim_holds_for_half_a_minute_hands_off() {
    for (airframe, speeds) in fleet() {
        println!("{}", Report::of(&airframe, None, 0.0).unwrap());
        for speed in speeds {
            let mut aircraft = cruising(&airframe, speed);
            let controls = aircraft.surfaces;
            fly(&mut aircraft, 30.0, |_| controls);
            assert!((aircraft.body.position.y - 1_500.0).abs() < 0.5, "{} at {speed}", airframe.name);
            assert_within("speed", aircraft.readings().airspeed, speed, 0.001);
        }
    }
}

#[test]
fn trim_says_why_it_fails() {
    let trainer = airframe("trainer");
    assert_eq!(Trim::level(&trainer, 20.0, 0.0).unwrap_err(), TrimError::Stalled(20.0));
    assert_eq!(Trim::level(&trainer, 90.0, 0.0).unwrap_err(), TrimError::Thrust(90.0));
}

#[test]
fn a_hard_turn_costs_speed() {
    for (airframe, [_, speed, _]) in fleet() {
        let mut aircraft = cruising(&airframe, speed);
        let levers = aircraft.surfaces;
        fly(&mut aircraft, 8.0, |it| instructor::fly_along(it, it.body.velocity.cross(DVec3::Y).normalize(), levers));
        assert!(aircraft.readings().airspeed < 0.9 * speed, "{}: {:?}", airframe.name, aircraft.readings());
    }
}

#[test]
fn the_fighter_rolls_two_hundred_degrees_a_second() {
    let mut aircraft = cruising(&airframe("fighter"), 90.0);
    let controls = Controls { roll: 1.0, ..aircraft.surfaces };
    fly(&mut aircraft, 1.0, |_| controls);
    assert_within("roll rate", aircraft.body.rates.x.to_degrees(), 200.0, 0.05);
}

#[test]
fn a_stall_drops_a_wing() {
    let mut aircraft = cruising(&airframe("fighter"), 42.0);
    let mut steepest: f64 = 0.0;
    fly(&mut aircraft, 5.0, |it| {
        steepest = steepest.max(it.body.bank().abs());
        Controls { pitch: 0.7, ..Default::default() }
    });
    assert!(steepest > 0.5, "{steepest}");
}

#[test]
fn a_spin_holds_until_it_is_recovered() {
    for (name, speed) in [("trainer", 32.0), ("fighter", 42.0)] {
        let mut aircraft = cruising(&airframe(name), speed);
        fly(&mut aircraft, 10.0, |_| Controls { pitch: 1.0, yaw: -1.0, ..Default::default() });
        let turning = -aircraft.body.to_world(aircraft.body.rates).y;
        println!("{name}: {turning} rad/s, {:?}, {}", aircraft.readings(), aircraft.body.velocity);
        assert!(turning < -1.0 && aircraft.readings().stalled > 0.4 && aircraft.body.velocity.y < -20.0);

        fly(&mut aircraft, 1.0, |_| Controls { pitch: -0.3, yaw: 1.0, ..Default::default() });
        fly(&mut aircraft, 2.5, |_| Controls::default());
        assert!(aircraft.readings().stalled == 0.0 && aircraft.body.rates.length() < 0.6, "{:?}", aircraft.body);
    }
}

#[test]
fn the_ground_cushions_a_low_wing() {
    let sink_after_a_second = |ground: f64| {
        let mut aircraft = cruising(&airframe("fighter"), 45.0);
        let controls = aircraft.surfaces;
        aircraft.step(&controls, &Wind::CALM, &FlatGround(ground), 1.0).unwrap();
        -aircraft.body.velocity.y
    };
    assert!(sink_after_a_second(1_498.2) < sink_after_a_second(0.0) - 0.05);
}

#[test]
fn gusts_stay_within_their_strength_and_average_out() {
    let wind = Wind::from_bearing(270.0, 8.0, 3.0);
    let samples: Vec<_> = (0..5_000).map(f64::from).map(|t| wind.at(DVec3::new(0.0, 0.0, -50.0 * t), t)).collect();
    assert!(samples.iter().all(|air| (*air - DVec3::X * 8.0).abs().max_element() <= 3.0));
    assert!(samples.iter().any(|air| air.x > 10.0));
    assert!((samples.iter().sum::<DVec3>() / 5_000.0).abs_diff_eq(DVec3::X * 8.0, 0.2));
}

#[test]
fn no_flailing_of_the_controls_breaks_the_numbers() {
    let mut random = fastrand::Rng::with_seed(7);
    for (airframe, [_, _, speed]) in fleet() {
        let mut aircraft = Aircraft::trimmed(airframe, DVec3::Y * 1_500.0, 0.0, speed).unwrap();
        for _ in 0..150 {
            let mut any = || f64::from(random.i8(-1..=1));
            let controls = Controls { pitch: any(), roll: any(), yaw: any(), throttle: any(), ..Default::default() };
            aircraft.body.position.y = 1_500.0;
            fly(&mut aircraft, 2.0, |_| controls);
            assert!(aircraft.body.rates.length() < 15.0 && aircraft.body.velocity.length() < 1.7 * speed + 60.0);
        }
    }
}
