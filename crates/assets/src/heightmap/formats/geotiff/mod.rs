//! TIFF samples, with or without the GeoTIFF tags that place them.

mod chunks;
mod keys;
mod lzw;

use std::io::Cursor;

use tiff::{
    ColorType, TiffError, TiffResult,
    decoder::{ChunkType, DecodingResult, Limits},
    encoder::{
        Compression, DeflateLevel, Predictor, TiffEncoder, TiffValue,
        colortype::{self, Gray8, Gray16, Gray32Float, GrayI16},
    },
    tags::Tag,
};

use super::{Packing, compressed_sample_count, levels, packing::unpack};
use crate::heightmap::{
    Error, Heightmap, Unit,
    error::{Result, fail},
    grid,
    voids::unless_marker,
};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

fn broken(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => Error::new(format!("the TIFF file is broken or cut short: {error}")),
        TiffError::UnsupportedError(cause) => {
            Error::new(format!("{cause}; save the TIFF file with deflate or LZW, and 8, 16, 32 or 64 bits a sample"))
        }
        other => Error::new(format!("the TIFF file cannot be read: {other}")),
    }
}

pub(super) fn read(bytes: &[u8], packing: Option<Packing>) -> Result<Heightmap> {
    if let Some(count) = longest_tag(bytes).filter(|&count| count > bytes.len().max(1 << 16)) {
        fail!("the TIFF file is broken or cut short: a tag promises {count} values");
    }
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions().map_err(broken)?;
    let count = compressed_sample_count(width.into(), height.into(), bytes)?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = count.saturating_mul(32).max(16 << 20);
    limits.intermediate_buffer_size = bytes.len();
    let mut decoder = decoder.with_limits(limits);

    let is_planar = decoder.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|layout| layout == 2);
    let map = match decoder.colortype().map_err(broken)? {
        ColorType::RGB(8) | ColorType::RGBA(8) => {
            let mut pixels = DecodingResult::U8(Vec::new());
            decoder.read_image_to_buffer(&mut pixels).map_err(broken)?;
            let pixels = pixels.as_buffer(0);
            match (pixels.as_bytes(), pixels.byte_len() / count) {
                (planes, 3..) if is_planar => {
                    let pixels: Vec<u8> =
                        (0..count).flat_map(|at| [0, 1, 2].map(|plane| planes[plane * count + at])).collect();
                    unpack::<3>(width, height, &pixels, packing)
                }
                (pixels, 3) => unpack::<3>(width, height, &pixels[..3 * count], packing),
                (pixels, 4) => unpack::<4>(width, height, &pixels[..4 * count], packing),
                (_, channels) => fail!("colour with {channels} channels is not supported"),
            }
        }
        colour @ (ColorType::Gray(_) | ColorType::Multiband { .. } | ColorType::RGB(_) | ColorType::RGBA(_))
            if colour.bit_depth() >= 8 =>
        {
            first_band(&mut decoder, bytes, width, height)?
        }
        other => fail!("pixels of type {other:?} are not heights"),
    };
    Ok(keys::apply(&mut decoder, map))
}

/// The most values that a tag of the first picture promises. The library makes room for them before it looks.
fn longest_tag(file: &[u8]) -> Option<usize> {
    let number = |bytes: &[u8]| {
        let push = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        if file.starts_with(b"II") { bytes.iter().rfold(0, push) } else { bytes.iter().fold(0, push) }
    };
    let is_big = number(file.get(2..4)?) == 43;
    let (word, count_len) = if is_big { (8, 8) } else { (4, 2) };
    let (tag_count, tags) = file.get(number(file.get(word..2 * word)?)..)?.split_at_checked(count_len)?;
    tags.chunks_exact(4 + 2 * word).take(number(tag_count)).map(|tag| number(&tag[4..4 + word])).max()
}

/// Converts each strip or tile while it is still in the cache.
fn first_band(decoder: &mut Decoder<'_>, file: &[u8], width: u32, height: u32) -> Result<Heightmap> {
    let no_data = keys::text(decoder, Tag::GdalNodata).and_then(|text| text.trim().parse::<f64>().ok());
    let no_data = no_data.map_or(f32::NAN, |marker| marker as f32);
    let (offsets, sizes) = match decoder.get_chunk_type() {
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
    };
    let (offsets, sizes) =
        (decoder.get_tag_u64_vec(offsets).map_err(broken)?, decoder.get_tag_u64_vec(sizes).map_err(broken)?);
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    if chunk_width == 0 || chunk_height == 0 {
        fail!("the TIFF file's strips or tiles have no size");
    }
    compressed_sample_count(chunk_width.into(), chunk_height.min(height).into(), file)?;
    let across = width.div_ceil(chunk_width);
    let needed = across * height.div_ceil(chunk_height);
    if sizes.len().min(offsets.len()) < needed as usize {
        fail!("the TIFF file lists {} of its {needed} strips or tiles", sizes.len());
    }

    // The library shows "white is zero" as a picture would look, but a map's samples are numbers.
    let is_inverted = decoder.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|meaning| meaning == 0)
        && decoder.get_tag(Tag::GeoKeyDirectoryTag).is_ok();
    let stored = |shown: f32, white: f32| if is_inverted { white - shown } else { shown };

    let stride = width as usize;
    let mut samples = vec![0.0; stride * height as usize];
    let mut unit = None;
    let mut usual = chunks::Chunks::of(decoder);
    for index in 0..needed {
        let (left, top) = (index % across * chunk_width, index / across * chunk_height);
        let (columns, rows) = (chunk_width.min(width - left) as usize, chunk_height.min(height - top) as usize);
        let lines = samples[top as usize * stride..].chunks_mut(stride).take(rows);
        let lines = lines.map(|line| &mut line[left as usize..][..columns]);
        // A sparse file leaves out the chunks that hold no data.
        if sizes[index as usize] == 0 {
            lines.for_each(|line| line.fill(f32::NAN));
            continue;
        }
        macro_rules! copy {
            ($chunk:expr, $unit:expr, $to_float:expr) => {{
                copy_band(&$chunk, columns, rows, lines, |sample| unless_marker($to_float(sample), no_data))?;
                $unit
            }};
        }
        let chunk = match &mut usual {
            Some(chunks) => {
                let rest = file.get(offsets[index as usize] as usize..).unwrap_or_default();
                chunks.read(decoder, index, &rest[..rest.len().min(sizes[index as usize] as usize)])?
            }
            None => decoder.read_chunk(index).map_err(broken)?,
        };
        unit = match chunk {
            DecodingResult::U8(chunk) => copy!(chunk, Some(Unit::BYTE), |sample| stored(f32::from(sample), 255.0)),
            DecodingResult::U16(chunk) => copy!(chunk, Some(Unit::WORD), |sample| stored(f32::from(sample), 65535.0)),
            DecodingResult::U32(chunk) => copy!(chunk, Some(Unit::Metres), |sample| sample as f32),
            DecodingResult::U64(chunk) => copy!(chunk, Some(Unit::Metres), |sample| sample as f32),
            DecodingResult::I8(chunk) => copy!(chunk, Some(Unit::Metres), f32::from),
            DecodingResult::I16(chunk) => copy!(chunk, Some(Unit::Metres), f32::from),
            DecodingResult::I32(chunk) => copy!(chunk, Some(Unit::Metres), |sample| sample as f32),
            DecodingResult::I64(chunk) => copy!(chunk, Some(Unit::Metres), |sample| sample as f32),
            DecodingResult::F16(chunk) => copy!(chunk, None, f32::from),
            DecodingResult::F32(chunk) => copy!(chunk, None, |sample| stored(sample, 1.0)),
            DecodingResult::F64(chunk) => copy!(chunk, None, |sample| stored(sample as f32, 1.0)),
        };
    }
    let unit = unit.unwrap_or_else(|| Unit::of_floats(&samples));
    Ok(Heightmap::new(width, height, samples, unit))
}

fn copy_band<'a, T: Copy>(
    chunk: &[T],
    columns: usize,
    rows: usize,
    lines: impl Iterator<Item = &'a mut [f32]>,
    convert: impl Fn(T) -> f32,
) -> Result<()> {
    let bands = chunk.len() / (columns * rows);
    if bands == 0 {
        fail!("a strip or tile of the TIFF file is too small");
    }
    for (line, stored) in lines.zip(chunk.chunks(columns * bands)) {
        if bands == 1 {
            line.iter_mut().zip(stored).for_each(|(sample, &stored)| *sample = convert(stored));
        } else {
            line.iter_mut().zip(stored.chunks(bands)).for_each(|(sample, pixel)| *sample = convert(pixel[0]));
        }
    }
    Ok(())
}

/// Writes the smallest type that loses nothing.
pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    if map.cell.is_some() {
        levels::note_if_not_metres(map, notes);
    }
    let Some((low, high)) = grid::range(&map.samples) else { fail!("every sample is void") };
    let is_whole = levels::are_whole(&map.samples);
    let has_voids = map.samples.iter().any(|sample| sample.is_nan());
    let samples = map.samples.iter().copied();
    let file = match map.unit {
        Unit::BYTE if is_whole && !has_voids => encode::<Gray8>(map, samples.map(|level| level as u8), None),
        Unit::WORD if is_whole && !has_voids => encode::<Gray16>(map, samples.map(|level| level as u16), None),
        Unit::Metres if is_whole && low > -32768.0 && high <= 32767.0 => {
            let stored = samples.map(|metres| if metres.is_nan() { i16::MIN } else { metres as i16 });
            encode::<GrayI16>(map, stored, Some("-32768"))
        }
        _ if map.cell.is_some() => encode::<Gray32Float>(map, samples, Some("nan")),
        _ => encode::<Gray32Float>(map, levels::floats(&map.samples, map.unit, notes).into_iter(), Some("nan")),
    };
    file.map_err(Error::new)
}

fn encode<C: colortype::ColorType>(
    map: &Heightmap,
    samples: impl Iterator<Item = C::Inner>,
    no_data: Option<&str>,
) -> TiffResult<Vec<u8>>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let is_float = C::BITS_PER_SAMPLE == [32];
    let mut encoder = TiffEncoder::new(&mut file)?
        .with_compression(Compression::Deflate(DeflateLevel::Balanced))
        .with_predictor(if is_float { Predictor::None } else { Predictor::Horizontal });
    let mut image = encoder.new_image::<C>(map.width, map.height)?;
    if let Some(marker) = no_data {
        image.encoder().write_tag(Tag::GdalNodata, marker)?;
    }
    if let Some(tags) = keys::tags(map) {
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &tags.scale[..])?;
        image.encoder().write_tag(Tag::ModelTiepointTag, &tags.tie_point[..])?;
        image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &tags.directory[..])?;
    }
    image.write_data(&samples.collect::<Vec<_>>())?;
    Ok(file.into_inner())
}
