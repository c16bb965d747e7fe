//! The room beside each glyph and between pairs, from how much white their shapes already hold.

use std::collections::BTreeMap;

use alula_math::{DVec2, FloatExt};

use crate::{CAP_HEIGHT, Outline, Weight, X_HEIGHT, accents::is_accent, bounds, mapped};

/// Profiles are measured at these heights.
const ROW_HEIGHT: f64 = 10.0;
const LOWEST_ROW: f64 = -245.0;
const ROWS: usize = 125;
/// White deeper inside a letter than this no longer looks like room between letters.
const DEEPEST_WHITE: f64 = 160.0;
/// The share of a letter's own white that is taken from the room beside it.
const WHITE_SHARE: f64 = 0.56;
const SMALLEST_BEARING: f64 = 17.0;
const TIGHTEST_KERN: f64 = 105.0;
const SMALLEST_KERN: f64 = 14.0;

#[derive(Clone, Default)]
pub(crate) struct Glyph {
    pub outline: Outline,
    pub advance: f64,
}

pub(crate) type Glyphs = BTreeMap<char, Glyph>;

/// The spaces.
pub(crate) fn blanks(weight: &Weight) -> Glyphs {
    let widths = [(' ', 260.0), ('\u{a0}', 260.0), ('\u{2007}', digit_width(weight)), ('\u{2009}', 150.0)];
    widths.map(|(character, advance)| (character, Glyph { outline: Outline::new(), advance })).into()
}

/// Digits and their signs are all as wide, so that a changing number stands still.
fn digit_width(weight: &Weight) -> f64 {
    weight.pen.stem + 442.0 + weight.bearing
}

/// Puts an outline between its bearings.
pub(crate) fn fit(character: char, outline: Outline, weight: &Weight) -> Glyph {
    let (min, max) = bounds(&outline);
    let (shift, advance) = if is_accent(character) {
        (0.0, 0.0)
    } else if character.is_ascii_digit() || "+−±×÷=".contains(character) {
        ((digit_width(weight) - min.x - max.x) / 2.0, digit_width(weight))
    } else {
        let zone = match character {
            _ if character.is_uppercase() => 0.0..CAP_HEIGHT,
            _ if character.is_lowercase() && min.y < 100.0 => 0.0..X_HEIGHT,
            _ => min.y..max.y,
        };
        let [left, right] = [-1.0, 1.0].map(|side| {
            let rows = profile(&outline, side).into_iter().enumerate().filter(|(row, _)| zone.contains(&height(*row)));
            let reaches: Vec<_> = rows.map(|(_, reach)| reach).collect();
            let furthest = reaches.iter().copied().fold(f64::MIN, f64::max);
            let white: f64 = reaches.iter().map(|reach| (furthest - reach).min(DEEPEST_WHITE)).sum();
            let share = if character.is_alphabetic() { WHITE_SHARE } else { WHITE_SHARE / 2.0 };
            furthest + (bearing(character, weight) - share * white / reaches.len() as f64).max(SMALLEST_BEARING)
        });
        (left, left + right)
    };
    Glyph { outline: mapped(&outline, |point| point + DVec2::X * shift.round()), advance: advance.round() }
}

fn bearing(character: char, weight: &Weight) -> f64 {
    weight.bearing * if character.is_uppercase() { 1.16 } else { 1.0 }
}

/// Draws together the pairs, such as `AV` and `To`, whose shapes never come as close as two stems do.
pub(crate) fn kern(glyphs: &Glyphs, weight: &Weight) -> BTreeMap<(char, char), f64> {
    let kerned = glyphs.iter().filter(|&(&c, _)| c.is_alphabetic() && c < 'Ā' || ".,'’\"-/".contains(c));
    let shapes: Vec<_> = kerned
        .map(|(&character, glyph)| {
            let right = blunted(&profile(&glyph.outline, 1.0)).map(|reach| reach - glyph.advance);
            (character, profile(&glyph.outline, -1.0), right)
        })
        .collect();
    let mut pairs = BTreeMap::new();
    for (first, _, right) in &shapes {
        for (second, left, _) in shapes.iter().filter(|(second, ..)| first.is_alphabetic() || second.is_alphabetic()) {
            let gap = right.iter().zip(left).map(|(right, left)| -right - left).fold(f64::MAX, f64::min);
            let excess = 0.75 * (gap - (bearing(*first, weight) + bearing(*second, weight)) * 0.92);
            if excess > SMALLEST_KERN {
                pairs.insert((*first, *second), -excess.min(TIGHTEST_KERN).round());
            }
        }
    }
    pairs
}

fn height(row: usize) -> f64 {
    LOWEST_ROW + row as f64 * ROW_HEIGHT
}

/// How far the ink of each row reaches to the right (`side` 1) or the left (-1).
fn profile(outline: &Outline, side: f64) -> [f64; ROWS] {
    std::array::from_fn(|row| {
        let y = height(row);
        let edges = outline.iter().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
        let crossing = edges.filter(|(from, to)| (from.y > y) != (to.y > y));
        crossing.map(|(from, to)| side * from.x.lerp(to.x, (y - from.y) / (to.y - from.y))).fold(-1e6, f64::max)
    })
}

/// The profile with slopes above and below whatever sticks out, so that ink in nearby rows counts as near.
fn blunted(profile: &[f64; ROWS]) -> [f64; ROWS] {
    std::array::from_fn(|row| {
        let sloped = profile.iter().enumerate().map(|(other, reach)| reach - row.abs_diff(other) as f64 * ROW_HEIGHT);
        sloped.fold(f64::MIN, f64::max)
    })
}
