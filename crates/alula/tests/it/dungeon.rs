//! Plays the `dungeon` example through its actions.

#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../../examples/dungeon/main.rs"]
mod game;

use alula::{Rng, prelude::*};

use self::game::{
    Dungeon,
    level::{GEMS, Gem, Torch},
    maze::{EXIT, Maze, cell_at, center},
    quest::{Deed, Stage},
};

type Run = Headless<Dungeon>;

fn place(run: &Run, entity: Entity) -> DVec3 {
    run.cx.world.transform(entity).translation
}

/// For a tenth of a second, walks towards a point while looking at it, and does `deed` if that is on offer.
fn pursue(run: &mut Run, goal: DVec3, deed: Deed) {
    let feet = place(run, run.game.quest.player);
    let head = FlyCamera::new(feet + DVec3::Y * 1.65, goal, 0.0);
    run.cx.rig = Rig::FirstPerson(run.game.quest.player, Eyes { yaw: head.yaw, pitch: head.pitch, ..Eyes::default() });
    let way = (run.game.quest.maze.waypoint(feet, goal) - feet).with_y(0.0).normalize_or_zero().as_vec3();
    run.cx.input.set("play.right", way.dot(head.on_ground(Vec2::X)));
    run.cx.input.set("play.ahead", way.dot(head.on_ground(Vec2::Y)));
    run.play(0.05);
    if run.game.quest.offer.is_some_and(|(offer, _)| offer == deed) {
        run.cx.input.tap("play.use");
    }
    run.play(0.05);
}

/// Keeps a flame in hand for when the warden comes near, and otherwise makes for the nearest gem, or the gate.
fn play_well(run: &mut Run) {
    let (quest, world) = (&run.game.quest, &run.cx.world);
    let (feet, warden) = (place(run, quest.player), place(run, quest.warden));
    let moves = quest.maze.distances(&[cell_at(feet)]);
    let moves_to = |at: &DVec3| moves[&cell_at(*at)];
    let gem = world.query::<(&Gem, &Transform)>().iter().map(|(_, it)| it.translation).min_by_key(moves_to);
    let torch = world.query::<(&Torch, &Light, &Still)>().iter().map(|(.., it)| it.translation).min_by_key(moves_to);
    let is_up = world.get::<Animator>(quest.warden).unwrap().clip() == Some("walk");
    let (goal, deed) = match torch {
        Some(torch) if !quest.has_flame => (torch, Deed::TakeFlame),
        _ if is_up && moves_to(&warden) <= 2 => (warden + DVec3::Y, Deed::BurnWarden),
        _ => (gem.unwrap_or(center(EXIT)), Deed::TakeGem),
    };
    pursue(run, goal, deed);
}

#[test]
fn every_cell_of_a_maze_can_be_reached() {
    for seed in 0..100 {
        let maze = Maze::dig(&mut Rng::with_seed(seed));
        assert_eq!(maze.distances(&[EXIT]).len(), maze.cells().count(), "seed {seed}");
    }
}

#[test]
fn good_play_escapes_and_its_replay_does_the_same() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let replay = folder.path().join("escape.json").display().to_string();
    let mut run = Run::start(["--play", "--record", &replay])?;
    while run.game.quest.stage == Stage::Playing && run.game.quest.seconds < 240.0 {
        play_well(&mut run);
    }
    let seconds = run.game.quest.seconds;
    assert_eq!((run.game.quest.stage, run.game.quest.gems), (Stage::Escaped, GEMS), "after {seconds} s");
    assert_eq!(run.cx.saves.load::<Option<f32>>("best"), Some(seconds));
    let view = run.cx.camera.transform.forward();
    run.finish()?;

    let mut again = Run::start(["--replay", &replay])?;
    again.play(240.0);
    assert_eq!((again.game.quest.stage, again.game.quest.seconds), (Stage::Escaped, seconds));
    assert!(again.cx.camera.transform.forward().distance(view) < 0.01, "the replay looks where its player did");
    Ok(())
}

#[test]
fn the_gate_holds_the_warden_comes_and_the_menu_starts_again() -> Result<()> {
    let mut run = Run::start(["--play"])?;
    while run.game.quest.stage == Stage::Playing && run.game.quest.seconds < 120.0 {
        pursue(&mut run, center(EXIT), Deed::TakeGem);
    }
    assert_eq!(run.game.quest.stage, Stage::Caught);
    run.play(0.1);
    run.cx.input.tap("ui.accept");
    run.play(0.1);
    assert!(run.game.quest.stage == Stage::Playing && run.game.quest.seconds < 0.2);
    Ok(())
}
