//! Reading a heightmap, with what the user knows and the file does not say.

use std::path::Path;

use alula_assets::heightmap::{ByteOrder, Error, Heightmap, Packing, RawOptions, RawSample, ReadOptions};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Reading heightmaps")]
#[group(id = "heightmap-reading")]
pub(crate) struct ReadArgs {
    /// A headerless file's size in samples, such as 1024x512, or one number for a square
    #[arg(long, value_name = "WxH", value_parser = size)]
    raw_size: Option<(u32, u32)>,
    /// A headerless file's sample type
    #[arg(long, value_name = "TYPE", value_parser = one_of(RAW_SAMPLES))]
    raw_type: Option<RawSample>,
    /// A headerless file's byte order
    #[arg(long, value_name = "ORDER", value_parser = one_of(BYTE_ORDERS))]
    raw_order: Option<ByteOrder>,
    /// How a colour picture holds heights
    #[arg(long, value_parser = one_of(PACKINGS))]
    packing: Option<Packing>,
    /// Swap north and south
    #[arg(long)]
    flip_rows: bool,
}

impl ReadArgs {
    pub(crate) fn load(&self, path: &Path) -> Result<Heightmap, Error> {
        let raw = RawOptions { size: self.raw_size, sample: self.raw_type, byte_order: self.raw_order };
        Heightmap::load_with(path, &ReadOptions { raw, packing: self.packing, flip_rows: self.flip_rows })
    }
}

pub(super) const RAW_SAMPLES: &[(&str, RawSample)] = &[
    ("u8", RawSample::U8),
    ("u16", RawSample::U16),
    ("i16", RawSample::I16),
    ("f32", RawSample::F32),
    ("rgb8", RawSample::Rgb8),
    ("rgba8", RawSample::Rgba8),
];
pub(super) const BYTE_ORDERS: &[(&str, ByteOrder)] = &[("little", ByteOrder::Little), ("big", ByteOrder::Big)];
const PACKINGS: &[(&str, Packing)] = &[
    ("grey", Packing::Grey),
    ("terrarium", Packing::Terrarium),
    ("terrain-rgb", Packing::TerrainRgb),
    ("red-green", Packing::RedGreen),
];

/// Parses one of some names, which `--help` then lists.
pub(super) fn one_of<T: Copy + Send + Sync>(choices: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let value = |word: String| choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or("unknown");
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(value)
}

pub(super) fn size(word: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = word.split_once(['x', 'X']).unwrap_or((word, word));
    let side = |word: &str| word.trim().parse().ok().filter(|&samples: &u32| samples > 0);
    side(width).zip(side(height)).ok_or("it must be like 1024x512, or one number for a square")
}

/// Parses `N` whole numbers with commas between them.
pub(super) fn numbers<const N: usize>(word: &str) -> Result<[u32; N], String> {
    let parsed: Option<Vec<u32>> = word.split(',').map(|number| number.trim().parse().ok()).collect();
    parsed
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("it must be {N} whole numbers with commas between"))
}
