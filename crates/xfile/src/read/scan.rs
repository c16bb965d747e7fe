//! Searching text sixteen bytes at a time.

use wide::u8x16;

/// Marks white space, control characters, commas and semicolons, which all just part one word from the next.
#[inline(always)]
pub(super) fn separators(bytes: u8x16) -> u8x16 {
    at_most(bytes, b' ') | equal(bytes, b',') | equal(bytes, b';')
}

/// The scalar form of [`separators`].
#[inline(always)]
pub(super) fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b',' || byte == b';'
}

/// Marks braces, quotes, and the characters that can start a comment.
#[inline(always)]
pub(super) fn structure(bytes: u8x16) -> u8x16 {
    let quotes_and_hashes = equal(bytes | u8x16::splat(1), b'#');
    equal(bytes, b'{') | equal(bytes, b'}') | quotes_and_hashes | equal(bytes, b'/')
}

#[inline(always)]
pub(super) fn equal(bytes: u8x16, byte: u8) -> u8x16 {
    bytes.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
pub(super) fn at_most(bytes: u8x16, most: u8) -> u8x16 {
    bytes.min(u8x16::splat(most)).simd_eq(bytes)
}

/// A bit for each of the `N` bytes from `start` that `mark` marks. Past its end, the text is taken to be spaces.
#[inline(always)]
pub(super) fn marks<const N: usize>(text: &[u8], start: usize, mark: impl Fn(u8x16) -> u8x16) -> u64 {
    let rest = &text[start..];
    let bits = |block: &[u8; N]| {
        let lanes = block.as_chunks().0.iter().enumerate();
        lanes.fold(0, |bits, (index, &lane)| {
            bits | u64::from(mark(u8x16::from_array(lane)).to_bitmask()) << (index * 16)
        })
    };
    rest.first_chunk().map_or_else(|| bits(&padded(rest)), bits)
}

#[cold]
pub(super) fn padded<const N: usize>(tail: &[u8]) -> [u8; N] {
    let mut block = [b' '; N];
    block[..tail.len()].copy_from_slice(tail);
    block
}

/// The offset of the first byte from `start` that `mark` marks, or else the text's length. `N` bytes are searched at
/// once, so it should be about the distance expected.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], mut start: usize, mark: impl Fn(u8x16) -> u8x16) -> usize {
    while start < text.len() {
        let found = marks::<N>(text, start, &mark);
        if found != 0 {
            return text.len().min(start + found.trailing_zeros() as usize);
        }
        start += N;
    }
    text.len()
}
