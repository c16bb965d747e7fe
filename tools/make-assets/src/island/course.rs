//! The winding floor of a valley or canyon.

use alula_math::Vec2;

/// Points made from each span between two given ones.
const STEPS: usize = 8;

/// A place on a course's centre line.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub at: Vec2,
    pub floor: f32,
    /// Metres from the centre line to the edge of the floor.
    pub half_width: f32,
}

impl Station {
    fn blend(parts: impl IntoIterator<Item = (Self, f32)>) -> Self {
        parts.into_iter().fold(Self { at: Vec2::ZERO, floor: 0.0, half_width: 0.0 }, |sum, (part, weight)| Self {
            at: sum.at + part.at * weight,
            floor: sum.floor + part.floor * weight,
            half_width: sum.half_width + part.half_width * weight,
        })
    }
}

pub(super) struct Course {
    /// From the head to the mouth.
    pub stations: Vec<Station>,
}

impl Course {
    /// A Catmull-Rom curve through points of `[x, z, floor, half width]`.
    pub(super) fn through(points: &[[f32; 4]]) -> Self {
        let station = |step: usize| {
            let (span, t) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
            let u = 1.0 - t;
            let weights = [-t * u * u, 2.0 + t * t * (3.0 * t - 5.0), 2.0 + u * u * (3.0 * u - 5.0), -u * t * t];
            Station::blend((0..4).map(|tap| {
                let [x, z, floor, half_width] = points[(span + tap).clamp(1, points.len()) - 1];
                (Station { at: Vec2::new(x, z), floor, half_width }, weights[tap] / 2.0)
            }))
        };
        Self { stations: (0..=(points.len() - 1) * STEPS).map(station).collect() }
    }

    /// The nearest point of the centre line and the metres to it, if that is within `reach`.
    pub(super) fn nearest(&self, to: Vec2, reach: f32) -> Option<(Station, f32)> {
        let mut best = (None, reach);
        for first in (0..self.stations.len() - 1).step_by(STEPS) {
            let span = &self.stations[first..=first + STEPS];
            if to.distance(span[STEPS / 2].at) > best.1 + span[0].at.distance(span[STEPS].at) {
                continue;
            }
            for pair in span.windows(2) {
                let along = fraction_along(pair[0].at, pair[1].at, to);
                let distance = to.distance(pair[0].at.lerp(pair[1].at, along));
                if distance < best.1 {
                    best = (Some(Station::blend([(pair[0], 1.0 - along), (pair[1], along)])), distance);
                }
            }
        }
        Some((best.0?, best.1))
    }
}

/// How far from `start` to `end`, from 0 to 1, lies the point nearest `to`.
fn fraction_along(start: Vec2, end: Vec2, to: Vec2) -> f32 {
    ((to - start).dot(end - start) / start.distance_squared(end).max(1e-6)).clamp(0.0, 1.0)
}

/// Metres from a point to a segment.
pub(super) fn distance_to([start, end]: [Vec2; 2], to: Vec2) -> f32 {
    to.distance(start.lerp(end, fraction_along(start, end, to)))
}
