//! Particles, ribbon trails and beams.

mod particles;
mod pass;
mod puffs;
mod ribbons;
mod style;

use std::hash::Hash;

use alula_assets::Color;
use alula_math::{DVec3, Vec3};

pub(crate) use self::pass::EffectsPass;
pub use self::style::{Emitter, ParticleShape, Particles, Trail};
use self::{particles::Pool, ribbons::Ribbons};

/// The smoke, fire, sparks and trails in a scene. They are for show, and nothing in a game depends on them.
///
/// There is nothing to create or remove: call [`emit`](Self::emit) or [`trail`](Self::trail) on every step for as long
/// as the effect should go on. A particle costs the CPU only when it is born, because its path is a formula.
///
/// ```
/// # use alula_render::{Effects, Emitter, Particles};
/// let mut effects = Effects::default();
/// for step in 1..=120 {
///     effects.set_time(f64::from(step) / 120.0, 1.0 / 120.0);
///     effects.emit(&Particles::SMOKE, Emitter::at([0.0, 2.0, 0.0]), 20.0);
/// }
/// assert_eq!(effects.particle_count(), 20);
/// ```
#[derive(Default)]
pub struct Effects {
    /// The air's velocity, which carries off the particles and trails that are made from now on.
    pub wind: Vec3,
    now: f64,
    elapsed: f32,
    pool: Pool,
    ribbons: Ribbons,
}

impl Effects {
    /// Sets the clock, in seconds, and the time that the step or frame now beginning covers.
    ///
    /// The `alula` crate does this for a game. The clock may go back a little, to draw between two steps.
    pub fn set_time(&mut self, now: f64, elapsed: f32) {
        if !(now.is_finite() && elapsed.is_finite()) {
            return;
        }
        if now < self.now - 1.0 {
            self.clear();
        }
        (self.now, self.elapsed) = (now, elapsed.max(0.0));
        self.pool.retire(now);
        self.ribbons.retire(now);
    }

    /// Throws out `count` particles at once.
    pub fn burst(&mut self, particles: &Particles, from: impl Into<Emitter>, count: u32) {
        self.pool.spawn(particles, from.into(), self.wind, self.now, (0..count).map(|_| 0.0));
    }

    /// Gives off this step's share of `per_second` particles, spread evenly along the emitter's path.
    pub fn emit(&mut self, particles: &Particles, from: impl Into<Emitter>, per_second: f32) {
        // Particle number n is born at n / rate, so no remainder has to be kept from step to step.
        let (now, rate) = (self.now, f64::from(per_second.max(0.0)));
        let [first, last] = [now - f64::from(self.elapsed), now].map(|time| (time * rate + 0.371).floor() as i64);
        let ages = (first..last).map(|number| (now - (number as f64 + 0.629) / rate) as f32);
        self.pool.spawn(particles, from.into(), self.wind, now, ages);
    }

    /// A flash, a fireball of about that radius in metres, sparks and debris.
    pub fn explosion(&mut self, at: impl Into<Emitter>, radius: f32) {
        const FLASH: Particles = Particles {
            life: 0.25,
            size: [9.0, 22.0],
            glow: Color::linear(2.6, 2.47, 1.4),
            speed: 0.0,
            lift: 0.0,
            stretch: 0.0,
            ..Particles::SPARKS
        };
        const EMBERS: Particles =
            Particles { life: 2.0, size: [0.16, 0.07], speed: 42.0, spread: 2.2, drag: 1.5, ..Particles::SPARKS };
        let at = at.into();
        for (particles, count) in [(Particles::DEBRIS, 24), (Particles::FIREBALL, 44), (EMBERS, 120), (FLASH, 1)] {
            self.burst(&particles.scaled(radius / 5.0), at, count);
        }
    }

    /// Draws out the ribbon that `key` names, such as `(entity, "left tip")`, to `position`.
    ///
    /// `strength`, from 0 to 1, multiplies the opacity there. After a break in the calls, a new ribbon begins.
    pub fn trail(&mut self, key: impl Hash, trail: &Trail, position: impl Into<DVec3>, strength: f32) {
        let since = self.now - 2.5 * f64::from(self.elapsed);
        self.ribbons.extend(key, trail, position.into(), strength, self.wind, since..self.now);
    }

    /// A band of light with round ends, for this frame only: a tracer or a laser or, with no length, a lamp.
    ///
    /// It adds `glow` to what is behind it, and values above 1 bloom. Call it in a frame, not in a step.
    pub fn beam(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, width: f32, glow: Color) {
        self.pool.add_beam(from.into(), to.into(), width, glow, self.now);
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        self.pool.retire(f64::INFINITY);
        self.ribbons.retire(f64::INFINITY);
    }

    fn is_empty(&self) -> bool {
        self.pool.births.is_empty() && self.ribbons.is_empty()
    }

    /// How many particles are alive.
    pub fn particle_count(&self) -> usize {
        self.pool.count(self.now)
    }
}
