//! Heightmaps saved as ordinary pictures. Samples are numbers, so no colour profile or alpha is applied.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, codecs::bmp::BmpDecoder};

use super::{ByteOrder, Packing, RawSample, compressed_sample_count, levels, packing::unpack};
use crate::heightmap::{Error, Heightmap, Unit, error::Result};

pub(super) fn read(bytes: &[u8], format: ImageFormat, packing: Option<Packing>) -> Result<Heightmap> {
    let broken = |error| Error::new(format!("the picture is broken or cut short: {error}"));
    if format == ImageFormat::Bmp
        && let Some(map) = grey_bitmap(bytes)
    {
        return Ok(map);
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    compressed_sample_count(width.into(), height.into(), bytes)?;
    let (samples, unit) = match DynamicImage::from_decoder(decoder).map_err(broken)? {
        DynamicImage::ImageRgb8(pixels) => return Ok(unpack::<3>(width, height, &pixels, packing)),
        DynamicImage::ImageRgba8(pixels) => return Ok(unpack::<4>(width, height, &pixels, packing)),
        DynamicImage::ImageLuma8(pixels) => (first_channel::<_, 1>(&pixels), Unit::BYTE),
        DynamicImage::ImageLumaA8(pixels) => (first_channel::<_, 2>(&pixels), Unit::BYTE),
        DynamicImage::ImageLuma16(pixels) => (first_channel::<_, 1>(&pixels), Unit::WORD),
        DynamicImage::ImageLumaA16(pixels) => (first_channel::<_, 2>(&pixels), Unit::WORD),
        DynamicImage::ImageRgb16(pixels) => (first_channel::<_, 3>(&pixels), Unit::WORD),
        DynamicImage::ImageRgba16(pixels) => (first_channel::<_, 4>(&pixels), Unit::WORD),
        other => return Err(Error::new(format!("pixels of type {:?} are not supported", other.color()))),
    };
    Ok(Heightmap::new(width, height, samples, unit))
}

/// Reads a sound bitmap with a grey palette without making colours of it first.
fn grey_bitmap(bytes: &[u8]) -> Option<Heightmap> {
    let mut decoder = BmpDecoder::new(Cursor::new(bytes)).ok()?;
    let palette = decoder.get_palette().filter(|palette| palette.iter().all(|&[r, g, b]| r == g && r == b))?;
    let greys: [f32; 256] = std::array::from_fn(|index| palette.get(index).map_or(0.0, |colour| colour[0].into()));
    let (width, height) = decoder.dimensions();
    // The library gives indices only for bitmaps of 8 bits a pixel with no compression.
    bytes.get(28..34).filter(|layout| *layout == [8, 0, 0, 0, 0, 0])?;
    decoder.set_indexed_color(true);
    let mut indices = vec![0; compressed_sample_count(width.into(), height.into(), bytes).ok()?];
    decoder.read_image(&mut indices).ok()?;
    Some(Heightmap::new(width, height, indices.iter().map(|&index| greys[usize::from(index)]).collect(), Unit::BYTE))
}

fn first_channel<T: Copy + Into<f32>, const N: usize>(channels: &[T]) -> Vec<f32> {
    channels.as_chunks::<N>().0.iter().map(|pixel| pixel[0].into()).collect()
}

/// Writes 8-bit grey, which is all that BMP and TGA hold.
pub(super) fn write(map: &Heightmap, format: ImageFormat, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let grey = RawSample::U8.encode(&levels::unscaled(map, 255, notes), ByteOrder::Little);
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut file, &grey, map.width, map.height, image::ColorType::L8, format)
        .map_err(Error::new)?;
    Ok(file.into_inner())
}
