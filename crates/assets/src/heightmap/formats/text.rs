//! Words and numbers in the text formats.

use std::borrow::Cow;

use crate::heightmap::{
    Error,
    error::{Result, fail},
};

/// Text without the byte-order mark or the UTF-16 that an editor may have given it.
pub(super) fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// A cursor over words that are parted by white space and `#` comments.
pub(super) struct Words<'a> {
    text: &'a [u8],
    /// The offset of the first byte not yet read.
    pub at: usize,
}

/// Control characters count, since DOS ends files with one.
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// The next word, which is empty at the end.
    pub(super) fn peek(&mut self) -> &'a [u8] {
        self.skip_space();
        let rest = &self.text[self.at..];
        &rest[..rest.iter().position(|&byte| is_space(byte) || byte == b'#').unwrap_or(rest.len())]
    }

    pub(super) fn skip_word(&mut self) {
        self.at += self.peek().len();
    }

    fn skip_space(&mut self) {
        while let Some(&byte) = self.text.get(self.at) {
            match byte {
                b'#' => self.at += self.text[self.at..].iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                _ if is_space(byte) => self.at += 1,
                _ => break,
            }
        }
    }

    /// Reads a number, which may have a decimal comma, or be a C runtime's spelling of NaN.
    pub(super) fn number(&mut self, what: &str) -> Result<f64> {
        self.skip_space();
        let rest = &self.text[self.at..];
        let ends_at = |length: usize| rest.get(length).is_none_or(|&byte| is_space(byte));
        // Most samples are short whole numbers, which need no float parser.
        let (mut whole, mut digits) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(digits).filter(|_| digits < 9) {
            (whole, digits) = (whole * 10 + u32::from(digit - b'0'), digits + 1);
        }
        let (number, length) = if digits > 0 && ends_at(digits) {
            (whole.into(), digits)
        } else if let Some(plain) = fast_float2::parse_partial(rest).ok().filter(|&(_, length)| ends_at(length)) {
            plain
        } else {
            return self.unusual_number(what);
        };
        self.at += length;
        Ok(number)
    }

    #[cold]
    fn unusual_number(&mut self, what: &str) -> Result<f64> {
        // Not `peek`, since the `#` of `1.#IND` starts no comment.
        let word = self.text[self.at..].split(|&byte| is_space(byte)).next().unwrap_or_default();
        let word = if word.windows(2).any(|pair| pair == b".#") { word } else { self.peek() };
        let number = alula_xfile::parse_number(&String::from_utf8_lossy(word).replacen(',', ".", 1));
        let number = number.ok_or_else(|| self.expected(what))?;
        self.at += word.len();
        Ok(number)
    }

    /// Reads all that is left, which must be the `count` samples that the header promised.
    pub(super) fn samples(&mut self, count: usize) -> Result<Vec<f32>> {
        let mut samples = Vec::with_capacity(count.min(self.text.len() / 2));
        while samples.len() < count {
            match self.number("a height") {
                Ok(sample) => samples.push(sample as f32),
                Err(_) if self.peek().is_empty() => {
                    fail!("the file is cut short: it holds {} of {count} samples", samples.len())
                }
                Err(error) => return Err(error),
            }
        }
        if !self.peek().is_empty() {
            return Err(self.expected(&format!("the end, after the {count} samples that the header promises")));
        }
        Ok(samples)
    }

    /// An error that points at the next word.
    pub(super) fn expected(&mut self, what: &str) -> Error {
        let word = self.peek();
        let found = match word {
            [] => "the end of the file".into(),
            _ => format!("{:?}", String::from_utf8_lossy(&word[..word.len().min(32)])),
        };
        let before = &self.text[..self.at];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let column = 1 + before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        Error::new(format!("line {line}, column {column}: expected {what}, found {found}"))
    }

    /// Reads a whole number above zero.
    pub(super) fn count(&mut self, what: &str) -> Result<u32> {
        let start = self.at;
        let number = self.number(what)?;
        if number < 1.0 || number != f64::from(number as u32) {
            self.at = start;
            return Err(self.expected(what));
        }
        Ok(number as u32)
    }
}
