//! Judging the command line.

use std::str::FromStr;

/// Words that parse but make no sense together. Like those that do not parse, they end in exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadUsage(pub(crate) String);

/// Fails if any of these options was given, since they are not for the file at hand.
pub(crate) fn refuse<Options: Default + PartialEq>(options: &Options, complaint: &str) -> Result<(), BadUsage> {
    if *options == Options::default() { Ok(()) } else { Err(BadUsage(complaint.into())) }
}

/// Parses a number above 0.
pub(crate) fn positive<T: FromStr + Copy + Into<f64>>(word: &str) -> Result<T, &'static str> {
    word.parse().ok().filter(|&number: &T| (1e-30..1e30).contains(&number.into())).ok_or("it must be a number above 0")
}
