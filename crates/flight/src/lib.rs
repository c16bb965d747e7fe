//! A six-degree-of-freedom flight model.
//!
//! An [`Airframe`] is read from a TOML file of published figures. An [`Aircraft`] is one such machine in motion: it
//! is stepped with [`Controls`] through a [`Wind`] over a [`Ground`]. The [`instructor`] turns wishes such as "fly
//! there" into the same controls, and [`analysis`] finds trim, speeds and modes.
//!
//! The world is flat, in Alula's axes: X east, Y up, Z south. An aircraft's orientation turns a model whose nose is
//! along -Z. Body rates, inertia and the files use the axes of the textbooks: forward, right, down. Units are SI.

mod aerodynamics;
mod aircraft;
pub mod airframe;
pub mod analysis;
mod atmosphere;
mod body;
mod controls;
mod engine;
mod gear;
mod ground;
pub mod instructor;
mod wind;

pub use alula_data::{TomlError, TomlFile};

pub use self::{
    aircraft::{Aircraft, Condition, Readings},
    airframe::Airframe,
    atmosphere::Air,
    body::{Loads, MassProperties, RigidBody},
    controls::Controls,
    gear::WheelState,
    ground::{FlatGround, Footing, Ground, Impact, Surface},
    wind::Wind,
};

/// Standard gravity, in m/s².
pub const GRAVITY: f64 = 9.806_65;

/// Eases from 0 at `from` to 1 at `to`.
fn ease(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
