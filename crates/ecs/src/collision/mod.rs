//! Rays, overlaps and sweeps against the world, and a character that walks through it.

mod capsule;
mod collider;
mod collisions;
mod ground;
mod mesh;
mod walker;

pub use self::{
    capsule::Capsule,
    collider::Collider,
    collisions::{Collisions, Contact, Filtered, Hit},
    mesh::CollisionMesh,
    walker::Walker,
};
