//! Published figures: NASA/TM-2015-218675's check cases, the 1976 atmosphere, the Navion and the Cessna 172P.

use alula_flight::{
    Air, Loads, MassProperties, RigidBody,
    analysis::{Linearisation, Report, Speeds, Trim},
};

use super::*;

const FOOT: f64 = 0.3048;
const SLUG: f64 = 14.593_903;
const KNOT: f64 = 1852.0 / 3600.0;

/// NASA's brick after each of 30 seconds. Gravity is that of the rotating Earth, 30,000 ft above the equator.
fn drop_brick(loads: impl Fn(&RigidBody) -> Loads) -> Vec<RigidBody> {
    let moments = DVec3::new(0.001_894_220, 0.006_211_019, 0.007_194_665) * SLUG * FOOT * FOOT;
    let mass = MassProperties::new(0.155_404_754 * SLUG, moments, 0.0);
    let rates = DVec3::new(10.0, 20.0, 30.0) * 1f64.to_radians();
    let mut body = RigidBody { position: DVec3::Y * 30_000.0 * FOOT, rates, ..Default::default() };
    let second = |_| {
        (0..120).for_each(|_| body.advance(&mass, 31.995 * FOOT, DT, &loads));
        body
    };
    (0..30).map(second).collect()
}

fn assert_rates(fall: &[RigidBody], expected: &[(usize, [f64; 3])], tolerance: f64) {
    for (second, rates) in expected {
        let found = fall[second - 1].rates * 1f64.to_degrees();
        assert!(found.abs_diff_eq(DVec3::from(*rates), tolerance), "at {second} s: {found}");
    }
}

#[test]
fn nasa_case_1_a_dragless_body_falls() {
    let fall = drop_brick(|_| Loads::default());
    for (second, feet) in [(10, 28_400.204), (20, 23_600.328), (30, 15_598.904)] {
        assert!((fall[second - 1].position.y / FOOT - feet).abs() < 5.0);
    }
}

#[test]
fn nasa_case_2_a_brick_tumbles() {
    let expected = [
        (10, [-2.418_90, -23.552_57, 28.128_59]),
        (20, [-5.422_73, 22.715_93, 28.608_28]),
        (30, [12.618_39, -17.397_47, 31.119_59]),
    ];
    assert_rates(&drop_brick(|_| Loads::default()), &expected, 0.01);
}

#[test]
fn nasa_case_3_the_air_damps_a_tumbling_brick() {
    let lengths = DVec3::new(1.0, 2.0, 1.0) * FOOT / 3.0;
    let fall = drop_brick(|body| {
        let damping = 0.25 * Air::at(body.position.y).density * body.velocity.length() * 0.222_22 * FOOT * FOOT;
        Loads { force: DVec3::ZERO, moment: -body.rates * lengths * lengths * damping }
    });
    let expected =
        [(5, [-4.135, 3.190, 21.725]), (10, [-0.1197, -0.0458, 8.4255]), (20, [0.0, 0.0, 0.1211]), (30, [0.0; 3])];
    assert_rates(&fall, &expected, 0.06);
}

#[test]
fn the_product_of_inertia_couples_roll_into_yaw() {
    let mass = MassProperties::new(1.0, DVec3::new(2.0, 5.0, 6.0), 1.0);
    let response = mass.angular_acceleration(DVec3::ZERO, DVec3::X);
    assert!(response.abs_diff_eq(DVec3::new(6.0, 0.0, 1.0) / 11.0, 1e-12));
}

#[test]
fn the_atmosphere_is_the_standard_one() {
    for (height, temperature, pressure, density, sound) in [
        (0.0, 288.150, 101_325.0, 1.225_00, 340.294),
        (1_000.0, 281.651, 89_876.3, 1.111_66, 336.435),
        (2_000.0, 275.154, 79_501.4, 1.006_55, 332.532),
        (5_000.0, 255.676, 54_048.3, 0.736_429, 320.545),
        (11_000.0, 216.774, 22_699.9, 0.364_801, 295.154),
        (15_000.0, 216.650, 12_111.8, 0.194_755, 295.069),
        (20_000.0, 216.650, 5_529.29, 0.088_909_7, 295.069),
    ] {
        let air = Air::at(height);
        assert_within("temperature", air.temperature, temperature, 1e-4);
        assert_within("pressure", air.pressure, pressure, 1e-4);
        assert_within("density", air.density, density, 1e-4);
        assert_within("speed of sound", air.speed_of_sound, sound, 1e-4);
    }
}

#[test]
fn the_navion_has_its_five_published_modes() {
    let modes = Report::of(&NAVION.parse().unwrap(), Some(53.64), 0.0).unwrap().modes;
    for (root, real, imaginary) in [
        (modes.short_period, -2.5, 2.59),
        (modes.phugoid, -0.0171, 0.213),
        (modes.dutch_roll, -0.487, 2.335),
        (modes.roll, -8.435, 0.0),
        (modes.spiral, -0.008_77, 0.0),
    ] {
        let miss = (root.real - real).hypot(root.imaginary - imaginary) / f64::hypot(real, imaginary);
        println!("{root:?} is {:.2} % from the published root", miss * 100.0);
        assert!(miss < 0.02);
    }
}

#[test]
fn drag_by_speed_damps_the_phugoid() {
    let text = format!("reference_speed = 53.64\n{}", NAVION.replace("alpha = 0.33", "alpha = 0.33, speed = 0.05"));
    let navion = text.parse().unwrap();
    let modes = Linearisation::about(&navion, &Trim::level(&navion, 53.64, 0.0).unwrap()).modes();
    // CDu = CD is what constant power does.
    assert_within("damping", modes.phugoid.damping(), 0.133, 0.03);
}

#[test]
fn the_trainer_is_within_a_tenth_of_the_cessna_172p_handbook() {
    let trainer = airframe("trainer");
    let speeds = Speeds::of(&trainer, 0.0);
    println!("{}", Report::of(&trainer, None, 0.0).unwrap());
    assert_within("stall", speeds.stall / KNOT, 51.5, 0.1);
    assert_within("top speed", speeds.top.unwrap() / KNOT, 123.0, 0.1);
    assert_within("climb", speeds.climb_rate / FOOT * 60.0, 700.0, 0.1);
    assert_within("climb speed", speeds.climb_speed / KNOT, 76.0, 0.1);
    assert_within("glide", speeds.glide_ratio, 9.1, 0.1);
    assert_within("glide speed", speeds.glide_speed / KNOT, 65.0, 0.1);

    let mut aircraft = Aircraft::parked(trainer, DVec3::ZERO, 0.0, &FlatGround(0.0));
    aircraft.surfaces = Controls { throttle: 1.0, flaps: 0.33, ..aircraft.surfaces };
    let mut roll = 0.0;
    fly(&mut aircraft, 25.0, |aircraft| {
        if aircraft.on_ground() {
            roll = -aircraft.body.position.z;
        }
        let climb = if aircraft.readings().airspeed > 48.0 * KNOT { 0.1 } else { 0.0 };
        let levers = Controls { throttle: 1.0, flaps: 0.33, ..Default::default() };
        alula_flight::instructor::fly_along(aircraft, DVec3::new(0.0, climb, -1.0).normalize(), levers)
    });
    println!("take-off roll {:.0} ft", roll / FOOT);
    assert_within("take-off roll", roll / FOOT, 892.0, 0.1);
}
