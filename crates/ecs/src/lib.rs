#![doc = include_str!("../README.md")]

mod animator;
mod changes;
mod collision;
mod hierarchy;
mod placement;
mod rigs;
mod time;
mod world;

pub use hecs::{self, Entity, With, Without};

pub use self::{
    animator::Animator,
    collision::{Capsule, Collider, CollisionMesh, Collisions, Contact, Filtered, Hit, Walker},
    hierarchy::{Hidden, Parent},
    placement::{Drawn, Still},
    rigs::{FlyCamera, FollowCamera, OrbitCamera},
    time::{STEPS_PER_SECOND, Time},
    world::World,
};
