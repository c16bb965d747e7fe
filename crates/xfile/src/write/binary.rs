//! Writing the binary encoding.

use super::Sink;
use crate::{
    FloatWidth, Header, Result, Value,
    document::layout::Step,
    token::{MARKS, Token, code},
};

pub(super) struct BinarySink {
    bytes: Vec<u8>,
    float_width: FloatWidth,
    /// The list that the next number of its kind joins.
    list: Option<List>,
}

struct List {
    code: u16,
    count_offset: usize,
    count: u32,
}

impl BinarySink {
    pub(super) fn new(header: Header) -> Self {
        Self { bytes: header.to_string().into_bytes(), float_width: header.float_width, list: None }
    }

    fn put(&mut self, code: u16, payload: &[u8]) {
        self.list = None;
        self.bytes.extend(code.to_le_bytes());
        self.bytes.extend(payload);
    }

    fn put_text(&mut self, code: u16, text: &str) {
        self.put(code, &(text.len() as u32).to_le_bytes());
        self.bytes.extend(text.as_bytes());
    }

    fn put_in_list(&mut self, code: u16, number: &[u8]) {
        let mut list = self.list.take().filter(|list| list.code == code).unwrap_or_else(|| {
            self.put(code, &[0; 4]);
            List { code, count_offset: self.bytes.len() - 4, count: 0 }
        });
        list.count += 1;
        self.bytes[list.count_offset..][..4].copy_from_slice(&list.count.to_le_bytes());
        self.bytes.extend(number);
        self.list = Some(list);
    }
}

impl Sink for BinarySink {
    fn token(&mut self, token: Token<'_>) -> Result<()> {
        match token {
            Token::Name(name) => self.put_text(code::NAME, &name),
            Token::Integer(integer) => self.put(code::INTEGER, &integer.to_le_bytes()),
            Token::Guid(guid) => self.put(code::GUID, &guid.to_binary()),
            Token::Mark(mark) => {
                self.put(code::OPEN + MARKS.iter().take_while(|&&other| other != mark).count() as u16, &[])
            }
            Token::Template => self.put(code::TEMPLATE, &[]),
            Token::Array => self.put(code::ARRAY, &[]),
            Token::Primitive(primitive) => self.put(code::FIRST_PRIMITIVE + primitive as u16, &[]),
            Token::Other => {}
        }
        Ok(())
    }

    fn step(&mut self, step: Step<'_>) -> Result<()> {
        let Step::Value(value) = step else { return Ok(()) };
        match (value, self.float_width) {
            (Value::Integer(integer), _) => self.put_in_list(code::INTEGER_LIST, &(integer as u32).to_le_bytes()),
            (Value::Float(float), FloatWidth::Single) => {
                self.put_in_list(code::FLOAT_LIST, &(float as f32).to_le_bytes())
            }
            (Value::Float(float), FloatWidth::Double) => self.put_in_list(code::FLOAT_LIST, &float.to_le_bytes()),
            (Value::String(string), _) => {
                self.put_text(code::STRING, &string);
                self.put(code::SEMICOLON, &[]);
            }
        }
        Ok(())
    }

    fn finish(self) -> Vec<u8> {
        self.bytes
    }
}
