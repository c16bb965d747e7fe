//! The usual strips and tiles of elevation files: one band, in LZW, deflate or ZSTD, with or without a predictor. The
//! TIFF library is slower over these than GDAL, so they are unpacked here, and the library keeps the rest.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
use tiff::{
    decoder::{DecodingResult, Limits},
    tags::{ByteOrder, Tag},
};

use super::{Decoder, broken, lzw::Lzw};
use crate::heightmap::error::{Result, fail};

/// No compression packs more bytes than this into one.
const GREATEST_RATIO: usize = 1 << 15;

enum Inflater {
    Lzw(Lzw),
    Deflate(Vec<u8>),
    Zstd(Vec<u8>, Box<FrameDecoder>),
}

impl Inflater {
    fn inflate(&mut self, packed: &[u8], size: usize) -> Option<&mut [u8]> {
        match self {
            _ if size / GREATEST_RATIO > packed.len() || size > i32::MAX as usize => None,
            Self::Lzw(lzw) => lzw.inflate(packed, size),
            Self::Deflate(inflated) => fill(inflated, size, &mut ZlibDecoder::new(packed)),
            Self::Zstd(inflated, decoder) => {
                fill(inflated, size, &mut StreamingDecoder::new_with_decoder(packed, &mut **decoder).ok()?)
            }
        }
    }
}

fn fill<'a>(buffer: &'a mut Vec<u8>, size: usize, stream: &mut dyn Read) -> Option<&'a mut [u8]> {
    buffer.resize(size, 0);
    stream.read_exact(buffer).ok().map(|()| &mut buffer[..])
}

/// Reads the chunks of one file.
pub(super) struct Chunks {
    inflater: Inflater,
    predictor: u32,
    sample_size: usize,
}

impl Chunks {
    /// A reader, if the file is of the usual kind.
    pub(super) fn of(decoder: &mut Decoder<'_>) -> Option<Self> {
        let is_native = decoder.byte_order() == ByteOrder::LittleEndian && cfg!(target_endian = "little");
        let mut tag = |tag| decoder.get_tag_u32(tag).unwrap_or(1);
        let inflater = match tag(Tag::Compression) {
            5 => Inflater::Lzw(Lzw::new()),
            8 | 32946 => Inflater::Deflate(Vec::new()),
            50000 => Inflater::Zstd(Vec::new(), Box::default()),
            _ => return None,
        };
        let (predictor, bits) = (tag(Tag::Predictor), tag(Tag::BitsPerSample));
        let is_one_band = tag(Tag::SamplesPerPixel) == 1 && tag(Tag::PhotometricInterpretation) == 1;
        let is_usual =
            is_native && is_one_band && matches!((predictor, bits), (1 | 2, 8 | 16 | 32 | 64) | (3, 32 | 64));
        is_usual.then_some(Self { inflater, predictor, sample_size: bits as usize / 8 })
    }

    /// The samples of chunk `index`, whose stored bytes are `packed`, without the padding of an edge tile.
    pub(super) fn read(&mut self, decoder: &mut Decoder<'_>, index: u32, packed: &[u8]) -> Result<DecodingResult> {
        let stored_row = decoder.chunk_dimensions().0 as usize * self.sample_size;
        let (columns, rows) = decoder.chunk_data_dimensions(index);
        let Some(inflated) = self.inflater.inflate(packed, stored_row.saturating_mul(rows as usize)) else {
            fail!("the TIFF file is broken or cut short in strip or tile {index}");
        };
        let mut chunk = DecodingResult::U8(Vec::new());
        let layout = decoder.image_chunk_buffer_layout(index).map_err(broken)?;
        chunk.resize_to(&layout, &Limits::unlimited()).map_err(broken)?;
        let mut buffer = chunk.as_buffer(0);
        let lines = buffer.as_bytes_mut().chunks_mut(columns as usize * self.sample_size);
        for (line, stored) in lines.zip(inflated.chunks_mut(stored_row)) {
            match (self.predictor, self.sample_size) {
                (1, _) => line.copy_from_slice(&stored[..line.len()]),
                (2, 1) => accumulate::<1>(stored, line),
                (2, 2) => accumulate::<2>(stored, line),
                (2, 4) => accumulate::<4>(stored, line),
                (2, _) => accumulate::<8>(stored, line),
                (_, 4) => join_byte_planes::<4>(stored, line),
                _ => join_byte_planes::<8>(stored, line),
            }
        }
        Ok(chunk)
    }
}

/// Undoes predictor 2, which stores each sample of `N` bytes as its difference from the one before.
fn accumulate<const N: usize>(differences: &[u8], line: &mut [u8]) {
    let mut sum = 0_u64;
    for (sample, difference) in line.as_chunks_mut::<N>().0.iter_mut().zip(differences.as_chunks::<N>().0) {
        let mut widened = [0; 8];
        widened[..N].copy_from_slice(difference);
        sum = sum.wrapping_add(u64::from_le_bytes(widened));
        sample.copy_from_slice(&sum.to_le_bytes()[..N]);
    }
}

/// Undoes predictor 3, which sorts the bytes of floats by significance and stores their differences.
fn join_byte_planes<const N: usize>(stored: &mut [u8], line: &mut [u8]) {
    let mut sum = 0_u8;
    for byte in &mut *stored {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
    let plane = stored.len() / N;
    for (column, sample) in line.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        *sample = std::array::from_fn(|byte| stored[(N - 1 - byte) * plane + column]);
    }
}
