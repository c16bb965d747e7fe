//! The command line.

mod flag;

use std::{collections::BTreeMap, ffi::OsString, fmt::Display, path::PathBuf, str::FromStr};

use alula_math::UVec2;
use alula_render::Quality;
use lexopt::Arg;

pub use self::flag::Flag;
pub(crate) use self::flag::help;
use self::flag::{COMMON, Kind};

/// Every Vulkan device that Alula runs on can draw a picture with this side.
const LONGEST_SIDE: u32 = 8192;

/// A mistake on the command line. Returned from a game's hooks, it ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// How a run was asked for: the flags that every game takes, and the game's [own](crate::Game::FLAGS).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `--size`, in pixels. By default 1280 x 720, scaled for the display.
    pub size: Option<UVec2>,
    /// `--fullscreen`.
    pub fullscreen: bool,
    /// `--no-vsync`.
    pub no_vsync: bool,
    /// `--quality`.
    pub quality: Option<Quality>,
    /// `--gpu`.
    pub gpu: Option<String>,
    /// `--validate`.
    pub validate: bool,
    /// `--headless`.
    pub headless: bool,
    /// `--seconds`.
    pub seconds: Option<f64>,
    /// `--seed`. By default it is 0 when headless, and otherwise different in each run.
    pub seed: Option<u64>,
    /// `--screenshot`.
    pub screenshot: Option<PathBuf>,
    /// `--wav`.
    pub wav: Option<PathBuf>,
    /// `--record`.
    pub record: Option<PathBuf>,
    /// `--replay`.
    pub replay: Option<PathBuf>,
    /// `--report`.
    pub report: Option<PathBuf>,
    /// `--trace`.
    pub trace: Option<PathBuf>,
    pub(crate) help: bool,
    flags: &'static [Flag],
    given: BTreeMap<&'static str, OsString>,
}

impl Options {
    /// Reads arguments, without the program's name, for a game with these flags of its own.
    pub fn parse(flags: &'static [Flag], args: impl IntoIterator<Item: Into<OsString>>) -> Result<Self, UsageError> {
        Self::from_list(flags, args.into_iter().map(Into::into).collect())
    }

    fn from_list(flags: &'static [Flag], args: Vec<OsString>) -> Result<Self, UsageError> {
        let given = split(flags, args).map_err(|error| UsageError(error.to_string()))?;
        let raw = Self { flags, given, ..Self::default() };
        let is_time = |seconds: &f64| (0.0..1e9).contains(seconds);
        let mut options = Self {
            size: raw.read("size", &format!("a size such as 1280x720, up to {LONGEST_SIDE} a side"), size)?,
            fullscreen: raw.has("fullscreen"),
            no_vsync: raw.has("no-vsync"),
            quality: raw.read("quality", "low, medium, high or ultra", |text| text.to_lowercase().parse().ok())?,
            gpu: raw.value("gpu")?,
            validate: raw.has("validate"),
            headless: raw.has("headless"),
            seconds: raw
                .read("seconds", "a number of seconds, such as 2.5", |text| text.parse().ok().filter(is_time))?,
            seed: raw.read("seed", "a whole number", |text| text.parse().ok())?,
            screenshot: raw.path("screenshot"),
            wav: raw.path("wav"),
            record: raw.path("record"),
            replay: raw.path("replay"),
            report: raw.path("report"),
            trace: raw.path("trace"),
            help: raw.has("help"),
            ..raw
        };
        options.given.retain(|name, _| flags.iter().any(|flag| flag.name == *name));
        Ok(options)
    }

    /// Whether one of the game's own flags was given.
    ///
    /// # Panics
    ///
    /// This and the other methods that take a name panic if [`Game::FLAGS`](crate::Game::FLAGS) doesn't list it.
    #[track_caller]
    pub fn has(&self, name: &str) -> bool {
        self.given.contains_key(self.declared(name))
    }

    /// A flag's value.
    #[track_caller]
    pub fn text(&self, name: &str) -> Option<&str> {
        self.given.get(self.declared(name)).map(|value| value.to_str().unwrap_or("\u{fffd}"))
    }

    /// A flag's value as an absolute path, so that it is never mistaken for the name of one of the game's assets.
    #[track_caller]
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.given.get(self.declared(name)).map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()))
    }

    /// A flag's value, parsed.
    #[track_caller]
    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, UsageError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        text.trim().parse().map(Some).map_err(|error| UsageError(format!("--{name} cannot be {text:?}: {error}")))
    }

    /// Sets or clears one of the game's own flags. A replay stores them, so set what a menu chose before recording.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        match value {
            Some(value) => self.given.insert(self.declared(name), value.into()),
            None => self.given.remove(self.declared(name)),
        };
    }

    pub(crate) fn own_flags(&self) -> BTreeMap<String, String> {
        self.given.iter().map(|(name, value)| (name.to_string(), value.to_string_lossy().into_owned())).collect()
    }

    /// Takes those of a replay's flags that the game still has and the command line doesn't give.
    pub(crate) fn fill_in(&mut self, stored: &BTreeMap<String, String>) {
        for (flag, value) in self.flags.iter().filter_map(|flag| Some((flag, stored.get(flag.name)?))) {
            self.given.entry(flag.name).or_insert_with(|| value.into());
        }
    }

    #[track_caller]
    fn declared(&self, name: &str) -> &'static str {
        let Some(flag) = self.flags.iter().chain(COMMON).find(|flag| flag.name == name) else {
            panic!("there is no flag `{name}`: add it to the game's `FLAGS`");
        };
        flag.name
    }

    fn read<T>(&self, name: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, UsageError> {
        let refuse = |text| UsageError(format!("--{name} takes {wanted}, not {text:?}"));
        self.text(name).map(|text| parse(text.trim()).ok_or_else(|| refuse(text))).transpose()
    }
}

fn split(own: &[Flag], args: Vec<OsString>) -> Result<BTreeMap<&'static str, OsString>, lexopt::Error> {
    let (mut parser, mut given) = (lexopt::Parser::from_args(args), BTreeMap::new());
    let mut positionals = own.iter().filter(|flag| flag.kind == Kind::Positional);
    let named = |name: &str| own.iter().chain(COMMON).find(|flag| flag.name == name && flag.kind != Kind::Positional);
    while let Some(arg) = parser.next()? {
        let flag = match &arg {
            Arg::Long(name) => named(name),
            Arg::Short(letter) => named("help").filter(|_| *letter == 'h'),
            Arg::Value(_) => positionals.next(),
        };
        let Some(flag) = flag else { return Err(arg.unexpected()) };
        let value = match (arg, flag.kind) {
            (Arg::Value(value), _) => value,
            (_, Kind::Value(placeholder)) => match parser.value() {
                // A forgotten value must not turn the next flag into the name of a file.
                Ok(value) if !value.as_encoded_bytes().starts_with(b"--") => value,
                _ => return Err(format!("--{} needs a value: {placeholder}", flag.name).into()),
            },
            _ => OsString::new(),
        };
        given.insert(flag.name, value);
    }
    Ok(given)
}

fn size(text: &str) -> Option<UVec2> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    Some(UVec2::new(side(width)?, side(height)?))
}
