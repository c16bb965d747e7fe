//! Turning words into numbers, which is most of the work of reading a text file.

use bytemuck::cast;
use wide::{i16x8, i32x8, u8x16, u16x8};

use super::scan::{at_most, equal};

/// A type that a run of values can be read into.
pub(crate) trait Number: Copy {
    /// `None` if the type cannot hold `value`.
    fn from_float(value: f64) -> Option<Self>;

    fn from_integer(value: u32) -> Self;

    #[inline(always)]
    fn from_single(value: f32) -> Option<Self> {
        Self::from_float(value.into())
    }

    /// Reads the word at `start..end` if it has the commonest form. At least 16 bytes must come before it.
    #[inline(always)]
    fn from_plain_word(text: &[u8], start: usize, end: usize) -> Option<Self> {
        Self::from_float(plain_decimal(text, start, end)?)
    }
}

impl Number for f32 {
    #[inline(always)]
    fn from_float(value: f64) -> Option<Self> {
        Some(value as Self)
    }

    #[inline(always)]
    fn from_integer(value: u32) -> Self {
        value as Self
    }

    #[inline(always)]
    fn from_single(value: f32) -> Option<Self> {
        Some(value)
    }
}

impl Number for f64 {
    #[inline(always)]
    fn from_float(value: f64) -> Option<Self> {
        Some(value)
    }

    #[inline(always)]
    fn from_integer(value: u32) -> Self {
        value.into()
    }
}

impl Number for u32 {
    #[inline(always)]
    fn from_float(value: f64) -> Option<Self> {
        let whole = value as i64;
        (whole as f64 == value && (i32::MIN.into()..=Self::MAX.into()).contains(&whole)).then_some(whole as Self)
    }

    #[inline(always)]
    fn from_integer(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn from_plain_word(text: &[u8], start: usize, end: usize) -> Option<Self> {
        short_integer(text, start, end).or_else(|| Self::from_float(plain_decimal(text, start, end)?))
    }
}

/// Reads up to eight digits, all at once in one register.
#[inline(always)]
fn short_integer(text: &[u8], start: usize, end: usize) -> Option<u32> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let unused_bytes = 8_usize.checked_sub(end - start)?;
    let last_eight = u64::from_le_bytes(*text.get(..end)?.last_chunk()?);
    let digits = (last_eight ^ (EACH_BYTE * u64::from(b'0'))) & u64::MAX << (unused_bytes * 8);
    if (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80) != 0 {
        return None;
    }
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
}

/// Reads a minus sign and up to sixteen digits and points, with no branch that depends on the sign or the point.
///
/// The digits are below 2^53 and the divisor is exact, so the result is correctly rounded.
#[inline(always)]
fn plain_decimal(text: &[u8], start: usize, end: usize) -> Option<f64> {
    let is_negative = *text.get(start)? == b'-';
    let len = end - start - usize::from(is_negative);
    let window: &[u8; 17] = text.get(..end)?.last_chunk()?;
    let (last, one_earlier) = (u8x16::from_array(*window.last_chunk()?), u8x16::from_array(*window.first_chunk()?));

    // The last point in the window may belong to an earlier word.
    let after_point = (equal(last, b'.').to_bitmask() as u16).leading_zeros() as usize;
    let has_point = after_point < len;
    let digit_count = len - usize::from(has_point);
    if len > 16 || digit_count == 0 {
        return None;
    }
    let decimals = last_lanes(after_point);
    let closed_up = last & decimals | one_earlier & !decimals;
    let digits = (closed_up ^ u8x16::splat(b'0')) & last_lanes(digit_count);
    if at_most(digits, 9).to_bitmask() != 0xffff {
        return None;
    }

    let twos: u16x8 = (cast::<_, u16x8>(digits) * u16x8::splat(10 << 8 | 1)) >> 8_u32;
    let fours = cast::<_, i16x8>(twos).dot(i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]));
    let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours, fours]));
    let [high, low, ..] = fours.dot(i16x8::from_array([10_000, 1, 10_000, 1, 0, 0, 0, 0])).to_array();
    let all_digits = i64::from(high) * 100_000_000 + i64::from(low);
    Some(all_digits as f64 / DIVISORS[usize::from(is_negative)][after_point * usize::from(has_point) % 16])
}

/// Powers of ten, then their negatives.
const DIVISORS: [[f64; 16]; 2] = {
    let mut divisors = [[1.0; 16], [-1.0; 16]];
    let mut power = 1;
    while power < 16 {
        divisors[0][power] = divisors[0][power - 1] * 10.0;
        divisors[1][power] = -divisors[0][power];
        power += 1;
    }
    divisors
};

/// A mask of the last `count` lanes.
#[inline(always)]
fn last_lanes(count: usize) -> u8x16 {
    const STEP: [[u8; 16]; 2] = [[0; 16], [0xff; 16]];
    u8x16::from_array(STEP.as_flattened()[count..].first_chunk().copied().unwrap_or_default())
}

/// Reads a number in any spelling, those of the C runtimes included: `1e-3`, `1.5f`, `-1.#IND00`, `-nan(ind)`.
pub(super) fn parse(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let (sign, unsigned) = word.strip_prefix('-').map_or((1.0, word), |unsigned| (-1.0, unsigned));
        if let Some(special) = unsigned.strip_prefix("1.#") {
            // With few decimals, the runtime rounds the letters of `1.#INF` as if they were digits.
            let is_infinite = special.starts_with("INF") || matches!(special, "IO" | "J");
            Some(if is_infinite { sign * f64::INFINITY } else { f64::NAN })
        } else if unsigned.starts_with("nan(") {
            Some(f64::NAN)
        } else {
            word.strip_suffix(['f', 'F'])?.parse().ok()
        }
    })
}
