//! Terragen terrains.

use alula_math::DVec2;

use super::{header_field, levels, sample_bytes, sample_count};
use crate::heightmap::{
    Heightmap, Unit,
    error::{Result, fail},
    grid,
};

pub(super) const SIGNATURE: &[u8] = b"TERRAGENTERRAIN ";
const USUAL_SCALE: f32 = 30.0;

pub(super) fn read(bytes: &[u8]) -> Result<Heightmap> {
    if !bytes.starts_with(SIGNATURE) {
        fail!("this is not a Terragen terrain (Leveller and Torque use .ter for other formats)");
    }
    let word = |at| header_field(bytes, at).map(u16::from_le_bytes);
    let float = |at| header_field(bytes, at).map(f32::from_le_bytes);
    let (mut side, mut width, mut height, mut scale) = (0, None, None, [USUAL_SCALE; 3]);
    let mut at = SIGNATURE.len();
    loop {
        match &header_field(bytes, at)? {
            b"SIZE" => side = u32::from(word(at + 4)?) + 1,
            b"XPTS" => width = Some(word(at + 4)?.into()),
            b"YPTS" => height = Some(word(at + 4)?.into()),
            b"SCAL" => (scale, at) = ([float(at + 4)?, float(at + 8)?, float(at + 12)?], at + 8),
            b"CRAD" | b"CRVM" => {}
            b"ALTW" => break,
            other => fail!("byte {at}: expected a Terragen chunk, found \"{}\"", other.escape_ascii()),
        }
        at += 8;
    }
    if !scale.iter().all(|metres| (1e-6..1e7).contains(metres)) {
        fail!("the scale {scale:?} makes no sense");
    }
    let (width, height) = (width.unwrap_or(side), height.unwrap_or(side));
    let (spread, base) = (f64::from(word(at + 4)? as i16) / 65536.0, f64::from(word(at + 6)? as i16));
    let data = sample_bytes(&bytes[at + 8..], sample_count(width.into(), height.into())?, 2)?;
    let (step, base) = ((spread * f64::from(scale[2])) as f32, (base * f64::from(scale[2])) as f32);
    let metres = data.as_chunks().0.iter().map(|&sample| base + f32::from(i16::from_le_bytes(sample)) * step);
    let mut map = Heightmap::new(width, height, metres.collect(), Unit::Metres);
    map.cell = Some(DVec2::new(scale[0].into(), scale[1].into()));
    map.flip_rows();
    Ok(map)
}

pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let (Ok(width), Ok(height)) = (u16::try_from(map.width), u16::try_from(map.height)) else {
        fail!("a Terragen terrain is at most 65535 samples a side");
    };
    levels::note_if_not_metres(map, notes);
    let cell = levels::cell_or(map, USUAL_SCALE.into(), notes).as_vec2();
    let samples = levels::without_voids(map, notes);
    let (low, high) = grid::range(&samples).unwrap_or_default();
    // Terragen wants one unit on all axes, but the base and the spread must fit in 16 bits.
    let unit = cell.x.max(low.abs().max(high.abs()) / 16_000.0);
    let base = ((low + high) / 2.0 / unit).round();
    let spread = ((high - low) / unit + 2.0).ceil();
    let step = spread * unit / 65536.0;
    notes.push(format!("heights are rounded to steps of {step:.4} m"));

    let chunk = |name: &[u8], first: u16, second: u16| [name, &first.to_le_bytes(), &second.to_le_bytes()].concat();
    let mut bytes = SIGNATURE.to_vec();
    bytes.extend(
        [chunk(b"SIZE", width.min(height) - 1, 0), chunk(b"XPTS", width, 0), chunk(b"YPTS", height, 0)].concat(),
    );
    bytes.extend([*b"SCAL", cell.x.to_le_bytes(), cell.y.to_le_bytes(), unit.to_le_bytes()].concat());
    bytes.extend(chunk(b"ALTW", spread as u16, base as i16 as u16));
    let south_first = samples.chunks(width.into()).rev().flatten();
    bytes.extend(south_first.flat_map(|metres| (((metres - base * unit) / step).round() as i16).to_le_bytes()));
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes.extend(b"EOF ");
    Ok(bytes)
}
