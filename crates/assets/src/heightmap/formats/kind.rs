//! Telling formats apart.

use std::path::Path;

use super::{RawSample, asc, bt, ter};
use crate::{
    file,
    heightmap::{Error, error::Result},
};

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
    /// OpenEXR, with the `all-heightmaps` feature.
    Exr,
    /// An SRTM tile.
    Hgt,
    /// TIFF, with or without GeoTIFF keys, with the `all-heightmaps` feature.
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
    pub(super) fn detect(bytes: &[u8], name: &Path) -> Option<Self> {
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
