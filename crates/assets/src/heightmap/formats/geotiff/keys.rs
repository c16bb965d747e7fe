//! The tags that give a TIFF file a place, a cell size and a vertical scale.

use alula_math::DVec2;
use tiff::tags::Tag;

use super::Decoder;
use crate::heightmap::{
    Coordinates, Heightmap, Place, Unit,
    place::{FOOT, SURVEY_FOOT},
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

const MODEL: u16 = 1024;
const RASTER: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const MODEL_PROJECTED: u16 = 1;
const MODEL_DEGREES: u16 = 2;
const RASTER_AREA: u16 = 1;
const RASTER_POINT: u16 = 2;
const WGS_84: u16 = 4326;
const METRE: u16 = 9001;
const USER_DEFINED: u16 = 32767;

/// Metres in an EPSG unit, or in the unit of one of the common vertical systems that count in feet.
fn metres_in(code: u16) -> Option<f64> {
    match code {
        METRE => Some(1.0),
        9002 | 8228 => Some(FOOT),
        9003 | 5702 | 6360 => Some(SURVEY_FOOT),
        9036 => Some(1000.0),
        _ => None,
    }
}

pub(super) fn text(decoder: &mut Decoder<'_>, tag: Tag) -> Option<String> {
    decoder.get_tag_ascii_string(tag).ok()
}

/// Scales and places `map` as its tags say. Malformed tags are passed over, since the samples are often fine.
pub(super) fn apply(decoder: &mut Decoder<'_>, mut map: Heightmap) -> Heightmap {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |id: u16| {
        directory.as_chunks().0.iter().skip(1).find(|[key, tag, _, _]| (*key, *tag) == (id, 0)).map(|entry| entry[3])
    };
    let metadata = text(decoder, GDAL_METADATA).unwrap_or_default();
    let item =
        |role: &str| Some(metadata.split_once(&format!("sample=\"0\" role=\"{role}\">"))?.1.split_once('<')?.0.trim());
    let number = |role| item(role).and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());

    let named_unit = item("unittype").and_then(|name| match name.to_ascii_lowercase().as_str() {
        "m" | "metre" | "meter" | "metres" | "meters" => Some(1.0),
        "ft" | "foot" | "feet" => Some(FOOT),
        "us survey foot" | "us-ft" | "ftus" => Some(SURVEY_FOOT),
        _ => None,
    });
    let vertical_unit = [VERTICAL_UNIT, VERTICAL_SYSTEM].into_iter().find_map(|id| metres_in(key(id)?)).or(named_unit);
    let scale = number("scale").unwrap_or(1.0) * vertical_unit.unwrap_or(1.0);
    let offset = number("offset").unwrap_or(0.0) * vertical_unit.unwrap_or(1.0);
    let transform = transform(decoder, &mut map.warnings);
    let is_scaled = (scale, offset) != (1.0, 0.0);
    if is_scaled || transform.is_some() {
        map.unit = Unit::Metres;
    }
    if is_scaled {
        map.void_undeclared_markers();
        map.samples.iter_mut().for_each(|sample| *sample = (f64::from(*sample) * scale + offset) as f32);
    }
    let Some((mut corner, mut step)) = transform else { return map };

    if key(RASTER) == Some(RASTER_POINT) {
        corner -= step * DVec2::new(0.5, -0.5);
    }
    if step.y < 0.0 {
        map.flip_rows();
        (corner.y, step.y) = (corner.y - step.y * f64::from(map.height), -step.y);
    }
    if step.x < 0.0 {
        map.samples.chunks_mut(map.width as usize).for_each(<[f32]>::reverse);
        (corner.x, step.x) = (corner.x + step.x * f64::from(map.width), -step.x);
    }
    let unit = key(LINEAR_UNIT).and_then(metres_in).unwrap_or(1.0);
    if unit < 1.0 && vertical_unit.is_none() {
        map.warnings.push("cells are measured in feet, but heights have no unit and are taken for metres".into());
    }
    let epsg = key(PROJECTED_SYSTEM).filter(|&code| code != USER_DEFINED && unit == 1.0);
    let mut place = Place { coordinates: Coordinates::Projected { epsg }, corner: corner * unit, step: step * unit };
    if key(MODEL) == Some(MODEL_DEGREES) {
        place = Place { coordinates: Coordinates::Degrees, corner, step };
    } else if key(MODEL).or(key(LINEAR_UNIT)).is_none() && place.looks_like_degrees(&map) {
        place.coordinates = Coordinates::Degrees;
        map.warnings.push(format!("the cell size {} is taken to be in degrees", step.x));
    }
    map.placed(place)
}

/// The coordinates of the first pixel, and the steps east for a column and south for a row.
fn transform(decoder: &mut Decoder<'_>, warnings: &mut Vec<String>) -> Option<(DVec2, DVec2)> {
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    if let [x, y, ..] = numbers(Tag::ModelPixelScaleTag)[..] {
        let [column, row, _, east, north] = numbers(Tag::ModelTiepointTag).first_chunk().copied().unwrap_or_default();
        // Like GDAL, take a negative scale here for the writer's slip, not for rows that run north.
        let step = DVec2::new(x, y.abs());
        return Some((DVec2::new(east - column * step.x, north + row * step.y), step));
    }
    let [xx, xy, _, east, yx, yy, _, north] = *numbers(Tag::ModelTransformationTag).first_chunk()?;
    if xy == 0.0 && yx == 0.0 {
        return Some((DVec2::new(east, north), DVec2::new(xx, -yy)));
    }
    warnings.push("the grid is turned against north, and is read as if it were not".into());
    Some((DVec2::new(east, north), DVec2::new(xx.hypot(yx), xy.hypot(yy))))
}

/// The values of the three tags that place a map.
pub(super) struct Tags {
    pub scale: [f64; 3],
    pub tie_point: [f64; 6],
    pub directory: Vec<u16>,
}

pub(super) fn tags(map: &Heightmap) -> Option<Tags> {
    let Place { coordinates, corner, step } = map.place.or(map.cell.map(|cell| Place::flat(DVec2::ZERO, cell)))?;
    let keys = match coordinates {
        Coordinates::Degrees => vec![(MODEL, MODEL_DEGREES), (RASTER, RASTER_AREA), (GEOGRAPHIC_SYSTEM, WGS_84)],
        Coordinates::Projected { epsg: Some(code) } => {
            vec![(MODEL, MODEL_PROJECTED), (RASTER, RASTER_AREA), (PROJECTED_SYSTEM, code), (LINEAR_UNIT, METRE)]
        }
        Coordinates::Projected { epsg: None } => vec![(RASTER, RASTER_AREA), (LINEAR_UNIT, METRE)],
    };
    let mut directory = vec![1, 1, 0, keys.len() as u16];
    directory.extend(keys.into_iter().flat_map(|(key, value)| [key, 0, 1, value]));
    Some(Tags { scale: [step.x, step.y, 0.0], tie_point: [0.0, 0.0, 0.0, corner.x, corner.y, 0.0], directory })
}
