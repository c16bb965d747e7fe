//! Why a heightmap could not be read, changed or written.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::Printable;

/// A fault in a heightmap or in what was asked of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file, where there is one.
    pub path: Option<PathBuf>,
    /// What is wrong, in words for the user.
    pub cause: String,
}

pub(super) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { path: None, cause: cause.to_string() }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", Printable(&path.to_string_lossy()))?;
        }
        Printable(&self.cause).fmt(f)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted cause.
macro_rules! fail {
    ($($cause:tt)*) => {
        return Err($crate::heightmap::Error::new(format_args!($($cause)*)))
    };
}
pub(super) use fail;
