use alula_input::{Control, Key, Motion, Mouse, Pad, Stick};
use alula_ui::{Feedback, Menu};

use crate::rig::{Rig, Settings, six_rows};

#[test]
fn keys_and_a_gamepad_do_the_same() {
    let keys = [Key::Enter, Key::Down, Key::Left, Key::Right, Key::Escape].map(Control::from);
    let pad = [Pad::South, Pad::Down, Pad::Left, Pad::Right, Pad::East].map(Control::from);
    for [accept, down, left, right, back] in [keys, pad] {
        let mut rig = Rig::new(six_rows);
        rig.tap([accept, down, accept, down, right, right, down, left, down, left, back]);
        let wanted =
            Settings { plays: 1, backs: 1, shake: true, volume: 0.1, view: 65.0, units: 'y', ..Default::default() };
        assert_eq!(rig.settings, wanted);
    }
}

#[test]
fn the_mouse_works_at_any_dpi() {
    for scale in [1.0, 1.75] {
        let mut rig = Rig::new(six_rows);
        rig.scale = scale;
        rig.click(200.0, 0);
        rig.click(200.0, 1);
        rig.click(500.0, 2);
        rig.click(200.0, 3);
        rig.click(650.0, 4);
        rig.click(20.0, 0);
        let wanted = Settings { plays: 1, shake: true, volume: 0.5, view: 70.0, units: 'f', ..Default::default() };
        assert_eq!(rig.settings, wanted);
    }
}

#[test]
fn a_drag_keeps_its_slider_and_presses_nothing_else() {
    let mut rig = Rig::new(six_rows);
    rig.point(500.0, 2);
    rig.input.feed(Mouse::Left, 1.0);
    rig.frames(1);
    rig.point(690.0, 0);
    rig.input.feed(Mouse::Left, 0.0);
    rig.frames(2);
    assert_eq!((rig.settings.volume, rig.settings.plays), (1.0, 0));
}

#[test]
fn a_resting_pointer_leaves_the_focus_to_the_keys() {
    let mut rig = Rig::new(six_rows);
    rig.point(200.0, 4);
    rig.tap([Key::Down, Key::Enter]);
    assert_eq!((rig.settings.shake, rig.settings.plays), (true, 0));
    rig.point(200.0, 0);
    rig.tap([Key::Enter]);
    assert_eq!(rig.settings.plays, 1, "a pointer that moves takes the focus");
}

#[test]
fn a_held_stick_repeats_and_stops_at_the_end() {
    let mut rig = Rig::new(six_rows);
    rig.input.feed(Stick::LeftY, -1.0);
    rig.frames(1);
    assert_eq!(rig.ui.feedback(), Some(Feedback::Moved));
    rig.frames(200);
    rig.input.feed(Stick::LeftY, 0.0);
    rig.tap([Pad::Down, Pad::South]);
    assert_eq!(rig.settings.plays, 1, "one more press goes round to the top");
}

#[test]
fn the_press_that_opens_a_menu_does_nothing_in_it() {
    let mut rig = Rig::new(six_rows);
    rig.menu = Some(("second", six_rows));
    rig.tap([Key::Enter]);
    assert_eq!(rig.settings.plays, 0);
    rig.tap([Key::Enter]);
    assert_eq!(rig.settings.plays, 1);
}

#[test]
fn typing_edits_at_the_caret_up_to_the_limit() {
    let mut rig = Rig::new(six_rows);
    rig.tap([Key::Up, Key::Enter]);
    rig.type_text("Zoëx\u{8}");
    rig.tap([Key::Left]);
    rig.input.type_text(" ");
    rig.tap([Key::Space]);
    rig.type_text("12345");
    assert_eq!(rig.settings.name, "Zo 12ë");
    assert!(rig.ui.is_capturing());
    rig.tap([Key::Delete, Key::Delete, Key::Escape]);
    assert_eq!((rig.settings.name.as_str(), rig.settings.backs, rig.ui.is_capturing()), ("Zo 12", 0, false));
}

#[test]
fn a_gamepad_can_spell() {
    let mut rig = Rig::new(six_rows);
    rig.tap([Pad::Up, Pad::South, Pad::Right, Pad::Right, Pad::Down, Pad::Right, Pad::West, Pad::South]);
    assert_eq!((rig.settings.name.as_str(), rig.ui.is_capturing()), ("AB", false));
}

#[test]
fn a_long_list_scrolls_with_the_wheel_and_follows_the_focus() {
    let mut rig = Rig::new(|menu, settings| _ = menu.list(&mut settings.index, 0..40));
    rig.input.feed(Motion::Wheel, -2.0);
    rig.frames(60);
    rig.click(200.0, 1);
    assert_eq!(rig.settings.index, 4);
    rig.tap([Key::Up; 5]);
    rig.frames(60);
    rig.click(200.0, 5);
    assert_eq!(rig.settings.index, 39);
}

#[test]
fn the_scroll_bar_can_be_dragged() {
    let mut rig = Rig::new(|menu, settings| _ = menu.list(&mut settings.index, 0..60));
    rig.point(688.0, 0);
    rig.input.feed(Mouse::Left, 1.0);
    rig.frames(1);
    rig.point(600.0, 2);
    rig.input.feed(Mouse::Left, 0.0);
    rig.frames(60);
    assert_eq!(rig.settings.index, 0);
    rig.click(200.0, 0);
    assert_eq!(rig.settings.index, 20);
}

#[test]
fn disabled_rows_are_passed_over() {
    let mut rig = Rig::new(|menu, settings| {
        menu.enable(false);
        settings.plays += u32::from(menu.button("Continue"));
        menu.enable(true);
        menu.toggle("Shake", &mut settings.shake);
    });
    rig.tap([Key::Enter]);
    assert_eq!((rig.settings.shake, rig.settings.plays), (true, 0));
}

#[test]
fn tabs_turn_by_bumper_and_by_click() {
    let mut rig = Rig::new(|menu, settings| _ = menu.tabs(&mut settings.index, &["Game", "Video", "Sound"]));
    rig.tap([Pad::LeftBumper]);
    assert_eq!(rig.settings.index, 2);
    rig.click(400.0, 0);
    assert_eq!(rig.settings.index, 1);
}

fn roll_row(menu: &mut Menu, settings: &mut Settings) {
    settings.plays += u32::from(menu.binding("Roll", "fly.roll"));
    settings.backs += u32::from(menu.back());
}

#[test]
fn controls_are_replaced_added_and_removed() {
    let mut rig = Rig::new(roll_row);
    rig.tap([Key::Right, Key::Enter, Key::Enter]);
    assert_eq!(rig.input.describe("fly.roll"), "A / Enter");
    rig.tap([Key::Right, Key::Enter, Key::L, Key::Left, Key::Left, Key::Delete]);
    assert_eq!((rig.input.describe("fly.roll").as_str(), rig.settings.plays), ("Enter / L", 3));
}

#[test]
fn the_wait_for_a_control_ends_by_escape_by_time_or_with_its_menu() {
    let endings: [fn(&mut Rig); 3] = [|rig| rig.tap([Key::Escape]), |rig| rig.frames(400), |rig| rig.menu = None];
    for end in endings {
        let mut rig = Rig::new(roll_row);
        rig.tap([Key::Enter]);
        assert!(rig.input.is_listening());
        end(&mut rig);
        rig.frames(2);
        assert!(!rig.input.is_listening() && !rig.ui.is_capturing());
        assert_eq!((rig.input.describe("fly.roll").as_str(), rig.settings.plays, rig.settings.backs), ("A / D", 0, 0));
    }
}

#[test]
fn empty_and_odd_values_are_harmless() {
    let mut rig = Rig::new(|menu, settings| {
        menu.choice("None", &mut settings.units, &[("", ' '); 0]);
        menu.choice("Other", &mut settings.units, &[("Only", 'o')]);
        menu.slider("Point", &mut settings.view, 3.0..=3.0);
        menu.tabs(&mut settings.index, &[""; 0]);
        menu.binding("Unknown", "no.such");
    });
    for _ in 0..5 {
        rig.tap([Key::Right, Key::Delete, Key::Down]);
    }
    assert_eq!((rig.settings.units, rig.settings.view, rig.settings.index), ('o', 3.0, 0));
}
