//! Portable grey maps, whose samples are kept as stored where picture libraries would stretch them.

use super::{
    ByteOrder, RawSample, levels, sample_bytes, sample_count,
    text::{self, Words},
};
use crate::heightmap::{
    Heightmap, Unit,
    error::{Result, fail},
    grid,
};

pub(super) fn read(bytes: &[u8]) -> Result<Heightmap> {
    let text = text::plain(bytes);
    let mut words = Words::new(&text);
    let is_text = match words.peek() {
        b"P2" => true,
        b"P5" => false,
        _ => return Err(words.expected("P2 or P5, with which a PGM file starts")),
    };
    words.skip_word();
    let (width, height) = (words.count("the width")?, words.count("the height")?);
    let white = words.count("the highest level")?;
    let count = sample_count(width.into(), height.into())?;
    let samples = if is_text {
        words.samples(count)?
    } else {
        let sample = if white > 255 { RawSample::U16 } else { RawSample::U8 };
        let rest = &text[words.at..];
        // One byte of white space ends the header, but programs that write it as text on Windows leave two.
        let ends_in_two = rest.starts_with(b"\r\n") && rest.len() >= 2 + count * sample.size();
        let data = rest.get(1 + usize::from(ends_in_two)..).unwrap_or_default();
        sample.decode(sample_bytes(data, count, sample.size())?, ByteOrder::Big)
    };
    if let Some((low, high)) = grid::range(&samples).filter(|&(low, high)| low < 0.0 || high > white as f32) {
        fail!("samples run from {low} to {high}, but the header allows 0 to {white}");
    }
    Ok(Heightmap::new(width, height, samples, Unit::Levels { white: white as f32 }))
}

pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Vec<u8> {
    let (sample, white) = if levels::fits_a_byte(map) { (RawSample::U8, 255) } else { (RawSample::U16, 65535) };
    let mut bytes = format!("P5\n{} {}\n{white}\n", map.width, map.height).into_bytes();
    bytes.extend(sample.encode(&levels::unscaled(map, white, notes), ByteOrder::Big));
    bytes
}
