//! The shape that is swept and overlapped, and how it meets convex parts.

use alula_math::{Aabb, DVec3, Ray, Sphere, Triangle, closest_on_segment};

/// A sweep stops within this many metres of contact.
const TOUCHING: f64 = 1e-6;

/// Everything within `radius` of a line segment. A [`Sphere`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The centres of its round ends.
    pub ends: [DVec3; 2],
    /// In metres.
    pub radius: f64,
}

impl From<Sphere> for Capsule {
    fn from(sphere: Sphere) -> Self {
        Self { ends: [sphere.center; 2], radius: sphere.radius }
    }
}

/// A convex piece of a collider, in the world.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Round(Capsule),
    Flat(Triangle),
}

/// Where a capsule and a part come nearest.
pub(super) struct Gap {
    /// Negative where they overlap.
    pub width: f64,
    /// On the part.
    pub point: DVec3,
    /// From the part to the capsule.
    pub normal: DVec3,
}

impl Capsule {
    /// Upright, with its lowest point at `foot`.
    pub fn standing(foot: DVec3, height: f64, radius: f64) -> Self {
        Self { ends: [radius, (height - radius).max(radius)].map(|above| foot + DVec3::Y * above), radius }
    }

    /// The smallest box that holds it.
    pub fn aabb(&self) -> Aabb {
        Aabb::from_points(self.ends).grown(self.radius)
    }

    pub(super) fn moved(&self, by: DVec3) -> Self {
        Self { ends: self.ends.map(|end| end + by), ..*self }
    }

    pub(super) fn gap(&self, part: Part) -> Gap {
        let ([ours, theirs], thickness, outward) = match part {
            Part::Round(other) => (nearest_between_segments(self.ends, other.ends), other.radius, DVec3::Y),
            Part::Flat(triangle) => (nearest_to_triangle(self.ends, triangle), 0.0, triangle.normal()),
        };
        let apart = ours.distance(theirs);
        let normal = if apart > 1e-9 { (ours - theirs) / apart } else { outward };
        Gap { width: apart - self.radius - thickness, point: theirs + normal * thickness, normal }
    }

    /// How far it can go along a unit direction before it meets the part. It is free to leave or slide along a part
    /// that it already touches.
    ///
    /// The gap between convex shapes is a convex function of the distance moved, so Newton's method never overshoots.
    pub(super) fn sweep(&self, direction: DVec3, reach: f64, part: Part) -> Option<(f64, Gap)> {
        let mut distance = 0.0;
        for round in 0.. {
            let gap = self.moved(direction * distance).gap(part);
            let closing = -gap.normal.dot(direction);
            if closing.is_nan() || closing <= 1e-9 {
                break;
            } else if gap.width <= TOUCHING || round == 32 {
                return Some((distance, gap));
            }
            distance += (gap.width - 0.5 * TOUCHING) / closing;
            if distance > reach {
                break;
            }
        }
        None
    }
}

impl Part {
    /// The distance to it along a ray, and its normal there, facing the ray.
    pub(super) fn cast(self, ray: Ray) -> Option<(f64, DVec3)> {
        match self {
            Self::Round(Capsule { ends, radius }) => ray.hit_capsule(ends, radius).map(|distance| {
                let point = ray.at(distance);
                (distance, (point - closest_on_segment(ends, point)).normalize_or(-ray.direction))
            }),
            Self::Flat(triangle) => ray.hit_triangle(triangle).map(|distance| {
                let normal = triangle.normal();
                (distance, if normal.dot(ray.direction) > 0.0 { -normal } else { normal })
            }),
        }
    }
}

fn nearest_between_segments(ours: [DVec3; 2], theirs: [DVec3; 2]) -> [DVec3; 2] {
    let (along, across) = (ours[1] - ours[0], theirs[1] - theirs[0]);
    let square = along.cross(across);
    let share = (theirs[0] - ours[0]).cross(across).dot(square) / square.length_squared();
    // Parallel lines are equally near everywhere, so any start will do.
    let start = ours[0] + along * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
    let on_theirs = closest_on_segment(theirs, start);
    [closest_on_segment(ours, on_theirs), on_theirs]
}

fn nearest_to_triangle(ends @ [from, to]: [DVec3; 2], triangle: Triangle) -> [DVec3; 2] {
    let from_end = |end: DVec3| [end, triangle.closest_point(end)];
    if from == to {
        return from_end(from);
    }
    let line = Ray { origin: from, direction: to - from };
    if let Some(share) = line.hit_triangle(triangle).filter(|&share| share <= 1.0) {
        return [line.at(share); 2];
    }
    let others = triangle.edges().map(|edge| nearest_between_segments(ends, edge)).into_iter().chain([from_end(to)]);
    let apart = |[a, b]: [DVec3; 2]| a.distance_squared(b);
    others.fold(from_end(from), |best, pair| if apart(pair) < apart(best) { pair } else { best })
}
