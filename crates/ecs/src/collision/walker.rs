//! A character on foot.

use alula_math::{DVec3, Ray, Vec3};
use hecs::Entity;

use super::{Capsule, Filtered, Hit};

/// The gap that is kept from walls, so that rounding never starts a sweep inside one.
const SKIN: f64 = 1e-3;

/// The least speed at which the body follows its feet up a stair, in metres a second.
const STAIR_SPEED: f64 = 3.0;

/// Walks, climbs stairs, slides along walls and down cliffs, jumps and falls.
///
/// Its body is a capsule that floats `step_height` above its feet, and a ray finds the ground below that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// From feet to head, in metres.
    pub height: f64,
    /// Half its width.
    pub radius: f64,
    /// The highest ledge that it walks up without a jump.
    pub step_height: f64,
    /// The steepest ground that it stands on, in radians.
    pub max_slope: f64,
    /// In metres a second, each second.
    pub gravity: f64,
    rising: f64,
    ground: Option<Hit>,
}

/// An adult.
impl Default for Walker {
    fn default() -> Self {
        let max_slope = 46f64.to_radians();
        Self { height: 1.8, radius: 0.35, step_height: 0.35, max_slope, gravity: 20.0, rising: 0.0, ground: None }
    }
}

impl Walker {
    /// What it stands on, unless it is in the air or sliding.
    pub fn ground(&self) -> Option<Hit> {
        self.ground
    }

    /// Leaves the ground, if it is on any, fast enough to rise that many metres.
    pub fn jump(&mut self, height: f64) {
        if self.ground.take().is_some() {
            self.rising = (2.0 * self.gravity * height).max(0.0).sqrt();
        }
    }

    /// Moves `feet` for one step, at the level part of `velocity` where nothing is in the way.
    ///
    /// Pass `collisions.except(entity)`, so that a walker with a collider does not bump into itself.
    pub fn walk(&mut self, feet: &mut DVec3, velocity: Vec3, seconds: f32, world: Filtered<impl Fn(Entity) -> bool>) {
        let seconds = f64::from(seconds);
        for contact in world.overlaps(self.body(*feet)) {
            *feet += contact.normal * (contact.depth + SKIN);
        }
        let stride = velocity.with_y(0.0).as_dvec3() * seconds;
        self.slide(feet, stride, true, &world);

        let start = self.rising;
        self.rising -= self.gravity * seconds;
        let lift = 0.5 * (start + self.rising) * seconds;
        if lift > 0.0 {
            if self.slide(feet, DVec3::Y * lift, false, &world) {
                self.rising = 0.0;
            }
            // Jumping up a slope must neither bury the feet in it nor reach any higher.
            if let Some(ground) = self.find_ground(*feet, 0.0, &world) {
                let before = feet.y;
                self.meet(feet, ground, f64::INFINITY, &world);
                self.rising = (self.rising.powi(2) - 2.0 * self.gravity * (feet.y - before)).max(0.0).sqrt();
            }
            return;
        }

        // On foot it keeps to the ground down stairs and slopes, where it would otherwise skip.
        let reach = if self.ground.take().is_some() { self.step_height + stride.length() } else { -lift };
        let ground = self.find_ground(*feet, reach, &world);
        if !ground.is_some_and(|ground| self.is_walkable(ground)) {
            let before = feet.y;
            if self.slide(feet, DVec3::Y * lift, false, &world) && feet.y > before + 0.01 * lift {
                // Wedged between two edges, it can at least jump out.
                (self.rising, self.ground) = (0.0, world.sweep(self.body(*feet), DVec3::NEG_Y * self.radius));
            }
        }
        if let Some(ground) = ground {
            self.meet(feet, ground, (STAIR_SPEED * seconds).max(2.0 * stride.length()), &world);
            if self.is_walkable(ground) {
                (self.rising, self.ground) = (0.0, Some(ground));
            }
        }
    }

    fn body(&self, feet: DVec3) -> Capsule {
        Capsule::standing(feet + DVec3::Y * self.step_height, self.height - self.step_height, self.radius)
    }

    fn is_walkable(&self, ground: Hit) -> bool {
        ground.normal.y >= self.max_slope.cos()
    }

    /// Steps onto ground, by at most `climb` upwards. Ground that is too steep pushes the feet out sideways instead.
    fn meet(&self, feet: &mut DVec3, ground: Hit, climb: f64, world: &Filtered<impl Fn(Entity) -> bool>) {
        let (rise, downhill) = (ground.point.y - feet.y, ground.normal.with_y(0.0));
        if self.is_walkable(ground) {
            self.slide(feet, DVec3::Y * rise.min(climb), false, world);
        } else if rise > 0.0 {
            self.slide(feet, downhill * (rise * ground.normal.y / downhill.length_squared()), true, world);
        }
    }

    /// Looks under the middle, and then under the rim, so that it neither drops into a crack nor slips off an edge.
    fn find_ground(&self, feet: DVec3, below: f64, world: &Filtered<impl Fn(Entity) -> bool>) -> Option<Hit> {
        let above = self.step_height + self.radius;
        let probe = |side: DVec3| {
            let origin = feet + side * 0.6 * self.radius + DVec3::Y * above;
            world.cast_ray(Ray { origin, direction: DVec3::NEG_Y }, above + below)
        };
        let rim = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].into_iter().filter_map(probe);
        let mut footholds = rim.filter(|&hit| self.is_walkable(hit) && hit.distance >= self.radius);
        probe(DVec3::ZERO).or_else(|| footholds.next())
    }

    /// Moves the body, sliding along what it meets, and says whether it met anything.
    fn slide(
        &self,
        feet: &mut DVec3,
        mut motion: DVec3,
        level: bool,
        world: &Filtered<impl Fn(Entity) -> bool>,
    ) -> bool {
        let wanted = motion;
        for attempt in 0..4 {
            let Some(hit) = world.sweep(self.body(*feet), motion) else {
                *feet += if motion.is_finite() { motion } else { DVec3::ZERO };
                return attempt > 0;
            };
            let travelled = motion.normalize() * (hit.distance - SKIN).max(0.0);
            let normal = if level { hit.normal.with_y(0.0).normalize_or_zero() } else { hit.normal };
            *feet += travelled;
            motion = (motion - travelled).reject_from_normalized(normal);
            // Turning back would make it tremble in a corner.
            if motion.dot(wanted) <= 0.0 {
                break;
            }
        }
        true
    }
}
