//! Guns, missiles and flares.

use alula::math::{DVec3, Ray, Sphere};
use alula_flight::GRAVITY;

use super::{Event, Mark, Orders, Sortie};

/// Seconds that a bullet, a missile and a flare last.
const BULLET_LIFE: f64 = 1.6;
const MISSILE_LIFE: f64 = 8.0;
const FLARE_LIFE: f64 = 3.5;
/// Wing guns point at a spot this many metres ahead.
const CONVERGENCE: f64 = 350.0;
const MISSILE_SPEED: f64 = 520.0;
const MISSILE_G: f64 = 22.0;
const MISSILE_DAMAGE: f64 = 130.0;
/// A missile's seeker sees this far, in metres, and this wide, in radians.
const SEEKER_RANGE: f64 = 2_800.0;
const SEEKER_CONE: f64 = 0.38;
/// The chance that one burst of flares draws off a missile within `DECOY_RANGE` metres.
const DECOY_CHANCE: f64 = 0.7;
const DECOY_RANGE: f64 = 1_400.0;

/// Seconds until each weapon is ready again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reload {
    guns: f64,
    missile: f64,
    flares: f64,
}

/// A round in flight.
#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    /// Where it is.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// The aircraft that fired it.
    pub owner: usize,
    /// In seconds.
    pub age: f64,
    damage: f64,
}

/// A missile in flight.
#[derive(Clone, Copy, Debug)]
pub struct Missile {
    /// Tells it from every other missile of the sortie.
    pub serial: u32,
    /// Where it is.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// What it is chasing, until it is fooled or outflown.
    pub mark: Option<Mark>,
    owner: usize,
    age: f64,
}

/// A burning decoy.
#[derive(Clone, Copy, Debug)]
pub struct Flare {
    /// Where it is.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    age: f64,
}

/// Everything that has been fired and is still in the air.
#[derive(Clone, Debug, Default)]
pub struct Ordnance {
    /// Rounds.
    pub bullets: Vec<Bullet>,
    /// Missiles.
    pub missiles: Vec<Missile>,
    /// Flares.
    pub flares: Vec<Flare>,
    launches: u32,
}

impl Sortie {
    /// Where an aircraft must point its nose to hit its mark with guns, and the seconds that the rounds would take.
    pub(crate) fn gun_solution(&self, index: usize) -> Option<(DVec3, f64)> {
        let plane = &self.planes[index];
        let speed = plane.kind.traits.guns?.speed;
        let (position, velocity, _) = self.locate(plane.mark?);
        let ahead = |time: f64| {
            position - plane.position() + (velocity - plane.velocity() + DVec3::Y * 0.5 * GRAVITY * time) * time
        };
        let time = (0..3).fold(0.0, |time, _| (ahead(time).length() / speed).min(BULLET_LIFE));
        Some((ahead(time).normalize_or(DVec3::Y), time))
    }

    /// The distance to the nearest missile that is chasing an aircraft.
    pub(crate) fn missile_threat(&self, index: usize) -> Option<f64> {
        let chasing = self.ordnance.missiles.iter().filter(|missile| missile.mark == Some(Mark::Plane(index)));
        chasing.map(|missile| missile.position.distance(self.planes[index].position())).reduce(f64::min)
    }

    pub(super) fn use_weapons(&mut self, index: usize, orders: &Orders, dt: f64) {
        let to_mark = self.planes[index].mark.map(|mark| self.locate(mark).0 - self.planes[index].position());
        let Self { planes, ordnance, events, random, .. } = self;
        let plane = &mut planes[index];
        let body = plane.aircraft.body;
        for wait in [&mut plane.reload.guns, &mut plane.reload.missile, &mut plane.reload.flares] {
            *wait = wait.max(0.0) - dt;
        }
        plane.gun_heat = (plane.gun_heat + dt * if orders.guns { 0.2 } else { -0.35 }).clamp(0.0, 1.0);
        let seen =
            to_mark.is_some_and(|to| to.length() < SEEKER_RANGE && to.angle_between(body.forward()) < SEEKER_CONE);
        plane.lock = if seen && plane.missiles > 0 { (plane.lock + dt / 1.3).min(1.0) } else { 0.0 };

        if let Some(guns) = plane.kind.traits.guns
            && orders.guns
            && plane.reload.guns <= 0.0
        {
            plane.reload.guns += if plane.gun_heat < 1.0 { 1.0 } else { 4.0 } / guns.rate;
            plane.rounds_fired += 1;
            let muzzle = plane.muzzle();
            let scatter = DVec3::new(random.f64() - 0.5, random.f64() - 0.5, 0.0) * 0.007;
            let barrel = (DVec3::NEG_Z * CONVERGENCE - muzzle).normalize() + scatter;
            ordnance.bullets.push(Bullet {
                position: body.position + body.orientation * muzzle,
                velocity: body.velocity + body.orientation * barrel * guns.speed,
                owner: index,
                age: 0.0,
                damage: guns.damage,
            });
            events.push(Event::Shot(index));
        }
        if orders.missile && plane.lock == 1.0 && plane.reload.missile <= 0.0 {
            (plane.reload.missile, plane.lock, plane.missiles) = (1.5, 0.0, plane.missiles - 1);
            ordnance.launches += 1;
            let rail = body.right() * if plane.missiles.is_multiple_of(2) { 1.0 } else { -1.0 } * plane.radius();
            ordnance.missiles.push(Missile {
                serial: ordnance.launches,
                position: body.position + rail - body.up() * 0.5,
                velocity: body.velocity + body.forward() * 25.0,
                mark: plane.mark,
                owner: index,
                age: 0.0,
            });
            events.push(Event::Launch(index));
        }
        if orders.flares && plane.flares > 0 && plane.reload.flares <= 0.0 {
            (plane.reload.flares, plane.flares) = (0.6, plane.flares - 1);
            ordnance.flares.extend([-1.0, 1.0].map(|side| Flare {
                position: body.position - body.forward() * 3.0,
                velocity: body.velocity * 0.85 + body.right() * 18.0 * side - body.up() * 12.0,
                age: 0.0,
            }));
            for missile in ordnance.missiles.iter_mut().filter(|missile| missile.mark == Some(Mark::Plane(index))) {
                if missile.position.distance(body.position) < DECOY_RANGE && random.f64() < DECOY_CHANCE {
                    missile.mark = None;
                    missile.velocity -= body.up() * 40.0;
                }
            }
            events.push(Event::Flares(index));
        }
    }

    pub(super) fn move_ordnance(&mut self, dt: f64) {
        let mut ordnance = std::mem::take(&mut self.ordnance);
        ordnance.bullets.retain_mut(|bullet| self.move_bullet(bullet, dt));
        ordnance.missiles.retain_mut(|missile| self.move_missile(missile, dt));
        ordnance.flares.retain_mut(|flare| {
            flare.velocity -= (flare.velocity * 0.9 + DVec3::Y * GRAVITY) * dt;
            flare.position += flare.velocity * dt;
            flare.age += dt;
            flare.age < FLARE_LIFE
        });
        self.ordnance = ordnance;
    }

    /// Says whether the bullet flies on.
    fn move_bullet(&mut self, bullet: &mut Bullet, dt: f64) -> bool {
        let from = bullet.position;
        bullet.velocity.y -= GRAVITY * dt;
        bullet.position += bullet.velocity * dt;
        bullet.age += dt;
        let landscape = self.map.sweep(from, bullet.position, 0.0);
        let end = landscape.map_or(bullet.position, |hit| hit.point);
        if let Some((victim, at)) = self.first_in_the_way(from, end, bullet.owner, 0.6, dt) {
            self.events.push(Event::Hit { at, victim, by: bullet.owner });
            self.damage(victim, bullet.damage);
            return false;
        }
        self.events.extend(landscape.map(|hit| Event::Splash(hit.point, hit.obstacle)));
        landscape.is_none() && bullet.age < BULLET_LIFE
    }

    /// Says whether the missile flies on.
    fn move_missile(&mut self, missile: &mut Missile, dt: f64) -> bool {
        if let Some(mark) = missile.mark {
            // Proportional navigation: turn faster than the line of sight does, until it stands still.
            let (position, velocity, _) = self.locate(mark);
            let (sight, closing) = (position - missile.position, velocity - missile.velocity);
            let sight_rate = sight.cross(closing) / sight.length_squared().max(1.0);
            missile.velocity += (4.0 * sight_rate.cross(missile.velocity)).clamp_length_max(MISSILE_G * GRAVITY) * dt;
            missile.mark = missile.mark.filter(|_| sight.angle_between(missile.velocity) < 1.2);
        }
        let (from, speed) = (missile.position, missile.velocity.length());
        missile.velocity *= (speed + 160.0 * dt).min(MISSILE_SPEED) / speed;
        missile.position += missile.velocity * dt;
        missile.age += dt;
        let landscape = self.map.sweep(from, missile.position, 0.0).map(|hit| hit.point);
        let fuse = if missile.mark.is_some() { 6.0 } else { 0.0 };
        let struck = self.first_in_the_way(from, landscape.unwrap_or(missile.position), missile.owner, fuse, dt);
        if let Some((victim, at)) = struck {
            self.events.push(Event::Hit { at, victim, by: missile.owner });
            self.damage(victim, MISSILE_DAMAGE);
        }
        let burst = struck.map(|(_, at)| at).or(landscape).or((missile.age > MISSILE_LIFE).then_some(missile.position));
        self.events.extend(burst.map(|at| Event::Explosion(at, 5.0)));
        burst.is_none()
    }

    /// The first hostile thing within `reach` of a path that took `dt` seconds, and where it was touched.
    fn first_in_the_way(&self, from: DVec3, to: DVec3, owner: usize, reach: f64, dt: f64) -> Option<(Mark, DVec3)> {
        let touch = |mark: Mark| {
            // As the mark sees it, so that its own motion cannot carry it across the path unseen.
            let (position, velocity, radius) = self.locate(mark);
            let start = from + velocity * dt;
            let ray = Ray::new(start, to - start);
            let distance = ray.hit_sphere(Sphere::new(position, radius + reach))?;
            (distance <= start.distance(to)).then(|| (distance, mark, ray.at(distance).lerp(position, 0.7)))
        };
        let hostile = self.marks().filter(|mark| self.is_hostile(*mark, self.planes[owner].side));
        hostile.filter_map(touch).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mark, at)| (mark, at))
    }

    pub(super) fn damage(&mut self, mark: Mark, points: f64) {
        let (destroyed, fireball) = match mark {
            Mark::Plane(index) => {
                // One missile should frighten the player, not end the flight.
                self.planes[index].damage(if index == 0 { 0.4 * points } else { points });
                (!self.planes[index].is_flying(), 7.0)
            }
            Mark::Target(index) => {
                self.targets[index].health -= points;
                (self.targets[index].health <= 0.0, 16.0)
            }
        };
        if destroyed {
            self.events.extend([Event::Explosion(self.locate(mark).0, fireball), Event::Destroyed(mark)]);
        }
    }
}
