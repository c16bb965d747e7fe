//! Telling formats apart, and the limits that they share. Each format's reader and writer have a file of their own.

mod archive;
mod asc;
mod bt;
#[cfg(feature = "rare-heightmaps")]
mod exr;
mod geotiff;
mod hgt;
mod levels;
mod packing;
mod pgm;
mod picture;
mod png;
mod raw;
mod raw_guess;
mod ter;
mod text;

use std::path::Path;

pub use self::{
    packing::Packing,
    raw::{ByteOrder, RawOptions, RawSample},
};
use super::{
    Error, Heightmap, MAX_SAMPLES,
    error::{Result, fail},
    grid,
};
use crate::file;

/// A kind of elevation file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Samples with no header. The extension may tell their type.
    Raw(Option<RawSample>),
    /// PNG: grey, or heights packed into colours.
    Png,
    /// Windows bitmap.
    Bmp,
    /// Targa.
    Tga,
    /// JPEG, which is read but not written.
    Jpeg,
    /// Portable grey map.
    Pgm,
    /// OpenEXR, with the `rare-heightmaps` feature.
    Exr,
    /// An SRTM tile.
    Hgt,
    /// TIFF, with or without GeoTIFF keys.
    Tiff,
    /// An Esri ASCII grid.
    Asc,
    /// A Terragen terrain.
    Ter,
    /// A Virtual Terrain Project binary terrain.
    Bt,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match file::extension_of(path.as_ref()).as_str() {
            "raw" => Self::Raw(None),
            "r8" => Self::Raw(Some(RawSample::U8)),
            "r16" => Self::Raw(Some(RawSample::U16)),
            "r32" => Self::Raw(Some(RawSample::F32)),
            "png" => Self::Png,
            "bmp" => Self::Bmp,
            "tga" => Self::Tga,
            "jpg" | "jpeg" => Self::Jpeg,
            "pgm" => Self::Pgm,
            "exr" => Self::Exr,
            "hgt" => Self::Hgt,
            "tif" | "tiff" => Self::Tiff,
            "asc" => Self::Asc,
            "ter" => Self::Ter,
            "bt" | "btz" => Self::Bt,
            _ => return None,
        })
    }

    /// Like [`from_path`](Self::from_path), for the formats that can be written.
    pub fn for_writing(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = Self::from_path(path).filter(|&format| format != Self::Jpeg && file::extension_of(path) != "btz");
        let choices =
            "heightmaps are written as .tif, .png, .exr, .pgm, .bmp, .tga, .hgt, .asc, .ter, .bt, .raw, .r16 or .r32";
        format.ok_or_else(|| Error::new(choices).in_file(path))
    }

    /// Formats with no signature go by name, and the rest by content, so that a wrong extension does no harm.
    fn detect(bytes: &[u8], name: &Path) -> Option<Self> {
        let named = Self::from_path(name);
        Some(match bytes {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', ..] => Self::Png,
            _ if matches!(named, Some(Self::Raw(_) | Self::Hgt | Self::Tga)) => return named,
            [b'B', b'M', ..] => Self::Bmp,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'P', b'2' | b'5', space, ..] if space.is_ascii_whitespace() => Self::Pgm,
            [0x76, 0x2f, 0x31, 0x01, ..] => Self::Exr,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            _ if bytes.starts_with(ter::SIGNATURE) => Self::Ter,
            _ if bytes.starts_with(bt::SIGNATURE) => Self::Bt,
            _ if asc::has_header(bytes) => Self::Asc,
            _ => return named,
        })
    }
}

/// Facts that a file does not state. What is left out is inferred, and reported in [`Heightmap::warnings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The layout of a headerless file. With any of it given, a file of unknown kind is read as headerless.
    pub raw: RawOptions,
    /// How a colour picture holds heights.
    pub packing: Option<Packing>,
    /// Whether to swap north and south, for a file that stores the south row first without saying so.
    pub flip_rows: bool,
}

/// Choices among the ways that a format can hold a map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WriteOptions {
    /// The sample type of a headerless file, in place of the one that suits its extension and the map.
    pub raw_sample: Option<RawSample>,
    /// The byte order of a headerless file.
    pub byte_order: ByteOrder,
    /// Metres between levels in a PNG, in place of the finest that fits. Coarser levels make a smaller file.
    pub step: Option<f32>,
}

/// A heightmap as the bytes of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Encoded {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// What the format could not hold, and what is needed to read it back.
    pub notes: Vec<String>,
}

impl Heightmap {
    /// Reads a file of any [`Format`], which may be in a gzip or zip archive.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, &ReadOptions::default())
    }

    /// Like [`load`](Self::load), with facts that the file does not state.
    pub fn load_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let bytes = file::read(path, MAX_BYTES).map_err(|error| Error::new(error).in_file(path))?;
        Self::from_bytes(&bytes, path, options)
    }

    /// Reads a file's content. Its `name` tells apart the formats that have no signature, and places an SRTM tile.
    pub fn from_bytes(bytes: &[u8], name: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = name.as_ref();
        let map = archive::unpack(bytes, name).and_then(|member| match member {
            Some((bytes, name)) => decode(&bytes, &name, options),
            None => decode(bytes, name, options),
        });
        map.map_err(|error| error.in_file(name))
    }

    /// Whether a file's name is that of a heightmap, packed or not. Pictures count, though they may be textures.
    pub fn is_named_like_one(path: impl AsRef<Path>) -> bool {
        Format::from_path(archive::unpacked_name(path.as_ref())).is_some()
    }

    /// Writes the map in the format that `path`'s extension stands for, whole or not at all. Returns what the format
    /// could not hold.
    pub fn save(&self, path: impl AsRef<Path>, options: &WriteOptions) -> Result<Vec<String>> {
        let path = path.as_ref();
        let Encoded { bytes, notes } = self.encode(path, options)?;
        file::write(path, &bytes).map_err(|error| Error::new(error).in_file(path))?;
        Ok(notes)
    }

    /// The content of a file called `name`, in the format that its extension stands for.
    pub fn encode(&self, name: impl AsRef<Path>, options: &WriteOptions) -> Result<Encoded> {
        let name = name.as_ref();
        encode(self, name, options).map_err(|error| error.in_file(name))
    }
}

fn decode(bytes: &[u8], name: &Path, options: &ReadOptions) -> Result<Heightmap> {
    if bytes.is_empty() {
        fail!("the file is empty");
    }
    let described = (options.raw != RawOptions::default()).then_some(Format::Raw(None));
    let Some(format) = Format::detect(bytes, name).or(described) else {
        fail!(
            "this is not a heightmap: expected GeoTIFF, PNG, BMP, TGA, JPEG, PGM, EXR, .hgt, .asc, .ter, .bt or .raw"
        );
    };
    let mut map = match format {
        Format::Raw(named) => raw::read(bytes, named, options),
        Format::Png => png::read(bytes, options.packing),
        Format::Bmp => picture::read(bytes, image::ImageFormat::Bmp, options.packing),
        Format::Tga => picture::read(bytes, image::ImageFormat::Tga, options.packing),
        Format::Jpeg => picture::read(bytes, image::ImageFormat::Jpeg, options.packing.or(Some(Packing::Grey))),
        Format::Pgm => pgm::read(bytes),
        #[cfg(feature = "rare-heightmaps")]
        Format::Exr => exr::read(bytes),
        #[cfg(not(feature = "rare-heightmaps"))]
        Format::Exr => Err(needs_feature("EXR")),
        Format::Hgt => hgt::read(bytes, name),
        Format::Tiff => geotiff::read(bytes, options.packing),
        Format::Asc => asc::read(bytes),
        Format::Ter => ter::read(bytes),
        Format::Bt => bt::read(bytes),
    }?;
    map.void_undeclared_markers();
    if grid::position(&map.samples, |sample| !sample.is_nan()).is_none() {
        fail!("every sample is void");
    }
    if options.flip_rows {
        map.flip_rows();
    }
    Ok(map)
}

fn encode(map: &Heightmap, name: &Path, options: &WriteOptions) -> Result<Encoded> {
    let format = Format::for_writing(name)?;
    let mut notes = Vec::new();
    let bytes = match format {
        Format::Raw(named) => Ok(raw::write(map, named, options, &mut notes)),
        Format::Png => png::write(map, options.step, &mut notes),
        Format::Bmp => picture::write(map, image::ImageFormat::Bmp, &mut notes),
        Format::Tga => picture::write(map, image::ImageFormat::Tga, &mut notes),
        Format::Pgm => Ok(pgm::write(map, &mut notes)),
        #[cfg(feature = "rare-heightmaps")]
        Format::Exr => exr::write(map, &mut notes),
        #[cfg(not(feature = "rare-heightmaps"))]
        Format::Exr => Err(needs_feature("EXR")),
        Format::Hgt => hgt::write(map, name, &mut notes),
        Format::Tiff => geotiff::write(map, &mut notes),
        Format::Asc => Ok(asc::write(map, &mut notes)),
        Format::Ter => ter::write(map, &mut notes),
        Format::Bt => Ok(bt::write(map, &mut notes)),
        Format::Jpeg => fail!("JPEG would change the heights"),
    }?;
    if map.place.is_some() && !matches!(format, Format::Tiff | Format::Asc | Format::Bt | Format::Hgt) {
        notes.push("the map's place on the Earth is not kept".into());
    }
    let keeps_cell = !matches!(format, Format::Raw(_) | Format::Bmp | Format::Tga | Format::Pgm | Format::Exr);
    if let Some(cell) = map.cell.filter(|_| !keeps_cell) {
        notes.push(format!("the cell size of {:.3} x {:.3} m is not kept", cell.x, cell.y));
    }
    Ok(Encoded { bytes, notes })
}

/// The most bytes in a file, or in what an archive inflates to.
const MAX_BYTES: u64 = 8 * MAX_SAMPLES;
/// No compression that heightmaps use packs more samples than this into a byte.
const MAX_SAMPLES_PER_BYTE: usize = 10_000;

/// The number of samples in a grid, if it is within the limits.
pub(super) fn sample_count(width: u64, height: u64) -> Result<usize> {
    match width.checked_mul(height) {
        Some(0) => fail!("a map of {width} x {height} has no samples"),
        Some(count @ ..=MAX_SAMPLES) => Ok(count as usize),
        _ => fail!("{width} x {height} is more than the limit of {MAX_SAMPLES} samples"),
    }
}

/// Like [`sample_count`], and refuses a size that a compressed file of so few bytes cannot hold.
fn compressed_sample_count(width: u64, height: u64, file: &[u8]) -> Result<usize> {
    let count = sample_count(width, height)?;
    if count > (1 << 22) + file.len().saturating_mul(MAX_SAMPLES_PER_BYTE) {
        fail!("the header promises {width} x {height} samples, which {} bytes cannot hold", file.len());
    }
    Ok(count)
}

/// The first `count` samples of `size` bytes each.
fn sample_bytes(data: &[u8], count: usize, size: usize) -> Result<&[u8]> {
    match data.get(..count * size) {
        Some(bytes) => Ok(bytes),
        None => fail!("the file is cut short: it holds {} of {count} samples", data.len() / size),
    }
}

/// The `N` bytes at `offset` of a header.
fn header_field<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N]> {
    match bytes.get(offset..).and_then(<[u8]>::first_chunk) {
        Some(field) => Ok(*field),
        None => fail!("the file is cut short in its header, at byte {}", bytes.len()),
    }
}

#[cfg(not(feature = "rare-heightmaps"))]
fn needs_feature(format: &str) -> Error {
    Error::new(format!("{format} files need the `rare-heightmaps` feature of alula-assets"))
}
