//! The moving map, which is also the radar.

use alula::{math::Vec3Swizzles, prelude::*};

use super::{AMBER, BLUE, Hud, INK, RED, SHADE, caption, text};
use crate::sim::{Mark, Progress};

impl Hud<'_> {
    /// North is up.
    pub(super) fn map(&self, canvas: &mut Canvas) {
        let frame = Rect::anchored(Anchor::BottomRight, canvas.size() - 20.0, [164.0; 2]);
        let (inner, plane) = (frame.shrunk(4.0), self.plane());
        let Some((area, texture)) = self.chart.sheet else { return };
        let range = area.range as f32;
        let scale = 0.5 * inner.width() / range;
        let place = |point: DVec3| inner.center() + (point - plane.position()).xz().as_vec2() * scale;
        let dart = |canvas: &mut Canvas, at: Vec2, course: DVec3, size: f32, color: Color| {
            let way = course.xz().as_vec2().normalize_or(Vec2::NEG_Y) * size;
            let corners = [way, way.perp() * 0.7 - way * 0.8, way * -0.35, way.perp() * -0.7 - way * 0.8]
                .map(|corner| at + corner);
            canvas.polygon_outline(corners, 2.0, SHADE);
            canvas.polygon(corners, color);
        };
        canvas.rounded_rect(frame, 8.0, SHADE);
        canvas.clipped(inner, |canvas| {
            canvas.sprite(Rect::centered(place(area.centre), [4.0 * range * scale; 2]), texture);
            for (name, at) in self.sortie.map.landmarks().filter(|_| matches!(self.sortie.progress, Progress::Roam)) {
                canvas.circle(place(at), 2.0, INK);
                // A name gives way to the player's own arrow.
                let below = place(at) + Vec2::Y * 9.0;
                let clearance = ((below - inner.center()) / Vec2::new(32.0, 13.0)).abs().max_element();
                canvas
                    .faded(3.0 * (clearance - 1.0), |canvas| canvas.text(below, name.to_uppercase(), text(9.0).bold()));
            }
            for runway in &self.sortie.map.runways {
                canvas.line(place(runway.ends[0]), place(runway.ends[1]), 2.5, INK);
            }
            if let Progress::Gates { gates, next, .. } = &self.sortie.progress {
                canvas.polyline(gates.iter().skip(*next).map(|gate| place(gate.centre)), 1.5, AMBER);
            }
            if plane.mark.is_some() {
                [0.33, 0.66, 1.0].into_iter().for_each(|share| {
                    canvas.circle_outline(inner.center(), share * range * scale, 1.0, INK.with_alpha(0.25))
                });
            }
            // What is out of range waits on the edge.
            let pinned = |point: DVec3| place(point).clamp(inner.min + 6.0, inner.max - 6.0);
            for mark in self.sortie.marks().filter(|mark| *mark != Mark::Plane(0)) {
                let (position, velocity, _) = self.sortie.locate(mark);
                match mark {
                    Mark::Target(_) => canvas.rect(Rect::centered(pinned(position), [5.0; 2]), RED),
                    _ if self.sortie.is_hostile(mark, plane.side) => dart(canvas, pinned(position), velocity, 6.0, RED),
                    _ => canvas.circle(pinned(position), 3.0, BLUE),
                }
            }
            for missile in &self.sortie.ordnance.missiles {
                canvas.line(place(missile.position), place(missile.position - missile.velocity * 0.8), 1.5, INK);
            }
            if let Some(objective) = self.sortie.objective() {
                canvas.circle_outline(pinned(objective), 6.0, 1.6, AMBER);
            }
            dart(canvas, inner.center(), plane.course(), 7.5, INK);
        });
        canvas.text([inner.center().x, inner.min.y + 10.0], "N", caption());
    }
}
