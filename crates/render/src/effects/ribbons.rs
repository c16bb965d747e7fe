//! The points that trails have passed through.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, Hash},
    ops::Range,
};

use alula_assets::Color;
use alula_math::{DVec3, FloatExt, Frustum, Sphere, Vec3};
use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::Trail;

/// The most points that a ribbon keeps, however long it lasts.
const MOST_POINTS: f32 = 256.0;

#[derive(Clone, Copy)]
struct Point {
    position: DVec3,
    time: f64,
    strength: f32,
    /// Metres along the ribbon, which pins the billows to the air.
    distance: f64,
}

struct Ribbon {
    key: u64,
    trail: Trail,
    wind: Vec3,
    /// Oldest first.
    points: VecDeque<Point>,
}

/// A slice across a ribbon, as `ribbons.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Section {
    position: Vec3,
    radius: f32,
    direction: Vec3,
    along: f32,
    color: Color,
    glow: Vec3,
    billow: f32,
}

impl Section {
    /// Metres from the camera.
    pub(super) fn distance(&self) -> f32 {
        self.position.length()
    }
}

#[derive(Default)]
pub(super) struct Ribbons {
    ribbons: Vec<Ribbon>,
    /// The newest ribbon of each key.
    newest: HashMap<u64, usize>,
    spare: Vec<VecDeque<Point>>,
}

impl Ribbons {
    /// Adds a point at the end of `recent`, to the ribbon that was last drawn out within it or else to a new one.
    pub(super) fn extend(
        &mut self,
        key: impl Hash,
        trail: &Trail,
        position: DVec3,
        strength: f32,
        wind: Vec3,
        recent: Range<f64>,
    ) {
        if !(position.is_finite() && strength.is_finite() && trail.life > 0.0) {
            return;
        }
        let key = self.newest.hasher().hash_one(key);
        let is_recent =
            |&index: &usize| self.ribbons[index].points.back().is_some_and(|last| last.time >= recent.start);
        let index = match self.newest.get(&key).copied().filter(is_recent) {
            Some(index) => index,
            None if strength <= 0.0 => return,
            None => {
                self.newest.insert(key, self.ribbons.len());
                self.ribbons.push(Ribbon { key, trail: *trail, wind, points: self.spare.pop().unwrap_or_default() });
                self.ribbons.len() - 1
            }
        };
        let Ribbon { points, trail: style, .. } = &mut self.ribbons[index];
        *style = *trail;
        // The head follows every call, and is left behind as a point only now and then.
        let apart = f64::from(trail.life / MOST_POINTS);
        if points.len() >= 2 && points[points.len() - 1].time - points[points.len() - 2].time < apart {
            points.pop_back();
        }
        let (distance, strength) = match points.back() {
            Some(last) => (last.distance + last.position.distance(position), strength.clamp(0.0, 1.0)),
            None => (position.element_sum().abs(), 0.0),
        };
        points.push_back(Point { position, time: recent.end, strength, distance });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ribbons.is_empty()
    }

    pub(super) fn retire(&mut self, now: f64) {
        let count = self.ribbons.len();
        self.ribbons.retain_mut(|Ribbon { trail, points, .. }| {
            let is_spent = |point: &Point| now - point.time >= trail.life.into();
            // One spent point stays, for the tail to fade towards.
            while points.get(1).or(points.front()).is_some_and(is_spent) {
                points.pop_front();
            }
            let alive = !points.is_empty();
            if !alive {
                self.spare.push(std::mem::take(points));
            }
            alive
        });
        if self.ribbons.len() < count {
            self.newest.clear();
            self.newest.extend(self.ribbons.iter().enumerate().map(|(index, ribbon)| (ribbon.key, index)));
        }
    }

    /// Fills `strip` with all the ribbons that a camera at `eye` may see, joined by sections of no width.
    pub(super) fn build(&self, eye: DVec3, frustum: &Frustum, now: f64, strip: &mut Vec<Section>) {
        strip.clear();
        for ribbon in self.ribbons.iter().filter(|ribbon| ribbon.may_show(frustum)) {
            let first = strip.len();
            strip.push(Section::zeroed());
            let mut before = ribbon.points[0];
            for &point in &ribbon.points {
                strip.push(ribbon.section(point.no_later_than(now, before), eye, now));
                before = point;
                if point.time >= now {
                    break;
                }
            }
            let last = strip.len() - 1;
            for index in first + 1..=last {
                let (from, to) = (strip[(index - 1).max(first + 1)].position, strip[(index + 1).min(last)].position);
                strip[index].direction = (to - from).normalize_or(Vec3::X);
            }
            strip[first] = Section { radius: 0.0, ..strip[first + 1] };
            strip.push(Section { radius: 0.0, ..strip[last] });
        }
    }
}

impl Point {
    /// Frames are drawn between steps, and the head must not run ahead of the thing that it trails.
    fn no_later_than(self, now: f64, before: Self) -> Self {
        if self.time <= now || self.time <= before.time {
            return self;
        }
        let share = (now - before.time) / (self.time - before.time);
        let (position, distance) =
            (before.position.lerp(self.position, share), before.distance.lerp(self.distance, share));
        Self { position, time: now, distance, ..self }
    }
}

impl Ribbon {
    fn may_show(&self, frustum: &Frustum) -> bool {
        let (first, last) = (self.points[0], self.points[self.points.len() - 1]);
        let slack = self.trail.width[0].max(self.trail.width[1]) + self.wind.length() * self.trail.life;
        let radius = (last.distance - first.distance) / 2.0 + f64::from(slack);
        frustum.intersects_sphere(Sphere::new(first.position.midpoint(last.position), radius))
    }

    fn section(&self, point: Point, eye: DVec3, now: f64) -> Section {
        let (trail, age) = (&self.trail, (now - point.time).max(0.0) as f32);
        let left = 1.0 - (age / trail.life).min(1.0);
        // The billows repeat every few widths. Whole repeats are dropped to keep the number small.
        let repeat = f64::from(trail.width[0].max(trail.width[1]).max(0.01)) * 5.0;
        Section {
            position: (point.position - eye).as_vec3() + self.wind * age,
            radius: trail.width[1].lerp(trail.width[0], left * left * left).max(1e-4) / 2.0,
            direction: Vec3::X,
            along: (point.distance / repeat - (self.points[0].distance / repeat).floor()) as f32,
            color: trail.color.with_alpha(trail.color.a * point.strength * left * left * (3.0 - 2.0 * left)),
            glow: Vec3::from_slice(&trail.glow.to_array()) * point.strength * left * left,
            billow: trail.billow,
        }
    }
}
