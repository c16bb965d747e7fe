//! A glyph's curves as polygons.

use alula_math::{Vec2, vec2};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};

use super::Font;

impl Font {
    /// The closed contours of a glyph, in ems with Y up, within `tolerance` ems of its curves. A damaged glyph has none.
    pub(super) fn contours(&self, glyph: u32, tolerance: f32) -> Vec<Vec<Vec2>> {
        let mut path = Vec::<PathElement>::new();
        let outline = self.face.outline_glyphs().get(glyph.into());
        if outline.is_none_or(|outline| outline.draw(&DrawOptions::new(), DrawMemory::default(), &mut path).is_err()) {
            return Vec::new();
        }

        let point = |x, y| vec2(x, y) * self.unit;
        let mut contours = Vec::<Vec<Vec2>>::new();
        for element in path {
            match (element, contours.last_mut()) {
                (PathElement::MoveTo { x, y }, _) => contours.push(vec![point(x, y)]),
                (PathElement::LineTo { x, y }, Some(contour)) => contour.push(point(x, y)),
                (PathElement::QuadTo { cx0, cy0, x, y }, Some(contour)) => {
                    flatten(contour, [point(cx0, cy0), point(x, y)], tolerance);
                }
                (PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y }, Some(contour)) => {
                    flatten(contour, [point(cx0, cy0), point(cx1, cy1), point(x, y)], tolerance);
                }
                _ => {}
            }
        }
        for contour in &mut contours {
            contour.dedup();
            if contour.first() == contour.last() {
                contour.pop();
            }
        }
        contours.retain(|contour| contour.len() >= 3);
        contours
    }
}

/// Continues `contour` along the Bézier curve with these control points.
fn flatten<const DEGREE: usize>(contour: &mut Vec<Vec2>, controls: [Vec2; DEGREE], tolerance: f32) {
    let mut hull = [contour[contour.len() - 1]; 4];
    hull[1..=DEGREE].copy_from_slice(&controls);
    // Wang's bound on the number of chords.
    let bend = hull[..=DEGREE].windows(3).map(|p| (p[0] - 2.0 * p[1] + p[2]).length()).fold(0.0, f32::max);
    let chords = ((DEGREE * (DEGREE - 1)) as f32 * bend / (8.0 * tolerance)).sqrt().ceil().clamp(1.0, 64.0);
    contour.extend((1..chords as u32).map(|chord| {
        let mut points = hull;
        for count in (1..=DEGREE).rev() {
            for i in 0..count {
                points[i] = points[i].lerp(points[i + 1], chord as f32 / chords);
            }
        }
        points[0]
    }));
    contour.push(controls[DEGREE - 1]);
}

/// Each side of a closed polygon.
pub(super) fn edges(contour: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    contour.iter().copied().zip(contour.iter().copied().cycle().skip(1))
}
