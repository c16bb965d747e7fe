//! Ready-made camera controls.

use alula_ecs::{Entity, FlyCamera, FollowCamera, OrbitCamera};
use alula_input::{Bind, Input, Key, Motion, Mouse, Pad, Stick, axis};
use alula_math::{DVec3, Ray, Vec2, Vec3, vec2};

use super::Context;
use crate::Cursor;

const RADIANS_PER_COUNT: f32 = 0.004;
const RADIANS_PER_SECOND: f32 = 2.0;

/// The action by which a frame tells the steps where the eyes point.
const GAZE: &str = "camera.gaze";

/// A rig keeps the eye this many metres above ground and water.
const CLEARANCE: f64 = 0.5;

/// What moves [`Context::camera`]. Its actions are in the context `camera`, where they can be rebound or turned off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rig {
    /// The game does.
    #[default]
    None,
    /// Drag or use the arrows or the right stick to turn, drag with the middle button to pan, and scroll to zoom.
    Orbit(OrbitCamera),
    /// Turn in the same ways. WASD, Q and E fly, Shift hurries, and the wheel sets the speed.
    Fly(FlyCamera),
    /// Trails an entity.
    Follow(Entity, FollowCamera),
    /// Looks from above an entity's feet, and turns like the others. Steps read it through [`Context::gaze`].
    FirstPerson(Entity, Eyes),
}

/// Where a [`Rig::FirstPerson`] is, and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eyes {
    /// Metres above the entity.
    pub height: f64,
    /// Radians to the left of facing -Z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

/// An adult's, facing -Z.
impl Default for Eyes {
    fn default() -> Self {
        Self { height: 1.65, yaw: 0.0, pitch: 0.0 }
    }
}

fn bind(input: &mut Input) {
    let defaults = [
        ("camera.drag", Mouse::Left.or(Mouse::Right)),
        ("camera.pan", Mouse::Middle.into_bindings()),
        ("camera.mouse_x", Motion::X.scaled(RADIANS_PER_COUNT)),
        ("camera.mouse_y", Motion::Y.scaled(RADIANS_PER_COUNT)),
        ("camera.wheel", Motion::Wheel.into_bindings()),
        ("camera.turn_x", axis(Key::Left, Key::Right).or(Stick::RightX.curve(1.5))),
        ("camera.turn_y", axis(Key::Down, Key::Up).or(Stick::RightY.curve(1.5))),
        ("camera.right", axis(Key::A, Key::D).or(Stick::LeftX)),
        ("camera.ahead", axis(Key::S, Key::W).or(Stick::LeftY)),
        ("camera.rise", axis(Key::Q, Key::E).or(axis(Pad::LeftTrigger, Pad::RightTrigger))),
        ("camera.hurry", Key::LeftShift.or(Pad::LeftThumb)),
    ];
    for (action, controls) in defaults {
        if !input.is_bound(action) {
            input.bind(action, controls);
        }
    }
}

impl Context {
    /// The line of sight of a [`Rig::FirstPerson`], for use in a step. Replays repeat it. `None` under another rig.
    pub fn gaze(&self) -> Option<Ray> {
        let Rig::FirstPerson(entity, eyes) = self.rig else { return None };
        let eye = self.world.global_transform(entity)?.translation + DVec3::Y * eyes.height;
        Some(Ray::new(eye, self.input.vector(GAZE).normalize_or(DVec3::NEG_Z)))
    }

    /// The level direction that lies `wish.x` to the right of the [`gaze`](Self::gaze) and `wish.y` along it.
    pub fn stride(&self, wish: Vec2) -> Vec3 {
        let ahead = self.input.vector(GAZE).as_vec3().with_y(0.0).normalize_or(Vec3::NEG_Z);
        ahead.cross(Vec3::Y) * wish.x + ahead * wish.y
    }

    /// Shows a replay as its player saw it.
    pub(super) fn look_as_replayed(&mut self) {
        if let (Some(gaze), Rig::FirstPerson(_, eyes)) = (self.replay().and_then(|_| self.gaze()), &mut self.rig) {
            let head = FlyCamera::new(DVec3::ZERO, gaze.direction, 0.0);
            (eyes.yaw, eyes.pitch) = (head.yaw, head.pitch);
        }
    }

    pub(super) fn steer_camera(&mut self) {
        let (input, seconds) = (&mut self.input, self.time.delta());
        if !matches!(self.rig, Rig::None | Rig::Follow(..)) && !std::mem::replace(&mut self.has_bound_rig, true) {
            bind(input);
        }
        let mouse = || vec2(input.axis("camera.mouse_x"), input.axis("camera.mouse_y"));
        let turn = || {
            let is_dragging = input.held("camera.drag") || self.window.cursor == Cursor::Captured;
            let steady = input.direction("camera.turn_x", "camera.turn_y") * RADIANS_PER_SECOND * seconds;
            steady + if is_dragging { mouse() } else { Vec2::ZERO }
        };
        let mut eye = match &mut self.rig {
            Rig::None => return,
            Rig::Orbit(orbit) => {
                orbit.turn(turn());
                orbit.zoom(input.axis("camera.wheel") + 8.0 * input.axis("camera.ahead") * seconds);
                orbit.pan(if input.held("camera.pan") { -0.4 * mouse() } else { Vec2::ZERO });
                orbit.transform()
            }
            Rig::Fly(fly) => {
                let [right, rise, ahead] = ["camera.right", "camera.rise", "camera.ahead"].map(|name| input.axis(name));
                fly.turn(turn());
                fly.speed = (fly.speed * 1.2f32.powf(input.axis("camera.wheel"))).clamp(1e-3, 1e6);
                fly.fly(right, rise, ahead, seconds * if input.held("camera.hurry") { 4.0 } else { 1.0 });
                fly.transform()
            }
            Rig::Follow(entity, follower) => match self.world.drawn_transform(*entity) {
                Some(target) => follower.follow(target, seconds),
                None => return,
            },
            Rig::FirstPerson(entity, eyes) => {
                let Some(body) = self.world.drawn_transform(*entity) else { return };
                let position = body.translation + DVec3::Y * eyes.height;
                let mut head = FlyCamera { position, yaw: eyes.yaw, pitch: eyes.pitch, speed: 0.0 };
                head.turn(turn());
                (eyes.yaw, eyes.pitch) = (head.yaw, head.pitch);
                input.set_vector(GAZE, head.transform().forward());
                self.camera.transform = head.transform();
                // The body decides where it is, even under water.
                return;
            }
        };
        let at = &mut eye.translation;
        if let Some(landscape) = self.landscape() {
            at.y = at.y.max(landscape.surface_height(at.x, at.z) + CLEARANCE);
        }
        if let Rig::Fly(fly) = &mut self.rig {
            fly.position = *at;
        }
        self.camera.transform = eye;
    }
}
