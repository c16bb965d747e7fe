//! The world as a game and a renderer see it.

mod animator;
mod rigs;
mod time;
mod world;
