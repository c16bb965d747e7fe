//! Font files.

use std::path::{Path, PathBuf};

use harfrust::font::Blob;

/// The largest fonts that cover all of Chinese, Japanese and Korean are about half of this.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A TrueType or OpenType font. Hand it to [`Canvas::add_font`](crate::Canvas::add_font) to write with it.
#[derive(Clone)]
pub struct Font {
    pub(super) face: harfrust::Font,
    /// Ems in one of the font's units.
    pub(super) unit: f32,
    /// The height of `x`, in ems.
    pub(super) x_height: f32,
    /// The height of `H`, in ems.
    pub(super) cap_height: f32,
}

/// Names one of a [`Canvas`](crate::Canvas)'s fonts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontId(pub(super) u16);

impl FontId {
    /// Alula Sans, which is built in.
    pub const REGULAR: Self = Self(0);
    /// Alula Sans Bold, which is built in.
    pub const BOLD: Self = Self(1);
}

/// Why a font could not be used.
#[derive(Debug, thiserror::Error)]
pub enum FontError {
    /// The file could not be read.
    #[error("cannot read the font {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The bytes are not a font, or not one that can be drawn.
    #[error("{name} is not a TrueType or OpenType font with outlines; use a .ttf, .otf or .ttc file")]
    NotAFont {
        /// The file, or "this" for bytes in memory.
        name: String,
    },
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first font of a `.ttc`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FontError> {
        let path = path.as_ref();
        let bytes = alula_assets::file::read(path, MAX_FILE_BYTES)
            .map_err(|cause| FontError::Read { path: path.into(), cause })?;
        Self::parse(bytes.into()).ok_or_else(|| FontError::NotAFont { name: path.display().to_string() })
    }

    /// Reads a font that is already in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        Self::parse(bytes.into().into()).ok_or_else(|| FontError::NotAFont { name: "this".into() })
    }

    /// Whether the font has a glyph for `character`.
    pub fn covers(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    /// The fonts of [`FontId::REGULAR`] and [`FontId::BOLD`].
    pub(super) fn built_in() -> [Self; 2] {
        let files: [&'static [u8]; 2] =
            [include_bytes!("../../fonts/AlulaSans-Regular.ttf"), include_bytes!("../../fonts/AlulaSans-Bold.ttf")];
        files.map(|file| Self::parse(file.into()).expect("the built-in fonts are tested"))
    }

    fn parse(bytes: Blob) -> Option<Self> {
        let face = harfrust::Font::new(bytes, 0)?;
        if face.outline_glyphs().is_empty() || face.units_per_em() == 0 {
            return None;
        }
        let mut font = Self { unit: f32::from(face.units_per_em()).recip(), face, x_height: 0.5, cap_height: 0.7 };
        // Measured, as many fonts leave these out of their tables.
        if let (Some(x_height), Some(cap_height)) = (font.height_of('x'), font.height_of('H')) {
            (font.x_height, font.cap_height) = (x_height.min(cap_height), cap_height);
        }
        Some(font)
    }

    fn glyph(&self, character: char) -> Option<u32> {
        self.face.charmap().map_unicode(character).map(|glyph| glyph.to_u32()).filter(|&glyph| glyph != 0)
    }

    fn height_of(&self, character: char) -> Option<f32> {
        let contours = self.contours(self.glyph(character)?, 0.01);
        contours.iter().flatten().map(|point| point.y).reduce(f32::max).filter(|&height| height > 0.0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Font").field("glyphs", &self.face.num_glyphs()).finish_non_exhaustive()
    }
}
