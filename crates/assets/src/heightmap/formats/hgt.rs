//! SRTM tiles: a square degree of big-endian metres, placed by the file's name.

use std::path::Path;

use alula_math::DVec2;

use super::{ByteOrder, RawSample, levels, sample_count};
use crate::heightmap::{
    Coordinates, Heightmap, Place, Unit,
    error::{Result, fail},
};

/// Columns and rows at 3 and 1 arc seconds, and of the narrower tiles of high latitudes.
const SIZES: [(u32, u32); 3] = [(1201, 1201), (3601, 3601), (1801, 3601)];

pub(super) fn read(bytes: &[u8], name: &Path) -> Result<Heightmap> {
    let side = u32::try_from((bytes.len() / 2).isqrt()).unwrap_or(u32::MAX).max(2);
    let fits = |&(width, height): &(u32, u32)| 2 * u64::from(width) * u64::from(height) == bytes.len() as u64;
    let Some((width, height)) = SIZES.into_iter().chain([(side, side)]).find(fits) else {
        fail!("an SRTM tile has 2884802 or 25934402 bytes, and this has {}: it may be cut short", bytes.len());
    };
    sample_count(width.into(), height.into())?;
    let mut map = Heightmap::new(width, height, RawSample::I16.decode(bytes, ByteOrder::Big), Unit::Metres);
    if let Some(south_west) = south_west(name) {
        return Ok(map.placed(place(south_west, width, height)));
    }
    map.cell = place(DVec2::new(0.0, -0.5), width, height).ground_cell(height);
    map.warnings.push("the name is not like N42E001, so cells have the width that they have at the equator".into());
    Ok(map)
}

pub(super) fn write(map: &Heightmap, name: &Path, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    if !SIZES.contains(&(map.width, map.height)) {
        fail!("an SRTM tile is 1201 or 3601 samples a side: resample this {} x {} map", map.width, map.height);
    }
    let named = south_west(name).map(|south_west| place(south_west, map.width, map.height));
    let same = |(named, own): (Place, Place)| {
        named.corner.abs_diff_eq(own.corner, 1e-4) && named.step.abs_diff_eq(own.step, 1e-7)
    };
    if !named.zip(map.place).is_some_and(same) {
        notes.push(
            "the place and cell size are not kept: an SRTM tile takes them from its name, such as N42E001".into(),
        );
    }
    levels::note_if_not_metres(map, notes);
    Ok(RawSample::I16.encode(&levels::signed(map, notes), ByteOrder::Big))
}

fn place(south_west: DVec2, width: u32, height: u32) -> Place {
    let step = (DVec2::new(width.into(), height.into()) - 1.0).recip();
    Place { coordinates: Coordinates::Degrees, corner: south_west + DVec2::Y + step * DVec2::new(-0.5, 0.5), step }
}

/// The longitude and latitude in a name such as `N42E001.SRTMGL1.hgt`.
fn south_west(name: &Path) -> Option<DVec2> {
    let degrees = |text: &[u8], positive: u8, negative: u8| {
        let size = f64::from(str::from_utf8(&text[1..]).ok()?.parse::<u8>().ok()?);
        (text[0] == positive).then_some(size).or((text[0] == negative).then_some(-size))
    };
    let name = name.file_name()?.as_encoded_bytes().to_ascii_uppercase();
    name.windows(7).find_map(|at| Some(DVec2::new(degrees(&at[3..], b'E', b'W')?, degrees(&at[..3], b'N', b'S')?)))
}
