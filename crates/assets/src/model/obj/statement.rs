//! The syntax that OBJ and MTL share: on each line, a keyword and its words.

use std::borrow::Cow;

use crate::model::{Cause, finite::finite_or_zero};

pub(super) struct Statement<'a> {
    /// Counted from 1.
    pub(super) line: usize,
    pub(super) keyword: &'a str,
    /// All after the keyword. A name may hold spaces, and even a `#`.
    pub(super) rest: &'a str,
}

/// Decodes a file, and joins each line that ends in a backslash to the next.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let text = alula_xfile::decode_text(bytes);
    let ends_line = |backslash: usize| text[backslash + 1..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    if !memchr::memchr_iter(b'\\', text.as_bytes()).any(ends_line) {
        return text;
    }
    let mut joined = String::with_capacity(text.len());
    // Blank lines stand in for those that were joined, so that line numbers hold.
    let mut breaks = 0;
    for line in lines(&text) {
        breaks += 1;
        match line.trim_ascii_end().strip_suffix('\\').filter(|_| !line.contains('#')) {
            Some(start) => joined.extend([start, " "]),
            None => {
                joined.push_str(line);
                joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut breaks)));
            }
        }
    }
    joined.into()
}

/// Lines may end as on Unix, Windows or an old Mac.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&end| !text[end..].starts_with("\r\n"));
    ends.chain([text.len()]).scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// Every statement but the comments.
pub(super) fn all(text: &str) -> impl Iterator<Item = Statement<'_>> {
    (1..).zip(lines(text)).filter_map(|(line, text)| {
        let (keyword, rest) = split_word(text.trim_ascii());
        (!keyword.is_empty() && !keyword.starts_with('#')).then_some(Statement { line, keyword, rest })
    })
}

/// The first word, and all after it.
#[inline]
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

impl Statement<'_> {
    /// The keyword in lower case, if it is as short as OBJ's own, for matching without allocating.
    pub(super) fn short_keyword<'b>(&self, buffer: &'b mut [u8; 6]) -> &'b [u8] {
        buffer.iter_mut().zip(self.keyword.bytes()).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
        buffer.get(..self.keyword.len()).unwrap_or_default()
    }

    /// The first `N` numbers, filled up with zeros, and how many there were, which must be at least `least`.
    #[inline]
    pub(super) fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize), Cause> {
        let (mut numbers, mut count, mut rest) = ([0.0; N], 0, self.rest);
        while count < N && !rest.is_empty() && !rest.starts_with('#') {
            (numbers[count], rest) = split_number(rest)?;
            count += 1;
        }
        if count < least {
            return Err(format!("`{}` has {count} of its {least} numbers", self.keyword).into());
        }
        Ok((numbers, count))
    }
}

/// The number that `text` starts with, and all after it.
#[inline(always)]
fn split_number(text: &str) -> Result<(f32, &str), Cause> {
    // Most of a file is plain numbers, whose parser finds their ends by itself.
    if let Ok((plain, len)) = fast_float2::parse_partial::<f32, _>(text)
        && plain.is_finite()
        && text.as_bytes().get(len).is_none_or(u8::is_ascii_whitespace)
    {
        return Ok((plain, text[len..].trim_ascii_start()));
    }
    let (word, rest) = split_word(text);
    Ok((number(word).ok_or_else(|| format!("{:?} is not a number", &word[..word.floor_char_boundary(40)]))?, rest))
}

/// Reads what C's `printf` writes on any system and in any locale. What is infinite or NaN becomes 0.
#[cold]
pub(super) fn number(word: &str) -> Option<f32> {
    alula_xfile::parse_number(&word.replacen(',', ".", 1)).map(|number| finite_or_zero(number as f32))
}
