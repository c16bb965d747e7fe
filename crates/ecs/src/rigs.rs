//! Ways to move a camera. Each is plain data that gives a [`Transform`].

use std::f32::consts::{FRAC_PI_2, TAU};

use alula_math::{DVec3, EulerRot, Quat, Sphere, Transform, Vec2, Vec3};

/// Turns to the right by `by.x` and up by `by.y`, stopping at straight up and down.
fn turn(yaw: &mut f32, pitch: &mut f32, by: Vec2) {
    *yaw = (*yaw - by.x) % TAU;
    *pitch = (*pitch + by.y).clamp(-FRAC_PI_2, FRAC_PI_2);
}

fn upright(yaw: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)
}

/// Circles a point, as a model viewer does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbitCamera {
    /// What it looks at.
    pub target: DVec3,
    /// From the target, in metres.
    pub distance: f64,
    /// Radians to the left of facing -Z.
    pub yaw: f32,
    /// Radians above the horizon that it faces.
    pub pitch: f32,
}

impl OrbitCamera {
    /// Looks at `target` from the front (its -Z side), a little above and to one side.
    pub fn new(target: impl Into<DVec3>, distance: f64) -> Self {
        Self { target: target.into(), distance, yaw: 2.5, pitch: -0.35 }
    }

    /// Far enough back that the default lens shows all of a sphere.
    pub fn framing(bounds: Sphere) -> Self {
        Self::new(bounds.center, if bounds.radius > 0.0 { 2.1 * bounds.radius } else { 1.0 })
    }

    /// Turns the view to the right and up, in radians.
    pub fn turn(&mut self, by: Vec2) {
        turn(&mut self.yaw, &mut self.pitch, by);
    }

    /// Moves in by a share of the distance for each notch.
    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.88f64.powf(notches.into())).clamp(1e-3, 1e7);
    }

    /// Slides the target to the right and up the picture, in multiples of the distance.
    pub fn pan(&mut self, by: Vec2) {
        self.target += (upright(self.yaw, self.pitch) * by.extend(0.0)).as_dvec3() * self.distance;
    }

    /// Where the camera is.
    pub fn transform(&self) -> Transform {
        let facing = Transform::from_rotation(upright(self.yaw, self.pitch));
        facing.with_translation(self.target - facing.forward().as_dvec3() * self.distance)
    }
}

/// Looks around from a point and flies freely. Set its position from a character's, and it is a first-person view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlyCamera {
    /// The eye.
    pub position: DVec3,
    /// Radians to the left of facing -Z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    /// In metres a second.
    pub speed: f32,
}

impl FlyCamera {
    /// At `eye` and facing `target`.
    pub fn new(eye: impl Into<DVec3>, target: impl Into<DVec3>, speed: f32) -> Self {
        let position = eye.into();
        let ahead = (target.into() - position).normalize_or(DVec3::NEG_Z).as_vec3();
        Self { position, yaw: (-ahead.x).atan2(-ahead.z), pitch: ahead.y.clamp(-1.0, 1.0).asin(), speed }
    }

    /// Turns the view to the right and up, in radians.
    pub fn turn(&mut self, by: Vec2) {
        turn(&mut self.yaw, &mut self.pitch, by);
    }

    /// Flies to its right, straight up and along its line of sight, each from -1 to 1.
    pub fn fly(&mut self, right: f32, up: f32, ahead: f32, seconds: f32) {
        let heading = upright(self.yaw, self.pitch) * Vec3::new(right, 0.0, -ahead) + Vec3::Y * up;
        self.position += (heading.clamp_length_max(1.0) * self.speed * seconds).as_dvec3();
    }

    /// The level direction for walking to its right by `wish.x` and ahead by `wish.y`.
    pub fn on_ground(&self, wish: Vec2) -> Vec3 {
        upright(self.yaw, 0.0) * Vec3::new(wish.x, 0.0, -wish.y)
    }

    /// Where the camera is.
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.position).with_rotation(upright(self.yaw, self.pitch))
    }
}

/// Trails something that moves.
///
/// Only its turning lags, so the target keeps its size at any speed, and a loop through the vertical never flips it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowCamera {
    /// Where the eye settles, along the target's own axes. +Z is behind it.
    pub offset: Vec3,
    /// What it looks at, along the same axes.
    pub focus: Vec3,
    /// The seconds that it takes to make up about two thirds of a turn.
    pub lag: f32,
    rotation: Option<Quat>,
}

impl FollowCamera {
    /// Looks at the target from that far behind and above it, in metres.
    pub fn new(behind: f32, above: f32) -> Self {
        Self { offset: Vec3::new(0.0, above, behind), focus: Vec3::Y * 0.5 * above, lag: 0.25, rotation: None }
    }

    /// Where the camera is, `seconds` after the last call. Give it the target's drawn transform.
    pub fn follow(&mut self, target: Transform, seconds: f32) -> Transform {
        let caught_up = 1.0 - (-seconds / self.lag.max(1e-6)).exp();
        let rotation = self.rotation.filter(|rotation| rotation.is_finite());
        let rotation = rotation.map_or(target.rotation, |from| from.slerp(target.rotation, caught_up).normalize());
        self.rotation = Some(rotation);
        let eye = Transform::from_translation(self.offset).looking_at(self.focus, Vec3::Y);
        Transform { rotation, scale: Vec3::ONE, ..target } * eye
    }

    /// Makes the next [`follow`](Self::follow) jump straight behind the target, as after a restart.
    pub fn cut(&mut self) {
        self.rotation = None;
    }
}
