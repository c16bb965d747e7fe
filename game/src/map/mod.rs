//! The landscape that is flown over, with its runways, buildings and named places.

mod island;
mod places;
mod runway;
mod scenic_start;
mod solids;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use alula::{
    formats::{Heightmap, Model, file, heightmap::Sizing},
    math::{DVec2, DVec3},
    terrain::{Landscape, Terrain},
};
use alula_flight::{Footing, Ground, Surface};
use anyhow::{Context, Result};

pub use self::{
    runway::Runway,
    solids::{Hit, Obstacle},
};

/// A place to fly.
pub struct Map {
    /// The ground, the water and the trees.
    pub landscape: Landscape,
    /// The buildings, the bridge and the paving, where they stand.
    pub structures: Option<Arc<Model>>,
    /// Where to land.
    pub runways: Vec<Runway>,
    /// The size of the part that its file describes. A coast may have been added round that.
    surveyed: DVec3,
    /// Lines over the ground that missions measure from. Each has at least one point.
    places: BTreeMap<String, Vec<DVec2>>,
    solids: Vec<solids::Solid>,
}

impl Map {
    /// How many metres past the edge the instructor takes over and turns back.
    pub const TURN_BACK: f64 = 1_500.0;

    /// A bare landscape.
    pub(crate) fn new(landscape: Landscape) -> Self {
        let surveyed = landscape.terrain().bounds().size();
        Self { landscape, surveyed, structures: None, runways: Vec::new(), places: BTreeMap::new(), solids: Vec::new() }
    }

    /// The landscape of any elevation file.
    pub(crate) fn load(path: &Path, sizing: Sizing) -> Result<Self> {
        if file::extension_of(path) == "terrain" {
            return Ok(Self::new(Terrain::open(path)?.into()));
        }
        let heights = Heightmap::load(path)?;
        heights.warnings.iter().for_each(|warning| tracing::warn!("{}: {warning}", path.display()));
        let field = heights.into_field(sizing);
        let surveyed = DVec3::new(f64::from(field.width) * field.cell.x, 0.0, f64::from(field.height) * field.cell.y);
        Ok(Self { surveyed, ..Self::new(Landscape::from_field(field).with_context(|| path.display().to_string())?) })
    }

    /// The height of the ground or water above or below a point.
    pub fn surface_height(&self, point: DVec3) -> f64 {
        self.landscape.surface_height(point.x, point.z)
    }

    /// How many metres outside the map a point is, or minus how many inside.
    pub fn beyond_edge(&self, point: DVec3) -> f64 {
        // Even a tiny map leaves room for a jet to turn.
        let half = (0.5 * self.landscape.terrain().bounds().size()).max(DVec3::splat(4_000.0));
        (point.x.abs() - half.x).max(point.z.abs() - half.z)
    }
}

impl Ground for Map {
    fn surface(&self, position: DVec3) -> Surface {
        if let Some(height) = self.landscape.water_level(position.x, position.z) {
            return Surface { height, normal: DVec3::Y, footing: Footing::Water };
        }
        let (height, normal) = self.landscape.terrain().height_and_normal(position.x, position.z);
        match self.runways.iter().any(|runway| runway.contains(position)) {
            true => Surface { height: height + Runway::THICKNESS, normal, footing: Footing::Paved },
            false => Surface { height, normal, footing: Footing::Rough },
        }
    }
}
