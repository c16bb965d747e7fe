//! Reads the language of `glyphs.txt`.

use std::collections::BTreeMap;

use alula_math::{DVec2, dvec2};
use anyhow::{Context, Result, bail, ensure};

use crate::{
    CAP_HEIGHT, Outline, X_HEIGHT,
    accents::is_accent,
    bounds,
    curves::merge,
    mapped,
    pen::{End, Knot, Pen, trace},
};

pub(crate) struct Design<'a>(BTreeMap<char, &'a str>);

impl<'a> Design<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        let mut glyphs = BTreeMap::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (name, strokes) = line.split_once(' ').with_context(|| format!("{line} has no strokes"))?;
            ensure!(glyphs.insert(character(name)?, strokes).is_none(), "{name} is drawn twice");
        }
        Ok(Self(glyphs))
    }

    pub(crate) fn characters(&self) -> impl Iterator<Item = char> {
        self.0.keys().copied()
    }

    pub(crate) fn draw(&self, glyph: char, pen: Pen) -> Result<Outline> {
        let knots = |words: &[&str]| -> Result<Vec<Knot>> {
            let mut knots = path(words, pen)?;
            knots.iter_mut().for_each(|knot| knot.point.y = inside_guides(glyph, knot.point.y, pen));
            Ok(knots)
        };
        let mut parts = Outline::new();
        for stroke in self.0.get(&glyph).with_context(|| format!("{glyph} is not drawn"))?.split(" ; ") {
            match stroke.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["=", other, steps @ ..] => parts.extend(self.borrow(character(other)?, steps, pen)?),
                ["F", words @ ..] => parts.extend(merge(&vec![trace(&knots(words)?)])),
                words => parts.extend(merge(&pen.draw(&knots(words)?))),
            }
        }
        Ok(merge(&parts))
    }

    fn borrow(&self, glyph: char, steps: &[&str], pen: Pen) -> Result<Outline> {
        // A smaller copy is drawn bolder, to match the letters round it.
        let small = steps.iter().any(|step| step.starts_with("scale:"));
        let mut outline =
            self.draw(glyph, if small { Pen { stem: pen.stem + 26.0, bar: pen.bar + 24.0 } } else { pen })?;
        for step in steps {
            let (min, max) = bounds(&outline);
            let middle = min.midpoint(max);
            outline = match step.split_once(':').unwrap_or((step, "")) {
                ("mirror", _) => merge(&mapped(&outline, |point| point * dvec2(-1.0, 1.0))),
                ("turn", degrees) => {
                    let turn = DVec2::from_angle(degrees.parse::<f64>()?.to_radians());
                    mapped(&outline, |point| middle + turn.rotate(point - middle))
                }
                ("scale", factor) => factor.parse().map(|factor: f64| mapped(&outline, |point| point * factor))?,
                ("move", offset) => pair(offset).map(|offset| mapped(&outline, |point| point + offset))?,
                _ => bail!("{step} is not a step"),
            };
        }
        Ok(outline)
    }
}

/// Moves a height on a guide line by half the pen, so that the pen's edge is on the line.
fn inside_guides(glyph: char, y: f64, pen: Pen) -> f64 {
    let half = pen.bar / 2.0;
    let between = |low: f64, high: f64| ((y - low) / (high - low)).clamp(0.0, 1.0);
    match glyph {
        _ if is_accent(glyph) => y,
        _ if glyph.is_lowercase() => y + half - pen.bar * between(0.0, X_HEIGHT),
        _ => y + half - pen.bar * between(0.0, CAP_HEIGHT),
    }
}

fn character(name: &str) -> Result<char> {
    match name.strip_prefix("U+") {
        Some(digits) => Ok(u32::from_str_radix(digits, 16)?.try_into()?),
        None => Ok(name.parse()?),
    }
}

fn pair(text: &str) -> Result<DVec2> {
    let (x, y) = text.split_once(',').with_context(|| format!("{text} is not a point"))?;
    Ok(dvec2(x.parse()?, y.parse()?))
}

fn path(words: &[&str], pen: Pen) -> Result<Vec<Knot>> {
    match words {
        ["O", min, max] => {
            let (min, max) = (pair(min)?, pair(max)?);
            let knot = |out: DVec2| Knot {
                point: min.midpoint(max) + out * (max - min) / 2.0,
                direction: Some(out.perp()),
                weight: 1.0,
                end: End::Exact,
            };
            Ok([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X].map(knot).into())
        }
        [open @ .., "z"] => open.iter().chain(open.first()).map(|word| knot(word, pen)).collect(),
        open => open.iter().map(|word| knot(word, pen)).collect(),
    }
}

fn knot(word: &str, pen: Pen) -> Result<Knot> {
    let (word, weight) = word.split_once('*').unwrap_or((word, "1"));
    let (point, mark) = word.split_at(word.find(['>', '<', '^', 'v', '@', '!', '_']).unwrap_or(word.len()));
    let (direction, end) = match mark {
        "" => (None, End::Square),
        "!" => (None, End::Exact),
        "_" => (None, End::AtBar),
        ">" => (Some(DVec2::X), End::Exact),
        "<" => (Some(DVec2::NEG_X), End::Exact),
        "^" => (Some(DVec2::Y), End::Exact),
        "v" => (Some(DVec2::NEG_Y), End::Exact),
        _ => (Some(DVec2::from_angle(mark.trim_start_matches('@').parse::<f64>()?.to_radians())), End::Exact),
    };
    let kept_edge = f64::from(weight.ends_with('+')) - f64::from(weight.ends_with('-'));
    let weight: f64 = weight.trim_end_matches(['+', '-']).parse()?;
    Ok(Knot { point: pair(point)? + DVec2::X * kept_edge * pen.stem * (1.0 - weight) / 2.0, direction, weight, end })
}
