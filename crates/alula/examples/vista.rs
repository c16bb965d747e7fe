//! One view of a heightmap, from any place and at any hour, by the game's own command-line flags.

use alula::prelude::*;

struct Vista;

impl Game for Vista {
    const FLAGS: &[Flag] = &[
        Flag::positional("file", "The heightmap"),
        Flag::value("from", "X,Y,Z", "Where to stand, in metres east, up and south of the map's middle"),
        Flag::value("to", "X,Y,Z", "Where to look"),
        Flag::value("hour", "HOUR", "The time of day"),
    ];

    fn start(cx: &mut Context) -> Result<Self> {
        cx.load_landscape(cx.options.path("file").context("name a heightmap file")?)?;
        cx.camera.look_from(point(&cx.options, "from")?, point(&cx.options, "to")?);
        cx.renderer.environment.sun.set_hour(cx.options.value("hour")?.unwrap_or(15.0));
        Ok(Self)
    }
}

fn point(options: &Options, flag: &str) -> Result<DVec3> {
    let list = format!("[{}]", options.text(flag).unwrap_or_default());
    alula::json::from_str(&list).with_context(|| format!("give --{flag} as X,Y,Z"))
}

fn main() -> ExitCode {
    alula::run::<Vista>("Alula vista")
}
