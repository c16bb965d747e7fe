//! egui in a game.

use alula::{
    egui::{self, Color32, Event, Pos2},
    prelude::*,
};

use crate::Empty;

const OUTSIDE: Pos2 = egui::pos2(300.0, 150.0);

/// A panel with a button that turns it from red to green, a text field and a blue picture.
#[derive(Default)]
struct Panel {
    is_hidden: bool,
    is_green: bool,
    text: String,
    picture: Option<egui::TextureHandle>,
    /// Where the button, the field and the picture are.
    places: Vec<egui::Rect>,
    fired: u32,
}

impl Game for Panel {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("fire", Mouse::Left.or(Key::Space).or(Motion::Wheel).or(Pad::South));
        Empty::start(cx).map(|_| Self::default())
    }

    fn step(&mut self, cx: &mut Context) {
        self.fired += u32::from(cx.input.pressed("fire"));
    }

    fn frame(&mut self, cx: &mut Context) {
        if self.is_hidden {
            return;
        }
        cx.egui(|ui, _| {
            let blue = || egui::ColorImage::filled([16, 16], Color32::BLUE);
            let picture = &*self.picture.get_or_insert_with(|| ui.load_texture("blue", blue(), Default::default()));
            let fill = if self.is_green { Color32::from_rgb(20, 90, 30) } else { Color32::from_rgb(90, 20, 30) };
            egui::Panel::left("panel").exact_size(100.0).frame(egui::Frame::NONE.fill(fill)).show(ui, |ui| {
                let button = ui.button("Green");
                self.is_green |= button.clicked();
                self.places = vec![button.rect, ui.text_edit_singleline(&mut self.text).rect, ui.image(picture).rect];
            });
        });
    }
}

fn start() -> Headless<Panel> {
    let mut run = Headless::start(["--size", "320x180", "--validate", "--quality", "low"]).unwrap();
    run.play(0.1);
    run
}

/// Tells both egui and the actions, as a window does.
fn click(run: &mut Headless<Panel>, pos: Pos2) {
    run.cx.feed_egui(Event::PointerMoved(pos));
    run.play(0.05);
    for pressed in [true, false] {
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        run.cx.feed_egui(Event::PointerButton { pos, button, pressed, modifiers });
        run.cx.input.feed(Mouse::Left, pressed.into());
        run.play(0.05);
    }
}

/// Taps a control, and says whether the game saw that.
fn fires(run: &mut Headless<Panel>, control: impl Into<alula::input::Control> + Copy) -> bool {
    let before = run.game.fired;
    run.cx.input.feed(control, 1.0);
    run.cx.input.feed(control, 0.0);
    run.play(0.05);
    run.game.fired > before
}

#[track_caller]
fn assert_shows(run: &mut Headless<Panel>, at: Pos2, color: [u8; 3]) {
    let seen = run.screenshot().unwrap().pixel(at.x as u32, at.y as u32);
    assert!(std::iter::zip(seen, color).all(|(seen, wanted)| seen.abs_diff(wanted) <= 2), "{seen:?} is not {color:?}");
    assert_eq!(run.cx.renderer.validation_messages(), [""; 0]);
}

#[test]
fn a_click_works_a_widget_and_not_the_game() {
    let mut run = start();
    let (button, panel) = (run.game.places[0].center(), egui::pos2(50.0, 150.0));
    assert_shows(&mut run, panel, [90, 20, 30]);
    click(&mut run, button);
    assert_shows(&mut run, panel, [20, 90, 30]);
    assert_shows(&mut run, OUTSIDE, [0, 0, 0]);
    assert_eq!(run.game.fired, 0);
    assert!(!fires(&mut run, Motion::Wheel) && fires(&mut run, Key::Space));
    click(&mut run, OUTSIDE);
    assert_eq!(run.game.fired, 2);
}

#[test]
fn a_text_field_takes_the_keys_until_it_is_hidden() {
    let mut run = start();
    let field = run.game.places[1];
    let ink = |run: &mut Headless<Panel>| {
        let (picture, y) = (run.screenshot().unwrap(), field.center().y as u32);
        (8..60).filter(|&x| picture.pixel(x, y)[1] > 100).count()
    };
    click(&mut run, field.center());
    assert!(ink(&mut run) <= 2, "only the caret shows");
    run.cx.feed_egui(Event::Text("WåMÆ".into()));
    assert!(!fires(&mut run, Key::Space) && fires(&mut run, Pad::South));
    assert_eq!(run.game.text, "WåMÆ");
    assert!(ink(&mut run) > 8);

    run.game.is_hidden = true;
    run.play(0.05);
    assert!(fires(&mut run, Key::Space) && fires(&mut run, Mouse::Left));
}

#[test]
fn a_key_that_was_down_comes_up() {
    let mut run = start();
    let field = run.game.places[1].center();
    run.cx.input.feed(Key::Space, 1.0);
    click(&mut run, field);
    assert!(run.cx.input.held("fire"));
    run.cx.input.feed(Key::Space, 0.0);
    run.play(0.05);
    assert!(!run.cx.input.held("fire"));
}

#[test]
fn a_captured_pointer_and_tab_stay_with_the_game() {
    let mut run = start();
    let button = run.game.places[0].center();
    run.cx.window.cursor = Cursor::Captured;
    click(&mut run, button);
    assert_eq!((run.game.is_green, run.game.fired), (false, 1));
    let modifiers = egui::Modifiers::NONE;
    run.cx.feed_egui(Event::Key { key: egui::Key::Tab, physical_key: None, pressed: true, repeat: false, modifiers });
    run.play(0.05);
    assert!(fires(&mut run, Key::Space));
}

#[test]
fn part_of_a_texture_can_change() {
    let mut run = start();
    let place = run.game.places[2].shrink(3.0);
    let patch = egui::ColorImage::filled([8, 8], Color32::YELLOW);
    run.game.picture.as_mut().unwrap().set_partial([8, 0], patch, Default::default());
    run.play(0.05);
    assert_shows(&mut run, place.right_top(), [255, 255, 0]);
    assert_shows(&mut run, place.left_top(), [0, 0, 255]);
    assert_shows(&mut run, place.right_bottom(), [0, 0, 255]);
}
