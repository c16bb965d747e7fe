//! Strips and tiles in LZW, the usual compression of elevation files. The TIFF library takes three times as long over
//! them as GDAL does, so they are inflated here, and the library keeps all that is rare.

use tiff::{
    decoder::{DecodingResult, Limits},
    tags::{ByteOrder, Tag},
};

use super::{Decoder, broken};
use crate::heightmap::error::{Result, fail};

const CLEAR: usize = 256;
const END: usize = 257;
const CODES: usize = 4096;
/// Strings are copied in blocks of this many bytes, whatever their length.
const BLOCK: usize = 16;

/// Reads the chunks of one file.
pub(super) struct Chunks {
    /// Where the string of each code lies in `inflated`, and its length.
    strings: Box<[(u32, u32); CODES]>,
    /// The 256 one-byte strings, then the chunk.
    inflated: Vec<u8>,
    predictor: u32,
    sample_size: usize,
}

impl Chunks {
    /// A reader, if the file is in LZW and has one band of plain samples.
    pub(super) fn of(decoder: &mut Decoder<'_>) -> Option<Self> {
        let mut tag = |tag, default| decoder.get_tag_u32(tag).unwrap_or(default);
        let (predictor, bits) = (tag(Tag::Predictor, 1), tag(Tag::BitsPerSample, 1));
        let kind = [Tag::Compression, Tag::SamplesPerPixel, Tag::PhotometricInterpretation].map(|name| tag(name, 1));
        let is_plain = kind == [5, 1, 1] && matches!((predictor, bits), (1 | 2, 8 | 16 | 32) | (3, 32));
        (is_plain && decoder.byte_order() == ByteOrder::LittleEndian && cfg!(target_endian = "little")).then(|| Self {
            strings: Box::new(std::array::from_fn(|code| (code as u32, 1))),
            inflated: (0..=255).collect(),
            predictor,
            sample_size: bits as usize / 8,
        })
    }

    /// The samples of chunk `index`, whose stored bytes are `packed`, without the padding of an edge tile.
    pub(super) fn read(&mut self, decoder: &mut Decoder<'_>, index: u32, packed: &[u8]) -> Result<DecodingResult> {
        let stored_row = decoder.chunk_dimensions().0 as usize * self.sample_size;
        let (columns, rows) = decoder.chunk_data_dimensions(index);
        let size = stored_row.saturating_mul(rows as usize);
        if size / CODES > packed.len() || size > i32::MAX as usize || self.inflate(packed, size).is_none() {
            fail!("the TIFF file is broken or cut short in strip or tile {index}");
        }
        let mut chunk = DecodingResult::U8(Vec::new());
        let layout = decoder.image_chunk_buffer_layout(index).map_err(broken)?;
        chunk.resize_to(&layout, &Limits::unlimited()).map_err(broken)?;
        let mut buffer = chunk.as_buffer(0);
        let lines = buffer.as_bytes_mut().chunks_mut(columns as usize * self.sample_size);
        for (line, stored) in lines.zip(self.inflated[CLEAR..].chunks_mut(stored_row)) {
            match (self.predictor, self.sample_size) {
                (1, _) => line.copy_from_slice(&stored[..line.len()]),
                (2, 1) => accumulate::<1>(stored, line),
                (2, 2) => accumulate::<2>(stored, line),
                (2, _) => accumulate::<4>(stored, line),
                _ => join_byte_planes(stored, line),
            }
        }
        Ok(chunk)
    }

    /// Inflates `size` bytes. Every string that a code can stand for is already in the output, so it is one copy.
    fn inflate(&mut self, packed: &[u8], size: usize) -> Option<()> {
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
        Some(())
    }
}

/// Undoes predictor 2, which stores each sample of `N` bytes as its difference from the one before.
fn accumulate<const N: usize>(differences: &[u8], line: &mut [u8]) {
    let mut sum = 0_u32;
    for (sample, difference) in line.as_chunks_mut::<N>().0.iter_mut().zip(differences.as_chunks::<N>().0) {
        let mut widened = [0; 4];
        widened[..N].copy_from_slice(difference);
        sum = sum.wrapping_add(u32::from_le_bytes(widened));
        sample.copy_from_slice(&sum.to_le_bytes()[..N]);
    }
}

/// Undoes predictor 3, which sorts the bytes of floats by significance and stores their differences.
fn join_byte_planes(stored: &mut [u8], line: &mut [u8]) {
    let mut sum = 0_u8;
    for byte in &mut *stored {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
    let plane = stored.len() / 4;
    for (column, sample) in line.as_chunks_mut().0.iter_mut().enumerate() {
        *sample = [3, 2, 1, 0].map(|significance| stored[significance * plane + column]);
    }
}
