//! Fly over any heightmap, with sky, water and forests: `cargo run --example flyover -- FILE`.

use alula::prelude::*;

struct Flyover;

impl Game for Flyover {
    const FLAGS: &[Flag] = &[
        Flag::positional("file", "The heightmap to fly over"),
        Flag::value("from", "X,Y,Z", "Where to start, in metres east, up and south of the map's middle"),
        Flag::value("to", "X,Y,Z", "Where to look"),
        Flag::value("hour", "HOUR", "The time of day"),
    ];

    fn start(cx: &mut Context) -> Result<Self> {
        let land = cx.load_landscape(cx.options.path("file").context("name a heightmap file")?)?;
        let bounds = land.terrain().bounds();
        let eye = point(cx, "from")?.unwrap_or(dvec3(0.0, bounds.max.y, 0.4 * bounds.size().z));
        cx.rig = Rig::Fly(FlyCamera::new(eye, point(cx, "to")?.unwrap_or(bounds.center()), 300.0));
        cx.renderer.environment.sun.set_hour(cx.options.value("hour")?.unwrap_or(15.0));
        Ok(Self)
    }

    fn frame(&mut self, cx: &mut Context) {
        if !cx.options.has("from") {
            cx.canvas.text([16.0, 16.0], "Drag to look, WASD to fly", TextStyle::new(18.0).shadow());
        }
    }
}

fn point(cx: &Context, flag: &str) -> Result<Option<DVec3>> {
    let parse = |text| alula::json::from_str(&format!("[{text}]")).with_context(|| format!("--{flag} takes X,Y,Z"));
    cx.options.text(flag).map(parse).transpose()
}

fn main() -> ExitCode {
    alula::run::<Flyover>("Alula flyover")
}
