//! A settings menu that works by mouse, keys and gamepad.

use alula::{prelude::*, ui::Steps};

struct Settings {
    tab: usize,
    name: String,
    volume: f32,
    field_of_view: f32,
}

impl Game for Settings {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("roll", axis(Key::A, Key::D).or(Stick::LeftX));
        cx.input.bind("fire", Key::Space.or(Pad::RightTrigger));
        Ok(Self { tab: 0, name: "Rook".into(), volume: 0.8, field_of_view: 60.0 })
    }

    fn frame(&mut self, cx: &mut Context) {
        let leaving = cx.canvas.scaled(cx.canvas.size().y / 600.0, |canvas| {
            let area = Rect::centered(canvas.bounds().center(), [620.0, 520.0]);
            cx.ui.menu(&mut cx.input, canvas, "settings", area, |menu| {
                menu.title("Settings");
                menu.tabs(&mut self.tab, &["Game", "Controls"]);
                if self.tab == 0 {
                    menu.text_entry("Call sign", &mut self.name, 12);
                    menu.slider("Volume", &mut self.volume, 0.0..=1.0);
                    menu.slider("Field of view", &mut self.field_of_view, Steps::new(40.0..=100.0, 5.0).unit("°"));
                    menu.hint("A wider view feels faster.");
                    let mut quality = cx.renderer.settings.quality;
                    if menu.choice("Quality", &mut quality, &Quality::ALL.map(|quality| (quality, quality))) {
                        cx.renderer.settings = quality.into();
                    }
                    menu.toggle("Fullscreen", &mut cx.window.fullscreen);
                    menu.toggle("Performance overlay", &mut cx.overlay.visible);
                } else {
                    menu.binding("Roll", "roll");
                    menu.binding("Fire", "fire");
                }
                menu.gap();
                menu.button("Quit") || menu.back()
            })
        });
        cx.camera.projection = Projection::perspective(self.field_of_view.to_radians());
        cx.audio.set_volume(Bus::MASTER, self.volume);
        if leaving {
            cx.quit();
        }
    }
}

fn main() -> ExitCode {
    alula::run::<Settings>("Menu")
}
