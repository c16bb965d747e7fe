//! What can go wrong, and where.

use std::fmt;

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in a file, or in a document that is to be written. Text from the file is escaped in the message.
// Boxed so that a `Result` stays small on the hot paths.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.0.map(|location| format!("{location}: ")).unwrap_or_default(), .0.1)]
pub struct Error(Box<(Option<Location>, String)>);

/// A place in a file. Within compressed data it counts through the inflated file, header included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// A character of a text file.
    Text {
        /// From 1.
        line: usize,
        /// From 1.
        column: usize,
    },
    /// An offset from the start of a binary file.
    Byte(usize),
}

impl Error {
    #[cold]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new((None, message.into())))
    }

    #[cold]
    pub(crate) fn at(location: Location, message: impl Into<String>) -> Self {
        Self(Box::new((Some(location), message.into())))
    }

    /// Where the fault is, if it is in a file.
    pub fn location(&self) -> Option<Location> {
        self.0.0
    }

    /// What is wrong, without the location.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// Text from a file as it goes into a message: quoted, escaped and short.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(60)])
}
