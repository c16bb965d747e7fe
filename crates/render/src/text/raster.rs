//! Turns a glyph into pixels.

use ab_glyph_rasterizer::{Rasterizer, point};
use alula_math::{IVec2, UVec2, Vec2, vec2};

use super::{Font, GlyphKey, outline::edges};

/// Text up to this many pixels to the em is nudged onto the pixel rows.
const LARGEST_FITTED: f32 = 40.0;
/// Refuses the absurd glyphs of a damaged font.
const LARGEST_SIDE: f32 = 2000.0;

/// How much of each pixel a glyph covers.
pub(super) struct Bitmap {
    /// From the glyph's origin to the top left corner.
    pub offset: IVec2,
    pub size: UVec2,
    pub coverage: Vec<u8>,
}

/// `None` for a glyph with no ink.
pub(super) fn rasterize(font: &Font, key: GlyphKey) -> Option<Bitmap> {
    let (em, (spread, blur)) = (key.em(), key.halo());
    let mut contours = font.contours(key.glyph, 0.03 / em);
    for point in contours.iter_mut().flatten() {
        let height = if em <= LARGEST_FITTED { fit_to_rows(font, em, point.y) } else { point.y * em };
        *point = vec2(point.x * em + key.shift(), -height);
    }
    let blur = blur.round() as usize;
    let reach = spread + blur as f32;
    let min = (contours.iter().flatten().copied().reduce(Vec2::min)? - reach).floor();
    let max = (contours.iter().flatten().copied().reduce(Vec2::max)? + reach).floor() + 1.0;
    if (max - min).max_element() > LARGEST_SIDE {
        return None;
    }
    let size = (max - min).as_uvec2();
    let sides = || contours.iter().flat_map(|contour| edges(contour)).map(|(from, to)| (from - min, to - min));

    let mut rasterizer = Rasterizer::new(size.x as usize, size.y as usize);
    sides().for_each(|(from, to)| rasterizer.draw_line(point(from.x, from.y), point(to.x, to.y)));
    let mut coverage = vec![0; size.element_product() as usize];
    rasterizer.for_each_pixel(|index, amount| coverage[index] = (amount * 255.0 + 0.5) as u8);
    if spread > 0.0 {
        sides().for_each(|side| thicken(&mut coverage, size, side, spread));
    }
    if blur > 0 {
        coverage = blur_and_flip(&blur_and_flip(&coverage, size.x as usize, blur), size.y as usize, blur);
    }
    Some(Bitmap { offset: min.as_ivec2(), size, coverage })
}

/// Stretches heights so that the tops of small letters and of capitals fall between rows of pixels, where they are crisp.
fn fit_to_rows(font: &Font, em: f32, height: f32) -> f32 {
    // Letters read better a little too tall than a little too short.
    let [small, capital] = [font.x_height, font.cap_height].map(|height| (height * em + 0.15).round());
    if height < 0.0 {
        height * em
    } else if height <= font.x_height {
        height / font.x_height * small
    } else if height < font.cap_height {
        small + (height - font.x_height) / (font.cap_height - font.x_height) * (capital - small)
    } else {
        capital + (height - font.cap_height) * em
    }
}

/// Covers the pixels within `reach` of one side of an outline.
fn thicken(coverage: &mut [u8], size: UVec2, (from, to): (Vec2, Vec2), reach: f32) {
    let first = (from.min(to) - reach).as_uvec2();
    let last = (from.max(to) + reach).as_uvec2().min(size - 1);
    let along = to - from;
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let pixel = vec2(x as f32, y as f32) + 0.5 - from;
            let nearest = along * (pixel.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let amount = reach + 0.5 - pixel.distance(nearest);
            let covered = &mut coverage[(y * size.x + x) as usize];
            *covered = (*covered).max((amount * 255.0) as u8);
        }
    }
}

/// Spreads each pixel `reach` along its row, and turns rows into columns so that a second call spreads it the other way.
fn blur_and_flip(pixels: &[u8], width: usize, reach: usize) -> Vec<u8> {
    let blurred = |row: &[u8], x: usize| {
        let near = x.saturating_sub(reach)..(x + reach + 1).min(width);
        let sum: usize = near.map(|at| usize::from(row[at]) * (reach + 1 - at.abs_diff(x))).sum();
        (sum / (reach + 1).pow(2)) as u8
    };
    (0..width).flat_map(|x| pixels.chunks(width).map(move |row| blurred(row, x))).collect()
}
