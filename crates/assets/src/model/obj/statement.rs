//! The syntax that OBJ and MTL share: on each line, a keyword and its words.

use std::borrow::Cow;

use crate::model::Cause;

pub(super) struct Statement<'a> {
    pub(super) keyword: &'a str,
    /// All after the keyword. A name may hold spaces, and even a `#`.
    pub(super) rest: &'a str,
}

/// Decodes a file, and joins each line that ends in a backslash to the next.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let text = alula_xfile::decode_text(bytes);
    if !text.contains('\\') && text.contains('\n') {
        return text;
    }
    let mut joined = String::with_capacity(text.len());
    // Blank lines stand in for those that were joined, so that line numbers hold.
    let mut breaks = 0;
    for line in text.split(if text.contains('\n') { '\n' } else { '\r' }) {
        breaks += 1;
        match line.trim_end().strip_suffix('\\').filter(|_| !line.contains('#')) {
            Some(start) => joined.extend([start, " "]),
            None => {
                joined.push_str(line);
                joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut breaks)));
            }
        }
    }
    joined.into()
}

/// Each statement, with its line's number.
pub(super) fn all(text: &str) -> impl Iterator<Item = (usize, Statement<'_>)> {
    let statements =
        text.lines().map(|line| split_word(line.trim_ascii())).map(|(keyword, rest)| Statement { keyword, rest });
    (1..).zip(statements).filter(|(_, statement)| !statement.keyword.is_empty() && !statement.keyword.starts_with('#'))
}

/// Calls `read` with each statement, and gives its errors their line.
pub(super) fn for_each<'a>(
    text: &'a str,
    mut read: impl FnMut(&Statement<'a>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    all(text).try_for_each(|(line, statement)| read(&statement).map_err(|cause| format!("line {line}: {cause}").into()))
}

/// The first word, and all after it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

impl<'a> Statement<'a> {
    /// The words before any comment.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> {
        self.rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
    }

    /// The first `N` numbers, filled up with zeros, and how many there were, which must be at least `least`.
    pub(super) fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize), Cause> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (slot, word) in numbers.iter_mut().zip(self.words()) {
            *slot =
                number(word).ok_or_else(|| format!("{:?} is not a number", &word[..word.floor_char_boundary(40)]))?;
            count += 1;
        }
        if count < least {
            return Err(format!("`{}` has {count} of its {least} numbers", self.keyword).into());
        }
        Ok((numbers, count))
    }
}

/// Reads what C's `printf` writes on any system and in any locale. What is infinite or NaN becomes 0.
pub(super) fn number(word: &str) -> Option<f32> {
    let is_runtime_spelling = || word.contains(".#") || word.trim_start_matches('-').starts_with("nan(");
    let number: f32 = fast_float2::parse(word)
        .or_else(|_| fast_float2::parse(word.replacen(',', ".", 1)))
        .ok()
        .or_else(|| is_runtime_spelling().then_some(0.0))?;
    Some(if number.is_finite() { number } else { 0.0 })
}
