//! Headerless files: samples and nothing else.

use std::fmt;

use super::{ReadOptions, WriteOptions, levels, packing, raw_guess, sample_count};
use crate::heightmap::{Heightmap, Unit, error::Result};

/// The type of a headerless file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawSample {
    /// Levels from 0 to 255.
    U8,
    /// Levels from 0 to 65535.
    U16,
    /// Metres, with -32768 for a void.
    I16,
    /// Metres, or fractions from 0 to 1.
    F32,
    /// Three bytes of colour.
    Rgb8,
    /// Three bytes of colour and one of alpha.
    Rgba8,
}

/// Which end of a sample comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ByteOrder {
    /// The least significant byte: Unity's "Windows".
    #[default]
    Little,
    /// The most significant byte: Unity's "Mac".
    Big,
}

/// What is known of a headerless file's layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RawOptions {
    /// The width and height in samples.
    pub size: Option<(u32, u32)>,
    /// The type of the samples.
    pub sample: Option<RawSample>,
    /// Their byte order.
    pub byte_order: Option<ByteOrder>,
}

/// A headerless file's whole layout.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    pub sample: RawSample,
    pub byte_order: ByteOrder,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} {}", self.width, self.height, format!("{:?}", self.sample).to_lowercase())?;
        match self.byte_order {
            _ if !self.sample.has_byte_order() => Ok(()),
            ByteOrder::Little => f.write_str(" little-endian"),
            ByteOrder::Big => f.write_str(" big-endian"),
        }
    }
}

impl RawSample {
    pub(super) fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::Rgb8 => 3,
            Self::F32 | Self::Rgba8 => 4,
        }
    }

    pub(super) fn has_byte_order(self) -> bool {
        matches!(self, Self::U16 | Self::I16 | Self::F32)
    }

    pub(super) fn is_colour(self) -> bool {
        matches!(self, Self::Rgb8 | Self::Rgba8)
    }

    /// The samples in `bytes`; of colours, the red.
    pub(super) fn decode(self, bytes: &[u8], order: ByteOrder) -> Vec<f32> {
        fn each<const N: usize>(bytes: &[u8], sample: impl Fn([u8; N]) -> f32) -> Vec<f32> {
            bytes.as_chunks().0.iter().map(|&bytes| sample(bytes)).collect()
        }
        let signed = |sample: i16| if sample == i16::MIN { f32::NAN } else { sample.into() };
        match (self, order) {
            (Self::U8, _) => each(bytes, |[level]| level.into()),
            (Self::U16, ByteOrder::Little) => each(bytes, |bytes| u16::from_le_bytes(bytes).into()),
            (Self::U16, ByteOrder::Big) => each(bytes, |bytes| u16::from_be_bytes(bytes).into()),
            (Self::I16, ByteOrder::Little) => each(bytes, |bytes| signed(i16::from_le_bytes(bytes))),
            (Self::I16, ByteOrder::Big) => each(bytes, |bytes| signed(i16::from_be_bytes(bytes))),
            (Self::F32, ByteOrder::Little) => each(bytes, f32::from_le_bytes),
            (Self::F32, ByteOrder::Big) => each(bytes, f32::from_be_bytes),
            (Self::Rgb8, _) => each(bytes, |[red, _, _]| red.into()),
            (Self::Rgba8, _) => each(bytes, |[red, _, _, _]| red.into()),
        }
    }

    /// The bytes of samples that are already within this type's range.
    pub(super) fn encode(self, samples: &[f32], order: ByteOrder) -> Vec<u8> {
        let samples = samples.iter().copied();
        let mut bytes: Vec<u8> = match self {
            Self::U8 => samples.map(|level| level as u8).collect(),
            Self::U16 => samples.flat_map(|level| (level as u16).to_le_bytes()).collect(),
            Self::I16 => {
                samples.flat_map(|level| if level.is_nan() { i16::MIN } else { level as i16 }.to_le_bytes()).collect()
            }
            Self::F32 => samples.flat_map(f32::to_le_bytes).collect(),
            Self::Rgb8 => samples.flat_map(|level| [level as u8; 3]).collect(),
            Self::Rgba8 => samples.flat_map(|level| [level as u8, level as u8, level as u8, 255]).collect(),
        };
        if order == ByteOrder::Big && self.has_byte_order() {
            bytes.chunks_mut(self.size()).for_each(<[u8]>::reverse);
        }
        bytes
    }
}

pub(super) fn read(bytes: &[u8], named: Option<RawSample>, options: &ReadOptions) -> Result<Heightmap> {
    let layout = raw_guess::layout(bytes, named, options.raw)?;
    sample_count(layout.width as u64, layout.height as u64)?;
    let (width, height) = (layout.width as u32, layout.height as u32);
    let mut map = match layout.sample {
        RawSample::Rgb8 => packing::unpack::<3>(width, height, bytes, options.packing),
        RawSample::Rgba8 => packing::unpack::<4>(width, height, bytes, options.packing),
        sample => {
            let samples = sample.decode(bytes, layout.byte_order);
            let unit = match sample {
                RawSample::U8 => Unit::BYTE,
                RawSample::U16 => Unit::WORD,
                RawSample::I16 => Unit::Metres,
                _ => Unit::of_floats(&samples),
            };
            Heightmap::new(width, height, samples, unit)
        }
    };
    let RawOptions { size, sample, byte_order } = options.raw;
    if size.is_none() || sample.is_none() || byte_order.is_none() && layout.sample.has_byte_order() {
        map.warnings.push(format!("the file has no header; its layout is guessed to be {layout}"));
    }
    Ok(map)
}

pub(super) fn write(
    map: &Heightmap,
    named: Option<RawSample>,
    options: &WriteOptions,
    notes: &mut Vec<String>,
) -> Vec<u8> {
    let natural = if levels::fits_a_byte(map) { RawSample::U8 } else { RawSample::U16 };
    let sample = options.raw_sample.or(named).unwrap_or(natural);
    let samples = match sample {
        RawSample::U8 | RawSample::Rgb8 | RawSample::Rgba8 => levels::unscaled(map, 255, notes),
        RawSample::U16 => levels::unscaled(map, 65535, notes),
        RawSample::I16 => levels::signed(map, notes),
        // Game engines, which read these files, have no notion of a void.
        RawSample::F32 => levels::floats(&levels::without_voids(map, notes), map.unit, notes),
    };
    let layout =
        Layout { width: map.width as usize, height: map.height as usize, sample, byte_order: options.byte_order };
    notes.push(format!("the file has no header; its layout is {layout}, north row first"));
    sample.encode(&samples, options.byte_order)
}
