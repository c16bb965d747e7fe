#![doc = include_str!("../README.md")]

mod animator;
mod changes;
mod hierarchy;
mod placement;
mod rigs;
mod time;
mod world;

pub use hecs::{self, Entity, With, Without};

pub use self::{
    animator::Animator,
    hierarchy::{Hidden, Parent},
    placement::Still,
    rigs::{FlyCamera, FollowCamera, OrbitCamera},
    time::{STEPS_PER_SECOND, Time},
    world::World,
};
