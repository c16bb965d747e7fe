//! Wheels, brakes and crashes.

use alula_flight::{Footing, Ground, Impact, Surface, analysis::Trim, instructor};

use super::*;

struct Slope(f64, Footing);

impl Ground for Slope {
    fn surface(&self, position: DVec3) -> Surface {
        Surface { height: position.x * self.0, normal: DVec3::new(-self.0, 1.0, 0.0).normalize(), footing: self.1 }
    }
}

fn approaching(airframe: &Arc<Airframe>, sink_rate: f64, gear: f64) -> Aircraft {
    let speed = 1.25 * airframe.stall_speed(1.225, 1.0);
    let levers = Controls { flaps: 1.0, gear, throttle: 0.2, ..Default::default() };
    let trim = Trim { climb: -sink_rate / speed, ..Trim::with_power(airframe, speed, 0.0, levers).unwrap() };
    trim.place(airframe.clone(), DVec3::Y * (airframe.gear.wheels[0].at[2] + 0.3), 0.0)
}

fn first_impact(mut aircraft: Aircraft, ground: &impl Ground) -> Option<Impact> {
    let controls = aircraft.surfaces;
    aircraft.step(&controls, &Wind::CALM, ground, 5.0).err()
}

#[test]
fn a_parked_aircraft_stays_put_on_a_slope_in_a_wind() {
    let (slope, wind) = (Slope(0.06, Footing::Paved), Wind::from_bearing(60.0, 8.0, 3.0));
    for (airframe, _) in fleet() {
        let mut aircraft = Aircraft::parked(airframe, DVec3::ZERO, 0.8, &slope);
        let (start, controls) = (aircraft.body.position, aircraft.surfaces);
        aircraft.step(&controls, &wind, &slope, 60.0).unwrap();
        assert!(aircraft.body.position.distance(start) < 0.05, "{:?} from {start}", aircraft.body);
    }
}

#[test]
fn a_gentle_landing_does_not_bounce_and_the_brakes_stop_it() {
    for (airframe, _) in fleet() {
        let mut aircraft = approaching(&airframe, 1.2, 1.0);
        let (mut touched, stick) = (false, aircraft.surfaces.pitch);
        fly(&mut aircraft, 30.0, |it| {
            assert!(it.on_ground() || !touched, "{} bounced", airframe.name);
            touched |= it.on_ground();
            let brake = f64::from(it.wheels()[0].compression > 0.0);
            Controls { pitch: stick * (1.0 - brake), flaps: 1.0, gear: 1.0, brake, ..Default::default() }
        });
        assert!(aircraft.body.velocity.length() < 0.01 && aircraft.body.position.x.abs() < 1.0, "{:?}", aircraft.body);
    }
}

#[test]
fn each_crash_names_its_cause() {
    let fighter = airframe("fighter");
    let hard = first_impact(approaching(&fighter, 9.0, 1.0), &FlatGround(0.0));
    assert!(matches!(hard, Some(Impact::GearCollapsed { sink_rate }) if sink_rate > 8.0), "{hard:?}");
    assert_eq!(first_impact(approaching(&fighter, 3.0, 0.0), &FlatGround(0.0)), Some(Impact::Belly));
    assert_eq!(first_impact(approaching(&fighter, 2.0, 1.0), &Slope(0.0, Footing::Water)), Some(Impact::Water));
    assert_eq!(first_impact(approaching(&fighter, 2.0, 1.0), &Slope(0.5, Footing::Rough)), Some(Impact::WingTip));
}

#[test]
fn the_pedals_steer_a_taxiing_aircraft() {
    for (airframe, _) in fleet() {
        let mut aircraft = Aircraft::parked(airframe, DVec3::ZERO, 0.0, &FlatGround(0.0));
        aircraft.body.velocity.z = -5.0;
        fly(&mut aircraft, 4.0, |_| Controls { yaw: 1.0, gear: 1.0, ..Default::default() });
        assert!((0.8..3.1).contains(&aircraft.body.heading()), "{}", aircraft.body.heading());
    }
}

#[test]
fn the_instructor_takes_off_straight_in_a_crosswind() {
    let wind = Wind::from_bearing(90.0, 6.0, 2.0);
    for (airframe, _) in fleet() {
        let mut aircraft = Aircraft::parked(airframe, DVec3::ZERO, 0.0, &FlatGround(0.0));
        for _ in 0..40 * 120 {
            let climb = if aircraft.readings().airspeed > 1.1 * aircraft.stall_speed() { 0.08 } else { 0.0 };
            let levers = Controls { throttle: 1.0, gear: 1.0, ..Default::default() };
            let controls = instructor::fly_along(&aircraft, DVec3::new(0.0, climb, -1.0).normalize(), levers);
            aircraft.step(&controls, &wind, &FlatGround(0.0), DT).unwrap();
            assert!(!aircraft.on_ground() || aircraft.body.position.x.abs() < 10.0, "{:?}", aircraft.body);
        }
        assert!(aircraft.body.position.y > 25.0, "{:?}", aircraft.body);
    }
}
