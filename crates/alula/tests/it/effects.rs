//! Particles, fonts and the overlay, through the context.

use alula::prelude::*;

struct Chimney;

impl Game for Chimney {
    fn start(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        cx.renderer.effects.emit(&Particles::SMOKE, [0.0; 3], 30.0);
    }

    fn frame(&mut self, cx: &mut Context) {
        cx.renderer.effects.emit(&Particles::SMOKE, [0.0; 3], 10.0);
    }
}

#[test]
fn effects_keep_to_the_games_clock() {
    let mut run = Headless::<Chimney>::start(["--size", "64x64"]).unwrap();
    for (scale, paused, born) in [(1.0, false, 40), (1.0, true, 40), (0.5, false, 60)] {
        (run.cx.time.scale, run.cx.time.paused) = (scale, paused);
        (0..60).for_each(|_| run.frame(1.0 / 60.0));
        assert_eq!(run.cx.renderer.effects.particle_count(), born);
    }
}

#[test]
fn a_font_is_found_among_the_assets_and_a_bad_one_is_named() {
    let mut cx = Headless::<crate::Empty>::start([]).unwrap().cx;
    cx.assets.embed("heavy.ttf", include_bytes!("../../../render/fonts/AlulaSans-Bold.ttf"));
    cx.assets.embed("page.ttf", b"<html>");
    let style = TextStyle::new(20.0).font(cx.load_font("heavy.ttf").unwrap());
    assert_eq!(cx.canvas.measure("Wide", style), cx.canvas.measure("Wide", style.bold()));
    assert!(cx.load_font("page.ttf").unwrap_err().to_string().contains("page.ttf"));
}

#[test]
fn f3_shows_the_overlay() {
    let mut run = Headless::<crate::Empty>::start(["--size", "320x240"]).unwrap();
    let lit = |image: Image| image.levels[0].as_chunks::<4>().0.iter().filter(|pixel| pixel[0] > 100).count();
    assert_eq!(lit(run.screenshot().unwrap()), 0);
    run.cx.input.feed(Key::F3, 1.0);
    run.draw().unwrap();
    assert!(lit(run.screenshot().unwrap()) > 1000);
}
