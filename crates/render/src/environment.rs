//! The sun, the sky and the film.

use alula_assets::Color;
use alula_math::{Vec2, Vec3};

use crate::{Effect, SkyboxId};

/// All that lights a scene from afar, and how that light becomes a picture. It may be changed on any frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Environment {
    /// The one light that casts shadows.
    pub sun: Sun,
    /// What is behind everything, and lights what the sun does not.
    pub sky: Sky,
    /// The dust in [`Sky::Atmosphere`]: 0 for none, 1 for a clear day, 10 for mist.
    pub haze: f32,
    /// The clouds over a landscape, under [`Sky::Atmosphere`].
    pub clouds: Clouds,
    /// Multiplies all light before it is tone mapped.
    pub exposure: f32,
    /// The share of all light that spreads into a glow, from 0 to 1. It shows around what is far brighter than white.
    pub bloom: f32,
    /// A game's own full-screen passes, run in order before bloom and tone mapping.
    pub effects: Vec<Effect>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sun: Sun::default(),
            sky: Sky::Atmosphere,
            haze: 1.0,
            clouds: Clouds::default(),
            exposure: 1.0,
            bloom: 0.04,
            effects: Vec::new(),
        }
    }
}

impl Environment {
    /// No sun and no sky: only lamps, and what a white surface gives back where none of them reaches.
    pub fn indoors(ambient: Color) -> Self {
        let sun = Sun { color: Color::BLACK, shadow_distance: 0.0, ..Sun::default() };
        Self { sun, sky: Sky::Plain { background: Color::BLACK, ambient }, ..Self::default() }
    }
}

/// A directional light that casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The way to it, of any length.
    pub direction: Vec3,
    /// What a white surface that faces it gives back. Black turns it off. [`Sky::Atmosphere`] reddens it as it sets,
    /// and doubles it, as a camera exposes daylight.
    pub color: Color,
    /// How far from the camera objects' shadows are drawn, in metres. At 0 they cast none.
    pub shadow_distance: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self { direction: Vec3::new(0.5, 0.7, 0.3), color: Color::WHITE, shadow_distance: 200.0 }
    }
}

impl Sun {
    /// Moves it to where it is at that hour of a summer's day, 45 degrees north. It rises in the north-east just
    /// before 5, is due south (+Z) at 12, and sets just after 19. By 21 the stars are out.
    pub fn set_hour(&mut self, hour: f32) {
        let (latitude, season, turn) = (45_f32.to_radians(), 16_f32.to_radians(), (hour - 12.0) * 15_f32.to_radians());
        let to_pole = Vec3::new(0.0, latitude.sin(), -latitude.cos());
        let around = Vec3::new(-turn.sin(), turn.cos() * latitude.cos(), turn.cos() * latitude.sin());
        self.direction = to_pole * season.sin() + around * season.cos();
    }

    /// The way to it along the ground, in X and Z.
    pub(crate) fn bearing(&self) -> Vec2 {
        Vec2::new(self.direction.x, self.direction.z).normalize_or(Vec2::X)
    }

    pub(crate) fn unit_direction(&self) -> Vec3 {
        self.direction.normalize_or(Vec3::Y)
    }
}

/// A layer of cumulus, which can be flown through and casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clouds {
    /// From 0 for a clear sky to 1 for one that is crowded with them.
    pub cover: f32,
    /// The height of their flat bases in metres. None forms where the ground is higher.
    pub base: f32,
}

impl Default for Clouds {
    fn default() -> Self {
        Self { cover: 0.35, base: 2300.0 }
    }
}

impl Clouds {
    pub(crate) fn usable(self) -> Self {
        match self.cover > 0.0 && self.base.is_finite() {
            true => Self { cover: self.cover.min(1.0), base: self.base.clamp(0.0, 20_000.0) },
            false => Self { cover: 0.0, base: 0.0 },
        }
    }
}

/// What is behind everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sky {
    /// The Earth's air, lit by the sun. It also hazes what is far away.
    Atmosphere,
    /// One colour.
    Plain {
        /// What is seen.
        background: Color,
        /// What a white surface gives back, whichever way it faces.
        ambient: Color,
    },
    /// Pictures all around, which also light the scene.
    Box(SkyboxId),
}

/// Light from all around, as a white surface gives it back: the mean, and how it changes as the surface turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ambient {
    pub mean: Vec3,
    /// Added in full when the surface faces +X, +Y or +Z.
    pub change: [Vec3; 3],
}

impl Ambient {
    pub(crate) fn between(ground: Vec3, sky: Vec3) -> Self {
        Self { mean: (sky + ground) / 2.0, change: [Vec3::ZERO, (sky - ground) / 2.0, Vec3::ZERO] }
    }
}

pub(crate) fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}
