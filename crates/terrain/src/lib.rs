#![doc = include_str!("../README.md")]

mod build;
mod error;
mod file;
mod grid;
mod horizon;
mod land;
mod layout;
mod mesh;
mod query;
mod ranges;
mod terrain;

pub use self::{
    error::TerrainError,
    grid::Grid,
    land::{
        Clearing, Ground, Lake, Landscape, Palette, Plot, Prop, PropKind, Scenery, ShadeMap, Surround, Texels, TileKey,
    },
    layout::{PATCH_QUADS, PATCH_VERTICES},
    mesh::{Patch, TerrainMesh, Vertex, Viewer},
    query::GroundHit,
    terrain::Terrain,
};
