//! Why a model could not be read or written.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

/// What a format's reader or writer fails with: any error, or a message made with `"...".into()`.
pub(crate) type Cause = Box<dyn Error + Send + Sync>;

/// A model could not be read or written. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", crate::Printable(&file.to_string_lossy()))]
pub struct ModelError {
    action: &'static str,
    file: PathBuf,
    cause: Cause,
}

impl ModelError {
    pub(crate) fn reading(file: &Path, cause: impl Into<Cause>) -> Self {
        Self { action: "read", file: file.to_owned(), cause: cause.into() }
    }

    pub(crate) fn writing(file: &Path, cause: impl Into<Cause>) -> Self {
        Self { action: "write", file: file.to_owned(), cause: cause.into() }
    }

    /// The model's file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What went wrong, without the file's name.
    pub fn cause(&self) -> &(dyn Error + Send + Sync + 'static) {
        &*self.cause
    }
}
