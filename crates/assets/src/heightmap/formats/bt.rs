//! The Virtual Terrain Project's binary terrains, which run by column from the south-west.

use alula_math::DVec2;

use super::{header_field, levels, sample_bytes, sample_count};
use crate::heightmap::{
    Coordinates, Heightmap, Place, Unit,
    error::{Result, fail},
    place::{FOOT, SURVEY_FOOT},
    voids::unless_marker,
};

pub(super) const SIGNATURE: &[u8] = b"binterr1.";
const HEADER_SIZE: usize = 256;
const NO_DATA: f32 = -32768.0;

pub(super) fn read(bytes: &[u8]) -> Result<Heightmap> {
    if !bytes.starts_with(SIGNATURE) {
        fail!("this is not a binary terrain, which starts with \"binterr1\"");
    }
    let [version] = header_field(bytes, SIGNATURE.len())?;
    if version == b'0' {
        fail!("binary terrains of version 1.0 are not supported; 1.1 to 1.3 are");
    }
    let word = |at| header_field(bytes, at).map(u16::from_le_bytes);
    let long = |at| header_field(bytes, at).map(u32::from_le_bytes);
    let double = |at| header_field(bytes, at).map(f64::from_le_bytes);
    let (width, height) = (long(10)?, long(14)?);
    let (left, right, bottom, top) = (double(28)?, double(36)?, double(44)?, double(52)?);
    let scale = Some(f32::from_bits(long(62)?)).filter(|scale| version >= b'3' && scale.is_normal()).unwrap_or(1.0);

    let count = sample_count(width.into(), height.into())?;
    let data = bytes.get(HEADER_SIZE..).unwrap_or_default();
    let rows = height as usize;
    let metres = |sample: f32| unless_marker(sample, NO_DATA) * scale;
    let samples = match (word(18)?, word(20)?) {
        (2, _) => by_row(sample_bytes(data, count, 2)?, rows, |sample| metres(i16::from_le_bytes(sample).into())),
        (4, 0) => by_row(sample_bytes(data, count, 4)?, rows, |sample| metres(i32::from_le_bytes(sample) as f32)),
        (4, _) => by_row(sample_bytes(data, count, 4)?, rows, |sample| metres(f32::from_le_bytes(sample))),
        (size, _) => fail!("byte 18: expected samples of 2 or 4 bytes, found {size}"),
    };

    let (corner, step) =
        (DVec2::new(left, top), DVec2::new(right - left, top - bottom) / DVec2::new(width.into(), height.into()));
    let place = match word(22)? {
        0 => Place { coordinates: Coordinates::Degrees, corner, step },
        2 => Place::flat(corner * FOOT, step * FOOT),
        3 => Place::flat(corner * SURVEY_FOOT, step * SURVEY_FOOT),
        _ => Place::flat(corner, step),
    };
    Ok(Heightmap::new(width, height, samples, Unit::Metres).placed(place))
}

/// Works tile by tile. Whole rows would visit every page of the file for each one.
fn by_row<const N: usize>(columns: &[u8], rows: usize, metres: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    const TILE_ROWS: usize = 256;
    const TILE_COLUMNS: usize = 64;
    let stored = columns.as_chunks::<N>().0;
    let (mut samples, width) = (vec![0.0; stored.len()], stored.len() / rows);
    for (band, top) in samples.chunks_mut(TILE_ROWS * width).zip((0..).step_by(TILE_ROWS)) {
        for (columns, left) in stored.chunks(TILE_COLUMNS * rows).zip((0..).step_by(TILE_COLUMNS)) {
            for (line, row) in band.chunks_mut(width).zip(top..) {
                let pairs = line[left..].iter_mut().zip(columns.chunks_exact(rows));
                pairs.for_each(|(sample, column)| *sample = metres(column[rows - 1 - row]));
            }
        }
    }
    samples
}

pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Vec<u8> {
    let Place { coordinates, corner, step } = levels::unnamed_place(map, notes);
    levels::note_if_not_metres(map, notes);
    let extent = step * DVec2::new(map.width.into(), map.height.into());
    let (sample_size, is_float, in_metres, zone, wgs_84) =
        (4, 1, u16::from(coordinates != Coordinates::Degrees), 0, 6326);

    let mut bytes = [SIGNATURE, b"3", &map.width.to_le_bytes(), &map.height.to_le_bytes()].concat();
    bytes.extend([sample_size, is_float, in_metres, zone, wgs_84].map(u16::to_le_bytes).concat());
    bytes.extend([corner.x, corner.x + extent.x, corner.y - extent.y, corner.y].map(f64::to_le_bytes).concat());
    bytes.resize(HEADER_SIZE, 0);
    for column in 0..map.width {
        bytes.extend((0..map.height).rev().flat_map(|row| map.get(column, row).unwrap_or(NO_DATA).to_le_bytes()));
    }
    bytes
}
