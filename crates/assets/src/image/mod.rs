//! Pictures and textures.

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

/// A picture, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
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
