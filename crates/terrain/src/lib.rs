//! Large terrain: a height pyramid, meshes that hold an error in pixels, and queries that agree with them.
//!
//! ```
//! use alula_assets::HeightField;
//! use alula_math::{DVec2, Ray};
//! use alula_terrain::Terrain;
//!
//! let ramp = HeightField { width: 2, height: 2, cell: DVec2::splat(100.0), metres: vec![0.0, 50.0, 0.0, 50.0] };
//! let terrain = Terrain::new(&ramp)?;
//! assert!((terrain.height(0.0, 0.0) - 25.0).abs() < 0.01);
//!
//! let hit = terrain.cast_ray(Ray::new([-50.0, 40.0, 0.0], [1.0, 0.0, 0.0]), 1000.0).expect("the ramp is ahead");
//! assert!((hit.point.x - 30.0).abs() < 0.01);
//! # Ok::<(), alula_terrain::TerrainError>(())
//! ```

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
