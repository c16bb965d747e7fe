//! What is wrong in a data file, and where.

use std::{fmt, path::Path};

use serde::de::{Error, Expected, Unexpected};

use super::plain;

/// A message lists the choices only if there are no more than this.
const MOST_LISTED: usize = 20;

/// A value that will not do.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct Mistake {
    /// The keys and list indices that lead to it.
    pub keys: Vec<String>,
    /// What is wrong with it.
    pub problem: String,
}

impl Mistake {
    pub(crate) fn unknown(kind: &str, name: &str, choices: &[&str]) -> Self {
        let advice = match likeliest(name, choices.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if (1..=MOST_LISTED).contains(&choices.len()) => format!("use one of `{}`", choices.join("`, `")),
            None => "check its spelling".to_owned(),
        };
        Self::custom(format_args!("there is no {kind} `{}`; {advice}", name.escape_debug()))
    }

    /// As in "ship.toml:7: `wing.span`: it must be positive".
    pub fn describe(&self, file: &Path, line: Option<usize>) -> String {
        let line = line.map_or_else(String::new, |line| format!(":{line}"));
        match self.keys.join(".") {
            key if key.is_empty() => format!("{}{line}: {self}", file.display()),
            key => format!("{}{line}: `{}`: {self}", file.display(), key.escape_debug()),
        }
    }
}

impl Error for Mistake {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self { keys: Vec::new(), problem: problem.to_string() }
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        let wanted = wanted.to_string();
        let wanted = match wanted.as_str() {
            "f32" | "f64" => "a finite number",
            "i32" | "i64" | "isize" => "a whole number",
            "u32" | "u64" | "usize" => "a whole number from 0 up",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list in square brackets",
            table if table.starts_with("struct ") => "a table of keys in curly brackets",
            other => other,
        };
        match found {
            // TOML's `nan` and `inf` arrive as this too.
            Unexpected::Unit => Self::custom(format_args!("it must be {wanted}")),
            Unexpected::UnitVariant => Self::custom("that choice needs a value, as in `{ CHOICE = VALUE }`"),
            _ => Self::custom(format_args!("it must be {wanted}, not {found}")),
        }
    }

    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn unknown_variant(name: &str, choices: &'static [&'static str]) -> Self {
        Self::unknown("choice", name, choices)
    }

    fn unknown_field(name: &str, choices: &'static [&'static str]) -> Self {
        Self::unknown("key", name, choices)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("the key `{name}` is missing"))
    }
}

/// The choice that `name` is a slip of the hand away from, if any.
pub fn likeliest<'a>(name: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = plain(name).take(100).collect();
    let slips = choices.map(|choice| (strsim::osa_distance(&name, &plain(choice).collect::<String>()), choice));
    slips.min_by_key(|(slips, _)| *slips).filter(|(slips, _)| *slips <= (name.len() / 3).min(2)).map(|(_, it)| it)
}
