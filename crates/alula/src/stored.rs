//! The file format of saves and replays: JSON, in an envelope that says which version wrote it.

use std::path::Path;

use alula_data::{self as data, Mistake};
use serde::{
    Serialize,
    de::{DeserializeOwned, Error as _},
};
use serde_json::Value;

use crate::Migration;

/// Covers the envelope and what the framework itself stores: bindings and replays.
const FORMAT: u64 = 1;

pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// Files up to this size are laid out for people to read and edit.
const READABLE_BYTES: usize = 8 << 10;

/// A file with more wrong values than this counts as damaged.
const MOST_PASSED_OVER: usize = 20;

/// Stands for the checksum while that is worked out.
const NO_CHECK: &str = "--------";

const ALTERED: &str = "it has been altered since it was saved; if that was on purpose, remove its \"check\"";

#[derive(Serialize)]
struct Envelope<T> {
    alula: u64,
    /// The game's [`SAVE_VERSION`](crate::Game::SAVE_VERSION).
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'static str>,
    data: T,
}

/// Each message begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("{0}")]
    Damaged(String),
    #[error("{0}: a newer version of the game wrote it; update the game to use it")]
    Newer(String),
}

/// A file whose envelope is in order.
pub(crate) struct Stored<'a> {
    path: &'a Path,
    text: std::borrow::Cow<'a, str>,
    version: u64,
    data: Value,
}

impl<'a> Stored<'a> {
    /// `path` is for messages.
    pub(crate) fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let damaged = |line, problem: &str| Unreadable::Damaged(Mistake::custom(problem).describe(path, line));
        let text = data::text(bytes).ok_or_else(|| damaged(None, data::NOT_TEXT))?;
        let mut whole: Value = serde_json::from_str(&text).map_err(|error| {
            let problem = format!("it is damaged, or is another kind of file ({error})");
            damaged(Some(error.line()), if error.is_eof() { "it is cut short" } else { &problem })
        })?;
        let entries = whole.as_object_mut().into_iter().flatten();
        let mut entries: Vec<_> = entries.map(|(key, value)| (key.to_lowercase(), value.take())).collect();
        let mut take = |name| entries.extract_if(.., |(key, _)| key == name).next().map(|(_, value)| value);
        let mut number = |name| Some(take(name)?.as_f64()? as u64);
        match (number("alula"), number("version"), take("check"), take("data")) {
            (Some(format), ..) if format > FORMAT => Err(Unreadable::Newer(path.display().to_string())),
            (.., Some(check), _) if !check.as_str().is_some_and(|check| is_intact(&text, check)) => {
                Err(damaged(None, ALTERED))
            }
            (Some(_), Some(version), _, Some(data)) => Ok(Self { path, text, version, data }),
            _ => Err(damaged(None, "it is another kind of file, for it lacks \"alula\", \"version\" or \"data\"")),
        }
    }

    /// Brings the data of the save called `name` up to `version`.
    pub(crate) fn migrated(mut self, name: &str, version: u32, migrate: Migration) -> Result<Self, Unreadable> {
        let from = u32::try_from(self.version).ok().filter(|from| *from <= version);
        let from = from.ok_or_else(|| Unreadable::Newer(self.path.display().to_string()))?;
        (from..version).for_each(|from| migrate(name, from, &mut self.data));
        Ok(self)
    }

    /// The data, and a message for each key that was passed over as misspelt.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<(T, Vec<String>), Unreadable> {
        let (value, slips) = data::read(&self.data).map_err(|mistake| Unreadable::Damaged(self.describe(&mistake)))?;
        Ok((value, slips.iter().map(|slip| self.describe(slip)).collect()))
    }

    /// Like [`read`](Self::read), but also passes over the outermost keys whose values won't do, if the rest then reads.
    pub(crate) fn salvage<T: DeserializeOwned>(mut self) -> Result<(T, Vec<String>), Unreadable> {
        let (whole, mut messages) = (self.read(), Vec::new());
        while let Err(mistake) = data::read::<T>(&self.data) {
            let removed = mistake.keys.first().and_then(|key| self.data.as_object_mut()?.remove(key));
            if removed.is_none() || messages.len() == MOST_PASSED_OVER {
                return whole;
            }
            messages.push(self.describe(&mistake));
        }
        self.read().map(|(value, slips)| (value, [messages, slips].concat()))
    }

    pub(crate) fn describe(&self, mistake: &Mistake) -> String {
        let keys = [&["data".to_owned()], &mistake.keys[..]].concat();
        mistake.describe(self.path, data::line_in_json(&self.text, &keys))
    }
}

/// `is_checked` adds a checksum, by which a later change to the file is noticed.
pub(crate) fn encode(version: u32, is_checked: bool, data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let envelope = Envelope { alula: FORMAT, version, check: is_checked.then_some(NO_CHECK), data };
    let compact = serde_json::to_string(&envelope)?;
    let is_readable = !is_checked || compact.len() <= READABLE_BYTES;
    let text = if is_readable { serde_json::to_string_pretty(&envelope)? } else { compact };
    Ok(if is_checked { text.replacen(NO_CHECK, &checksum(&text), 1) } else { text }.into_bytes())
}

fn is_intact(text: &str, check: &str) -> bool {
    checksum(&text.replacen(check, NO_CHECK, 1)) == check
}

/// The CRC-32 of all but white space, so that line endings and indentation may change.
fn checksum(text: &str) -> String {
    let mut crc = crc32fast::Hasher::new();
    text.split_ascii_whitespace().for_each(|word| crc.update(word.as_bytes()));
    format!("{:08x}", crc.finalize())
}
