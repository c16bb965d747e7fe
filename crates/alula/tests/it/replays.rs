use alula::prelude::*;

use crate::assert_says;

/// A ball that is steered, jostled by chance, and sent wherever the last frame felt like.
struct Drift(Entity);

impl Drift {
    fn restart(cx: &mut Context) -> Self {
        cx.world.clear();
        let x = cx.options.value("from").unwrap().unwrap_or(0.0) + cx.rng.f64();
        Self(cx.world.spawn((Transform::from_xyz(x, 0.0, 0.0), Tracked::named("ball"))))
    }
}

impl Game for Drift {
    const FLAGS: &[Flag] = &[Flag::value("from", "X", "")];

    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("steer", axis(Key::A, Key::D));
        cx.input.bind("wander", Key::W);
        cx.input.bind("break", Key::B);
        Ok(Self::restart(cx))
    }

    fn step(&mut self, cx: &mut Context) {
        let motion = dvec3(cx.input.axis("steer").into(), cx.rng.f64(), 0.0) + cx.input.vector("whim");
        cx.world.transform_mut(self.0).translate(motion * f64::from(cx.time.delta()));
        if cx.input.pressed("break") {
            cx.fail(alula::anyhow::anyhow!("the ball burst"));
        }
    }

    fn frame(&mut self, cx: &mut Context) {
        let whim = DVec3::Z * cx.rng.f64();
        if cx.input.held("wander") {
            cx.input.set_vector("whim", whim);
        }
    }

    fn report(&self, cx: &Context, report: &mut Report) {
        report.set("position", cx.world.transform(self.0).translation);
    }
}

fn play_about(run: &mut Headless<Drift>) {
    for (key, seconds) in [(Key::D, 0.5), (Key::W, 0.7), (Key::A, 0.3)] {
        run.cx.input.feed(key, 1.0);
        run.play(seconds);
        run.cx.input.feed(key, 0.0);
    }
}

#[test]
fn a_run_ends_the_same_at_any_frame_rate() {
    let reports = [30, 60, 144].map(|rate| {
        let mut run = Headless::<Drift>::start(["--seconds", "2"]).unwrap();
        run.cx.input.set("steer", 0.5);
        while !run.is_over() {
            run.frame(1.0 / f64::from(rate));
        }
        run.finish().unwrap()
    });
    assert!(reports[0] == reports[1] && reports[1] == reports[2]);
    assert_eq!(*reports[0].get("seconds"), 2.0);
}

#[test]
fn a_replay_alone_repeats_a_run_whatever_the_player_does() {
    let folder = tempfile::tempdir().unwrap();
    let [path, json] = ["run", "report"].map(|name| folder.path().join(name).display().to_string());
    let mut run = Headless::<Drift>::start(["--from", "50", "--seed", "9", "--record", &path]).unwrap();
    play_about(&mut run);
    let recorded = run.finish().unwrap();

    let mut run = Headless::<Drift>::start(["--replay", &path, "--report", &json]).unwrap();
    run.cx.input.feed(Key::A, 1.0);
    while !run.is_over() {
        run.frame(0.037);
    }
    assert_eq!(run.finish().unwrap(), recorded);
    let written: alula::json::Value = alula::json::from_slice(&std::fs::read(json).unwrap()).unwrap();
    assert_eq!(written["state_hash"].as_str(), Replay::load(path).unwrap().state_hash.as_deref());
    assert!(written["position"][0].as_f64().unwrap() > 50.0);
}

#[test]
fn one_level_of_many_can_be_recorded_and_its_path_outlives_the_game() {
    let mut run = Headless::<Drift>::start([]).unwrap();
    play_about(&mut run);
    run.cx.options.set("from", Some("-20"));
    run.cx.start_recording();
    run.game = Drift::restart(&mut run.cx);
    run.play(0.1);
    let early = run.cx.world.transform(run.game.0).translation;
    play_about(&mut run);
    let (replay, end) = (run.cx.stop_recording().unwrap(), run.cx.world.transform(run.game.0).translation);

    assert!(replay.pose("ball", 0.1).unwrap().translation.distance(early) < 0.02);
    assert!(replay.pose("ball", replay.seconds()).unwrap().translation.distance(end) < 0.001);
    assert!(replay.pose("ball", 0.0).is_some() && replay.pose("ball", 1.7).is_none());
    assert_eq!(replay.flags["from"], "-20");

    run.cx.play_replay(replay);
    run.game = Drift::restart(&mut run.cx);
    assert!(run.play_until(5.0, |_, cx| cx.replay().is_none()));
    assert_eq!(run.cx.world.transform(run.game.0).translation, end);
}

#[test]
fn a_game_that_fails_still_leaves_its_replay() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut run = Headless::<Drift>::start(["--record", path.to_str().unwrap()]).unwrap();
    run.play(1.0);
    run.cx.input.tap("break");
    run.play(1.0);
    assert_says(run.finish(), &["the ball burst"]);
    assert_eq!(Replay::load(&path).unwrap().steps(), 121);
}

#[test]
fn a_replay_that_is_cut_short_altered_or_too_new_is_refused() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut run = Headless::<Drift>::start(["--seed", "9", "--record", path.to_str().unwrap()]).unwrap();
    run.play(0.1);
    run.finish().unwrap();
    let whole = std::fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&whole.replace("\"seed\": 9", "\"seed\": 8"), "altered"),
        (&whole.replace("\"alula\": 1", "\"alula\": 2"), "newer version"),
        ("{}", "another kind of file"),
    ] {
        std::fs::write(&path, text).unwrap();
        assert_says(Headless::<Drift>::start(["--replay", path.to_str().unwrap()]), &[path.to_str().unwrap(), cause]);
    }
}

#[test]
fn a_key_pressed_in_a_pause_does_not_act_afterwards() {
    let mut run = Headless::<Drift>::start([]).unwrap();
    run.cx.time.paused = true;
    run.cx.input.feed(Key::B, 1.0);
    run.play(1.0);
    run.cx.time.paused = false;
    run.play(1.0);
    assert_eq!(*run.finish().unwrap().get("seconds"), 1.0);
}
