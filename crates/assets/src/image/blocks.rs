//! Unpacking block-compressed pixels.

use super::PixelFormat;

/// Four rows of four RGBA pixels.
type Tile = [[u8; 4]; 16];
const TILE_PITCH: usize = 16;

/// One of the BC formats.
#[derive(Clone, Copy)]
pub(super) struct Codec {
    block_len: usize,
    /// Fills RGBA rows, a given number of bytes apart, from one block.
    decode: fn(&[u8], &mut [u8], usize),
}

impl Codec {
    /// One channel, shown as grey.
    pub(super) const BC4: Self = Self { block_len: 8, decode: grey_block };
    /// The X and Y of normals.
    pub(super) const BC5: Self = Self { block_len: 16, decode: normal_block };

    pub(super) fn of(format: PixelFormat) -> Option<Self> {
        let decode = match format {
            PixelFormat::Rgba8 => return None,
            PixelFormat::Bc1 => bcdec_rs::bc1,
            PixelFormat::Bc2 => bcdec_rs::bc2,
            PixelFormat::Bc3 => bcdec_rs::bc3,
            PixelFormat::Bc7 => bcdec_rs::bc7,
        };
        Some(Self { block_len: format.byte_len(4, 4), decode })
    }

    pub(super) fn byte_len(self, width: u32, height: u32) -> usize {
        width.div_ceil(4) as usize * height.div_ceil(4) as usize * self.block_len
    }

    pub(super) fn pixel(self, blocks: &[u8], width: u32, x: u32, y: u32) -> [u8; 4] {
        let block = (y / 4 * width.div_ceil(4) + x / 4) as usize;
        self.tile(&blocks[block * self.block_len..])[(y % 4 * 4 + x % 4) as usize]
    }

    pub(super) fn unpack(self, blocks: &[u8], width: u32, height: u32) -> Vec<u8> {
        let (width, height) = (width as usize, height as usize);
        let mut pixels = vec![[0; 4]; width * height];
        let mut blocks = blocks.chunks_exact(self.block_len);
        for band in pixels.chunks_mut(4 * width.max(1)) {
            for (left, block) in (0..width).step_by(4).zip(&mut blocks) {
                let across = (width - left).min(4);
                for (row, decoded) in band.chunks_mut(width).zip(self.tile(block).chunks(4)) {
                    row[left..left + across].copy_from_slice(&decoded[..across]);
                }
            }
        }
        pixels.into_flattened()
    }

    fn tile(self, block: &[u8]) -> Tile {
        let mut tile = Tile::default();
        (self.decode)(block, tile.as_flattened_mut(), TILE_PITCH);
        tile
    }
}

fn grey_block(block: &[u8], tile: &mut [u8], _pitch: usize) {
    let mut levels = [0; 16];
    bcdec_rs::bc4(block, &mut levels, 4, false);
    tile.copy_from_slice(levels.map(|level| [level, level, level, u8::MAX]).as_flattened());
}

fn normal_block(block: &[u8], tile: &mut [u8], _pitch: usize) {
    let mut pairs = [[0; 2]; 16];
    bcdec_rs::bc5(block, pairs.as_flattened_mut(), 8, false);
    let normals = pairs.map(|[red, green]| {
        let [x, y] = [red, green].map(|level| f32::from(level) / 127.5 - 1.0);
        let z = (1.0 - x * x - y * y).max(0.0).sqrt();
        [red, green, (z * 127.5 + 128.0) as u8, u8::MAX]
    });
    tile.copy_from_slice(normals.as_flattened());
}
