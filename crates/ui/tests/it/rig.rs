//! A settings menu and the loop round it.

use alula_input::{Control, Input, Key, Mouse, axis};
use alula_render::{Canvas, Rect};
use alula_ui::{Menu, Steps, Ui};

/// With the default theme, rows are 44 tall and the first starts 16 below the top of the panel.
pub(crate) const AREA: Rect = Rect::new(100.0, 0.0, 600.0, 32.0 + 44.0 * 6.0);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub plays: u32,
    pub backs: u32,
    pub shake: bool,
    pub volume: f32,
    pub view: f32,
    pub units: char,
    pub name: String,
    pub index: usize,
}

pub(crate) fn six_rows(menu: &mut Menu, settings: &mut Settings) {
    settings.plays += u32::from(menu.button("Play"));
    menu.toggle("Shake", &mut settings.shake);
    menu.slider("Volume", &mut settings.volume, 0.0..=1.0);
    menu.slider("View", &mut settings.view, Steps::new(50.0..=110.0, 5.0).unit("°"));
    menu.choice("Units", &mut settings.units, &[("Metres", 'm'), ("Feet", 'f'), ("Yards", 'y')]);
    menu.text_entry("Name", &mut settings.name, 6);
    settings.backs += u32::from(menu.back());
}

type Rows = fn(&mut Menu, &mut Settings);

pub(crate) struct Rig {
    pub input: Input,
    pub canvas: Canvas,
    pub ui: Ui,
    pub settings: Settings,
    pub scale: f32,
    /// The open menu's name and rows.
    pub menu: Option<(&'static str, Rows)>,
}

impl Rig {
    pub(crate) fn new(rows: Rows) -> Self {
        let mut input = Input::default();
        input.bind("fly.roll", axis(Key::A, Key::D));
        let (ui, settings) = (Ui::new(&mut input), Settings { view: 70.0, units: 'm', ..Settings::default() });
        let mut rig = Self { input, canvas: Canvas::new(), ui, settings, scale: 1.0, menu: Some(("first", rows)) };
        rig.frames(1);
        rig
    }

    pub(crate) fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.input.begin_frame();
            self.ui.begin_frame(&mut self.input, 1.0 / 60.0);
            self.canvas.begin([1600, 900], self.scale);
            if let Some((name, rows)) = self.menu {
                self.ui.menu(&mut self.input, &mut self.canvas, name, AREA, |menu| rows(menu, &mut self.settings));
            }
        }
    }

    pub(crate) fn tap<C: Into<Control>>(&mut self, controls: impl IntoIterator<Item = C>) {
        for control in controls.into_iter().map(Into::into) {
            self.input.feed(control, 1.0);
            self.frames(1);
            self.input.feed(control, 0.0);
            self.frames(1);
        }
    }

    pub(crate) fn point(&mut self, x: f32, row: u8) {
        self.input.set_cursor(Some([x * self.scale, (38.0 + 44.0 * f32::from(row)) * self.scale].into()));
        self.frames(1);
    }

    pub(crate) fn click(&mut self, x: f32, row: u8) {
        self.point(x, row);
        self.tap([Mouse::Left]);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.input.type_text(text);
        self.frames(1);
    }
}
