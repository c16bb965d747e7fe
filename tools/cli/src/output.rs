//! Results go to standard output, and all else to standard error. Text from files is escaped on the way.

use std::{
    io::{self, Write},
    path::Path,
};

use alula_assets::Printable;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints lines of results.
pub(crate) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    print(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{}", Printable(line.as_ref()))))
}

/// Prints a result as one JSON object.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out)))
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

/// Reports what was odd about a file, or lost in writing it.
pub(crate) fn warnings(file: &Path, warnings: &[String]) {
    for warning in warnings {
        complain(&format!("warning: {}: {warning}", file.display()));
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    complain(&format!("error: {error:#}"));
}

/// Unlike `eprintln!`, this does not panic when the log's disk is full or its reader has gone.
fn complain(line: &str) {
    _ = io::stderr().write_all(format!("{}\n", Printable(line)).as_bytes());
}

/// A bar of `steps` steps, shown only on a terminal and cleared when dropped.
pub(crate) fn progress(doing: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}").expect("a valid template");
    let bar = ProgressBar::new(steps as u64).with_style(style.progress_chars("=> ")).with_prefix(doing);
    bar.with_finish(ProgressFinish::AndClear)
}

/// Such as "1 file" and "2 files".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
