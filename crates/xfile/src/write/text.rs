//! Writing the text encoding.

use std::fmt::{Display, Write};

use super::Sink;
use crate::{Error, FloatWidth, Header, Label, Result, Value, document::layout::Step, error::quote, token::Token};

/// Deeper objects are indented no further, so that a file's size does not grow with the square of its depth.
const DEEPEST_INDENT: usize = 32;
/// An array of numbers moves to a new line once it is past this column.
const LINE_LEN: usize = 200;

pub(super) struct TextSink {
    text: String,
    float_width: FloatWidth,
    indent: usize,
    line_start: usize,
    /// The records and arrays that are open within the current object.
    open: usize,
    /// Whether the next value starts a line.
    break_is_due: bool,
}

impl TextSink {
    pub(super) fn new(header: Header) -> Self {
        let float_width = header.float_width;
        Self { text: header.to_string(), float_width, indent: 0, line_start: 0, open: 0, break_is_due: false }
    }

    fn put(&mut self, piece: impl Display) {
        // Writing to a `String` cannot fail.
        _ = write!(self.text, "{piece}");
    }

    fn value(&mut self, value: Value<'_>) -> Result<()> {
        if self.break_is_due {
            self.line(self.indent);
        }
        match value {
            Value::Integer(integer) => self.put(integer),
            Value::Float(float) => self.float(float),
            Value::String(string) if string.contains('"') => {
                return Err(Error::new(format!("a text file cannot hold the quote in the string {}", quote(&string))));
            }
            Value::String(string) => self.put(format_args!("\"{string}\"")),
        }
        Ok(())
    }

    /// The shortest digits that read back the same, always with a point and never with an exponent.
    fn float(&mut self, float: f64) {
        let start = self.text.len();
        match self.float_width {
            FloatWidth::Single => self.put(float as f32),
            FloatWidth::Double => self.put(float),
        }
        let written = &self.text[start..];
        if let Some(special) =
            [("NaN", "1.#QNAN0"), ("inf", "1.#INF00")].iter().find(|(rust, _)| written.ends_with(rust))
        {
            self.text.truncate(self.text.len() - special.0.len());
            self.put(special.1);
        } else if !written.contains('.') {
            self.put(".0");
        }
    }
}

impl Sink for TextSink {
    fn token(&mut self, token: Token<'_>) -> Result<()> {
        let joins = matches!(token, Token::Mark(b'[' | b']' | b'.' | b',' | b';'));
        if !joins && !self.text.ends_with([' ', '\n', '[']) {
            self.text.push(' ');
        }
        match token {
            Token::Name(name) if Label::is_plain_name(&name) => self.put(name),
            Token::Name(name) => return Err(Error::new(format!("a text file cannot hold the name {}", quote(&name)))),
            Token::Integer(integer) => self.put(integer),
            Token::Guid(guid) => self.put(format_args!("<{guid}>")),
            Token::Mark(mark) => self.text.push(mark.into()),
            Token::Template => self.put("template"),
            Token::Array => self.put("array"),
            Token::Primitive(primitive) => self.put(primitive.name()),
            Token::Other => {}
        }
        self.open = 0;
        Ok(())
    }

    fn step(&mut self, step: Step<'_>) -> Result<()> {
        match step {
            Step::StartRecord | Step::StartArray => self.open += 1,
            Step::Value(value) => {
                self.value(value)?;
                self.open += 1;
            }
            Step::EndItem { is_last } => {
                self.open -= 1;
                let was_record = self.text.ends_with(';');
                if !is_last {
                    self.text.push(',');
                    self.break_is_due = was_record || self.text.len() - self.line_start > LINE_LEN;
                }
            }
            Step::EndMember(_) => {
                self.open -= 1;
                self.text.push(';');
                self.break_is_due = self.open <= 1;
            }
        }
        Ok(())
    }

    fn line(&mut self, depth: usize) {
        self.text.push('\n');
        (self.indent, self.line_start, self.break_is_due) = (depth, self.text.len(), false);
        self.text.extend(std::iter::repeat_n(' ', depth.min(DEEPEST_INDENT)));
    }

    fn finish(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}
