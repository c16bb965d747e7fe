//! Turning words into numbers, which is most of the work of reading a text file.

use bytemuck::cast;
use wide::{f64x2, i16x8, i32x8, u8x16, u16x8};

use super::scan::equal;

/// A type that a run of values can be read into.
pub(crate) trait Number: Copy {
    /// `None` if the type cannot hold `value`.
    fn from_float(value: f64) -> Option<Self>;

    fn from_integer(value: u32) -> Self;

    #[inline(always)]
    fn from_single(value: f32) -> Option<Self> {
        Self::from_float(value.into())
    }

    /// Reads a word that has only digits, a point and a minus sign, and is not too long.
    #[inline(always)]
    fn from_plain_word(word: Word<'_>) -> Option<Self> {
        let quick = if word.len < 8 { word.short_integer().map(f64::from) } else { word.six_decimals() };
        Self::from_float(match quick {
            Some(number) => number,
            None => word.any_decimal(0)?,
        })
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
    fn from_plain_word(word: Word<'_>) -> Option<Self> {
        match word.short_integer() {
            None => Self::from_float(word.any_decimal(0)?),
            short => short,
        }
    }
}

/// A word of a text file, lined up by its end so that its digits can all be converted at once.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// The bytes that end with the word.
    pub(super) tail: &'a [u8; Word::TAIL],
    /// At least 1.
    pub(super) len: usize,
    pub(super) first: u8,
}

impl<'a> Word<'a> {
    /// One more than a vector holds, for closing up the point. A file's header makes sure that there are this many.
    pub(super) const TAIL: usize = 17;

    fn at(text: &'a [u8], start: usize, end: usize) -> Option<Self> {
        Some(Self { tail: text.get(..end)?.last_chunk()?, len: end - start, first: *text.get(start..end)?.first()? })
    }

    /// Reads up to eight digits.
    #[inline(always)]
    fn short_integer(self) -> Option<u32> {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let unused_bytes = 8_usize.checked_sub(self.len)?;
        let last_eight = u64::from_le_bytes(*self.tail.last_chunk()?);
        let digits = (last_eight ^ (EACH_BYTE * u64::from(b'0'))) & u64::MAX << (unused_bytes * 8);
        if (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80) != 0 {
            return None;
        }
        let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
    }

    /// Reads what C's `%f` prints, which is nearly every float in real files. Knowing where the point is halves the work.
    #[inline(always)]
    fn six_decimals(self) -> Option<f64> {
        const PATTERN: u8x16 = u8x16::from_array(*b"000000000.000000");
        const HIGHEST: u8x16 = u8x16::from_array([9, 9, 9, 9, 9, 9, 9, 9, 9, 0, 9, 9, 9, 9, 9, 9]);
        let (sign, len) = self.unsigned()?;
        let digits = (u8x16::from_array(*self.tail.last_chunk()?) ^ PATTERN) & last_lanes(len);
        // The point counts as a zero, so the digit before it must weigh a tenth as much.
        let [high, low] = halves(digits, HIGHEST, [100, 1, 100, 1, 10, 1, 100, 1])?;
        Some((high * 1e7 + low) / DIVISORS[sign][6])
    }

    /// Reads a point anywhere or nowhere, with no branch that depends on where, and multiplies by ten to `exponent`.
    #[inline(always)]
    fn any_decimal(self, exponent: isize) -> Option<f64> {
        let (sign, len) = self.unsigned()?;
        let [last, one_earlier] =
            [self.tail.last_chunk()?, self.tail.first_chunk()?].map(|&lanes| u8x16::from_array(lanes));
        // The last point in the tail may belong to an earlier word.
        let after_point = (equal(last, b'.').to_bitmask() as u16).leading_zeros() as usize;
        let has_point = usize::from(after_point < len);
        let digit_count = Some(len - has_point).filter(|&count| count > 0)?;
        let decimals = last_lanes(after_point);
        let digits = ((last & decimals | one_earlier & !decimals) ^ u8x16::splat(b'0')) & last_lanes(digit_count);
        let [high, low] = halves(digits, u8x16::splat(9), [100, 1, 100, 1, 100, 1, 100, 1])?;
        let divisor = DIVISORS[sign].get((after_point * has_point).checked_sub_signed(exponent)?)?;
        (digit_count < 16 || exponent == 0).then_some((high * 1e8 + low) / divisor)
    }

    /// The row of [`DIVISORS`] for the word's sign, and its length without the sign if a vector holds that.
    #[inline(always)]
    fn unsigned(self) -> Option<(usize, usize)> {
        let sign = usize::from(self.first == b'-');
        Some((sign, self.len - sign)).filter(|&(_, len)| len <= 16)
    }
}

/// The numbers that the first and last eight digits spell, unless a digit is above `highest`. `weights` are those of
/// each pair of digits within its four.
#[inline(always)]
fn halves(digits: u8x16, highest: u8x16, weights: [i16; 8]) -> Option<[f64; 2]> {
    if digits.min(highest).simd_eq(digits).to_bitmask() != 0xffff {
        return None;
    }
    let twos: u16x8 = (cast::<_, u16x8>(digits) * u16x8::splat(10 << 8 | 1)) >> 8_u32;
    let fours = cast::<_, i16x8>(twos).dot(i16x8::from_array(weights));
    let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours, fours]));
    let eights = fours.dot(i16x8::from_array([10_000, 1, 10_000, 1, 0, 0, 0, 0]));
    Some(f64x2::from_i32x4_lower2(eights).to_array())
}

/// Powers of ten, then their negatives. These and any 15 digits are exact, so one division rounds correctly.
const DIVISORS: [[f64; 23]; 2] = {
    let mut divisors = [[1.0; 23], [-1.0; 23]];
    let mut power = 1;
    while power < 23 {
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

/// Reads the word at `start..end` if it is a number in any spelling.
#[inline(never)]
pub(super) fn parse_at(text: &str, start: usize, end: usize) -> Option<f64> {
    let bytes = text.as_bytes();
    let digit = |byte: u8| byte.is_ascii_digit().then(|| isize::from(byte - b'0'));
    let (mantissa, exponent) = match bytes[start..end] {
        [ref mantissa @ .., b'e' | b'E', sign @ (b'-' | b'+'), tens, ones]
        | [ref mantissa @ .., b'e' | b'E', sign @ (b'-' | b'+'), b'0', tens, ones] => {
            let size = digit(tens).zip(digit(ones)).map(|(tens, ones)| tens * 10 + ones);
            (mantissa, size.map(|size| if sign == b'-' { -size } else { size }))
        }
        ref whole => (whole, Some(0)),
    };
    let quick = || Word::at(bytes, start, start + mantissa.len())?.any_decimal(exponent?);
    quick().or_else(|| parse(text.get(start..end)?))
}

/// Reads a number in any spelling, those of the C runtimes included: `1e-3`, `1.5f`, `-1.#IND00`, `-nan(ind)`.
pub fn parse(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.#()".contains(&byte)).then_some(())?;
        let (sign, unsigned) = word.strip_prefix('-').map_or((1.0, word), |unsigned| (-1.0, unsigned));
        if let Some(special) = unsigned.strip_prefix("1.#") {
            // With few decimals, the runtime rounds the letters of `1.#INF` as if they were digits.
            let is_infinite = special.starts_with("INF") || matches!(special, "IO" | "J");
            Some(if is_infinite { sign * f64::INFINITY } else { f64::NAN })
        } else if unsigned.starts_with("nan(") || unsigned.starts_with("NAN(") {
            Some(f64::NAN)
        } else {
            word.strip_suffix(['f', 'F'])?.parse().ok()
        }
    })
}
