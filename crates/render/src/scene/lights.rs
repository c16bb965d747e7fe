//! Lights other than the sun.

use alula_assets::Color;
use alula_math::Transform;
use slotmap::SlotMap;

use crate::Renderer;

slotmap::new_key_type! {
    /// Names a light in a [`Renderer`].
    pub struct LightId;
}

/// A light that casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is. Spot and directional lights shine forward, along -Z.
    pub transform: Transform,
    /// How it spreads.
    pub shape: LightShape,
    /// Its colour.
    pub color: Color,
    /// What a white surface gives back one metre from it. That falls with the square of distance.
    pub intensity: f32,
    /// The distance at which it has faded to nothing. A short one costs less.
    pub range: f32,
}

/// How a [`Light`] spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightShape {
    /// Every way.
    Point,
    /// In a cone.
    Spot {
        /// Radians from its axis within which it is at full strength.
        inner: f32,
        /// Radians from its axis at which it has faded to nothing.
        outer: f32,
    },
    /// The same way and as strongly everywhere, whatever its place and range.
    Directional,
}

impl Light {
    /// A bulb that is as bright as the sun at a quarter of its range.
    pub fn point(color: Color, range: f32) -> Self {
        Self {
            transform: Transform::IDENTITY,
            shape: LightShape::Point,
            color,
            intensity: (range / 4.0).powi(2),
            range,
        }
    }

    /// A beam that reaches `half_angle` radians from its axis.
    pub fn spot(color: Color, range: f32, half_angle: f32) -> Self {
        Self { shape: LightShape::Spot { inner: half_angle * 0.7, outer: half_angle }, ..Self::point(color, range) }
    }

    /// A light from far away.
    pub fn directional(color: Color) -> Self {
        Self { shape: LightShape::Directional, intensity: 1.0, ..Self::point(color, f32::INFINITY) }
    }

    /// The same light somewhere else.
    #[must_use]
    pub fn at(self, transform: impl Into<Transform>) -> Self {
        Self { transform: transform.into(), ..self }
    }
}

#[derive(Default)]
pub(crate) struct Lights {
    lights: SlotMap<LightId, Light>,
    /// Stays set, so that a light that comes and goes does not switch pipelines.
    pub ever_used: bool,
}

impl Lights {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Light> {
        self.lights.values()
    }
}

impl Renderer {
    /// Adds a light. A view shows the nearest 2,048 of those that reach into it.
    pub fn add_light(&mut self, light: Light) -> LightId {
        self.scene.lights.ever_used = true;
        self.scene.lights.lights.insert(light)
    }

    /// A light, to move or change.
    pub fn light_mut(&mut self, light: LightId) -> Option<&mut Light> {
        self.scene.lights.lights.get_mut(light)
    }

    /// Removes a light.
    pub fn remove_light(&mut self, light: LightId) {
        self.scene.lights.lights.remove(light);
    }
}
