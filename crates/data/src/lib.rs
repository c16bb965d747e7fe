#![doc = include_str!("../README.md")]

mod json;
mod mistake;
mod reader;
mod toml;

use std::borrow::Cow;

pub use self::{
    json::line_in_json,
    mistake::{Mistake, likeliest},
    reader::read,
    toml::{TomlError, TomlFile},
};

/// What to say when [`text`] fails.
pub const NOT_TEXT: &str = "it is not Unicode text; save it as UTF-8";

/// Takes UTF-8, or UTF-16 with its byte order mark.
pub fn text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    (!is_garbled).then_some(text)
}

/// What is left of a name without its letter case, spaces, hyphens and underscores.
fn plain(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !" -_".contains(*letter)).flat_map(char::to_lowercase)
}

/// Whether two names differ only in letter case, spaces, hyphens and underscores.
pub fn is_same_name(a: &str, b: &str) -> bool {
    plain(a).eq(plain(b))
}
