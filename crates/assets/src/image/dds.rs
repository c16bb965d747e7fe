//! DirectDraw Surface files. BC1, 2, 3 and 7 stay compressed; the rest becomes RGBA. Of a cube map, an array or a
//! volume, the first picture is read.

use ddsfile::{Dds, DxgiFormat, FourCC, PixelFormatFlags};

use super::{Image, PixelFormat, blocks::Codec, file::check_size};

pub(super) const MAGIC: &[u8] = b"DDS ";

/// How a file's pixels are stored.
#[derive(Clone, Copy)]
enum Storage {
    /// As the GPU takes them.
    Kept(PixelFormat),
    /// In blocks that [`PixelFormat`] has no name for.
    Blocks(Codec),
    /// In little-endian words, with masks for red, green, blue and alpha.
    Packed { bytes: usize, masks: [u32; 4] },
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let dds = Dds::read(bytes).map_err(|error| format!("the DDS header is damaged: {error}"))?;
    let storage = Storage::of(&dds)?;
    let (width, height) = (dds.header.width, dds.header.height);
    check_size(width, height)?;

    let format = if let Storage::Kept(format) = storage { format } else { PixelFormat::Rgba8 };
    let mut image = Image { width, height, format, levels: Vec::new() };
    // A volume's second slice comes where a flat picture's first mipmap would.
    let stated = if dds.get_depth() > 1 { 1 } else { dds.get_num_mipmap_levels() };
    let mut rest = dds.data.as_slice();
    for level in 0..stated.clamp(1, width.max(height).ilog2() + 1) {
        let [width, height] = image.level_size(level as usize);
        // Some writers count mipmaps that they leave out, and the renderer can do without them.
        let Some(data) = rest.split_off(..storage.byte_len(width, height)) else { break };
        image.levels.push(storage.read(data, width, height));
    }
    if image.levels.is_empty() {
        let needed = storage.byte_len(width, height);
        return Err(format!("the file is cut short: it has {} of {needed} bytes of pixels", rest.len()));
    }
    Ok(image)
}

impl Storage {
    fn of(dds: &Dds) -> Result<Self, String> {
        let described = &dds.header.spf;
        if let Some(header) = &dds.header10 {
            return Self::of_dxgi(header.dxgi_format);
        }
        if let Some(FourCC(code)) = described.fourcc {
            return Self::of_code(code);
        }
        let alpha = described.a_bit_mask.unwrap_or(0);
        let bits = described.rgb_bit_count.unwrap_or(8);
        if !matches!(bits, 8 | 16 | 24 | 32) {
            return Err(unsupported(format_args!("{bits} bits for each pixel")));
        }
        let masks = if described.flags.contains(PixelFormatFlags::RGB) {
            [described.r_bit_mask, described.g_bit_mask, described.b_bit_mask, Some(alpha)]
                .map(|mask| mask.unwrap_or(0))
        } else if described.flags.intersects(PixelFormatFlags::LUMINANCE | PixelFormatFlags::ALPHA) {
            let grey = (u32::MAX >> (32 - bits)) & !alpha;
            [grey, grey, grey, alpha]
        } else {
            return Err(unsupported("palettes, YUV or bump offsets"));
        };
        Ok(Self::Packed { bytes: bits as usize / 8, masks })
    }

    fn of_code(code: u32) -> Result<Self, String> {
        Ok(match code {
            FourCC::DXT1 => Self::Kept(PixelFormat::Bc1),
            FourCC::DXT2 | FourCC::DXT3 => Self::Kept(PixelFormat::Bc2),
            FourCC::DXT4 | FourCC::DXT5 => Self::Kept(PixelFormat::Bc3),
            FourCC::ATI1 | FourCC::BC4_UNORM => Self::Blocks(Codec::BC4),
            _ if code == FourCC::ATI2 || &code.to_le_bytes() == b"BC5U" => Self::Blocks(Codec::BC5),
            0..=255 => return Err(unsupported(format_args!("Direct3D format {code}"))),
            _ => return Err(unsupported(code.to_le_bytes().escape_ascii())),
        })
    }

    fn of_dxgi(format: DxgiFormat) -> Result<Self, String> {
        use DxgiFormat as F;
        let packed = |bytes, masks| Self::Packed { bytes, masks };
        Ok(match format {
            F::BC1_Typeless | F::BC1_UNorm | F::BC1_UNorm_sRGB => Self::Kept(PixelFormat::Bc1),
            F::BC2_Typeless | F::BC2_UNorm | F::BC2_UNorm_sRGB => Self::Kept(PixelFormat::Bc2),
            F::BC3_Typeless | F::BC3_UNorm | F::BC3_UNorm_sRGB => Self::Kept(PixelFormat::Bc3),
            F::BC7_Typeless | F::BC7_UNorm | F::BC7_UNorm_sRGB => Self::Kept(PixelFormat::Bc7),
            F::BC4_Typeless | F::BC4_UNorm => Self::Blocks(Codec::BC4),
            F::BC5_Typeless | F::BC5_UNorm => Self::Blocks(Codec::BC5),
            F::R8G8B8A8_Typeless | F::R8G8B8A8_UNorm | F::R8G8B8A8_UNorm_sRGB => Self::Kept(PixelFormat::Rgba8),
            F::B8G8R8A8_UNorm | F::B8G8R8A8_UNorm_sRGB => packed(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
            F::B8G8R8X8_UNorm | F::B8G8R8X8_UNorm_sRGB => packed(4, [0xff_0000, 0xff00, 0xff, 0]),
            F::R10G10B10A2_UNorm => packed(4, [0x3ff, 0xf_fc00, 0x3ff0_0000, 0xc000_0000]),
            F::B5G6R5_UNorm => packed(2, [0xf800, 0x7e0, 0x1f, 0]),
            F::B5G5R5A1_UNorm => packed(2, [0x7c00, 0x3e0, 0x1f, 0x8000]),
            F::B4G4R4A4_UNorm => packed(2, [0xf00, 0xf0, 0xf, 0xf000]),
            F::R8_UNorm => packed(1, [0xff, 0xff, 0xff, 0]),
            F::A8_UNorm => packed(1, [0, 0, 0, 0xff]),
            other => return Err(unsupported(format_args!("{other:?}"))),
        })
    }

    fn byte_len(self, width: u32, height: u32) -> usize {
        match self {
            Self::Kept(format) => format.byte_len(width, height),
            Self::Blocks(codec) => codec.byte_len(width, height),
            Self::Packed { bytes, .. } => width as usize * height as usize * bytes,
        }
    }

    fn read(self, data: &[u8], width: u32, height: u32) -> Vec<u8> {
        match self {
            Self::Kept(_) => data.to_vec(),
            Self::Blocks(codec) => codec.unpack(data, width, height),
            Self::Packed { bytes, masks } => {
                let scales = masks.map(|mask| if mask == 0 { 0.0 } else { 255.0 / mask as f32 });
                let missing_alpha = if masks[3] == 0 { u8::MAX } else { 0 };
                let unpack = |pixel: &[u8]| {
                    let word = pixel.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
                    let [r, g, b, a] = std::array::from_fn(|i| ((word & masks[i]) as f32 * scales[i] + 0.5) as u8);
                    [r, g, b, a | missing_alpha]
                };
                data.chunks_exact(bytes).map(unpack).collect::<Vec<_>>().into_flattened()
            }
        }
    }
}

fn unsupported(what: impl std::fmt::Display) -> String {
    format!("DDS files that use {what} are not read; save it as BC1 to BC5, BC7 or 8-bit RGBA")
}
