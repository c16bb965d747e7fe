//! What was odd about a file.

use crate::Printable;

/// A fault that an exporter makes once, it makes throughout.
const MOST_WARNINGS: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Warnings {
    lines: Vec<String>,
    left_out: usize,
}

impl Warnings {
    #[cold]
    pub(super) fn add(&mut self, line: impl Into<String>) {
        let line = line.into();
        if self.lines.len() == MOST_WARNINGS {
            self.left_out += 1;
        } else if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// A warning about the `kind` of object with this name.
    #[cold]
    pub(super) fn about(&mut self, kind: &str, name: &str, fault: &str) {
        self.add(format!("{} {fault}", describe(kind, name)));
    }

    pub(super) fn into_lines(mut self) -> Vec<String> {
        self.lines.extend((self.left_out > 0).then(|| format!("{} more warnings are left out", self.left_out)));
        self.lines
    }
}

/// An object as a message names it.
pub(super) fn describe(kind: &str, name: &str) -> String {
    match &name[..name.floor_char_boundary(100)] {
        "" => format!("an unnamed {kind}"),
        name => format!("{kind} \"{}\"", Printable(name)),
    }
}
