//! Esri ASCII grids.

use std::fmt::Write;

use alula_math::DVec2;

use super::{
    levels, sample_count,
    text::{self, Words},
};
use crate::heightmap::{
    Coordinates, Heightmap, Place, Unit,
    error::{Result, fail},
    voids::unless_marker,
};

const NO_DATA: f32 = -99_999.0;

pub(super) fn has_header(bytes: &[u8]) -> bool {
    let start = text::plain(&bytes[..bytes.len().min(256)]);
    Words::new(&start).peek().eq_ignore_ascii_case(b"ncols")
}

pub(super) fn read(bytes: &[u8]) -> Result<Heightmap> {
    let text = text::plain(bytes);
    let mut words = Words::new(&text);
    let (mut width, mut height, mut step_x, mut step_y, mut no_data) = (None, None, None, None, f32::NAN);
    // The south-west of the map, and how many cells inside its corner that is.
    let (mut origin, mut inset) = (DVec2::ZERO, DVec2::ZERO);
    loop {
        let key = words.peek().to_ascii_lowercase();
        if !key.first().is_some_and(u8::is_ascii_alphabetic) || key.starts_with(b"nan") || key.starts_with(b"inf") {
            break;
        }
        let start = words.at;
        words.skip_word();
        match &key[..] {
            b"ncols" => width = Some(words.count("the number of columns")?),
            b"nrows" => height = Some(words.count("the number of rows")?),
            b"xllcorner" => origin.x = words.number("a coordinate")?,
            b"yllcorner" => origin.y = words.number("a coordinate")?,
            b"xllcenter" | b"xllcentre" => (origin.x, inset.x) = (words.number("a coordinate")?, 0.5),
            b"yllcenter" | b"yllcentre" => (origin.y, inset.y) = (words.number("a coordinate")?, 0.5),
            b"cellsize" => [step_x, step_y] = [Some(words.number("the cell size")?); 2],
            b"dx" => step_x = Some(words.number("the cell size")?),
            b"dy" => step_y = Some(words.number("the cell size")?),
            b"nodata_value" | b"nodata" => no_data = words.number("the no-data value")? as f32,
            _ => {
                words.at = start;
                return Err(words.expected("an Esri grid's header key, such as ncols, nrows or cellsize"));
            }
        }
    }
    let (Some(width), Some(height)) = (width, height) else { fail!("the header lacks ncols or nrows") };
    let mut samples = words.samples(sample_count(width.into(), height.into())?)?;
    samples.iter_mut().for_each(|sample| *sample = unless_marker(*sample, no_data));
    let mut map = Heightmap::new(width, height, samples, Unit::Metres);
    let (Some(step_x), Some(step_y)) = (step_x, step_y) else { return Ok(map) };

    let step = DVec2::new(step_x, step_y);
    let mut place = Place::flat(origin + step * (DVec2::Y * f64::from(height) - inset), step);
    map.void_undeclared_markers();
    if place.looks_like_degrees(&map) {
        place.coordinates = Coordinates::Degrees;
        map.warnings.push(format!("the cell size {step_x} is taken to be in degrees"));
    }
    Ok(map.placed(place))
}

pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Vec<u8> {
    let Place { corner, step, .. } = levels::unnamed_place(map, notes);
    levels::note_if_not_metres(map, notes);
    let south = corner.y - step.y * f64::from(map.height);
    let cell = if step.x == step.y { format!("cellsize {}", step.x) } else { format!("dx {}\ndy {}", step.x, step.y) };
    let mut text = format!(
        "ncols {}\nnrows {}\nxllcorner {}\nyllcorner {south}\n{cell}\nNODATA_value {NO_DATA}\n",
        map.width, map.height, corner.x
    );
    for row in map.samples.chunks(map.width as usize) {
        for &sample in row {
            _ = write!(text, "{} ", if sample.is_nan() { NO_DATA } else { sample });
        }
        text.pop();
        text.push('\n');
    }
    text.into_bytes()
}
