//! TOML files.

use std::{
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use serde::de::{DeserializeOwned, Error as _};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::{Mistake, NOT_TEXT, is_same_name};

/// What comes along with text that is copied from a web page or a word processor.
const PASTED: [(&str, &str); 3] = [
    ("\u{a0}", "; the line has a no-break space, so type its spaces again"),
    ("\u{201c}", "; the line has curly quotes, so type them again"),
    ("```", "; remove the lines of backticks"),
];

/// A mistake in a [`TomlFile`]. It displays as "ship.toml:7: `wing.span`: it must be positive".
#[derive(Debug, thiserror::Error)]
pub struct TomlError {
    /// The file's name.
    pub file: PathBuf,
    /// The line, from 1, unless the mistake is in the file as a whole.
    pub line: Option<usize>,
    /// The key, and what is wrong with it. Text that is not TOML has no key.
    pub mistake: Mistake,
}

impl Display for TomlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mistake.describe(&self.file, self.line))
    }
}

type Result<T> = std::result::Result<T, TomlError>;

/// A TOML file that a person wrote. Its errors give the file, the line and the likely fix.
///
/// Keys and choices may be in any letter case, with spaces or hyphens for underscores, and `3.0` counts as `3`.
///
/// ```
/// #[derive(Debug, serde::Deserialize)]
/// struct Ship {
///     top_speed: f32,
/// }
///
/// let file = alula_data::TomlFile::new("ship.toml", b"Top-Speed = -3")?;
/// assert_eq!(file.read::<Ship>()?.top_speed, -3.0);
/// let error = file.blame("top_speed", "it must be positive");
/// assert_eq!(error.to_string(), "ship.toml:1: `top_speed`: it must be positive");
/// # Ok::<(), alula_data::TomlError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TomlFile {
    name: PathBuf,
    text: String,
    tree: Value,
}

impl TomlFile {
    /// Parses UTF-8, or UTF-16 with its byte order mark. `name` is for messages.
    pub fn new(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::parse(name.as_ref().to_owned(), bytes)
    }

    fn parse(name: PathBuf, bytes: &[u8]) -> Result<Self> {
        let unreadable =
            |line, problem: &str| TomlError { file: name.clone(), line, mistake: Mistake::custom(problem) };
        let text = super::text(bytes).ok_or_else(|| unreadable(None, NOT_TEXT))?.into_owned();
        let tree = toml::from_str(&text).map_err(|error| {
            let line = line_at(&text, error.span().map_or(0, |span| span.start));
            let pasted = PASTED.iter().find(|(mark, _)| text.lines().nth(line - 1).is_some_and(|it| it.contains(mark)));
            unreadable(Some(line), &[error.message(), pasted.map_or("", |(_, advice)| advice)].concat())
        })?;
        Ok(Self { name, text, tree })
    }

    /// Its contents as a `T`. A key that `T` lacks is an error if it looks misspelt, or under `deny_unknown_fields`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let (value, slips) = super::read(&self.tree).map_err(|mistake| self.error(mistake))?;
        slips.into_iter().next().map_or(Ok(value), |slip| Err(self.error(slip)))
    }

    /// An error about a value that was read but won't do, by a key such as `wing.span` or `planes.0.speed`.
    pub fn blame(&self, key: &str, problem: impl Display) -> TomlError {
        self.error(Mistake { keys: key.split('.').map(str::to_owned).collect(), problem: problem.to_string() })
    }

    /// Blames `key` unless its value lies from `low` to `high`.
    pub fn ensure_within(&self, key: &str, value: f64, low: f64, high: f64) -> Result<()> {
        let problem = format_args!("it is {value}, but must be from {low} to {high}");
        if (low..=high).contains(&value) { Ok(()) } else { Err(self.blame(key, problem)) }
    }

    /// Blames `key` unless something holds.
    pub fn ensure(&self, holds: bool, key: &str, problem: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.blame(key, problem)) }
    }

    fn error(&self, mistake: Mistake) -> TomlError {
        TomlError { file: self.name.clone(), line: self.line_of(&mistake.keys), mistake }
    }

    /// The line of the last of `keys` that the file has.
    fn line_of(&self, keys: &[String]) -> Option<usize> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let starts = keys.iter().scan(&root, |holder, key| {
            let value = match *holder {
                DeValue::Table(table) => table.iter().find(|(name, _)| is_same_name(name.get_ref(), key))?.1,
                DeValue::Array(items) => items.get(key.parse::<usize>().ok()?)?,
                _ => return None,
            };
            *holder = value.get_ref();
            Some(value.span().start)
        });
        starts.last().map(|start| line_at(&self.text, start))
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
