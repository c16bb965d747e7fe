#![doc = include_str!("../README.md")]

mod bounds;
mod frustum;
mod ray;
mod transform;
mod tree;
mod triangle;
mod view;

pub use glam::*;

pub use self::{
    bounds::{Aabb, Sphere},
    frustum::{Frustum, Overlap, Plane},
    ray::Ray,
    transform::Transform,
    tree::BoundsTree,
    triangle::{Triangle, closest_on_segment},
    view::{Camera, Projection, Viewport},
};
