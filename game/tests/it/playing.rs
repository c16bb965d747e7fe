//! The whole game, driven by its keys on a real device.

use alula::{input::Control, prelude::*};
use alula_ridgeline::{Ridgeline, Screen, sim::Outcome, view::Viewpoint};

pub(crate) type Run = Headless<Ridgeline>;

pub(crate) fn start(args: &[&str]) -> Run {
    let mut run = Run::start(["--size", "480x270", "--validate"].iter().chain(args).copied()).unwrap();
    run.game.stops_at_end = false;
    run
}

pub(crate) fn hold(run: &mut Run, control: impl Into<Control> + Copy, seconds: f64) {
    run.cx.input.feed(control, 1.0);
    run.play(seconds);
    run.cx.input.feed(control, 0.0);
    run.play(0.05);
}

pub(crate) fn press(run: &mut Run, keys: &[Key]) {
    keys.iter().for_each(|key| hold(run, *key, 0.05));
}

pub(crate) fn body(run: &Run) -> alula_flight::RigidBody {
    run.game.flight.sortie.planes[0].aircraft.body
}

/// Draws the frame, and checks that it is a picture and that the validation layers are silent.
pub(crate) fn look(run: &mut Run) -> Image {
    let picture = run.screenshot().unwrap();
    let colours: std::collections::HashSet<_> =
        (0..picture.height).flat_map(|y| [40, 240].map(|x| picture.pixel(x, y))).collect();
    assert!(colours.len() > 50 && run.report().get("validation_errors") == 0);
    picture
}

#[test]
fn free_flight_answers_its_keys_crashes_and_restarts() {
    let mut run = start(&["free"]);
    let first = body(&run);
    look(&mut run);
    type Reading = fn(&alula_flight::RigidBody) -> f64;
    let axes: [(Key, Key, Reading); 5] = [
        (Key::Up, Key::Down, |it| it.rates.y),
        (Key::Left, Key::Right, |it| it.rates.x),
        (Key::W, Key::S, |it| it.rates.y),
        (Key::A, Key::D, |it| it.rates.x),
        (Key::Q, Key::E, |it| it.rates.z),
    ];
    for (less, more, rate) in axes {
        for (key, sign) in [(less, -1.0), (more, 1.0)] {
            hold(&mut run, key, 0.5);
            assert!(sign * rate(&body(&run)) > 0.1, "{key:?}");
            press(&mut run, &[Key::R]);
        }
    }
    hold(&mut run, Key::LeftShift, 1.5);
    assert_eq!(run.game.flight.sortie.player.levers.throttle, 1.0);
    hold(&mut run, Key::LeftCtrl, 2.0);
    assert_eq!(run.game.flight.sortie.player.levers.throttle, 0.0);
    run.cx.input.feed(Motion::Wheel, 3.0);
    run.play(0.1);
    assert!((run.game.flight.sortie.player.levers.throttle - 0.3).abs() < 1e-3);

    hold(&mut run, Key::W, 1.8);
    assert!(run.play_until(60.0, |game, _| game.screen == Screen::Results));
    assert_eq!(run.report().get("outcome"), "crashed");
    assert!((body(&run).position.y - run.game.flight.sortie.map.surface_height(body(&run).position)).abs() < 30.0);
    look(&mut run);
    press(&mut run, &[Key::R]);
    assert_eq!((run.game.screen, &run.game.flight.sortie.outcome), (Screen::Flying, &Outcome::Flying));
    assert!(body(&run).position.distance(first.position) < 20.0);
}

#[test]
fn the_mouse_points_and_no_camera_flips_or_enters_the_ground() {
    let mut run = start(&["free"]);
    let heading = body(&run).heading();
    run.cx.input.feed(Motion::X, 300.0);
    run.play(5.0);
    assert!((body(&run).heading() - heading - 0.42).abs() < 0.02);

    for viewpoint in [Viewpoint::Chase, Viewpoint::Cockpit, Viewpoint::FlyBy] {
        press(&mut run, &[Key::R]);
        assert_eq!(run.game.stage.director.viewpoint, viewpoint);
        look(&mut run);
        // Through a loop, and on down into the ground.
        for frame in 0..1_500 {
            let before = run.cx.camera.transform;
            run.cx.input.set(
                "flight.pitch",
                if frame < 420 {
                    1.0
                } else if body(&run).pitch() > -0.9 {
                    -0.5
                } else {
                    0.0
                },
            );
            run.play(1.0 / 60.0);
            let (after, sortie) = (run.cx.camera.transform, &run.game.flight.sortie);
            assert!(
                after.translation.y > sortie.map.surface_height(after.translation) || viewpoint == Viewpoint::Cockpit
            );
            let cuts = viewpoint == Viewpoint::FlyBy || sortie.outcome != Outcome::Flying;
            assert!(
                cuts || before.rotation.angle_between(after.rotation) < 0.12,
                "{viewpoint:?} jumped in frame {frame}"
            );
        }
        run.cx.input.set("flight.pitch", 0.0);
        press(&mut run, &[Key::R, Key::C]);
    }
}

#[test]
fn a_run_ends_in_the_same_state_at_any_frame_rate() {
    let mut run = start(&["duel"]);
    let hashes = [30, 60, 144].map(|rate| {
        run.cx.input.tap("flight.restart");
        run.frame(0.0);
        // Each sixth of a second is a whole number of frames at all three rates.
        for sixth in 0..60 {
            run.cx.input.feed(Key::D, f32::from(sixth % 12 < 2));
            run.cx.input.feed(Key::S, f32::from(sixth % 5 < 3));
            run.cx.input.feed(Key::Space, f32::from(sixth > 30));
            (0..rate / 6).for_each(|_| run.frame(1.0 / f64::from(rate)));
        }
        assert!((run.game.flight.sortie.seconds - 10.0).abs() < 1e-6);
        run.game.flight.sortie.state_hash()
    });
    assert!(hashes[0] == hashes[1] && hashes[1] == hashes[2], "{hashes:?}");
}

#[test]
fn a_replay_ends_on_the_recorded_hash_and_outlives_a_retuning() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut run = start(&["duel", "--record", &path("run.json")]);
    for turn in 0..8 {
        run.cx.input.feed(Motion::X, 90.0);
        run.cx.input.feed(Motion::Wheel, if turn < 4 { -2.0 } else { 1.0 });
        hold(&mut run, if turn == 3 { Key::A } else { Key::Space }, 0.7);
    }
    let (end, recorded) = (body(&run).position, run.finish().unwrap());

    let mut run = start(&["--replay", &path("run.json")]);
    run.play(60.0);
    assert_eq!(run.report().get("state_hash"), recorded.get("state_hash"));
    let mut run = start(&[]);
    run.game.open(&mut run.cx, path("run.json").as_ref());
    assert!(run.play_until(60.0, |game, _| game.screen == Screen::Results));
    assert!(body(&run).position.distance(end) < 3.0);

    std::fs::create_dir(path("aircraft")).unwrap();
    let heavier = include_str!("../../../assets/aircraft/fighter.toml").replace("total = 1500", "total = 2100");
    std::fs::write(path("aircraft/fighter.toml"), heavier).unwrap();
    let mut run = start(&["--replay", &path("run.json"), "--mods", &path("")]);
    run.play(60.0);
    assert_eq!(run.game.flight.sortie.planes[0].aircraft.airframe().mass.total, 2100.0);
    assert!(body(&run).position.distance(end) < 1.0);
}

/// Flies to the end of a race by pointing at each gate, as a player with a mouse does.
fn race(run: &mut Run) {
    while run.game.screen == Screen::Flying {
        let sortie = &run.game.flight.sortie;
        if let Some(gate) = sortie.objective() {
            run.cx.input.set_vector("aim", (gate - body(run).position).normalize());
        }
        run.play(0.2);
    }
    run.play(0.5);
}

#[test]
fn one_press_leads_to_a_medal_a_ghost_and_a_saved_replay() {
    let mut run = start(&[]);
    run.play(0.1);
    look(&mut run);
    press(&mut run, &[Key::Enter]);
    assert_eq!((run.game.screen, run.game.flight.sortie.mission.id.as_str()), (Screen::Flying, "valley-run"));
    race(&mut run);
    let Outcome::Complete(score) = run.game.flight.sortie.outcome else { panic!("{}", run.game.flight.sortie.outcome) };
    let records: alula_ridgeline::records::Records = run.cx.saves.load("records");
    assert_eq!(records.best(&run.game.flight.sortie.mission), Some(score));
    look(&mut run);

    press(&mut run, &[Key::Down, Key::Down, Key::Down, Key::Enter, Key::Up, Key::Up, Key::Up, Key::Enter]);
    assert_eq!(run.cx.saves.list("replays").len(), 1);
    assert_eq!(run.game.flight.sortie.mission.id, "canyon-trial");
    race(&mut run);
    let ghosts = |run: &mut Run| run.cx.world.query_mut::<(&Pose, &Tint)>().into_iter().count();
    assert_eq!(ghosts(&mut run), 0);
    press(&mut run, &[Key::R]);
    assert_eq!(ghosts(&mut run), 1, "{}", run.game.flight.sortie.outcome);

    press(&mut run, &[Key::Escape, Key::Up, Key::Enter]);
    assert_eq!(run.game.screen, Screen::Title);
    press(&mut run, &[Key::Down, Key::Down, Key::Down, Key::Enter, Key::Enter]);
    assert!(run.play_until(200.0, |game, _| game.screen == Screen::Results));
    assert_eq!(run.game.flight.sortie.outcome, Outcome::Complete(score));
}

#[test]
fn a_gamepad_pauses_the_flight_and_changes_a_setting_that_is_saved() {
    let mut run = start(&["free"]);
    let tap = |run: &mut Run, buttons: &[Pad]| buttons.iter().for_each(|button| hold(run, *button, 0.05));
    tap(&mut run, &[Pad::Start]);
    let paused_at = body(&run);
    tap(&mut run, &[Pad::Down, Pad::Down, Pad::South]);
    assert_eq!(run.game.screen, Screen::Settings);
    look(&mut run);
    tap(&mut run, &[Pad::Down, Pad::Right, Pad::East]);
    assert_eq!((run.game.screen, body(&run)), (Screen::Paused, paused_at));
    let saved: alula_ridgeline::settings::Settings = run.cx.saves.load("settings");
    assert_eq!(saved.scheme, alula_ridgeline::sim::Scheme::Assisted);
    tap(&mut run, &[Pad::East]);
    assert_ne!(body(&run), paused_at);
}

#[test]
fn a_dropped_file_is_flown_over_or_flown_in_and_a_broken_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let mut run = start(&["duel"]);
    run.play(1.0);
    run.game.open(&mut run.cx, &write("broken.png", b"not a picture"));
    assert!(run.game.flight.sortie.seconds > 0.9 && !run.cx.options.has("terrain"));

    let ramp: Vec<u8> = (0..64 * 64).map(|index| (index / 16) as u8).collect();
    run.game.open(&mut run.cx, &write("ramp.raw", &ramp));
    run.game
        .open(&mut run.cx, &write("dart.obj", b"v 0 0 -4\nv -2 0 2\nv 2 0 2\nv 0 1 2\nf 1 2 4\nf 1 4 3\nf 1 3 2\n"));
    run.play(1.0);
    let sortie = &run.game.flight.sortie;
    assert!(sortie.mission.id == "free" && sortie.map.runways.is_empty());
    assert_eq!(sortie.planes[0].kind.model.meshes[0].triangles().len(), 3);
    look(&mut run);

    // Both stay on offer in the menu, where another aircraft can be chosen. Missions use neither.
    press(&mut run, &[Key::Escape, Key::Up, Key::Enter]);
    assert!(!run.cx.options.has("model") && !run.cx.options.has("terrain"));
    press(&mut run, &[Key::Down, Key::Down, Key::Enter, Key::Down, Key::Right, Key::Up, Key::Enter]);
    let sortie = &run.game.flight.sortie;
    assert!(run.game.screen == Screen::Flying && sortie.map.runways.is_empty());
    assert_eq!((sortie.planes[0].kind.airframe.name.as_str(), sortie.planes[0].kind.model.meshes.len()), ("Shrike", 1));

    run.game.open(&mut run.cx, &write("navion.toml", include_bytes!("../../../crates/flight/tests/navion.toml")));
    assert_eq!(run.game.flight.sortie.planes[0].kind.airframe.name, "Navion");
    run.game.open(&mut run.cx, &write("mine.toml", include_bytes!("../../../assets/missions/landing.toml")));
    assert_eq!(run.game.flight.sortie.mission.id, "mine");
}

#[test]
fn a_key_in_the_first_frame_after_resuming_counts() {
    let mut run = start(&["free"]);
    press(&mut run, &[Key::Escape]);
    for key in [Key::Escape, Key::C] {
        [1.0, 0.0].into_iter().for_each(|value| run.cx.input.feed(key, value));
        run.frame(0.1);
    }
    assert_eq!((run.game.screen, run.game.stage.director.viewpoint), (Screen::Flying, Viewpoint::Cockpit));
}

#[test]
fn a_flight_stick_takes_off_with_no_setting_up() {
    let mut run = start(&["--from", "runway"]);
    run.play(0.5);
    assert!(run.game.flight.sortie.planes[0].aircraft.on_ground());
    run.cx.input.feed(FlightStick::Throttle, -1.0);
    run.play(10.0);
    run.cx.input.feed(FlightStick::Y, -0.5);
    run.play(5.0);
    assert!(run.game.flight.sortie.planes[0].aircraft.readings().clearance > 20.0);
    [FlightStick::X, FlightStick::Trigger].into_iter().for_each(|control| run.cx.input.feed(control, 1.0));
    run.play(0.5);
    assert!(body(&run).bank() > 0.1 && !run.game.flight.sortie.ordnance.bullets.is_empty());
}

#[test]
fn the_list_of_missions_shows_the_one_in_focus() {
    let mut run = start(&[]);
    press(&mut run, &[Key::Down, Key::Enter, Key::Down]);
    run.play(0.5);
    assert_eq!((run.game.screen, run.game.flight.sortie.mission.id.as_str()), (Screen::Missions, "canyon-trial"));
    press(&mut run, &[Key::Escape]);
    assert_eq!((run.game.screen, run.game.flight.sortie.mission.id.as_str()), (Screen::Title, "free"));
}

#[test]
fn each_cockpit_shows_its_instruments_working() {
    let mut run = start(&["free", "--camera", "cockpit"]);
    for aircraft in ["fighter", "trainer", "jet"] {
        run.cx.options.set("aircraft", Some(aircraft));
        press(&mut run, &[Key::R]);
        // The attitude indicator is in the middle of the panel, and shows more sky as the nose rises.
        let sky = |picture: Image| {
            let pixels = (180..215).flat_map(|y| (225..255).map(move |x| (x, y))).map(|(x, y)| picture.pixel(x, y));
            pixels.filter(|[red, _, blue, _]| *blue > 150 && *red < 110).count()
        };
        let level = sky(look(&mut run));
        hold(&mut run, Key::S, 1.6);
        let climbing = sky(look(&mut run));
        assert!(level > 150 && climbing > level + 50, "{aircraft}: {level} and {climbing}");
    }
}
