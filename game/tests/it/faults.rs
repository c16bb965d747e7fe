//! Devices that go away, a machine that stalls, and a game that must end.

use alula::{Saves, prelude::*};
use alula_ridgeline::{Screen, records::Records, settings::Settings, sim::Outcome};

use crate::playing::{body, hold, press, start};

#[test]
fn a_gamepad_that_is_unplugged_in_a_turn_pauses_the_flight_and_lets_go() {
    let mut run = start(&["free"]);
    run.cx.input.feed_from(Some(0), Stick::LeftX.into(), 0.5);
    run.cx.input.feed_from(Some(0), Pad::South.into(), 1.0);
    run.play(0.7);
    assert!(body(&run).rates.x > 0.3);
    run.cx.input.unplug(0);
    run.play(0.1);
    assert_eq!(run.game.screen, Screen::Paused);
    press(&mut run, &[Key::Escape]);
    run.play(2.0);
    assert!(run.game.screen == Screen::Flying && body(&run).rates.x.abs() < 0.05);
    assert!(run.game.flight.sortie.ordnance.bullets.is_empty());
}

#[test]
fn a_stall_of_five_seconds_in_a_dive_skips_nothing() {
    let mut run = start(&["free", "--aircraft", "jet"]);
    let [steady, stalling] = [1.0 / 60.0, 5.0].map(|frame| {
        run.cx.input.tap("flight.restart");
        run.frame(0.0);
        hold(&mut run, Key::W, 3.0);
        while run.game.flight.sortie.outcome == Outcome::Flying {
            let before = run.game.flight.sortie.seconds;
            run.frame(frame);
            assert!(run.game.flight.sortie.seconds - before < 0.26 && run.cx.camera.transform.is_finite());
        }
        (run.game.flight.sortie.outcome.clone(), body(&run).position)
    });
    assert!(matches!(steady.0, Outcome::Crashed(_)));
    assert_eq!(stalling, steady);
}

#[test]
fn a_win_and_a_changed_setting_are_saved_when_the_game_must_exit() {
    let (folder, mods) = (tempfile::tempdir().unwrap(), crate::saved::version(1).join("mods"));
    let mut run = start(&["hop", "--mods", mods.to_str().unwrap()]);
    run.cx.saves = Saves::in_folder(folder.path());
    assert!(run.play_until(10.0, |game, _| game.flight.sortie.outcome != Outcome::Flying));
    press(&mut run, &[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Down, Key::Right]);
    assert_eq!(run.game.screen, Screen::Settings);
    let (mission, settings) = (run.game.flight.sortie.mission.clone(), run.game.settings.clone());
    run.cx.fail(std::io::Error::other("the device was lost"));
    assert!(run.finish().is_err());

    let mut saves = Saves::in_folder(folder.path());
    assert!(saves.load::<Records>("records").best(&mission).is_some() && saves.get::<Replay>("ghosts/hop").is_some());
    assert!(saves.load::<Settings>("settings") == settings && settings != Settings::default());
}
