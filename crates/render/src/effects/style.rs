//! How particles and trails look and move.

use alula_assets::Color;
use alula_math::{DVec3, Vec3};

use crate::TextureId;

/// The picture on each particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParticleShape {
    /// A billow, shaded by the sun, that frays as it ages.
    Puff,
    /// A soft round spot.
    Dot,
    /// A game's own picture.
    Sprite(TextureId),
}

/// A kind of particle. Start from a preset: `Particles { life: 9.0, ..Particles::SMOKE }`.
///
/// Each particle's life, size and speed vary at random round these values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particles {
    /// The picture.
    pub shape: ParticleShape,
    /// The longest that one lasts, in seconds.
    pub life: f32,
    /// The width in metres at birth and at death. Most of the change comes early.
    pub size: [f32; 2],
    /// The colour that sun and sky light up, and the opacity before it fades.
    pub color: Color,
    /// The light that it gives off at birth. Values above 1 bloom.
    pub glow: Color,
    /// The share of its life over which the glow cools away. As it cools, it takes on its strongest colour.
    pub glow_life: f32,
    /// The fastest that it is thrown, in metres a second.
    pub speed: f32,
    /// How far from the source's direction it may be thrown, in radians. π is every way.
    pub spread: f32,
    /// How far from the source it may be born, in metres.
    pub radius: f32,
    /// How quickly it takes on the wind's speed: all but a third of the difference is gone in `1 / drag` seconds.
    pub drag: f32,
    /// Upward acceleration in metres a second squared. -9.8 is a free fall.
    pub lift: f32,
    /// How far it wanders by the end of its life, in metres.
    pub swirl: f32,
    /// The fastest that it turns, in radians a second.
    pub spin: f32,
    /// Draws it out along the path of this many seconds.
    pub stretch: f32,
}

impl Particles {
    /// Grey smoke that rises and spreads. About 20 a second make a column.
    pub const SMOKE: Self = Self {
        shape: ParticleShape::Puff,
        life: 6.0,
        size: [0.8, 4.2],
        color: Color::linear(0.2, 0.19, 0.18).with_alpha(0.55),
        glow: Color::BLACK,
        glow_life: 1.0,
        speed: 2.0,
        spread: 0.5,
        radius: 0.3,
        drag: 1.2,
        lift: 2.6,
        swirl: 1.0,
        spin: 0.4,
        stretch: 0.0,
    };
    /// Flames about 2 m tall. About 60 a second make a fire.
    pub const FIRE: Self = Self {
        life: 1.0,
        size: [0.85, 0.4],
        color: Color::linear(0.02, 0.02, 0.02).with_alpha(0.5),
        glow: Color::linear(2.0, 1.55, 0.16),
        glow_life: 1.35,
        speed: 1.2,
        radius: 0.45,
        drag: 1.6,
        lift: 8.0,
        swirl: 0.25,
        spin: 2.0,
        stretch: 0.22,
        ..Self::SMOKE
    };
    /// Burning fuel that rolls outwards and turns to soot. A burst of 40 is about 10 m across.
    pub const FIREBALL: Self = Self {
        life: 4.0,
        size: [2.5, 7.0],
        color: Color::linear(0.035, 0.032, 0.03).with_alpha(0.95),
        glow: Color::linear(3.6, 3.1, 0.45),
        glow_life: 0.42,
        speed: 17.0,
        spread: std::f32::consts::PI,
        radius: 1.0,
        drag: 3.6,
        lift: 7.0,
        spin: 0.7,
        ..Self::SMOKE
    };
    /// Hot streaks that fall.
    pub const SPARKS: Self = Self {
        shape: ParticleShape::Dot,
        life: 1.4,
        size: [0.07, 0.03],
        color: Color::CLEAR,
        glow: Color::linear(7.0, 5.8, 1.0),
        speed: 12.0,
        spread: 0.9,
        radius: 0.05,
        drag: 0.7,
        lift: -9.8,
        swirl: 0.0,
        stretch: 0.035,
        ..Self::SMOKE
    };
    /// Dust that is kicked up and hangs. In white, it is tyre smoke.
    pub const DUST: Self = Self {
        life: 2.5,
        size: [0.5, 3.0],
        color: Color::linear(0.42, 0.34, 0.25).with_alpha(0.5),
        speed: 5.0,
        spread: 1.2,
        drag: 2.5,
        lift: 0.3,
        swirl: 0.4,
        ..Self::SMOKE
    };
    /// Water that is thrown up and falls back.
    pub const SPRAY: Self = Self {
        life: 1.8,
        size: [0.3, 1.6],
        color: Color::linear(0.8, 0.86, 0.9).with_alpha(0.3),
        speed: 11.0,
        spread: 0.35,
        drag: 0.8,
        lift: -9.8,
        swirl: 0.2,
        stretch: 0.14,
        ..Self::SMOKE
    };
    /// Small dark pieces that tumble and fall.
    pub const DEBRIS: Self = Self {
        life: 2.5,
        size: [0.45, 0.45],
        color: Color::linear(0.02, 0.02, 0.02),
        speed: 20.0,
        spread: 1.4,
        drag: 0.4,
        lift: -9.8,
        swirl: 0.0,
        spin: 9.0,
        ..Self::SMOKE
    };

    /// The same effect `factor` times as large, at the same pace.
    pub const fn scaled(self, factor: f32) -> Self {
        Self {
            size: [self.size[0] * factor, self.size[1] * factor],
            speed: self.speed * factor,
            radius: self.radius * factor,
            lift: self.lift * factor,
            swirl: self.swirl * factor,
            ..self
        }
    }
}

/// Where particles come from. A position alone converts to one that stands still and points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    /// Where it is now.
    pub position: DVec3,
    /// How fast it moves. Particles start with this velocity too.
    pub velocity: Vec3,
    /// Which way particles are thrown.
    pub direction: Vec3,
}

impl Emitter {
    /// Standing still and pointing up.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), velocity: Vec3::ZERO, direction: Vec3::Y }
    }

    /// Moving at that velocity.
    pub fn moving(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Pointing that way.
    pub fn toward(self, direction: impl Into<Vec3>) -> Self {
        Self { direction: direction.into(), ..self }
    }
}

impl<P: Into<DVec3>> From<P> for Emitter {
    fn from(position: P) -> Self {
        Self::at(position)
    }
}

/// A kind of ribbon that is left behind something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trail {
    /// How long each part lasts, in seconds.
    pub life: f32,
    /// The width in metres when new and when about to vanish.
    pub width: [f32; 2],
    /// The colour that sun and sky light up, and the opacity before it fades.
    pub color: Color,
    /// The light that it gives off when new. Values above 1 bloom.
    pub glow: Color,
    /// From a clean band at 0 to lumpy smoke at 1.
    pub billow: f32,
}

impl Trail {
    /// A thin white streamer, as from a wing tip.
    pub const VAPOR: Self =
        Self { life: 1.6, width: [0.15, 0.7], color: Color::WHITE.with_alpha(0.55), glow: Color::BLACK, billow: 0.3 };
    /// A thick, lasting plume, as from a missile or a display team.
    pub const SMOKE: Self = Self {
        life: 7.0,
        width: [0.5, 6.0],
        color: Color::linear(0.8, 0.8, 0.8).with_alpha(0.85),
        glow: Color::BLACK,
        billow: 1.0,
    };
    /// A short band of light.
    pub const LIGHT: Self =
        Self { life: 0.6, width: [0.25, 0.05], color: Color::CLEAR, glow: Color::linear(0.2, 1.3, 3.0), billow: 0.0 };
}
