//! Showing text that came from a file.

use std::fmt::{self, Write};

/// Displays text with its control characters escaped, so that a name from a file cannot drive a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}
