//! Tests that run the real `alula-tools`.

mod check;
mod convert;
mod corpus;
mod desk;
mod heightmaps;
mod inspect;
mod merge;
