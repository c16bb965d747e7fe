//! Loading and saving heightmaps. Each format's reader and writer have a file of their own.

mod archive;
mod asc;
mod bounds;
mod bt;
#[cfg(feature = "all-heightmaps")]
mod exr;
#[cfg(feature = "all-heightmaps")]
mod geotiff;
mod hgt;
mod kind;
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

pub(super) use self::bounds::sample_count;
use self::bounds::{MAX_BYTES, compressed_sample_count, header_field, sample_bytes};
pub use self::{
    kind::Format,
    packing::Packing,
    raw::{ByteOrder, RawOptions, RawSample},
};
use super::{
    Error, Heightmap,
    error::{Result, fail},
    grid,
};
use crate::file;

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
        #[cfg(feature = "all-heightmaps")]
        Format::Exr => exr::read(bytes),
        #[cfg(feature = "all-heightmaps")]
        Format::Tiff => geotiff::read(bytes, options.packing),
        #[cfg(not(feature = "all-heightmaps"))]
        Format::Exr | Format::Tiff => Err(needs_feature("TIFF and EXR")),
        Format::Hgt => hgt::read(bytes, name),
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
        #[cfg(feature = "all-heightmaps")]
        Format::Exr => exr::write(map, &mut notes),
        #[cfg(feature = "all-heightmaps")]
        Format::Tiff => geotiff::write(map, &mut notes),
        #[cfg(not(feature = "all-heightmaps"))]
        Format::Exr | Format::Tiff => Err(needs_feature("TIFF and EXR")),
        Format::Hgt => hgt::write(map, name, &mut notes),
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

#[cfg(not(feature = "all-heightmaps"))]
fn needs_feature(format: &str) -> Error {
    Error::new(format!("{format} files need the `all-heightmaps` feature of alula or alula-assets"))
}
