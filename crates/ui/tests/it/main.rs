//! Menus, worked through the same input that a player gives.

mod rig;
mod steady;
mod widgets;
