//! Fitting a map into what a format can hold, and saying what that costs.

use std::borrow::Cow;

use alula_math::DVec2;

use crate::heightmap::{Coordinates, Heightmap, Place, Unit, grid};

/// How whole levels stand for samples: `sample = base + level * step`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ladder {
    pub base: f64,
    pub step: f64,
}

impl Ladder {
    const PLAIN: Self = Self { base: 0.0, step: 1.0 };

    /// The ladder from 0 to `top` that loses least of `samples`, leaving them as they are where it can.
    pub(super) fn fitting(samples: &[f32], top: u16) -> Self {
        let (low, high) = grid::range(samples).map_or((0.0, 0.0), |(low, high)| (f64::from(low), f64::from(high)));
        let top = f64::from(top);
        if low == high || high - low <= top && are_whole(samples) {
            let as_they_are = low >= 0.0 && high <= top && low.fract() == 0.0;
            if as_they_are { Self::PLAIN } else { Self { base: low, step: 1.0 } }
        } else {
            Self { base: low, step: (high - low) / top }
        }
    }

    /// Each sample's level. Voids stay NaN.
    pub(super) fn levels(self, samples: &[f32], notes: &mut Vec<String>) -> Vec<f32> {
        let mut worst = 0.0_f64;
        let level = |&sample: &f32| {
            let exact = (f64::from(sample) - self.base) / self.step;
            worst = worst.max((exact - exact.round()).abs());
            exact.round() as f32
        };
        let levels = samples.iter().map(level).collect();
        if worst > 0.01 {
            notes.push(format!("heights are rounded, by up to {:.6}", worst * self.step));
        }
        levels
    }
}

pub(super) fn are_whole(samples: &[f32]) -> bool {
    samples.iter().all(|&sample| sample.is_nan() || sample == sample as i32 as f32)
}

/// Whether the map is an 8-bit picture's, so that 8 bits are its natural size.
pub(super) fn fits_a_byte(map: &Heightmap) -> bool {
    map.unit == Unit::BYTE && are_whole(&map.samples)
}

/// Levels from 0 to `top`, for a format that has neither a scale nor voids.
pub(super) fn unscaled(map: &Heightmap, top: u16, notes: &mut Vec<String>) -> Vec<f32> {
    let mut samples = without_voids(map, notes);
    let (low, high) = grid::range(&samples).unwrap_or_default();
    let ladder = match map.unit {
        // White stays white.
        Unit::Levels { white } if low >= 0.0 && high <= white => {
            Ladder { base: 0.0, step: f64::from(white) / f64::from(top) }
        }
        // The voids' new heights have no claim to be kept exactly.
        _ if are_whole(&map.samples) => {
            samples.to_mut().iter_mut().for_each(|sample| *sample = sample.round());
            Ladder::fitting(&samples, top)
        }
        _ => Ladder::fitting(&samples, top),
    };
    if map.unit == Unit::Metres || ladder != Ladder::PLAIN {
        let old = if map.unit == Unit::Metres { "metres" } else { "old level" };
        notes.push(format!(
            "the file holds levels 0 to {top} and no scale: {old} = {} + level x {}",
            ladder.base as f32, ladder.step as f32
        ));
    }
    ladder.levels(&samples, notes)
}

/// Levels for 16 signed bits, whose lowest value is the void.
pub(super) fn signed(map: &Heightmap, notes: &mut Vec<String>) -> Vec<f32> {
    let limit = f32::from(i16::MAX);
    let (low, high) = grid::range(&map.samples).unwrap_or_default();
    let step = match map.unit {
        Unit::Levels { white } if white <= 1.0 => f64::from(white.max(high).max(-low) / limit),
        _ => f64::from((high.max(-low) / limit).max(1.0)),
    };
    if step != 1.0 {
        notes.push(format!("samples are divided by {} to suit 16 signed bits", step as f32));
    }
    Ladder { base: 0.0, step }.levels(&map.samples, notes)
}

pub(super) fn without_voids<'a>(map: &'a Heightmap, notes: &mut Vec<String>) -> Cow<'a, [f32]> {
    let voids = map.summary().voids;
    if voids == 0 {
        return Cow::Borrowed(&map.samples);
    }
    notes.push(format!("{voids} voids are filled, as the format cannot mark them"));
    let mut filled = map.clone();
    filled.fill_voids();
    filled.samples.into()
}

pub(super) fn note_if_not_metres(map: &Heightmap, notes: &mut Vec<String>) {
    if map.unit != Unit::Metres {
        notes.push("the map has no vertical scale, so its levels will be read as metres".into());
    }
}

/// The cell size, for a format that must have one.
pub(super) fn cell_or(map: &Heightmap, usual: f64, notes: &mut Vec<String>) -> DVec2 {
    map.cell.unwrap_or_else(|| {
        notes.push(format!("the map has no cell size, so {usual} m is written"));
        DVec2::splat(usual)
    })
}

/// The place, for a format that must have one but cannot name a projection.
pub(super) fn unnamed_place(map: &Heightmap, notes: &mut Vec<String>) -> Place {
    match map.place {
        Some(place) if place.coordinates == Coordinates::Degrees || Some(place.step) == map.cell => {
            if let Coordinates::Projected { epsg: Some(code) } = place.coordinates {
                notes.push(format!("the name of the projection, EPSG:{code}, is not kept"));
            }
            place
        }
        other => {
            if other.is_some() {
                notes.push("the map's place on the Earth is not kept".into());
            }
            let cell = cell_or(map, 1.0, notes);
            Place::flat(DVec2::Y * cell.y * f64::from(map.height), cell)
        }
    }
}

/// Samples for a format that holds floats and no unit, where metres stay metres and levels become fractions.
pub(super) fn floats(samples: &[f32], unit: Unit, notes: &mut Vec<String>) -> Vec<f32> {
    let white = if let Unit::Levels { white } = unit { white } else { 1.0 };
    if white != 1.0 {
        notes.push(format!("levels are divided by {white}, to run from 0 to 1"));
    }
    samples.iter().map(|sample| sample / white).collect()
}
