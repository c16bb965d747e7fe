//! The rules of a sortie, with no device.

use std::sync::{Arc, LazyLock};

use alula::prelude::*;
use alula_ridgeline::{
    content::{Library, Medal, Mission, Skill, Weather},
    map::{Map, Obstacle},
    sim::{Commands, Event, Mark, Outcome, Progress, Scheme, Sortie},
};

static ISLAND: LazyLock<Arc<Map>> = LazyLock::new(|| Arc::new(Map::island().unwrap()));
pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::load(None).unwrap());

pub(crate) fn start(mission: &Mission) -> Sortie {
    Sortie::new(mission, ISLAND.clone(), &LIBRARY).unwrap()
}

fn custom(text: &str) -> Sortie {
    let file = alula::TomlFile::new("test", format!("name = 'Test'\n{text}").as_bytes());
    start(&Mission::read("test", file.unwrap()).unwrap())
}

pub(crate) fn fly(sortie: &mut Sortie, seconds: f64, commands: Commands) {
    (0..(seconds / Sortie::STEP) as u32).for_each(|_| sortie.step(&commands, Sortie::STEP));
}

pub(crate) fn campaign() -> impl Iterator<Item = &'static Mission> {
    LIBRARY.missions.iter().filter(|mission| mission.id != "free")
}

#[test]
fn the_autopilot_wins_every_mission() {
    let attempts = campaign().map(|mission| {
        let mut sortie = start(mission);
        sortie.autopilot = true;
        let outcome = sortie.rehearse().clone();
        let player = &sortie.planes[0];
        println!(
            "{}: {outcome} after {:.0} s at {:.0}, health {:.2}",
            mission.id,
            sortie.seconds,
            player.position(),
            player.health
        );
        matches!(outcome, Outcome::Complete(_)) && !matches!(sortie.progress, Progress::Gates { missed: 1.., .. })
    });
    assert_eq!(attempts.collect::<Vec<_>>(), [true; 8]);
}

#[test]
fn doing_nothing_is_safe_for_half_a_minute_and_wins_nothing() {
    for mission in &LIBRARY.missions {
        for scheme in [Scheme::MouseAim, Scheme::Raw] {
            let mut sortie = start(mission);
            fly(&mut sortie, 30.0, Commands { scheme, ..Commands::default() });
            assert!(sortie.planes[0].is_flying(), "{}: {}", mission.id, sortie.outcome);
        }
        let outcome = start(mission).rehearse().clone();
        assert!(!matches!(outcome, Outcome::Complete(_)), "{}", mission.id);
    }
}

#[test]
fn ten_minutes_of_dogfight_put_no_opponent_into_a_hill() {
    for (aircraft, skill) in [("fighter", Skill::Novice), ("fighter", Skill::Ace), ("jet", Skill::Regular)] {
        let flight = |side: &str, along: i32, right: i32| {
            let start = format!("{{ at = {{ on = 'valley', along = {along}, right = {right}, up = 900 }} }}");
            format!("[[flights]]\naircraft = '{aircraft}'\nside = '{side}'\nskill = '{skill:?}'\nstart = {start}\n")
                .to_lowercase()
        };
        let flights = [flight("enemy", 3_000, 0), flight("enemy", 3_400, 200), flight("friend", 6_000, 0)].concat();
        let mut sortie = custom(&format!(
            "aircraft = '{aircraft}'\nstart.at = {{ on = 'valley', along = 7000, up = 900 }}\n{flights}"
        ));
        sortie.autopilot = true;
        // Blanks keep everyone in the fight.
        for plane in &mut sortie.planes {
            Arc::make_mut(&mut plane.kind).traits.toughness = f64::MAX;
        }
        let mut shots = 0;
        while sortie.seconds < 600.0 {
            sortie.step(&Commands::default(), Sortie::STEP);
            shots += sortie.events.iter().filter(|event| matches!(event, Event::Shot(_))).count();
            for plane in &sortie.planes {
                let unforced = plane.wreck.as_ref().is_some_and(|cause| !cause.contains("mid-air"));
                assert!(
                    !unforced,
                    "{skill:?} {aircraft}: {:?} at {:.0} s, {:?}",
                    plane.wreck, sortie.seconds, plane.aircraft.body
                );
            }
        }
        println!("{skill:?} {aircraft}: {shots} shots, {} left", sortie.marks().count());
        assert!(shots > 50 && sortie.marks().count() >= 2);
    }
}

#[test]
fn an_ace_beats_a_novice() {
    let mut mission = LIBRARY.mission("duel").unwrap().clone();
    mission.flights[0].skill = Skill::Novice;
    let mut sortie = start(&mission);
    sortie.autopilot = true;
    assert!(matches!(sortie.rehearse(), Outcome::Complete(_)) && sortie.planes[0].health > 0.7);
}

#[test]
fn the_fastest_dive_stops_at_the_ground_or_the_water() {
    let mut random = fastrand::Rng::with_seed(5);
    let fresh = custom("aircraft = 'jet'\nstart.at.up = 3000");
    for _ in 0..300 {
        let mut sortie = fresh.clone();
        let mut within = |reach: f64| (2.0 * random.f64() - 1.0) * reach;
        let (place, way) = (
            dvec3(within(13_000.0), 0.0, within(13_000.0)),
            dvec3(within(1.0), -0.6 + within(0.5), within(1.0)).normalize(),
        );
        let body = &mut sortie.planes[0].aircraft.body;
        (body.position, body.velocity) = (place.with_y(ISLAND.surface_height(place) + 40.0), way * 700.0);
        body.orientation = Transform::IDENTITY.looking_to(way.as_vec3(), Vec3::Y).rotation.as_dquat();
        for _ in 0..40 {
            sortie.step(&Commands::default(), Sortie::STEP);
            let position = sortie.planes[0].position();
            assert!(position.y > ISLAND.surface_height(position) - 0.05, "under the surface at {position}");
        }
    }
}

#[test]
fn no_bullet_passes_through_a_target_the_ground_or_the_water() {
    for range in (0..40).map(|step| 150.0 + 7.3 * f64::from(step)) {
        let target = format!("targets = [{{ kind = 'truck', at = {{ along = {range}, altitude = 4000 }} }}]");
        let mut sortie = custom(&format!("aircraft = 'jet'\nstart = {{ at.altitude = 4000, speed = 290 }}\n{target}"));
        sortie.step(&Commands { guns: true, ..Commands::default() }, Sortie::STEP);
        fly(&mut sortie, 0.4, Commands::default());
        assert!(sortie.targets[0].health < 12.0 && sortie.ordnance.bullets.is_empty(), "at {range} m");
    }
    for (place, expected) in [("runway", Obstacle::Ground), ("lake", Obstacle::Water)] {
        let mut sortie = custom(&format!("aircraft = 'jet'\nstart.at = {{ on = '{place}', up = 500 }}"));
        let body = &mut sortie.planes[0].aircraft.body;
        (body.orientation, body.velocity) = (alula::math::DQuat::from_rotation_x(-1.57), DVec3::NEG_Y * 300.0);
        let mut splashes = Vec::new();
        for _ in 0..80 {
            sortie.step(&Commands { guns: true, ..Commands::default() }, Sortie::STEP);
            splashes.extend(
                sortie
                    .events
                    .iter()
                    .filter_map(|event| if let Event::Splash(_, on) = event { Some(*on) } else { None }),
            );
            assert!(
                sortie.ordnance.bullets.iter().all(|bullet| bullet.position.y > ISLAND.surface_height(bullet.position))
            );
        }
        assert!(splashes.len() > 5 && splashes.iter().all(|on| *on == expected), "{splashes:?}");
    }
}

#[test]
fn the_bridge_the_buildings_and_the_trees_are_solid() {
    let cause = |at: &str, turn: i32| {
        let mut sortie = custom(&format!("aircraft = 'fighter'\nstart = {{ at = {{ {at} }}, turn = {turn} }}"));
        sortie.player.has_steered = true;
        fly(&mut sortie, 1.5, Commands::default());
        sortie.outcome.to_string()
    };
    let deck =
        ISLAND.structures.as_ref().map(|model| model.nodes[model.find_node("bridge").unwrap()].local.w_axis.y).unwrap();
    assert_eq!(
        cause(&format!("on = 'bridge', along = 105, right = 50, altitude = {}", deck - 0.8), -90),
        "Hit the bridge"
    );
    assert_eq!(
        cause(&format!("on = 'bridge', along = 105, right = 50, altitude = {}", deck - 22.0), -90),
        "Still flying"
    );
    assert_eq!(cause("on = 'lighthouse', along = -18, up = 20", 0), "Hit the lighthouse");

    let mut random = fastrand::Rng::with_seed(2);
    let hits = (0..200).filter_map(|_| {
        let place = dvec3(random.f64() * 6_000.0 - 6_000.0, 0.0, random.f64() * 6_000.0);
        let [from, to] = [place, place + DVec3::X * 20.0].map(|point| point.with_y(ISLAND.surface_height(point) + 8.0));
        ISLAND.sweep(from, to, 2.0)
    });
    assert!(hits.filter(|hit| hit.obstacle.cause() == "Hit a tree").count() > 10);
}

#[test]
fn leaving_the_map_is_answered_with_a_turn_back() {
    let mut sortie = custom("aircraft = 'jet'\nstart = { at = { along = 14000, up = 600 }, speed = 250 }");
    sortie.player.has_steered = true;
    let mut farthest: f64 = 0.0;
    while sortie.seconds < 40.0 {
        sortie.step(&Commands::default(), Sortie::STEP);
        farthest = farthest.max(ISLAND.beyond_edge(sortie.planes[0].position()));
    }
    assert!((Map::TURN_BACK..4_000.0).contains(&farthest), "{farthest}");
    assert!(sortie.planes[0].is_flying() && ISLAND.beyond_edge(sortie.planes[0].position()) < 0.0);
}

#[test]
fn keys_take_over_from_the_mouse_until_it_moves_again() {
    let mut sortie = custom("aircraft = 'fighter'\nstart.at.altitude = 4000");
    let east = Commands { aim: DVec3::X, ..Commands::default() };
    fly(&mut sortie, 0.1, Commands::default());
    fly(&mut sortie, 10.0, east);
    assert!(sortie.planes[0].course().angle_between(DVec3::X) < 0.01);
    fly(&mut sortie, 0.5, Commands { stick: DVec3::X, ..east });
    fly(&mut sortie, 3.0, east);
    assert!(sortie.planes[0].aircraft.body.bank() > 0.5);
    fly(&mut sortie, 6.0, Commands { aim: dvec3(1.0, 0.0, 0.001), ..east });
    assert!(sortie.planes[0].course().angle_between(DVec3::X) < 0.01);
}

#[test]
fn missiles_hit_unless_flares_draw_them_off() {
    let health_after = |flares: bool| {
        let enemy = "flights = [{ aircraft = 'jet', side = 'enemy', skill = 'ace', start.at = { along = -1500, altitude = 5000 } }]";
        let mut sortie = custom(&format!("aircraft = 'jet'\nstart.at.altitude = 5000\n{enemy}"));
        sortie.player.has_steered = true;
        while sortie.ordnance.missiles.is_empty() {
            assert!(sortie.seconds < 20.0);
            sortie.step(&Commands::default(), Sortie::STEP);
        }
        assert_eq!(sortie.ordnance.missiles[0].mark, Some(Mark::Plane(0)));
        sortie.planes[1].missiles = 0;
        while !sortie.ordnance.missiles.is_empty() {
            sortie.step(&Commands { flares, ..Commands::default() }, Sortie::STEP);
        }
        let plane = &sortie.planes[0];
        (plane.health, plane.aircraft.condition.engine, plane.aircraft.condition.controls)
    };
    let (health, engine, controls) = health_after(false);
    assert!(health < 0.7 && engine < 1.0 && controls < 1.0);
    assert_eq!(health_after(true), (1.0, 1.0, 1.0));
}

#[test]
fn an_aircraft_whose_figures_run_away_breaks_up() {
    let mut sortie = custom("aircraft = 'fighter'\nstart.at.altitude = 4000");
    let plane = &mut sortie.planes[0];
    let mut airframe = alula_flight::Airframe::clone(plane.aircraft.airframe());
    (airframe.mass.ixx, airframe.mass.ixz) = (1e-4, 0.0);
    plane.aircraft = alula_flight::Aircraft::new(Arc::new(airframe), plane.aircraft.body, plane.aircraft.surfaces);
    fly(&mut sortie, 1.0, Commands { stick: DVec3::X, ..Commands::default() });
    assert_eq!(sortie.outcome.to_string(), "The aircraft broke up");
    assert!(sortie.planes[0].transform().is_finite());
}

#[test]
fn medals_go_to_low_times_and_high_points() {
    let (race, landing) = (LIBRARY.mission("valley-run").unwrap(), LIBRARY.mission("landing").unwrap());
    let (times, points) = (race.medals.unwrap(), landing.medals.unwrap());
    let expected = [Medal::Gold, Medal::Silver, Medal::Bronze];
    assert_eq!([times.gold, times.gold + 0.1, times.silver + 0.1].map(|time| race.medal(time)), expected);
    assert_eq!([points.gold, points.gold - 1.0, points.silver - 1.0].map(|score| landing.medal(score)), expected);
}

#[test]
fn a_tap_of_a_key_is_a_small_correction() {
    let mut sortie = custom("aircraft = 'fighter'\nstart.at.altitude = 3500");
    fly(&mut sortie, 0.15, Commands { stick: DVec3::X, ..Commands::default() });
    fly(&mut sortie, 0.4, Commands::default());
    assert!((2.0..9.0).contains(&sortie.planes[0].aircraft.body.bank().to_degrees()));
}

#[test]
fn a_beginner_who_only_points_at_the_runway_and_then_brakes_gets_down() {
    for id in ["landing", "engine-out"] {
        let mut sortie = start(LIBRARY.mission(id).unwrap());
        while sortie.outcome == Outcome::Flying {
            let (Progress::Land { runway, touchdown }, plane) = (&sortie.progress, &sortie.planes[0]) else {
                unreachable!()
            };
            let (low, down) = (plane.aircraft.readings().clearance < 6.0, f64::from(touchdown.is_some()));
            let (along, _) = runway.locate(plane.position());
            let mark = runway.point(runway.aiming_distance() - 65.0);
            let on_line = runway.point(along + 350.0).with_y(plane.position().y) - plane.position();
            let slope = if low { -0.03 } else { (mark - plane.position()).normalize().y };
            let aim = on_line.normalize().with_y(slope);
            fly(&mut sortie, 0.3, Commands { aim, throttle: -down, brake: down, ..Commands::default() });
        }
        println!("{id}: {}, {:?}", sortie.outcome, sortie.progress);
        assert!(matches!(sortie.outcome, Outcome::Complete(_)));
    }
}

#[test]
fn whoever_flies_through_a_gate_has_room_to_spare() {
    let mut faults = Vec::new();
    for id in ["valley-run", "canyon-trial"] {
        let sortie = start(LIBRARY.mission(id).unwrap());
        let Progress::Gates { gates, .. } = &sortie.progress else { unreachable!() };
        for (index, gate) in gates.iter().enumerate() {
            // Half a span outside the ring, which still counts as through it.
            let (right, reach) = (gate.direction.cross(DVec3::Y).normalize(), gate.radius + 4.7);
            for turn in (0..16).map(|step| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 16.0)) {
                let at = gate.centre + (right * turn.x + right.cross(gate.direction) * turn.y) * reach;
                let hit = ISLAND.sweep(at - gate.direction * 30.0, at + gate.direction * 30.0, 2.3);
                faults.extend(hit.map(|hit| format!("{id}, gate {index}, toward {turn:.1}: {}", hit.obstacle.cause())));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_storm_blows_and_every_aircraft_is_safe_in_it_hands_off() {
    for aircraft in ["trainer", "fighter", "jet"] {
        let mut mission = LIBRARY.mission("free").unwrap().clone();
        (mission.aircraft, mission.weather) = (aircraft.to_owned(), Weather::Stormy);
        let mut sortie = start(&mission);
        fly(&mut sortie, 30.0, Commands::default());
        assert!(sortie.planes[0].is_flying() && sortie.wind.steady.length() > 9.0, "{aircraft}: {}", sortie.outcome);

        for runway in ["runway", "strip"] {
            let text =
                format!("aircraft = '{aircraft}'\nweather = 'stormy'\nstart.at = {{ on = '{runway}', along = 30 }}");
            let mut sortie = custom(&text);
            let parked_at = sortie.planes[0].position();
            fly(&mut sortie, 60.0, Commands::default());
            assert!(sortie.planes[0].position().distance(parked_at) < 0.3, "{aircraft} on the {runway}");
        }
    }
}

#[test]
fn next_target_goes_round_every_target() {
    let mut sortie = start(LIBRARY.mission("strafing").unwrap());
    let mut seen = Vec::new();
    for _ in 0..=sortie.targets.len() {
        fly(&mut sortie, 0.4, Commands::default());
        seen.push(sortie.planes[0].mark);
        sortie.step(&Commands { next_target: true, ..Commands::default() }, Sortie::STEP);
    }
    assert!((0..sortie.targets.len()).all(|index| seen.contains(&Some(Mark::Target(index)))), "{seen:?}");
    assert_eq!(seen.first(), seen.last());
}

#[test]
fn the_wheel_opens_the_throttle_and_stops_the_aircraft() {
    let mut sortie = custom("aircraft = 'trainer'\nstart.at = { on = 'runway', along = 30 }");
    sortie.step(&Commands { notches: 10.0, ..Commands::default() }, Sortie::STEP);
    fly(&mut sortie, 10.0, Commands::default());
    assert!(sortie.planes[0].velocity().length() > 15.0);
    sortie.step(&Commands { notches: -10.0, ..Commands::default() }, Sortie::STEP);
    fly(&mut sortie, 8.0, Commands::default());
    assert!(sortie.planes[0].is_flying() && sortie.planes[0].velocity().length() < 0.5);
}
