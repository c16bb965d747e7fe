//! Reading a file piece by piece, without building a tree.

mod binary;
mod declaration;
mod number;
pub(crate) mod scan;
mod text;

use std::{borrow::Cow, sync::OnceLock};

pub(crate) use self::number::Number;
pub use self::number::parse as parse_number;
use self::{binary::BinaryLexer, text::TextLexer};
use crate::{Error, Header, Label, Location, Result, Template, Value, decode_text, mszip, token::Token};

/// A file that is ready for a [`Reader`]: inflated and decoded if it needed that, and otherwise borrowed.
#[derive(Debug)]
pub struct Source<'a> {
    header: Header,
    /// Starts with the header, so that offsets are those of the file.
    contents: Contents<'a>,
}

#[derive(Debug)]
enum Contents<'a> {
    Text(Cow<'a, str>),
    Binary { bytes: Cow<'a, [u8]>, code_page: OnceLock<&'static encoding_rs::Encoding> },
}

impl<'a> Source<'a> {
    /// Opens a file in any of the four encodings.
    ///
    /// # Errors
    /// Fails if the header is wrong, or if compressed data is damaged or past the [limits](crate::limits).
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"xof ") && Header::is_present(bytes) {
            return Self::edited(decode_text(bytes));
        }
        let header = Header::parse(bytes)?;
        let bytes: Cow<[u8]> =
            if header.encoding.is_compressed() { mszip::inflate(bytes)?.into() } else { bytes.into() };
        let contents = match bytes {
            bytes if header.encoding.is_binary() => Contents::Binary { bytes, code_page: OnceLock::new() },
            Cow::Borrowed(bytes) => Contents::Text(decode_text(bytes)),
            Cow::Owned(bytes) => Contents::Text(
                String::from_utf8(bytes).unwrap_or_else(|error| decode_text(error.as_bytes()).into_owned()).into(),
            ),
        };
        Ok(Self { header, contents })
    }

    /// Opens a file that an editor has saved with a byte order mark or blank lines before its header.
    fn edited(text: Cow<'a, str>) -> Result<Self> {
        let header = Header::parse(text.trim_start().as_bytes())?;
        if header.encoding != crate::Encoding::Text {
            return Err(Error::new(format!("a text editor has saved this {} file, which ruins it", header.encoding)));
        }
        Ok(Self { header, contents: Contents::Text(text) })
    }

    /// What the file says about itself.
    pub fn header(&self) -> Header {
        self.header
    }

    /// A reader at the start of the file.
    pub fn reader(&self) -> Reader<'_> {
        Reader(match &self.contents {
            Contents::Text(text) => Lexer::Text(TextLexer::new(text)),
            Contents::Binary { bytes, code_page } => {
                Lexer::Binary(BinaryLexer::new(bytes, self.header.float_width, code_page))
            }
        })
    }
}

/// A step through a file's structure.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<'a> {
    /// An object starts. Its values come next, then its children.
    Open {
        /// The name of its template, in whatever case the file has it.
        template: Cow<'a, str>,
        /// What references call it.
        label: Label<'a>,
    },
    /// A closing brace. Real files have too many of these, or too few.
    Close,
    /// A child that is defined elsewhere.
    Reference(Label<'a>),
    /// The declaration of the template with this name starts. Call [`Reader::template`] or [`Reader::skip_object`].
    Template(Cow<'a, str>),
}

/// Reads a file in order, straight into the caller's buffers. Cloning one is cheap, and keeps its place.
///
/// An object's values are one stream: separators, and the bounds of binary lists, mean nothing.
#[derive(Clone, Debug)]
pub struct Reader<'a>(Lexer<'a>);

#[derive(Clone, Debug)]
enum Lexer<'a> {
    Text(TextLexer<'a>),
    Binary(BinaryLexer<'a>),
}

/// Evaluates an expression with whichever lexer a reader has.
macro_rules! either {
    ($reader:expr, $lexer:ident => $body:expr) => {
        match $reader {
            Lexer::Text($lexer) => $body,
            Lexer::Binary($lexer) => $body,
        }
    };
}

impl<'a> Reader<'a> {
    /// Passes over any unread values to the next piece of structure. `None` is the end of the file.
    pub fn next_event(&mut self) -> Result<Option<Event<'a>>> {
        either!(&mut self.0, lexer => lexer.next_event())
    }

    /// The object's next value, or `None` if a child or its end comes first.
    pub fn next_value(&mut self) -> Result<Option<Value<'a>>> {
        either!(&mut self.0, lexer => lexer.next_value())
    }

    /// Fills `floats` with the next numbers, and returns how many there were.
    pub fn floats(&mut self, floats: &mut [f32]) -> usize {
        self.numbers(floats)
    }

    /// Like [`Reader::floats`], in double precision.
    pub fn doubles(&mut self, doubles: &mut [f64]) -> usize {
        self.numbers(doubles)
    }

    /// Like [`Reader::floats`], stopping at a number with a fraction. Negative numbers wrap around.
    pub fn integers(&mut self, integers: &mut [u32]) -> usize {
        self.numbers(integers)
    }

    fn numbers<T: Number>(&mut self, numbers: &mut [T]) -> usize {
        either!(&mut self.0, lexer => lexer.numbers(numbers))
    }

    /// Reads the rest of the declaration that [`Event::Template`] started.
    pub fn template(&mut self, name: &str) -> Result<Template> {
        declaration::read(self, name)
    }

    /// Passes over the rest of the open object, children and all. Returns `false` if the file ends first.
    pub fn skip_object(&mut self) -> Result<bool> {
        either!(&mut self.0, lexer => lexer.skip_object())
    }

    /// A count of bytes that rises as reading goes on.
    pub fn offset(&self) -> usize {
        either!(&self.0, lexer => lexer.offset)
    }

    /// The most numbers that the rest of the file could hold. Check counts against it before allocating.
    pub fn most_numbers_left(&self) -> usize {
        either!(&self.0, lexer => lexer.most_numbers_left())
    }

    /// Whether nothing is left to read.
    pub fn is_at_end(&self) -> bool {
        either!(&self.0, lexer => lexer.upcoming().is_none())
    }

    /// Where the next thing to read is. This scans a text file from its start, so keep it for messages.
    pub fn location(&self) -> Location {
        either!(&self.0, lexer => lexer.location())
    }

    /// An error at this place.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(self.location(), message)
    }

    /// An error that says that `what` should be here, and what is here instead.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        expected(self.location(), what, either!(&self.0, lexer => lexer.upcoming()))
    }

    fn declaration_token(&mut self) -> Result<Token<'a>> {
        either!(&mut self.0, lexer => lexer.declaration_token())
    }
}

#[cold]
fn expected(location: Location, what: &str, found: Option<String>) -> Error {
    Error::at(location, format!("expected {what}, found {}", found.as_deref().unwrap_or("the end of the file")))
}
