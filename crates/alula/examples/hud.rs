//! Flat drawing: shapes, text, a sprite and clipping. Give it a font to see other scripts: `-- --font FILE`.

use alula::prelude::*;

struct Hud {
    badge: TextureId,
}

impl Game for Hud {
    const FLAGS: &[Flag] = &[Flag::value("font", "FILE", "A font for the characters that the built-in one lacks")];

    fn start(cx: &mut Context) -> Result<Self> {
        if let Some(path) = cx.options.path("font") {
            cx.load_font(path)?;
        }
        let checks =
            Image::from_fn(64, 64, |x, y| if (x / 16 + y / 16) % 2 == 0 { [255; 4] } else { [20, 20, 20, 255] });
        Ok(Self { badge: cx.renderer.add_texture(&checks)? })
    }

    fn frame(&mut self, cx: &mut Context) {
        let (seconds, amber, dark) = (cx.time.seconds() as f32, Color::hex(0xffb43c), Color::hex(0x0c121b));
        let speed = 0.6 + 0.3 * seconds.sin();
        let font_given = cx.options.has("font");

        // Inside, the screen is 360 units tall whatever its size.
        cx.canvas.scaled(cx.canvas.size().y / 360.0, |canvas| {
            let panel = Rect::centered(canvas.bounds().center(), [480.0, 240.0]);
            canvas.shadow(panel.moved([0.0, 8.0]), 12.0, 20.0, Color::BLACK.with_alpha(0.6));
            canvas.rounded_rect(panel, 12.0, Paint::Vertical(Color::hex(0x223044), dark));

            let (dial, needle) = (panel.min + 120.0, 2.36 + 4.7 * speed);
            canvas.arc(dial, 80.0, 2.36..7.06, 10.0, dark);
            canvas.arc(dial, 80.0, 2.36..needle, 10.0, amber);
            canvas
                .rotated(dial, needle, |canvas| canvas.polygon([[72.0, 0.0], [58.0, -6.0], [58.0, 6.0]], Color::WHITE));
            let figure = TextStyle::new(44.0).bold().anchor(Anchor::Center);
            canvas.text(dial, format_args!("{:.0}", 400.0 * speed), figure);
            canvas.text(dial + vec2(0.0, 62.0), "KM/H", figure.size(12.0).spacing(0.15).color(amber));

            let column = panel.min + vec2(240.0, 40.0);
            canvas.sprite([column.x, column.y, 32.0, 32.0], self.badge);
            canvas.text(column + vec2(44.0, 16.0), "Valley Run", TextStyle::new(26.0).bold().anchor(Anchor::Left));
            let brief = if font_given {
                "Привет · Γειά σου · שלום · مرحبا"
            } else {
                "Follow the gates round the bend, then climb at 15° → over the ridge."
            };
            canvas.text(column + vec2(0.0, 48.0), brief, TextStyle::new(15.0).wrap(210.0));
            canvas.clipped([column.x, column.y + 130.0, 210.0, 24.0], |canvas| {
                let scrolled = column + vec2(-(30.0 * seconds) % 240.0, 132.0);
                canvas.text(
                    scrolled,
                    "Wind 270° at 12 knots  ·  Clear skies  ·  Runway 27 open",
                    TextStyle::new(15.0).color(amber),
                );
            });
        });
    }
}

fn main() -> ExitCode {
    alula::run::<Hud>("HUD")
}
