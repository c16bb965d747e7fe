//! PNG, with the standard chunks that make it an elevation format: `sCAL` for the cell size and `pCAL` for metres.

use alula_math::DVec2;
use png::chunk::ChunkType;

use super::{
    ByteOrder, Packing, RawSample,
    levels::{self, Ladder},
    picture,
};
use crate::heightmap::{
    Error, Heightmap, Unit,
    error::{Result, fail},
    grid,
    voids::unless_marker,
};

/// The level that is made transparent to mark voids.
const VOID: u16 = u16::MAX;

pub(super) fn read(bytes: &[u8], packing: Option<Packing>) -> Result<Heightmap> {
    let mut map = picture::read(bytes, image::ImageFormat::Png, packing)?;
    map.cell = chunk(bytes, b"sCAL").and_then(cell);
    if let (Unit::Levels { white }, Some((base, span))) = (map.unit, chunk(bytes, b"pCAL").and_then(calibration)) {
        let transparent = chunk(bytes, b"tRNS").and_then(|level| level.try_into().ok());
        let void = transparent.map_or(f32::NAN, |level| u16::from_be_bytes(level).into());
        let (base, step) = (base as f32, (span / f64::from(white)) as f32);
        map.samples.iter_mut().for_each(|level| *level = base + unless_marker(*level, void) * step);
        map.unit = Unit::Metres;
    }
    Ok(map)
}

/// The data of the first chunk of this name.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(8..)?;
    loop {
        let (length, named) = rest.split_first_chunk()?;
        let (found, body) = named.split_first_chunk()?;
        let (data, after) = body.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if found == name {
            return Some(data);
        }
        rest = after.get(4..)?;
    }
}

fn two_numbers(text: &[u8]) -> Option<(f64, f64)> {
    let (first, second) = str::from_utf8(text).ok()?.split_once('\0')?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

fn cell(scal: &[u8]) -> Option<DVec2> {
    let in_metres = scal.strip_prefix(&[1])?;
    two_numbers(in_metres).filter(|(x, z)| (1e-6..1e7).contains(x) && (1e-6..1e7).contains(z)).map(DVec2::from)
}

/// The metres at level 0, and from there to white, if the calibration is linear and in metres.
fn calibration(pcal: &[u8]) -> Option<(f64, f64)> {
    let after_name = pcal.splitn(2, |&byte| byte == 0).nth(1)?;
    let (first, rest) = after_name.split_first_chunk()?;
    let (last, rest) = rest.split_first_chunk()?;
    let (offset, span) = two_numbers(rest.strip_prefix(b"\0\x02m\0")?)?;
    let (first, last) = (f64::from(i32::from_be_bytes(*first)), f64::from(i32::from_be_bytes(*last)));
    Some((offset + span * first / (last - first), span)).filter(|(base, _)| base.is_finite())
}

pub(super) fn write(map: &Heightmap, step: Option<f32>, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let mut chunks = Vec::new();
    if let Some(cell) = map.cell {
        chunks.push((b"sCAL", format!("\x01{}\0{}", cell.x, cell.y).into_bytes()));
    }
    let (depth, data) = if map.unit == Unit::Metres {
        let ladder = ladder(map, step)?;
        let numbers = format!("\0\x02m\0{}\0{}", ladder.base, ladder.step * 65535.0);
        chunks.push((
            b"pCAL",
            [&b"Elevation\0"[..], &0_i32.to_be_bytes(), &65535_i32.to_be_bytes(), numbers.as_bytes()].concat(),
        ));
        let mut levels = ladder.levels(&map.samples, notes);
        if levels.iter().any(|level| level.is_nan()) {
            chunks.push((b"tRNS", VOID.to_be_bytes().into()));
            levels.iter_mut().filter(|level| level.is_nan()).for_each(|level| *level = VOID.into());
        }
        (png::BitDepth::Sixteen, RawSample::U16.encode(&levels, ByteOrder::Big))
    } else if levels::fits_a_byte(map) {
        (png::BitDepth::Eight, RawSample::U8.encode(&levels::unscaled(map, 255, notes), ByteOrder::Big))
    } else {
        (png::BitDepth::Sixteen, RawSample::U16.encode(&levels::unscaled(map, 65535, notes), ByteOrder::Big))
    };

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, map.width, map.height);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(depth);
    encoder.set_filter(png::Filter::Paeth);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    for (name, data) in chunks {
        writer.write_chunk(ChunkType(*name), &data).map_err(Error::new)?;
    }
    writer.write_image_data(&data).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(file)
}

fn ladder(map: &Heightmap, step: Option<f32>) -> Result<Ladder> {
    let Some(step) = step.map(f64::from) else { return Ok(Ladder::fitting(&map.samples, VOID - 1)) };
    let (low, high) = grid::range(&map.samples).unwrap_or_default();
    let base = (f64::from(low) / step).floor() * step;
    if !(0.0..f64::from(VOID - 1)).contains(&((f64::from(high) - base) / step)) {
        fail!("steps of {step} m cannot span {low} to {high} m in 16 bits");
    }
    Ok(Ladder { base, step })
}
