//! Heights in the colours of a picture.

use crate::heightmap::{Heightmap, Unit};

/// How a colour picture holds heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// As brightness.
    Grey,
    /// Terrarium tiles: metres = 256 R + G + B / 256 - 32768.
    Terrarium,
    /// Mapbox Terrain-RGB tiles: metres = (65536 R + 256 G + B) / 10 - 10000.
    TerrainRgb,
    /// Sixteen bits with no scale: level = 256 R + G.
    RedGreen,
}

/// Reads 8-bit pixels of `N` channels, the first three of which are red, green and blue.
pub(super) fn unpack<const N: usize>(width: u32, height: u32, bytes: &[u8], given: Option<Packing>) -> Heightmap {
    let pixels = bytes.as_chunks::<N>().0;
    let is_grey = || pixels.iter().all(|pixel| pixel[0] == pixel[1] && pixel[0] == pixel[2]);
    let (packing, warning) = match given {
        Some(packing) => (packing, None),
        None if is_grey() => (Packing::Grey, None),
        None => match guess(pixels) {
            Packing::Grey => (Packing::Grey, Some("the picture is not grey, so its brightness is taken for height")),
            Packing::Terrarium => (Packing::Terrarium, Some("the colours are read as a Terrarium tile")),
            Packing::TerrainRgb => (Packing::TerrainRgb, Some("the colours are read as a Mapbox Terrain-RGB tile")),
            Packing::RedGreen => (Packing::RedGreen, Some("red and green are read as the halves of a 16-bit level")),
        },
    };
    let tile = |offset: i32, steps_per_metre: f32| {
        let metres = |pixel: &[u8; N]| match pixel.get(3) {
            Some(0) => f32::NAN,
            _ => (number(pixel) - offset) as f32 / steps_per_metre,
        };
        (pixels.iter().map(metres).collect(), Unit::Metres)
    };
    let (samples, unit) = match packing {
        Packing::Grey => (pixels.iter().map(|pixel| pixel[0].max(pixel[1]).max(pixel[2]).into()).collect(), Unit::BYTE),
        Packing::Terrarium => tile(32768 * 256, 256.0),
        Packing::TerrainRgb => tile(100_000, 10.0),
        Packing::RedGreen => (pixels.iter().map(|pixel| (number(pixel) >> 8) as f32).collect(), Unit::WORD),
    };
    Heightmap {
        warnings: warning.into_iter().map(Into::into).collect(),
        ..Heightmap::new(width, height, samples, unit)
    }
}

fn number<const N: usize>(pixel: &[u8; N]) -> i32 {
    i32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])
}

fn guess<const N: usize>(pixels: &[[u8; N]]) -> Packing {
    // Some thousands of neighbouring pairs are evidence enough.
    let opaque = |pair: &&[[u8; N]]| pair.iter().all(|pixel| pixel.get(3) != Some(&0));
    let spread = pixels.windows(2).step_by((pixels.len() / 8192) | 1).filter(opaque);
    let pairs: Vec<[i32; 2]> = spread.map(|pair| [number(&pair[0]), number(&pair[1])]).collect();
    let all = |holds: &dyn Fn(i32) -> bool| pairs.iter().flatten().all(|&number| holds(number));
    // A true low byte wraps round just as the byte above it steps, so adding it makes the picture smoother.
    let roughness = |mask: i32| pairs.iter().map(|[a, b]| f64::from((a & mask) - (b & mask)).powi(2)).sum::<f64>();
    let carries = |high: i32, with_low: i32| roughness(high) == 0.0 || roughness(with_low) < roughness(high);
    let green_carries = carries(0xff_0000, 0xff_ff00);

    if all(&|number| (85..=163).contains(&(number >> 16))) && green_carries {
        Packing::Terrarium
    } else if all(&|number| (1..=2).contains(&(number >> 16)))
        || all(&|number| number >> 16 <= 2) && carries(0xff_ff00, 0xff_ffff) && roughness(0xff_ff00) > 0.0
    {
        Packing::TerrainRgb
    } else if all(&|number| number & 0xff == 0) && green_carries && roughness(0xff_0000) > 0.0 {
        Packing::RedGreen
    } else {
        Packing::Grey
    }
}
