//! Guessing a headerless file's layout: of all the ways to read it, the right one gives the smoothest ground.

use super::raw::{ByteOrder, Layout, RawOptions, RawSample};
use crate::heightmap::{
    error::{Result, fail},
    voids::is_usual_marker,
};

/// In order of preference, for readings that are equally smooth.
const SAMPLES: [RawSample; 6] = {
    use RawSample::*;
    [U8, U16, F32, I16, Rgb8, Rgba8]
};
/// How many places in the file are looked at.
const PROBES: usize = 1024;
/// The most by which one side of a map is supposed to exceed the other.
const MAX_ASPECT: usize = 16;
/// How much smoother an oblong reading must be than a square one of another type.
const OBLONG_HANDICAP: f64 = 2.5;
/// Two readings whose roughness differs by less than this ratio are a toss-up.
const TOSS_UP: f64 = 1.2;

pub(super) fn layout(bytes: &[u8], named: Option<RawSample>, given: RawOptions) -> Result<Layout> {
    let allowed = |sample: &RawSample| match given.sample {
        Some(given) => *sample == given,
        None => named.is_none_or(|named| named == *sample || (named, *sample) == (RawSample::U16, RawSample::I16)),
    };
    let mut readings = Vec::new();
    for sample in SAMPLES.into_iter().filter(allowed).filter(|sample| bytes.len().is_multiple_of(sample.size())) {
        let orders = match given.byte_order {
            None if sample.has_byte_order() => vec![ByteOrder::Little, ByteOrder::Big],
            order => vec![order.unwrap_or_default()],
        };
        for byte_order in orders {
            let reading = Reading::new(bytes, sample, byte_order);
            if given.sample.is_some() || reading.is_plausible() {
                readings.extend(reading.best_layout(given.size));
            }
        }
    }
    // Apart from colours, only an enlarged 8-bit square repeats its bytes in threes.
    if readings.iter().any(|(layout, _)| layout.sample.is_colour()) {
        readings.retain(|(layout, _)| layout.sample.is_colour() || layout.width * layout.width == bytes.len());
    }
    readings.sort_by(|a, b| a.1.total_cmp(&b.1));

    let Some(&(best, least)) = readings.first() else {
        match given.size {
            Some((width, height)) => fail!("{} bytes are not {width}x{height} samples of that type", bytes.len()),
            None => fail!(
                "the file has no header, and no size of map fits its {} bytes: it may be cut short, or need its size \
                 and sample type given",
                bytes.len()
            ),
        }
    };
    // Readings that are exactly as rough, such as both orders of widened bytes, show the same landscape.
    let same_landscape = |&&(_, roughness): &&(Layout, f64)| roughness <= least * 1.001;
    let preference = |(layout, _): &&(Layout, f64)| {
        (SAMPLES.iter().position(|&sample| sample == layout.sample), layout.byte_order as u8)
    };
    let best = readings.iter().take_while(same_landscape).min_by_key(preference).map_or(best, |reading| reading.0);
    let rivals = readings.iter().filter(|reading| !same_landscape(reading) && reading.1 < least * TOSS_UP);
    let rivals: Vec<String> = rivals.map(|(layout, _)| layout.to_string()).collect();
    if !rivals.is_empty() {
        fail!(
            "the file has no header, and could be {best} or {}: give its sample type and byte order",
            rivals.join(" or ")
        );
    }
    Ok(best)
}

/// A file read as one type of sample.
struct Reading<'a> {
    bytes: &'a [u8],
    sample: RawSample,
    byte_order: ByteOrder,
    count: usize,
    /// Indices spread over the file, in no step with any width.
    probes: Vec<usize>,
}

impl<'a> Reading<'a> {
    fn new(bytes: &'a [u8], sample: RawSample, byte_order: ByteOrder) -> Self {
        let count = bytes.len() / sample.size();
        let scattered = |probe| ((probe as f64 * 0.618_033_988_749_895).fract() * count as f64) as usize;
        let probes = if count <= 4 * PROBES { (0..count).collect() } else { (0..PROBES).map(scattered).collect() };
        Self { bytes, sample, byte_order, count, probes }
    }

    /// The bytes of the sample `lag` after each probe, wrapping round at the end.
    fn stored(&self, lag: usize) -> Vec<u8> {
        let size = self.sample.size();
        let mut stored = Vec::with_capacity(self.probes.len() * size);
        for probe in &self.probes {
            stored.extend_from_slice(&self.bytes[(probe + lag) % self.count * size..][..size]);
        }
        stored
    }

    /// The sample `lag` after each probe; NaN for voids and past the end.
    fn after(&self, lag: usize) -> Vec<f32> {
        let mut samples = self.sample.decode(&self.stored(lag), self.byte_order);
        for (sample, probe) in samples.iter_mut().zip(&self.probes) {
            let is_marker = self.sample == RawSample::F32 && is_usual_marker(*sample);
            if is_marker || probe + lag >= self.count {
                *sample = f32::NAN;
            }
        }
        samples
    }

    /// Whether files of this type hold such values.
    fn is_plausible(&self) -> bool {
        let stored = self.stored(0);
        let samples = self.sample.decode(&stored, self.byte_order);
        match self.sample {
            RawSample::U8 => true,
            RawSample::U16 => !self.looks_signed(&stored),
            RawSample::I16 => self.looks_signed(&stored),
            RawSample::F32 => {
                let known = || samples.iter().filter(|&&sample| sample != 0.0 && !is_usual_marker(sample));
                // Four equal bytes are flat ground in an 8-bit map, whatever float they spell.
                let is_height =
                    |sample: &&f32| sample.abs() > 1e-6 && sample.to_bits() != sample.to_bits().rotate_left(8);
                known().all(|sample| sample.abs() < 1e6) && 2 * known().filter(is_height).count() > known().count()
                    || stored.iter().all(|&byte| byte == 0)
            }
            RawSample::Rgb8 | RawSample::Rgba8 => {
                let is_grey = |pixel: &[u8]| {
                    pixel[0] == pixel[1] && pixel[0] == pixel[2] && pixel.get(3).is_none_or(|&alpha| alpha == 255)
                };
                stored.chunks(self.sample.size()).all(is_grey) && samples.iter().any(|&level| level != samples[0])
            }
        }
    }

    /// Whether 16-bit samples are metres with voids or with ground below the sea, which would wrap round if unsigned.
    fn looks_signed(&self, stored: &[u8]) -> bool {
        let metres = RawSample::I16.decode(stored, self.byte_order);
        metres.iter().all(|metres| metres.is_nan() || metres.abs() < 12_000.0)
            && metres.iter().any(|metres| metres.is_nan() || *metres < 0.0)
            && metres.iter().any(|metres| *metres > 0.0)
    }

    /// The likeliest layout with this type of sample, and its roughness.
    fn best_layout(&self, given: Option<(u32, u32)>) -> Option<(Layout, f64)> {
        let here = self.after(0);
        let rise = |lag| mean(here.iter().zip(self.after(lag)).map(|(a, b)| (a - b).abs()));
        let centre = mean(here.iter().copied()) as f32;
        let spread = mean(here.iter().map(|sample| (sample - centre).powi(2))).sqrt().max(f64::MIN_POSITIVE);

        let (width, handicap) = match given.map(|(width, height)| (width as usize, height as usize)) {
            Some((width, height)) => (width.checked_mul(height) == Some(self.count)).then_some((width, 1.0))?,
            None => {
                // An oblong is believed only if its rows line up better than slightly longer or shorter ones would,
                // and better than a whole fraction of them.
                let lines_up = |width: usize| {
                    let down = rise(width);
                    let rivals = (1..=4).flat_map(|parts| (width / parts).saturating_sub(1)..=width / parts + 1);
                    down < 0.5 * spread
                        && down <= 4.0 * rise(1)
                        && rivals.filter(|&rival| rival > 8).all(|rival| down <= rise(rival))
                };
                let side = self.count.isqrt();
                let short_sides = (4..=side)
                    .filter(|short| self.count.is_multiple_of(*short) && self.count / short <= short * MAX_ASPECT);
                let oblongs = short_sides
                    .flat_map(|short| [short, self.count / short])
                    .filter(|&width| width * width != self.count);
                let oblong = oblongs.map(|width| (width, self.bend(&here, width))).min_by(|a, b| a.1.total_cmp(&b.1));
                let square = (side * side == self.count).then(|| (side, self.bend(&here, side)));
                match (square, oblong.filter(|&(width, _)| lines_up(width))) {
                    (Some((_, square)), Some((width, oblong))) if square > 1.5 * oblong => (width, 1.0),
                    (Some((side, _)), _) => (side, 1.0),
                    (None, oblong) => (oblong?.0, OBLONG_HANDICAP),
                }
            }
        };
        // Grey in three bytes is no accident, though the bytes alone look smoother still.
        let handicap = if self.sample.is_colour() { handicap / 2.0 } else { handicap };
        let layout = Layout { width, height: self.count / width, sample: self.sample, byte_order: self.byte_order };
        Some((layout, ((rise(1) + rise(width)) / spread + 1e-9) * handicap))
    }

    /// How sharply columns bend if rows are `width` long, counting what rounding to whole levels may hide.
    fn bend(&self, here: &[f32], width: usize) -> f64 {
        let (next, last) = (self.after(width), self.after(2 * width));
        let bends = here.iter().zip(next).zip(last).map(|((here, next), last)| (here - 2.0 * next + last).abs());
        mean(bends) + if self.sample == RawSample::F32 { 1e-6 } else { 0.5 }
    }
}

/// The mean of the values that are not NaN, or 0.
fn mean(values: impl Iterator<Item = f32>) -> f64 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0_u32), |(sum, count), value| (sum + f64::from(value), count + 1));
    sum / f64::from(count.max(1))
}
