//! Aircraft files as people write them.

use super::*;

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let windows: Airframe =
        format!("\u{feff}{}", NAVION.replace('\n', "\r\n").replace("wing", "Wing")).parse().unwrap();
    assert_eq!(format!("{windows:?}"), format!("{:?}", NAVION.parse::<Airframe>().unwrap()));
}

#[test]
fn a_mistake_is_named() {
    for (right, wrong, message) in [
        ("span", "spam", "aircraft:5: `wing.spam`: there is no key `spam`; did you mean `span`?"),
        ("span = 10.18", "span = \"10 m\"", "aircraft:5: `wing.span`: it must be a finite number"),
        ("area = 17.09, ", "", "aircraft:5: `wing`: the key `area` is missing"),
        ("span =", "span\u{a0}=", "no-break space"),
        ("total = 1247.4", "total = -3", "aircraft:4: `mass.total`: it is -3, but must be from 0.1"),
        ("alpha = 4.44", "alpha = 0.0775", "per radian"),
        ("r = 0.107", "r = nan", "`roll.r`: it must be a finite number"),
        ("izz = 4786", "izz = 4786, ixz = 9000", "`mass.ixz`: its square must be less"),
        (", elevator = -0.923", "", "`pitch.elevator`: it is missing"),
        ("alpha = 0.33", "speed = 0.1", "`reference_speed`: it is needed"),
        ("engine.rocket", "gear.wheels = [{ at = [1, 0, 1] }]\nengine.rocket", "`gear.wheels`: there must be three"),
        ("engine.rocket", "gear.wheels = [{ at = [1, 0, -1] }]\nengine.rocket", "forward, right and down"),
        ("engine.rocket", "engine.turbine", "use one of `propeller`, `jet`, `rocket`"),
    ] {
        let error = NAVION.replace(right, wrong).parse::<Airframe>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_program_can_tell_where_the_mistake_is() {
    let error = NAVION.replace("span = 10.18", "span = 0").parse::<Airframe>().unwrap_err();
    assert_eq!((error.line, error.mistake.keys.join(".").as_str()), (Some(5), "wing.span"));
    let error = NAVION.replace("span = 10.18", "span = 10,18").parse::<Airframe>().unwrap_err();
    assert!(error.line == Some(5) && error.mistake.keys.is_empty());
}

#[test]
fn the_report_points_at_a_wrong_sign_and_at_a_weak_engine() {
    let report =
        |text: &str| alula_flight::analysis::Report::of(&text.parse().unwrap(), None, 0.0).unwrap().to_string();
    assert!(!report(NAVION).contains("warning"));
    for (right, wrong, warning) in [
        ("alpha = -0.683", "alpha = 0.683", "`pitch.alpha`"),
        ("beta = 0.0701", "beta = -0.0701", "`yaw.beta`"),
        ("thrust = 3000", "thrust = 3", "too weak"),
    ] {
        assert!(report(&NAVION.replace(right, wrong)).contains(warning), "{wrong}");
    }
}

#[test]
fn the_stick_works_the_same_way_under_either_sign_convention() {
    for text in [NAVION.to_owned(), NAVION.replace("aileron = -", "aileron = ")] {
        let mut aircraft = cruising(&Arc::new(text.parse().unwrap()), 55.0);
        let controls = Controls { roll: 1.0, ..aircraft.surfaces };
        fly(&mut aircraft, 1.0, |_| controls);
        assert!(aircraft.body.bank() > 0.3);
    }
}
