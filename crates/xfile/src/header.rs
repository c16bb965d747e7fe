//! The sixteen bytes that start every file.

use std::{fmt, str::FromStr};

use crate::{Error, Location, Result, error::quote};

/// How a file's contents are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// `txt`
    #[default]
    Text,
    /// `bin`
    Binary,
    /// `tzip`
    CompressedText,
    /// `bzip`
    CompressedBinary,
}

/// The precision of a file's floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloatWidth {
    /// `0032`
    #[default]
    Single,
    /// `0064`
    Double,
}

/// What a file says about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// How the contents are stored.
    pub encoding: Encoding,
    /// The precision of the floats.
    pub float_width: FloatWidth,
}

impl Encoding {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Text, Self::Binary, Self::CompressedText, Self::CompressedBinary];

    /// The name in a file's header: `txt`, `bin`, `tzip` or `bzip`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Binary => "bin",
            Self::CompressedText => "tzip",
            Self::CompressedBinary => "bzip",
        }
    }

    /// Whether the contents, once inflated, are binary tokens.
    pub const fn is_binary(self) -> bool {
        matches!(self, Self::Binary | Self::CompressedBinary)
    }

    /// Whether the contents are compressed.
    pub const fn is_compressed(self) -> bool {
        matches!(self, Self::CompressedText | Self::CompressedBinary)
    }

    fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|encoding| encoding.name().as_bytes().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name.as_bytes())
            .ok_or_else(|| Error::new(format!("expected txt, bin, tzip or bzip, found {}", quote(name))))
    }
}

impl Header {
    pub(crate) const LEN: usize = 16;

    /// Whether `bytes` start as a `.x` file does, even one that an editor gave a byte order mark.
    pub fn is_present(bytes: &[u8]) -> bool {
        let edited = || encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(256)]).0.trim_start().starts_with("xof ");
        bytes.starts_with(b"xof ") || edited()
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        let expected = |offset: usize, len: usize, what: &str| {
            let found = match bytes.get(offset..offset + len) {
                Some(found) => quote(&String::from_utf8_lossy(found)),
                None => "the end of the file".into(),
            };
            Error::at(Location::Byte(offset), format!("expected {what}, found {found}"))
        };
        if !bytes.starts_with(b"xof ") {
            return Err(expected(0, 4, "\"xof \", which starts a DirectX .x file"));
        }
        if !bytes.get(4..8).is_some_and(<[u8]>::is_ascii) {
            return Err(expected(4, 4, "a version such as 0303"));
        }
        let encoding = bytes.get(8..12).and_then(|name| Encoding::named(name.trim_ascii_end()));
        let encoding = encoding.ok_or_else(|| expected(8, 4, "the encoding txt, bin, tzip or bzip"))?;
        let float_width = match bytes.get(12..16) {
            Some(b"0032") => FloatWidth::Single,
            Some(b"0064") => FloatWidth::Double,
            _ => return Err(expected(12, 4, "the float width 0032 or 0064")),
        };
        Ok(Self { encoding, float_width })
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "xof 0303{:4}{:04}", self.encoding, self.float_width.bytes() * 8)
    }
}

impl FloatWidth {
    pub(crate) const fn bytes(self) -> usize {
        match self {
            Self::Single => 4,
            Self::Double => 8,
        }
    }
}
