//! `text`: how long a screen full of text takes.

use std::time::Instant;

use alula::{json::json, prelude::*};

use crate::lap::Lap;

const CHARACTERS_IN_A_LINE: u32 = 50;
/// About the room that a line takes, in ems.
const LINE: Vec2 = vec2(27.0, 1.25);

/// Fills the screen with text, and prints the time for a frame as JSON.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many characters.
    size: u32,
    #[command(flatten)]
    lap: Lap,
    /// Changes every line on every frame, so that all of it is shaped anew.
    #[arg(long)]
    changing: bool,
}

#[derive(Default)]
struct Page {
    lines: u32,
    changing: bool,
}

impl Game for Page {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.renderer.environment.sky = Sky::Plain { background: Color::BLACK, ambient: Color::BLACK };
        cx.renderer.environment.sun.shadow_distance = 0.0;
        Ok(Self::default())
    }

    fn frame(&mut self, cx: &mut Context) {
        let (screen, lines) = (cx.canvas.size(), self.lines as f32);
        let columns = (lines * (screen.x / LINE.x) / (screen.y / LINE.y)).sqrt().ceil();
        let pitch = screen / vec2(columns, (lines / columns).ceil());
        for line in 0..self.lines {
            let place = vec2(line as f32 % columns, (line as f32 / columns).floor()) * pitch;
            let number = u64::from(line) + if self.changing { cx.time.steps() * u64::from(self.lines) } else { 0 };
            let text = format_args!("{number:07} Five quick gliders jump the wavy box ridge");
            cx.canvas.text(place, text, (pitch / LINE).min_element());
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let started = Instant::now();
    let mut run = args.lap.start::<Page>(&["--quality", "low"])?;
    run.game = Page { lines: args.size.div_ceil(CHARACTERS_IN_A_LINE), changing: args.changing };
    let labels = json!({ "scene": "text", "size": args.size, "changing": args.changing });
    args.lap.time(started, labels, &mut run, |_, _| Ok(()))
}
