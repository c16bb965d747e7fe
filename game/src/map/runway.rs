//! A paved strip.

use alula::math::DVec3;

/// A runway, landed on from its first end.
#[derive(Clone, Debug)]
pub struct Runway {
    /// What missions call it.
    pub name: String,
    /// The middle of each end.
    pub ends: [DVec3; 2],
    /// In metres.
    pub width: f64,
}

impl Runway {
    /// How many metres short of the aiming marks an approach points, since the flare carries it on.
    pub const FLARE: f64 = 65.0;
    /// How far the paving stands above the ground, in metres.
    pub(crate) const THICKNESS: f64 = 0.08;

    /// The metres that an approach loses in each metre, with an engine or without.
    pub(crate) fn glide_slope(powered: bool) -> f64 {
        if powered { 0.07 } else { 0.135 }
    }

    /// In metres.
    pub(crate) fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    /// The way that it runs.
    pub(crate) fn direction(&self) -> DVec3 {
        (self.ends[1] - self.ends[0]).normalize()
    }

    /// The metres from the threshold to the aiming marks.
    pub fn aiming_distance(&self) -> f64 {
        (0.2 * self.length()).min(300.0)
    }

    /// The point on the centre line that many metres past the threshold.
    pub fn point(&self, along: f64) -> DVec3 {
        self.ends[0] + self.direction() * along
    }

    /// How many metres past the threshold and right of the centre line a point is.
    pub fn locate(&self, point: DVec3) -> (f64, f64) {
        let (offset, direction) = ((point - self.ends[0]).with_y(0.0), self.direction());
        (offset.dot(direction), offset.dot(direction.cross(DVec3::Y)))
    }

    /// Whether a point is over the paving.
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        let (along, right) = self.locate(point);
        (0.0..=self.length()).contains(&along) && right.abs() <= 0.5 * self.width
    }
}
