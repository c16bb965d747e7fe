//! Draws Alula Sans from `glyphs.txt` and writes its TrueType files into the renderer: `cargo run -p alula-font`.

mod accents;
mod curves;
mod design;
mod pen;
mod spacing;
mod truetype;

use std::path::{Path, PathBuf};

use alula_math::DVec2;
use anyhow::{Context, Result};

use self::pen::Pen;

const X_HEIGHT: f64 = 530.0;
const CAP_HEIGHT: f64 = 700.0;

/// Closed polygons, in thousandths of an em with Y up. Ink runs counter-clockwise and holes clockwise.
type Outline = Vec<Vec<DVec2>>;

/// One member of the family.
struct Weight {
    name: &'static str,
    /// On OpenType's scale, where 400 is regular.
    class: u16,
    pen: Pen,
    /// The room beside an upright stem of a small letter.
    bearing: f64,
}

const WEIGHTS: [Weight; 2] = [
    Weight { name: "Regular", class: 400, pen: Pen { stem: 84.0, bar: 76.0 }, bearing: 72.0 },
    Weight { name: "Bold", class: 700, pen: Pen { stem: 136.0, bar: 116.0 }, bearing: 62.0 },
];

impl Weight {
    fn build(&self) -> Result<Vec<u8>> {
        let design = design::Design::parse(include_str!("../glyphs.txt"))?;
        let mut glyphs = spacing::blanks(self);
        for character in design.characters() {
            let outline = design.draw(character, self.pen).with_context(|| format!("cannot draw {character}"))?;
            glyphs.insert(character, spacing::fit(character, outline, self));
        }
        accents::compose(&mut glyphs);
        Ok(truetype::write(self, &glyphs, &spacing::kern(&glyphs, self)))
    }

    fn path(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../crates/render/fonts/AlulaSans-{}.ttf", self.name))
    }
}

/// The lowest and highest corners of an outline; zero for an empty one.
fn bounds(outline: &Outline) -> (DVec2, DVec2) {
    let points = || outline.iter().flatten().copied();
    (points().reduce(DVec2::min).unwrap_or_default(), points().reduce(DVec2::max).unwrap_or_default())
}

fn mapped(outline: &Outline, change: impl Fn(DVec2) -> DVec2) -> Outline {
    outline.iter().map(|contour| contour.iter().copied().map(&change).collect()).collect()
}

fn main() -> Result<()> {
    for weight in &WEIGHTS {
        let path = weight.path();
        std::fs::write(&path, weight.build()?).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

#[test]
fn the_committed_fonts_are_current() {
    for weight in &WEIGHTS {
        assert!(weight.build().unwrap() == std::fs::read(weight.path()).unwrap(), "run `cargo run -p alula-font`");
    }
}
