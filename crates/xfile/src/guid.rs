//! Globally unique identifiers.

use std::fmt;

/// The identifier of a template or an object. Its hexadecimal digits are those of the text form, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
// Packed, because every label has room for one.
#[repr(Rust, packed(4))]
pub struct Guid(pub u128);

impl Guid {
    /// Reads 32 hexadecimal digits, ignoring dashes and spaces.
    pub fn parse(text: &str) -> Option<Self> {
        let mut digits = text.chars().filter(|&c| c != '-' && !c.is_whitespace());
        let value = (0..32).try_fold(0, |value, _| Some(value << 4 | u128::from(digits.next()?.to_digit(16)?)))?;
        digits.next().is_none().then_some(Self(value))
    }

    pub(crate) fn from_binary(bytes: [u8; 16]) -> Self {
        Self(u128::from_be_bytes(swap_fields(bytes)))
    }

    pub(crate) fn to_binary(self) -> [u8; 16] {
        swap_fields(self.0.to_be_bytes())
    }
}

/// Binary files store the first three groups of digits little-endian.
fn swap_fields(mut bytes: [u8; 16]) -> [u8; 16] {
    for field in [0..4, 4..6, 6..8] {
        bytes[field].reverse();
    }
    bytes
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = format!("{:032x}", { self.0 });
        write!(f, "{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
    }
}
