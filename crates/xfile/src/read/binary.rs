//! The binary encoding.

use std::{borrow::Cow, sync::OnceLock};

use encoding_rs::Encoding;

use super::{Event, number::Number};
use crate::{
    Error, FloatWidth, Guid, Header, Label, Location, Primitive, Result, Value, charset,
    token::{MARKS, Token, code},
};

#[derive(Clone, Debug)]
pub(super) struct BinaryLexer<'a> {
    bytes: &'a [u8],
    /// Where the next token starts.
    pub(super) offset: usize,
    /// What is left of the list before `offset`.
    list: &'a [u8],
    list_holds_floats: bool,
    float_width: FloatWidth,
    /// Guessed when the first name that is not UTF-8 turns up.
    code_page: &'a OnceLock<&'static Encoding>,
}

/// A token as it is stored.
#[derive(Clone, Copy)]
struct Raw<'a> {
    code: u16,
    payload: &'a [u8],
    end: usize,
}

impl<'a> BinaryLexer<'a> {
    pub(super) fn new(bytes: &'a [u8], float_width: FloatWidth, code_page: &'a OnceLock<&'static Encoding>) -> Self {
        Self { bytes, offset: Header::LEN, list: &[], list_holds_floats: false, float_width, code_page }
    }

    pub(super) fn next_event(&mut self) -> Result<Option<Event<'a>>> {
        self.list = &[];
        while let Some(token) = self.peek() {
            let start = self.offset;
            self.offset = token.end;
            let event = match token.code {
                code::CLOSE => Event::Close,
                code::OPEN => {
                    let label = Label { name: self.name(), guid: self.guid() };
                    self.require(code::CLOSE, "the closing brace of a reference")?;
                    Event::Reference(label)
                }
                code::TEMPLATE => {
                    let name = self.name();
                    self.require(code::OPEN, "the opening brace of a template")?;
                    Event::Template(name)
                }
                code::NAME => {
                    let (template, name, early_guid) = (self.decode(token.payload), self.name(), self.guid());
                    self.require(code::OPEN, "the opening brace of an object")?;
                    Event::Open { template, label: Label { name, guid: self.guid().or(early_guid) } }
                }
                code::PADDING..=code::FLOAT_LIST | code::COMMA | code::SEMICOLON => continue,
                _ => {
                    self.offset = start;
                    return Err(self.expected("a value, an object or a closing brace"));
                }
            };
            return Ok(Some(event));
        }
        self.check_end().map(|()| None)
    }

    pub(super) fn next_value(&mut self) -> Result<Option<Value<'a>>> {
        let mut number = [0.0];
        if self.numbers::<f64>(&mut number) == 1 {
            let [number] = number;
            return Ok(Some(if self.list_holds_floats { Value::Float(number) } else { Value::Integer(number as i64) }));
        }
        Ok(self.take(code::STRING).map(|bytes| Value::String(self.decode(bytes))))
    }

    pub(super) fn numbers<T: Number>(&mut self, numbers: &mut [T]) -> usize {
        let mut count = 0;
        while count < numbers.len() && self.open_list() {
            let rest = &mut numbers[count..];
            count += match (self.list_holds_floats, self.float_width) {
                (false, _) => self.drain(rest, |bytes| Some(T::from_integer(u32::from_le_bytes(bytes)))),
                (true, FloatWidth::Single) => self.drain(rest, |bytes| T::from_single(f32::from_le_bytes(bytes))),
                (true, FloatWidth::Double) => self.drain(rest, |bytes| T::from_float(f64::from_le_bytes(bytes))),
            };
            if !self.list.is_empty() {
                break;
            }
        }
        count
    }

    /// Makes sure that `list` has a number in it, if the object has one next.
    #[inline(always)]
    fn open_list(&mut self) -> bool {
        while self.list.is_empty() {
            let Some(token) = self.peek() else { return false };
            match token.code {
                code::INTEGER | code::INTEGER_LIST | code::FLOAT_LIST => {
                    (self.list, self.list_holds_floats) = (token.payload, token.code == code::FLOAT_LIST);
                }
                code::PADDING | code::COMMA | code::SEMICOLON => {}
                _ => return false,
            }
            self.offset = token.end;
        }
        true
    }

    #[inline(always)]
    fn drain<T, const N: usize>(&mut self, numbers: &mut [T], convert: impl Fn([u8; N]) -> Option<T>) -> usize {
        let stored = self.list.as_chunks().0;
        let mut count = numbers.len().min(stored.len());
        for (index, (slot, &bytes)) in numbers.iter_mut().zip(stored).enumerate() {
            let Some(number) = convert(bytes) else {
                count = index;
                break;
            };
            *slot = number;
        }
        self.list = &self.list[count * N..];
        count
    }

    pub(super) fn skip_object(&mut self) -> Result<bool> {
        self.list = &[];
        let mut depth = 1_usize;
        while let Some(token) = self.peek() {
            self.offset = token.end;
            match token.code {
                code::OPEN => depth += 1,
                code::CLOSE if depth == 1 => return Ok(true),
                code::CLOSE => depth -= 1,
                _ => {}
            }
        }
        self.check_end().map(|()| false)
    }

    pub(super) fn declaration_token(&mut self) -> Result<Token<'a>> {
        let Some(Raw { code, payload, end }) = self.peek() else { return Ok(Token::Other) };
        self.offset = end;
        let token = match code {
            code::NAME => Some(Token::Name(self.decode(payload))),
            code::INTEGER | code::INTEGER_LIST => payload.try_into().ok().map(u32::from_le_bytes).map(Token::Integer),
            code::GUID => payload.try_into().ok().map(Guid::from_binary).map(Token::Guid),
            code::OPEN..=code::SEMICOLON => Some(Token::Mark(MARKS[usize::from(code - code::OPEN)])),
            code::FIRST_PRIMITIVE..=code::LAST_PRIMITIVE => {
                Some(Token::Primitive(Primitive::SPELLINGS[usize::from(code - code::FIRST_PRIMITIVE)].1))
            }
            code::ARRAY => Some(Token::Array),
            _ => None,
        };
        Ok(token.unwrap_or(Token::Other))
    }

    /// The next token, unless the file ends before it does.
    #[inline(always)]
    fn peek(&self) -> Option<Raw<'a>> {
        let (&code, rest) = self.bytes.get(self.offset..)?.split_first_chunk()?;
        let code = u16::from_le_bytes(code);
        let counted = |item_len: usize| {
            let (&count, items) = rest.split_first_chunk()?;
            items.split_at_checked((u32::from_le_bytes(count) as usize).checked_mul(item_len)?)
        };
        let (payload, rest) = match code {
            code::NAME | code::STRING => counted(1)?,
            code::INTEGER_LIST => counted(4)?,
            code::FLOAT_LIST => counted(self.float_width.bytes())?,
            code::INTEGER => rest.split_at_checked(4)?,
            code::GUID => rest.split_at_checked(16)?,
            _ => (&[][..], rest),
        };
        Some(Raw { code, payload, end: self.bytes.len() - rest.len() })
    }

    /// Consumes the next token only if it has this code.
    #[inline(always)]
    fn take(&mut self, code: u16) -> Option<&'a [u8]> {
        let token = self.peek().filter(|token| token.code == code)?;
        self.offset = token.end;
        Some(token.payload)
    }

    #[inline(always)]
    fn require(&mut self, code: u16, what: &str) -> Result<()> {
        self.take(code).map(drop).ok_or_else(|| self.expected(what))
    }

    #[inline(always)]
    fn name(&mut self) -> Cow<'a, str> {
        self.take(code::NAME).map_or("".into(), |bytes| self.decode(bytes))
    }

    #[inline(always)]
    fn guid(&mut self) -> Option<Guid> {
        self.take(code::GUID)?.try_into().ok().map(Guid::from_binary)
    }

    #[inline]
    fn decode(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let bytes = bytes.strip_suffix(b"\0").unwrap_or(bytes);
        str::from_utf8(bytes).map_or_else(|_| self.guess_code_page().decode_without_bom_handling(bytes).0, Cow::from)
    }

    #[cold]
    fn guess_code_page(&self) -> &'static Encoding {
        self.code_page.get_or_init(|| {
            let mut lexer = Self { offset: Header::LEN, ..*self };
            let tokens = std::iter::from_fn(|| lexer.peek().inspect(|token| lexer.offset = token.end));
            charset::guess(
                tokens.filter(|token| matches!(token.code, code::NAME | code::STRING)).map(|token| token.payload),
            )
        })
    }

    /// Fails if the file ends within a token, rather than between two or in one byte of padding.
    fn check_end(&self) -> Result<()> {
        match self.bytes[self.offset..] {
            [] | [0 | b'\n' | 0x1a] => Ok(()),
            _ => Err(Error::at(self.location(), "the file ends within this token")),
        }
    }

    pub(super) fn most_numbers_left(&self) -> usize {
        (self.list.len() + self.bytes.len() - self.offset) / 4
    }

    /// What comes next, in words.
    pub(super) fn upcoming(&self) -> Option<String> {
        Some(match self.peek()?.code {
            _ if !self.list.is_empty() => "another number".into(),
            code::NAME => "a name".into(),
            code::STRING => "a string".into(),
            code::INTEGER | code::INTEGER_LIST | code::FLOAT_LIST => "a number".into(),
            code @ code::OPEN..=code::SEMICOLON => format!("\"{}\"", char::from(MARKS[usize::from(code - code::OPEN)])),
            code => format!("token {code}"),
        })
    }

    pub(super) fn location(&self) -> Location {
        Location::Byte(self.offset - self.list.len())
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        super::expected(self.location(), what, self.upcoming())
    }
}
