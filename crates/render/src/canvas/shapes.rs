//! Lines, curves and filled shapes.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    ops::Range,
};

use alula_assets::Color;
use alula_math::Vec2;

use super::{Canvas, Paint, Rect, paint::premultiplied};

/// How far a chord may stray from its circle, in the screen's pixels.
const TOLERANCE: f32 = 0.1;
/// The opacity of a shadow at even steps from inside its blur to outside.
const SHADOW_PROFILE: [f32; 7] = [1.0, 0.93, 0.76, 0.5, 0.24, 0.07, 0.0];

/// Angles are in radians, clockwise from the right. A shape with a point that is not finite is left out.
impl Canvas {
    /// Draws a straight line.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32, color: Color) {
        self.polyline([from.into(), to.into()], width, color);
    }

    /// Draws a line through some points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>, width: f32, color: Color) {
        self.path.extend(points.into_iter().map(Into::into));
        self.stroke(false, width, color);
    }

    /// Fills a polygon, which may have dents but must not cross itself.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>, paint: impl Into<Paint>) {
        self.path.extend(points.into_iter().map(Into::into));
        self.fill(paint.into());
    }

    /// Draws a line through some points and back to the first.
    pub fn polygon_outline(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>, width: f32, color: Color) {
        self.path.extend(points.into_iter().map(Into::into));
        self.stroke(true, width, color);
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>) {
        self.rounded_rect(rect, 0.0, paint);
    }

    /// Fills a rectangle whose corners have that radius.
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: f32, paint: impl Into<Paint>) {
        self.trace_rect(rect.into(), radius);
        self.fill(paint.into());
    }

    /// Draws a border just inside a rectangle whose corners have that radius.
    pub fn rect_outline(&mut self, rect: impl Into<Rect>, radius: f32, width: f32, color: Color) {
        self.trace_rect(rect.into().shrunk(width / 2.0), radius - width / 2.0);
        self.stroke(true, width, color);
    }

    /// Fills a rounded rectangle whose edge fades over `blur` to either side: a shadow under a panel, or a glow.
    pub fn shadow(&mut self, rect: impl Into<Rect>, radius: f32, blur: f32, color: Color) {
        let rect = rect.into();
        if rect.is_empty() || !(rect.size().is_finite() && blur.is_finite()) {
            return;
        }
        let bend = radius.max(blur).min(rect.size().min_element() / 2.0);
        let (inside, chords) = ((bend - blur).max(0.0), self.chords(bend + blur, FRAC_PI_2));
        let (color, transform) = (premultiplied(color) * self.opacity, self.transform);
        let triangles = self.triangles(None);
        let (first, rings) = (triangles.vertices.len() as u32, SHADOW_PROFILE.len() as u32);
        let spokes = 4 * (chords + 1);
        for spoke in 0..spokes {
            let (corner, chord) = (spoke / (chords + 1), spoke % (chords + 1));
            let direction = Vec2::from_angle(PI + FRAC_PI_2 * (corner as f32 + chord as f32 / chords as f32));
            for (ring, opacity) in SHADOW_PROFILE.into_iter().enumerate() {
                let reach = inside + (bend + blur - inside) * ring as f32 / (rings - 1) as f32;
                let point = rect.shrunk(bend).corners()[corner as usize] + direction * reach;
                triangles.push(transform.transform_point2(point), color * opacity);
            }
            let [this, next] = [spoke, (spoke + 1) % spokes].map(|spoke| first + spoke * rings);
            triangles.join(this, next, rings - 1);
            triangles.indices.extend([first, this, next]);
        }
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, paint: impl Into<Paint>) {
        self.trace_arc(center.into(), radius, 0.0..TAU);
        self.fill(paint.into());
    }

    /// Draws a line round a circle.
    pub fn circle_outline(&mut self, center: impl Into<Vec2>, radius: f32, width: f32, color: Color) {
        self.trace_arc(center.into(), radius, 0.0..TAU);
        self.stroke(true, width, color);
    }

    /// Draws a line along part of a circle.
    pub fn arc(&mut self, center: impl Into<Vec2>, radius: f32, angles: Range<f32>, width: f32, color: Color) {
        self.trace_arc(center.into(), radius, angles);
        self.stroke(false, width, color);
    }

    /// Fills a slice of a circle.
    pub fn sector(&mut self, center: impl Into<Vec2>, radius: f32, angles: Range<f32>, paint: impl Into<Paint>) {
        let center = center.into();
        if (angles.end - angles.start).abs() < TAU {
            self.path.push(center);
        }
        self.trace_arc(center, radius, angles);
        self.fill(paint.into());
    }

    fn chords(&self, radius: f32, sweep: f32) -> u32 {
        let per_radian = (radius.abs() * self.magnification() / (8.0 * TOLERANCE)).sqrt();
        ((sweep.abs() * per_radian.max(1.2)).ceil() as u32).clamp(1, 512)
    }

    fn trace_arc(&mut self, center: Vec2, radius: f32, angles: Range<f32>) {
        let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
        let chords = self.chords(radius, sweep);
        let radius = radius.max(0.0);
        let angle = |chord: u32| angles.start + sweep * chord as f32 / chords as f32;
        self.path.extend((0..=chords).map(|chord| center + Vec2::from_angle(angle(chord)) * radius));
    }

    fn trace_rect(&mut self, rect: Rect, radius: f32) {
        let radius = radius.min(rect.size().min_element() / 2.0);
        if radius > 0.0 {
            for (quarter, center) in (2..6u8).zip(rect.shrunk(radius).corners()) {
                let start = f32::from(quarter) * FRAC_PI_2;
                self.trace_arc(center, radius, start..start + FRAC_PI_2);
            }
        } else if !rect.is_empty() {
            self.path.extend(rect.corners());
        }
    }

    /// Drops the points that would make a side too short to have a direction. False if nothing can be drawn.
    fn tidy_path(&mut self, closed: bool) -> bool {
        let near = Vec2::splat(0.02 / self.magnification());
        let same = |a: Vec2, b: Vec2| (a - b).abs().cmplt(near).all();
        self.path.dedup_by(|a, b| same(*a, *b));
        if closed && self.path.len() > 1 && same(self.path[0], self.path[self.path.len() - 1]) {
            self.path.pop();
        }
        self.path.len() > 1 && self.path.iter().all(|&point| self.transform.transform_point2(point).is_finite())
    }

    fn fill(&mut self, paint: Paint) {
        if self.tidy_path(true) {
            let bounds = Rect::around(&self.path);
            self.colors.clear();
            self.colors.extend(self.path.iter().map(|&point| paint.at_edge(point, bounds) * self.opacity));
            let hub = match paint {
                Paint::Radial(middle, _) => {
                    Some((self.transform.transform_point2(bounds.center()), premultiplied(middle) * self.opacity))
                }
                _ => None,
            };
            self.place_path();
            self.screen.fill(&self.path, &self.colors, hub);
        }
        self.path.clear();
    }

    fn stroke(&mut self, closed: bool, width: f32, color: Color) {
        if self.tidy_path(closed) && width.is_finite() {
            self.place_path();
            self.screen.stroke(&self.path, closed, width * self.magnification(), premultiplied(color) * self.opacity);
        }
        self.path.clear();
    }

    /// Takes the path to the screen's pixels and readies the batch for it.
    fn place_path(&mut self) {
        self.path.iter_mut().for_each(|point| *point = self.transform.transform_point2(*point));
        self.triangles(None);
    }
}
