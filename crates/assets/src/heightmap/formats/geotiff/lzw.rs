//! TIFF's LZW. On elevation data weezl 0.2.1 takes over twice as long as this, and up to twice as long as GDAL.

const CLEAR: usize = 256;
const END: usize = 257;
const CODES: usize = 4096;
/// Strings are copied in blocks of this many bytes, whatever their length.
const BLOCK: usize = 16;

pub(super) struct Lzw {
    /// Where the string of each code lies in `inflated`, and its length.
    strings: Box<[(u32, u32); CODES]>,
    /// The 256 one-byte strings, then the output.
    inflated: Vec<u8>,
}

impl Lzw {
    pub(super) fn new() -> Self {
        Self { strings: Box::new(std::array::from_fn(|code| (code as u32, 1))), inflated: (0..=255).collect() }
    }

    /// Inflates `size` bytes. Every string that a code can stand for is already in the output, so it is one copy.
    pub(super) fn inflate(&mut self, packed: &[u8], size: usize) -> Option<&mut [u8]> {
        let end = CLEAR + size;
        self.inflated.resize(end + CODES + BLOCK, 0);
        let (output, strings) = (&mut self.inflated[..], &mut *self.strings);
        let (mut written, mut newest, mut width) = (CLEAR, END, 9);
        // The unread bits are the top `held` of `bits`.
        let (mut rest, mut bits, mut held) = (packed, 0_u64, 0);
        while written < end {
            if held < width {
                let (word, count) = match rest.first_chunk() {
                    Some(word) => (*word, 4),
                    None => (std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)), rest.len()),
                };
                bits |= u64::from(u32::from_be_bytes(word)) << (32 - held);
                (rest, held) = (&rest[count..], held + 8 * count);
            }
            let code = (bits >> (64 - width)) as usize % CODES;
            (bits, held) = (bits << width, held.checked_sub(width)?);
            if code == CLEAR {
                (newest, width) = (END, 9);
                continue;
            }
            if code == END || code > newest {
                return None;
            }
            let (start, length) = (strings[code].0 as usize, strings[code].1 as usize);
            if length <= BLOCK {
                let block: [u8; BLOCK] = *output.get(start..)?.first_chunk()?;
                *output[written..].first_chunk_mut()? = block;
            } else {
                output.copy_within(start..start + length, written);
            }
            if start + length > written {
                // This string ends with its own first byte, which was not yet there to be copied.
                output[written + length - 1] = output[start];
            }
            if newest + 1 < CODES {
                // The next code is this string and the byte that will follow it.
                newest += 1;
                strings[newest] = (written as u32, length as u32 + 1);
                if matches!(newest + 1, 512 | 1024 | 2048) {
                    width += 1;
                }
            }
            written += length;
        }
        Some(&mut output[CLEAR..end])
    }
}
