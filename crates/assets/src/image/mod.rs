//! Pictures and textures: PNG, JPEG, BMP, TGA and DDS in, PNG and JPEG out.

mod blocks;
mod dds;
mod file;

use std::{borrow::Cow, fmt};

pub use self::file::ImageError;

/// How an [`Image`] stores its pixels. Whether they are sRGB colours or plain numbers depends on their use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// Red, green, blue and straight alpha, a byte each.
    Rgba8,
    /// DXT1: 8 bytes for each 4 x 4 block, with one-bit alpha.
    Bc1,
    /// DXT3: 16 bytes for each block, with four-bit alpha.
    Bc2,
    /// DXT5: 16 bytes for each block, with smooth alpha.
    Bc3,
    /// 16 bytes for each block, at the best quality.
    Bc7,
}

impl PixelFormat {
    /// The bytes that a picture of that size takes.
    pub fn byte_len(self, width: u32, height: u32) -> usize {
        let blocks = width.div_ceil(4) as usize * height.div_ceil(4) as usize;
        match self {
            Self::Rgba8 => width as usize * height as usize * 4,
            Self::Bc1 => blocks * 8,
            Self::Bc2 | Self::Bc3 | Self::Bc7 => blocks * 16,
        }
    }
}

/// A picture, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// How `levels` is to be read.
    pub format: PixelFormat,
    /// The full-size pixels, then any mipmaps that the file held, each half the size of the one before.
    pub levels: Vec<Vec<u8>>,
}

impl Image {
    /// The longest side that a file may have. It is also the longest that GPUs commonly take.
    pub const MAX_SIDE: u32 = 16_384;

    /// A picture from four bytes for each pixel, row by row.
    ///
    /// # Panics
    /// If `pixels` is not `4 * width * height` bytes long.
    pub fn from_rgba8(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        let format = PixelFormat::Rgba8;
        assert_eq!(pixels.len(), format.byte_len(width, height), "wrong number of bytes for {width} x {height} pixels");
        Self { width, height, format, levels: vec![pixels] }
    }

    /// A picture whose pixel at each column and row is what `pixel` returns.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(PixelFormat::Rgba8.byte_len(width, height));
        for y in 0..height {
            for x in 0..width {
                pixels.extend(pixel(x, y));
            }
        }
        Self::from_rgba8(width, height, pixels)
    }

    /// A picture of one colour.
    pub fn filled(width: u32, height: u32, pixel: [u8; 4]) -> Self {
        Self::from_rgba8(width, height, pixel.repeat(width as usize * height as usize))
    }

    /// Width and height of a mipmap. Level 0 is the picture itself.
    pub fn level_size(&self, level: usize) -> [u32; 2] {
        [self.width, self.height].map(|side| (side >> level.min(31)).max(1))
    }

    /// Red, green, blue and alpha at column `x` and row `y`.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {} x {} pixels", self.width, self.height);
        match blocks::Codec::of(self.format) {
            None => self.levels[0].as_chunks().0[y as usize * self.width as usize + x as usize],
            Some(codec) => codec.pixel(&self.levels[0], self.width, x, y),
        }
    }

    /// The full-size picture as four bytes for each pixel, unpacked if it is compressed.
    pub fn to_rgba8(&self) -> Cow<'_, [u8]> {
        match blocks::Codec::of(self.format) {
            None => Cow::Borrowed(&self.levels[0]),
            Some(codec) => Cow::Owned(codec.unpack(&self.levels[0], self.width, self.height)),
        }
    }

    /// Whether every pixel's alpha is full.
    pub fn is_opaque(&self) -> bool {
        self.to_rgba8().as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
    }
}

/// Leaves the pixels out, so that a failed assertion stays readable.
impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} x {}, {:?}, {} levels)", self.width, self.height, self.format, self.levels.len())
    }
}
