//! Tests that run the real `alula-tools`.

mod bake;
mod check;
mod convert;
mod corpus;
mod desk;
mod heightmaps;
mod inspect;
mod merge;
mod mishaps;
