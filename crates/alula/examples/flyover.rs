//! Fly over any heightmap, with sky, water and forests: `cargo run --example flyover -- FILE`.

use alula::prelude::*;

struct Flyover;

impl Game for Flyover {
    const FLAGS: &[Flag] = &[Flag::positional("file", "The heightmap to fly over")];

    fn start(cx: &mut Context) -> Result<Self> {
        let land = cx.load_landscape(cx.options.path("file").context("name a heightmap file")?)?;
        let bounds = land.terrain().bounds();
        cx.rig = Rig::Fly(FlyCamera::new([0.0, bounds.max.y, 0.4 * bounds.size().z], bounds.center(), 300.0));
        cx.renderer.environment.sun.set_hour(15.0);
        Ok(Self)
    }

    fn frame(&mut self, cx: &mut Context) {
        cx.canvas.text([16.0, 16.0], "Drag to look, WASD to fly", TextStyle::new(18.0).shadow());
    }
}

fn main() -> ExitCode {
    alula::run::<Flyover>("Alula flyover")
}
