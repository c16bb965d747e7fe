//! The world as a game and a renderer see it.

mod animator;
mod collision;
mod rigs;
mod time;
mod walker;
mod world;
