//! Paint. A livery is a function of the place on the aircraft, baked into one picture.

use alula_assets::Image;
use alula_math::{Vec2, Vec3, vec2};

use super::fittings::Panel;
use super::surface::{Loft, Surface, Wing};

const SIZE: f32 = 1024.0;
/// Pixels of overspray round each region, so that mipmaps do not mix neighbours.
const MARGIN: f32 = 8.0;

/// A part of the aircraft with its own rectangle of the picture. Left and right panels share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Region {
    Body,
    Wing,
    Tail,
    Fin,
}

impl Region {
    /// The corner and the size, in pixels.
    fn rectangle(self) -> (Vec2, Vec2) {
        match self {
            Self::Body => (vec2(0.0, 0.0), vec2(1024.0, 416.0)),
            Self::Wing => (vec2(0.0, 416.0), vec2(704.0, 608.0)),
            Self::Tail => (vec2(704.0, 416.0), vec2(320.0, 224.0)),
            Self::Fin => (vec2(704.0, 640.0), vec2(320.0, 384.0)),
        }
    }

    pub(super) fn uv(self, u: f32, v: f32) -> Vec2 {
        let (corner, size) = self.rectangle();
        (corner + MARGIN + vec2(u, v) * (size - 2.0 * MARGIN)) / SIZE
    }

    /// The surface's `u` and `v` at a pixel, if the pixel is in this region.
    fn locate(self, pixel: Vec2) -> Option<Vec2> {
        let (corner, size) = self.rectangle();
        let inside = pixel.cmpge(corner).all() && pixel.cmplt(corner + size).all();
        inside.then(|| ((pixel - corner - MARGIN) / (size - 2.0 * MARGIN)).clamp(Vec2::ZERO, Vec2::ONE))
    }
}

/// A place to be painted.
pub(super) struct Spot {
    pub region: Region,
    /// In the model's space. Panels are painted on the right side.
    pub at: Vec3,
    /// The share of the way along the body or the span.
    pub along: f32,
    /// On a panel, the share of the chord.
    pub chord: f32,
    /// On the upper side of a wing or the body, or the left of a fin.
    pub upper: bool,
}

/// The four colours of a scheme, as sRGB digits.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub main: u32,
    pub light: u32,
    pub dark: u32,
    pub accent: u32,
}

/// The colour of a spot, as sRGB digits.
pub(super) type Livery = fn(&Spot, &Palette) -> u32;

/// Paints the body and the panels, with seams at `bulkheads` along z, and darkens what lies under `canopy`.
pub(super) fn bake(
    body: &Loft,
    canopy: &Loft,
    panels: &[Panel],
    bulkheads: &[f32],
    paint: impl Fn(&Spot) -> u32,
) -> Image {
    let on_body = |[u, v]: [f32; 2]| {
        let at = body.point(u, v);
        let under = canopy.u_at(at.z);
        let margin = canopy.point(under.clamp(0.0, 1.0), 0.25).x - at.x.abs();
        if (0.0..1.0).contains(&under) && margin > 0.0 && at.y > canopy.point(under, 0.17).y {
            return rgb(0x23262b);
        }
        let seam =
            bulkheads.iter().any(|z| (at.z - z).abs() < 0.006) || [0.17, 0.83].iter().any(|it| (v - it).abs() < 0.0012);
        let spot = Spot { region: Region::Body, at, along: u, chord: 0.0, upper: (0.25..0.75).contains(&v) };
        rgb(paint(&spot)) * if seam { 0.72 } else { 1.0 }
    };
    let on_panel = |panel: &Panel, [u, v]: [f32; 2]| {
        let (at, chord) = (panel.wing.point(u, v), Wing::chord_at(v));
        let near = |other_u: f32, other_chord: f32, width: f32| {
            let other_v = if v < 0.5 { Wing::v_at(other_chord) } else { 1.0 - Wing::v_at(other_chord) };
            at.distance(panel.wing.point(other_u, other_v)) < width
        };
        let gap = panel.surfaces.iter().any(|&(_, from, to)| {
            (from..to).contains(&u) && near(u, panel.hinge, 0.011)
                || chord > panel.hinge && (near(from, chord, 0.009) || near(to, chord, 0.009))
        });
        let seam = near(u, 0.16, 0.005)
            || chord < panel.hinge && [0.24, 0.47, 0.7, 0.93].iter().any(|rib| near(*rib, chord, 0.004));
        let shade = if gap {
            0.3
        } else if seam {
            0.8
        } else {
            1.0
        };
        rgb(paint(&Spot { region: panel.region, at, along: u, chord, upper: v < 0.5 })) * shade
    };
    let sample = |pixel: Vec2| {
        let panel = panels.iter().find_map(|panel| Some(on_panel(panel, panel.region.locate(pixel)?.into())));
        panel.or_else(|| Some(on_body(Region::Body.locate(pixel)?.into()))).unwrap_or_default()
    };
    Image::from_fn(SIZE as u32, SIZE as u32, |x, y| {
        let corners = [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.625, 0.875), vec2(0.125, 0.625)];
        let mean = corners.iter().map(|offset| sample(vec2(x as f32, y as f32) + *offset)).sum::<Vec3>() / 4.0;
        mean.extend(255.0).to_array().map(|channel| channel.round() as u8)
    })
}

fn rgb(digits: u32) -> Vec3 {
    Vec3::from_array([16, 8, 0].map(|shift| (digits >> shift & 0xff) as f32))
}

/// The first of `bands` whose limit is above `value`, or else `rest`.
pub(super) fn banded(value: f32, bands: &[(f32, u32)], rest: u32) -> u32 {
    bands.iter().find(|(limit, _)| value < *limit).map_or(rest, |(_, color)| *color)
}

/// Whether `point` is on a stroke through `path`.
pub(super) fn stroked(point: Vec2, path: &[[f32; 2]], width: f32) -> bool {
    path.windows(2).any(|pair| {
        let (from, to) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        point.distance(from.lerp(to, along)) < 0.5 * width
    })
}

/// Ridgeline's badge, two peaks in a ring, at a point measured in radii from its centre.
pub(super) fn badge(point: Vec2, palette: &Palette) -> Option<u32> {
    let peaks = [[-0.56, -0.25], [-0.2, 0.36], [0.08, -0.08], [0.27, 0.17], [0.56, -0.25]];
    let light = point.length() > 0.86 || stroked(point, &peaks, 0.16);
    (point.length() < 1.0).then_some(if light { palette.light } else { palette.dark })
}
