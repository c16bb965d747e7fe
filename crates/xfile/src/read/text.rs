//! The text encoding.

use wide::u8x16;

use super::{
    Event,
    number::{self, Number, Word},
    scan::{self, at_most, equal, is_separator, separators, structure},
};
use crate::{
    Error, Guid, Header, Label, Location, Primitive, Result, Value,
    error::quote,
    token::{MARKS, Token},
};

/// How far to look along a line for the brace that ends a name.
const LONGEST_NAME: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct TextLexer<'a> {
    text: &'a str,
    /// Always past the header, and at the start of a character.
    pub(super) offset: usize,
}

impl<'a> TextLexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: text.len() - text.trim_start().len() + Header::LEN }
    }

    pub(super) fn next_event(&mut self) -> Result<Option<Event<'a>>> {
        loop {
            self.skip_plain_numbers();
            match self.skip_blanks() {
                None => return Ok(None),
                Some(b'}') => {
                    self.offset += 1;
                    return Ok(Some(Event::Close));
                }
                Some(b'{') => return self.reference().map(Some),
                Some(b'"') => _ = self.string()?,
                Some(_) => {
                    if let Some(event) = self.opening() {
                        return Ok(Some(event));
                    }
                    if self.number::<f64>().is_none() {
                        return Err(self.expected("a number, an object or a closing brace"));
                    }
                }
            }
        }
    }

    pub(super) fn next_value(&mut self) -> Result<Option<Value<'a>>> {
        match self.skip_blanks() {
            None | Some(b'{' | b'}') => Ok(None),
            Some(b'"') => Ok(Some(Value::String(self.string()?.into()))),
            Some(_) => {
                let word = self.word();
                if let Some(number) = self.number::<f64>() {
                    let is_integer = word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') && word != "-0";
                    return Ok(Some(if is_integer { Value::Integer(number as i64) } else { Value::Float(number) }));
                }
                if self.clone().opening().is_some() {
                    return Ok(None);
                }
                self.offset += word.len();
                Ok(Some(Value::String(word.into())))
            }
        }
    }

    pub(super) fn numbers<T: Number>(&mut self, numbers: &mut [T]) -> usize {
        let mut count = 0;
        loop {
            count += self.run_of_numbers(&mut numbers[count..]);
            let Some(slot) = numbers.get_mut(count) else { return count };
            if matches!(self.skip_blanks(), None | Some(b'}')) {
                return count;
            }
            let Some(number) = self.number() else { return count };
            *slot = number;
            count += 1;
        }
    }

    /// Reads numbers for as long as only separators come between them. The bounds of all the words in a block are
    /// found at once, so that the processor can work on several numbers at the same time.
    #[inline(always)]
    fn run_of_numbers<T: Number>(&mut self, numbers: &mut [T]) -> usize {
        const BLOCK: usize = 64;
        const BEFORE: usize = Word::TAIL - 1;
        let text = self.text.as_bytes();
        let (total, mut slots) = (numbers.len(), numbers.iter_mut());
        let Some(mut slot) = slots.next() else { return 0 };
        let mut block = self.offset;
        let mut padded;
        while block < text.len() {
            // A window of fixed size needs no checks on the offsets within it.
            let window: &[u8; BEFORE + BLOCK] = match text[block - BEFORE..].first_chunk() {
                Some(window) => window,
                None => {
                    padded = scan::padded(&text[block - BEFORE..]);
                    &padded
                }
            };
            let in_words = !scan::marks::<BLOCK>(window, BEFORE, separators);
            let (mut starts, mut ends) = (in_words & !(in_words << 1), !in_words & (in_words << 1));
            while ends != 0 {
                let (start, end) = (starts.trailing_zeros() as usize % BLOCK, ends.trailing_zeros() as usize);
                let tail = window[(end - 1) % BLOCK..].first_chunk().unwrap_or(&[0; Word::TAIL]);
                let number = match T::from_plain_word(Word { tail, len: end - start, first: window[BEFORE + start] }) {
                    None => number::parse_at(self.text, block + start, block + end).and_then(T::from_float),
                    plain => plain,
                };
                let Some(number) = number else {
                    self.offset = block + start;
                    return total - slots.len() - 1;
                };
                *slot = number;
                let Some(next) = slots.next() else {
                    self.offset = block + end;
                    return total;
                };
                (slot, starts, ends) = (next, starts & starts.wrapping_sub(1), ends & (ends - 1));
            }
            // A word that runs off the block starts the next one.
            match BLOCK - in_words.leading_ones() as usize {
                0 => break,
                step => block += step,
            }
        }
        self.offset = block.min(text.len());
        total - slots.len() - 1
    }

    /// Reads the word here if it is a number, however it is spelled.
    fn number<T: Number>(&mut self) -> Option<T> {
        let end = self.offset + self.word().len();
        let number = T::from_float(number::parse_at(self.text, self.offset, end)?)?;
        self.offset = end;
        Some(number)
    }

    pub(super) fn skip_object(&mut self) -> Result<bool> {
        let mut depth = 1_usize;
        loop {
            self.offset = scan::find::<64>(self.text.as_bytes(), self.offset, structure);
            match self.peek() {
                None => return Ok(false),
                Some(b'{') => depth += 1,
                Some(b'}') => depth -= 1,
                Some(b'"') => {
                    self.string()?;
                    continue;
                }
                Some(_) if self.is_comment(self.offset) => {
                    self.skip_line();
                    continue;
                }
                Some(_) => {}
            }
            self.offset += 1;
            if depth == 0 {
                return Ok(true);
            }
        }
    }

    pub(super) fn declaration_token(&mut self) -> Result<Token<'a>> {
        self.skip_over(|bytes| at_most(bytes, b' '));
        let rest = self.rest();
        let len =
            if rest.starts_with('.') { 0 } else { rest.find(|c| !Label::is_name_character(c)).unwrap_or(rest.len()) };
        let word = &rest[..len];
        self.offset += len;
        Ok(match self.peek() {
            _ if word.eq_ignore_ascii_case("array") => Token::Array,
            _ if !word.is_empty() => (word.parse().ok().map(Token::Integer))
                .or(Primitive::named(word).map(Token::Primitive))
                .unwrap_or(Token::Name(word.into())),
            Some(b'<') => Token::Guid(self.guid().ok_or_else(|| self.expected("a GUID of 32 hexadecimal digits"))?),
            Some(mark) if MARKS.contains(&mark) => {
                self.offset += 1;
                Token::Mark(mark)
            }
            _ => Token::Other,
        })
    }

    /// Reads `Type name { <guid>`, or nothing if that is not what is here.
    fn opening(&mut self) -> Option<Event<'a>> {
        let mut ahead = self.clone();
        let template = ahead.word();
        if template.starts_with(|c: char| c.is_ascii_digit() || c == '-') && number::parse(template).is_some() {
            return None;
        }
        ahead.offset += template.len();
        let type_end = ahead.offset;
        let mut name = "";
        if ahead.skip_over(|bytes| at_most(bytes, b' '))? != b'{' {
            let gap = &self.text[type_end..ahead.offset];
            name = ahead.name(b'{');
            // A stray word, and then an object on a line of its own.
            if gap.len() > 1 && gap.contains(['\r', '\n']) && name.contains(' ') {
                return None;
            }
            if ahead.skip_over(|bytes| at_most(bytes, b' '))? != b'{' {
                return None;
            }
        }
        self.offset = ahead.offset + 1;
        if template.eq_ignore_ascii_case("template") {
            return Some(Event::Template(name.into()));
        }
        let guid = if self.skip_blanks() == Some(b'<') { self.guid() } else { None };
        Some(Event::Open { template: template.into(), label: Label { name: name.into(), guid } })
    }

    fn reference(&mut self) -> Result<Event<'a>> {
        self.offset += 1;
        self.skip_blanks();
        let label = match self.guid() {
            Some(guid) => Label { name: "".into(), guid: Some(guid) },
            None => {
                let name = self.name(b'}');
                self.skip_blanks();
                Label { name: name.into(), guid: self.guid() }
            }
        };
        if self.skip_blanks() != Some(b'}') {
            return Err(self.expected("the closing brace of a reference"));
        }
        self.offset += 1;
        Ok(Event::Reference(label))
    }

    /// Reads a name that `brace` will follow. Exporters leave in whatever the artist typed, as in `Material #25`.
    fn name(&mut self, brace: u8) -> &'a str {
        let rest = self.rest();
        let word = self.word();
        let is_whole =
            |after: &[u8]| matches!(after, [next, ..] | [b' ', next, ..] if *next == brace || *next == b'\n');
        if is_whole(&rest.as_bytes()[word.len()..]) {
            self.offset += word.len();
            return word;
        }
        let line = &rest[..rest.floor_char_boundary(LONGEST_NAME)];
        let end = line.find(['{', '}', ';', '\r', '\n']).unwrap_or(line.len());
        let mut name = &line[..end];
        if let Some((before, _)) = name.split_once("//") {
            name = before;
        } else if let Some((before, _)) = name.split_once(" #").filter(|_| line.as_bytes().get(end) != Some(&brace)) {
            name = before;
        }
        if let Some((before, _)) = name.split_once('<').filter(|(_, rest)| guid_before_bracket(rest).is_some()) {
            name = before;
        }
        self.offset += name.len();
        name.trim_ascii_end().trim_matches('"')
    }

    /// Reads `<guid>`, or nothing if that is not what is here.
    fn guid(&mut self) -> Option<Guid> {
        let (guid, len) = guid_before_bracket(self.rest().strip_prefix('<')?)?;
        self.offset += len + 2;
        Some(guid)
    }

    fn string(&mut self) -> Result<&'a str> {
        let start = self.offset + 1;
        let end = scan::find::<32>(self.text.as_bytes(), start, |bytes| equal(bytes, b'"'));
        if end == self.text.len() {
            return Err(Error::at(self.location(), "this string has no closing quote"));
        }
        self.offset = end + 1;
        Ok(&self.text[start..end])
    }

    /// The text from here to a separator, brace, quote or comment.
    fn word(&self) -> &'a str {
        let text = self.text.as_bytes();
        let stops = |bytes| separators(bytes) | structure(bytes);
        let mut end = scan::find::<32>(text, self.offset, stops);
        while matches!(text.get(end), Some(b'#' | b'/')) && !self.is_comment(end) {
            end = scan::find::<32>(text, end + 1, stops);
        }
        &self.text[self.offset..end]
    }

    /// A `#` also turns up within numbers and names: `1.#QNAN0`, `Material_#25`.
    fn is_comment(&self, offset: usize) -> bool {
        match self.text.as_bytes().split_at(offset) {
            (_, [b'/', b'/', ..]) => true,
            ([.., b'.' | b'_'], _) => false,
            (_, rest) => rest.starts_with(b"#"),
        }
    }

    /// Passes quickly over most of a long list, stopping at the start of a word.
    fn skip_plain_numbers(&mut self) {
        let text = self.text.as_bytes();
        let others =
            |bytes| !(separators(bytes) | at_most(bytes - u8x16::splat(b'-'), b'9' - b'-') ^ equal(bytes, b'/'));
        let mut stop = scan::find::<32>(text, self.offset, others);
        while stop > self.offset && !is_separator(text[stop - 1]) {
            stop -= 1;
        }
        self.offset = stop;
    }

    /// Passes over separators and comments, and returns the byte after them.
    #[inline]
    fn skip_blanks(&mut self) -> Option<u8> {
        self.skip_over(separators)
    }

    #[inline(always)]
    fn skip_over(&mut self, blanks: impl Fn(u8x16) -> u8x16) -> Option<u8> {
        loop {
            if self.peek().is_some_and(is_separator) {
                self.offset = scan::find::<32>(self.text.as_bytes(), self.offset, |bytes| !blanks(bytes));
            }
            match self.peek() {
                Some(b'#' | b'/') if self.is_comment(self.offset) => self.skip_line(),
                next => return next,
            }
        }
    }

    fn skip_line(&mut self) {
        let breaks = |bytes| equal(bytes, b'\n') | equal(bytes, b'\r');
        self.offset = scan::find::<32>(self.text.as_bytes(), self.offset, breaks);
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn most_numbers_left(&self) -> usize {
        (self.text.len() - self.offset).div_ceil(2)
    }

    /// What comes next, in words.
    pub(super) fn upcoming(&self) -> Option<String> {
        let mut ahead = self.clone();
        let next = char::from(ahead.skip_blanks()?).to_string();
        Some(quote(Some(ahead.word()).filter(|word| !word.is_empty()).unwrap_or(&next)))
    }

    pub(super) fn location(&self) -> Location {
        let mut ahead = self.clone();
        ahead.skip_blanks();
        let before = &self.text[..ahead.offset];
        let breaks =
            before.bytes().filter(|byte| matches!(byte, b'\r' | b'\n')).count() - before.matches("\r\n").count();
        let line_start = before.rfind(['\r', '\n']).map_or(0, |line_break| line_break + 1);
        Location::Text { line: breaks + 1, column: before[line_start..].chars().count() + 1 }
    }

    fn expected(&self, what: &str) -> Error {
        super::expected(self.location(), what, self.upcoming())
    }
}

/// The GUID that `text` starts with, and how far it is to the `>` after it.
fn guid_before_bracket(text: &str) -> Option<(Guid, usize)> {
    let len = text.bytes().take(64).position(|byte| byte == b'>')?;
    Some((Guid::parse(&text[..len])?, len))
}
