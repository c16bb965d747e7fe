//! What a command line may hold.

use std::fmt;

/// One of a game's own command-line arguments. List them in [`Game::FLAGS`](crate::Game::FLAGS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Switch,
    Value(&'static str),
    Positional,
}

impl Flag {
    /// `--name`, which is there or not.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, kind: Kind::Switch, help }
    }

    /// `--name VALUE`. The help shows `placeholder` for the value.
    pub const fn value(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self { name, kind: Kind::Value(placeholder), help }
    }

    /// An optional argument with no dashes. Several are filled in order.
    pub const fn positional(name: &'static str, help: &'static str) -> Self {
        Self { name, kind: Kind::Positional, help }
    }
}

/// How it is typed.
impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.kind {
            Kind::Switch => format!("--{}", self.name),
            Kind::Value(placeholder) => format!("--{} {placeholder}", self.name),
            Kind::Positional => format!("[{}]", self.name.to_uppercase()),
        })
    }
}

/// What every game takes.
pub(super) const COMMON: &[Flag] = &[
    Flag::value("size", "WxH", "The picture's size in pixels"),
    Flag::switch("fullscreen", "Fill the screen (F11 switches)"),
    Flag::switch("no-vsync", "Draw as fast as possible"),
    Flag::value("quality", "LEVEL", "low, medium, high or ultra; by default, what suits the GPU"),
    Flag::value("gpu", "NAME|INDEX", "The device to draw with"),
    Flag::switch("validate", "Turn on Vulkan's validation layers"),
    Flag::switch("headless", "Run with no window or sound device, as fast as possible"),
    Flag::value("seconds", "N", "Stop after this much game time"),
    Flag::value("seed", "N", "Seed the game's random numbers"),
    Flag::value("screenshot", "OUT.png", "Save the last frame, as PNG or JPEG"),
    Flag::value("wav", "OUT.wav", "Save the sound, in place of playing it"),
    Flag::value("record", "FILE", "Save a replay"),
    Flag::value("replay", "FILE", "Play a replay to its end"),
    Flag::value("report", "OUT.json", "Save how the run ended"),
    Flag::value("trace", "OUT.json", "Save a trace of each frame, for Perfetto"),
    Flag::switch("help", "Print this"),
];

pub(crate) fn help(title: &str, program: &str, own: &[Flag]) -> String {
    let positionals = own.iter().filter(|flag| flag.kind == Kind::Positional);
    let positionals: String = positionals.map(|flag| format!(" {flag}")).collect();
    let width = own.iter().chain(COMMON).map(|flag| flag.to_string().len()).max().unwrap_or(0);
    let table = |flags: &[Flag]| flags.iter().map(|flag| format!("\n  {flag:width$}  {}", flag.help)).collect();
    let tables: Vec<String> = [own, COMMON].into_iter().filter(|flags| !flags.is_empty()).map(table).collect();
    format!("{title}\n\nUsage: {program}{positionals} [OPTIONS]\n{}", tables.join("\n"))
}
