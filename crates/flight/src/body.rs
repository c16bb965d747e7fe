//! The motion of a rigid body.

use std::ops::AddAssign;

use alula_math::{DMat3, DQuat, DVec3};

/// How a body resists being pushed and turned.
#[derive(Clone, Copy, Debug)]
pub struct MassProperties {
    mass: f64,
    inertia: DMat3,
    inverse_inertia: DMat3,
}

impl MassProperties {
    /// From a mass, the moments of inertia about the forward, right and down axes, and the product of inertia Ixz.
    pub fn new(mass: f64, moments: DVec3, ixz: f64) -> Self {
        let inertia = DMat3::from_cols_array(&[moments.x, 0.0, -ixz, 0.0, moments.y, 0.0, -ixz, 0.0, moments.z]);
        Self { mass, inertia, inverse_inertia: inertia.inverse() }
    }

    /// How fast `rates` change under a moment.
    pub fn angular_acceleration(&self, rates: DVec3, moment: DVec3) -> DVec3 {
        self.inverse_inertia * (moment - rates.cross(self.inertia * rates))
    }

    /// The moment that changes `rates` that fast.
    pub(crate) fn moment_for(&self, rates: DVec3, angular_acceleration: DVec3) -> DVec3 {
        self.inertia * angular_acceleration + rates.cross(self.inertia * rates)
    }
}

/// What acts on a body besides gravity, along its forward, right and down axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loads {
    /// In newtons.
    pub force: DVec3,
    /// About the centre of gravity, in newton metres.
    pub moment: DVec3,
}

impl AddAssign for Loads {
    fn add_assign(&mut self, other: Self) {
        self.force += other.force;
        self.moment += other.moment;
    }
}

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigidBody {
    /// The centre of gravity in the world.
    pub position: DVec3,
    /// In the world, in m/s.
    pub velocity: DVec3,
    /// Turns a model whose nose is along -Z and whose top is along Y into the world.
    pub orientation: DQuat,
    /// Rolling right, pitching up and yawing right (p, q, r), in rad/s.
    pub rates: DVec3,
}

impl RigidBody {
    /// The orientation with that compass heading, nose-up pitch and bank to the right, all in radians.
    pub fn orientation_from(heading: f64, pitch: f64, bank: f64) -> DQuat {
        DQuat::from_rotation_y(-heading) * DQuat::from_rotation_x(pitch) * DQuat::from_rotation_z(-bank)
    }

    /// Where the nose points.
    pub fn forward(&self) -> DVec3 {
        self.orientation * DVec3::NEG_Z
    }

    /// Where the right wing points.
    pub fn right(&self) -> DVec3 {
        self.orientation * DVec3::X
    }

    /// Where the fin points.
    pub fn up(&self) -> DVec3 {
        self.orientation * DVec3::Y
    }

    /// The nose's compass bearing, from 0 to 2π. North is -Z.
    pub fn heading(&self) -> f64 {
        let forward = self.forward();
        forward.x.atan2(-forward.z).rem_euclid(std::f64::consts::TAU)
    }

    /// The nose's angle above the horizon.
    pub fn pitch(&self) -> f64 {
        self.forward().y.clamp(-1.0, 1.0).asin()
    }

    /// The angle of bank, positive with the right wing down.
    pub fn bank(&self) -> f64 {
        (-self.right().y).atan2(self.up().y)
    }

    /// A world direction as its forward, right and down parts.
    pub fn to_body(&self, world: DVec3) -> DVec3 {
        let model = self.orientation.conjugate() * world;
        DVec3::new(-model.z, model.x, -model.y)
    }

    /// The world direction with those forward, right and down parts.
    pub fn to_world(&self, body: DVec3) -> DVec3 {
        self.orientation * to_model(body)
    }

    /// Moves on by `dt` seconds with the midpoint rule, which asks for the loads twice.
    pub fn advance(&mut self, mass: &MassProperties, gravity: f64, dt: f64, mut loads: impl FnMut(&Self) -> Loads) {
        let mut moved = |slope: &Self, dt: f64| {
            let Loads { force, moment } = loads(slope);
            let acceleration = slope.to_world(force) / mass.mass - DVec3::Y * gravity;
            let half_turn = to_model(slope.rates) * (0.5 * dt);
            Self {
                position: self.position + slope.velocity * dt,
                velocity: self.velocity + acceleration * dt,
                orientation: (self.orientation * DQuat::from_xyzw(half_turn.x, half_turn.y, half_turn.z, 1.0))
                    .normalize(),
                rates: self.rates + mass.angular_acceleration(slope.rates, moment) * dt,
            }
        };
        let middle = moved(self, 0.5 * dt);
        *self = moved(&middle, dt);
    }
}

fn to_model(body: DVec3) -> DVec3 {
    DVec3::new(body.y, -body.z, -body.x)
}
