//! The tokens that the text and binary encodings share, and their binary codes.

use std::borrow::Cow;

use crate::{Guid, Primitive};

/// A piece of a file's structure.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(Cow<'a, str>),
    Integer(u32),
    Guid(Guid),
    /// One of [`MARKS`].
    Mark(u8),
    Template,
    Array,
    Primitive(Primitive),
    /// Anything else, or the end of the file.
    Other,
}

/// The punctuation, in the order of its codes.
pub(crate) const MARKS: [u8; 11] = *b"{}()[]<>.,;";

pub(crate) mod code {
    /// Not in the specification, where a string's terminator is a DWORD whose upper half reads as this.
    pub(crate) const PADDING: u16 = 0;
    pub(crate) const NAME: u16 = 1;
    pub(crate) const STRING: u16 = 2;
    pub(crate) const INTEGER: u16 = 3;
    pub(crate) const GUID: u16 = 5;
    pub(crate) const INTEGER_LIST: u16 = 6;
    pub(crate) const FLOAT_LIST: u16 = 7;
    pub(crate) const OPEN: u16 = 10;
    pub(crate) const CLOSE: u16 = 11;
    pub(crate) const COMMA: u16 = 19;
    pub(crate) const SEMICOLON: u16 = 20;
    pub(crate) const TEMPLATE: u16 = 31;
    pub(crate) const FIRST_PRIMITIVE: u16 = 40;
    pub(crate) const LAST_PRIMITIVE: u16 = 51;
    pub(crate) const ARRAY: u16 = 52;
}
