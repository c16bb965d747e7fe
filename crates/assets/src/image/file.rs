//! Reading and writing picture files.

use std::{io::Cursor, path::Path};

use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};

use super::{Image, dds};
use crate::file;

const JPEG_QUALITY: u8 = 85;

/// Why a picture could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", crate::Printable(name))]
pub struct ImageError {
    /// The picture's file.
    pub name: String,
    /// What is wrong.
    pub cause: String,
}

impl ImageError {
    fn new(name: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self { name: name.as_ref().display().to_string(), cause: cause.to_string() }
    }
}

impl Image {
    /// The extensions of the files that [`Image::load`] reads, with those that keep the most first.
    pub const EXTENSIONS: &[&str] = &["png", "dds", "tga", "bmp", "jpg", "jpeg"];

    /// The largest file that [`Image::load`] reads: room for the largest picture and its mipmaps, uncompressed.
    pub const MAX_FILE_BYTES: u64 = 3 << 29;

    /// Reads a PNG, JPEG, BMP, TGA or DDS file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let bytes = file::read(path.as_ref(), Self::MAX_FILE_BYTES).map_err(|error| ImageError::new(&path, error))?;
        Self::decode(&bytes, path)
    }

    /// Reads such a file from memory. The content decides the format, and `name` is for messages, except that a TGA
    /// has no signature and is known by its extension.
    pub fn decode(bytes: &[u8], name: impl AsRef<Path>) -> Result<Self, ImageError> {
        let decoded =
            if bytes.starts_with(dds::MAGIC) { dds::decode(bytes) } else { decode_flat(bytes, name.as_ref()) };
        decoded.map_err(|cause| ImageError::new(name, cause))
    }

    /// Writes a PNG or JPEG file, as the extension of `path` says, whole or not at all. A JPEG must be opaque.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        let bytes = match ImageFormat::from_path(&path) {
            Ok(ImageFormat::Png) => self.encode_png().map_err(|error| error.cause),
            Ok(ImageFormat::Jpeg) if self.is_opaque() => self.encode_jpeg().map_err(|error| error.to_string()),
            Ok(ImageFormat::Jpeg) => Err("a JPEG cannot hold transparency; end the name in .png".into()),
            _ => Err("pictures are saved as PNG or JPEG; end the name in .png or .jpg".into()),
        };
        let bytes = bytes.map_err(|cause| ImageError::new(&path, cause))?;
        file::write(path.as_ref(), &bytes).map_err(|error| ImageError::new(&path, error))
    }

    fn encode_jpeg(&self) -> image::ImageResult<Vec<u8>> {
        let mut jpeg = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
        encoder.write_image(&self.to_rgb8(), self.width, self.height, ExtendedColorType::Rgb8)?;
        Ok(jpeg)
    }

    fn to_rgb8(&self) -> Vec<u8> {
        self.to_rgba8().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// The bytes of a PNG file, with no alpha channel if the picture is opaque. Fails on an empty picture.
    pub fn encode_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png = Vec::new();
        let encoder = PngEncoder::new(&mut png);
        let written = if self.is_opaque() {
            encoder.write_image(&self.to_rgb8(), self.width, self.height, ExtendedColorType::Rgb8)
        } else {
            encoder.write_image(&self.to_rgba8(), self.width, self.height, ExtendedColorType::Rgba8)
        };
        written.map_err(|error| ImageError::new("PNG", error))?;
        Ok(png)
    }
}

fn decode_flat(bytes: &[u8], name: &Path) -> Result<Image, String> {
    let format = match (image::guess_format(bytes), ImageFormat::from_path(name)) {
        _ if bytes.is_empty() => return Err("the file is empty".into()),
        (Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp)), _) => format,
        (_, Ok(ImageFormat::Tga)) => ImageFormat::Tga,
        _ => return Err("not a PNG, JPEG, BMP, TGA or DDS picture".into()),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(|e| e.to_string())?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(|e| e.to_string())?.into_rgba8();
    // Old paint programs write a fourth byte of zeros and mean nothing by it.
    if matches!(format, ImageFormat::Tga | ImageFormat::Bmp) && pixels.pixels().all(|pixel| pixel[3] == 0) {
        pixels.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(Image::from_rgba8(width, height, pixels.into_raw()))
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=Image::MAX_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("the picture is {width} x {height}; each side must be from 1 to {} pixels", Image::MAX_SIDE))
}
