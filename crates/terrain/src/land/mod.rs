//! A terrain with all that covers it: colours, water, trees and rocks.

mod basins;
mod cover;
mod dress;
mod gullies;
mod lake;
mod paint;
mod relief;
mod scatter;
mod scenery;
mod shade;
mod sheet;
mod survey;

use std::sync::{Arc, OnceLock};

use alula_assets::Image;
use alula_math::DVec2;

pub use self::{
    dress::Surround,
    lake::Lake,
    paint::{Texels, TileKey},
    scatter::{Plot, Prop, PropKind},
    scenery::{Clearing, Ground, Palette, Scenery},
    shade::ShadeMap,
};
use self::{scatter::Plots, survey::Survey};
use crate::Terrain;

/// A [`Terrain`] under its [`Scenery`]: what a renderer draws and a game collides with. Clones are cheap.
///
/// Colours, trees and rocks are worked out by rule where they are wanted, and are the same every time.
#[derive(Clone)]
pub struct Landscape(Arc<Shared>);

struct Shared {
    terrain: Terrain,
    scenery: Scenery,
    snow_line: f32,
    lakes: Vec<Lake>,
    survey: OnceLock<Survey>,
    plots: Plots,
}

impl Landscape {
    /// Covers a terrain, whose shape stays as it is. A lake that is underground, off the map or open to the sea stays dry.
    pub fn new(terrain: Terrain, mut scenery: Scenery) -> Self {
        if let Ground::Colors(image) | Ground::Splat(image) = &mut scenery.ground {
            *image = Arc::new(Image::from_rgba8(image.width, image.height, image.to_rgba8().into_owned()));
        }
        let snow_line = scenery.snow_line.unwrap_or_else(|| fitting_snow_line(&terrain)).max(1.0);
        let lakes = scenery
            .lakes
            .iter()
            .chain(terrain.lakes())
            .filter_map(|&source| Lake::flood(&terrain, source, scenery.sea))
            .collect();
        Self(Arc::new(Shared { terrain, scenery, snow_line, lakes, survey: OnceLock::new(), plots: Plots::default() }))
    }

    /// Its ground.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.0.terrain
    }

    /// What covers it.
    #[inline]
    pub fn scenery(&self) -> &Scenery {
        &self.0.scenery
    }

    /// The height above which snow lies.
    #[inline]
    pub fn snow_line(&self) -> f32 {
        self.0.snow_line
    }

    /// Its lakes.
    pub fn lakes(&self) -> &[Lake] {
        &self.0.lakes
    }

    /// The height of the sea or of a lake, where one lies over the ground.
    pub fn water_level(&self, x: f64, z: f64) -> Option<f64> {
        let lake = self.lakes().iter().find(|lake| lake.covers(DVec2::new(x, z)));
        let level = lake.map(Lake::height).or(self.scenery().sea.then_some(0.0))?;
        (level > self.terrain().height(x, z) || !self.terrain().contains(x, z)).then_some(level)
    }

    /// The height of the water or else of the ground.
    pub fn surface_height(&self, x: f64, z: f64) -> f64 {
        self.water_level(x, z).unwrap_or_else(|| self.terrain().height(x, z))
    }

    /// Whether the two are clones of one landscape.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn survey(&self) -> &Survey {
        self.0.survey.get_or_init(|| Survey::new(self.terrain()))
    }
}

/// Caps the peaks, and leaves most of a high plateau bare.
fn fitting_snow_line(terrain: &Terrain) -> f32 {
    let (_, overview) = terrain.overview(64);
    let size = overview.region.size;
    let middle = sheet::Region { origin: size / 3, size: size / 3 + 1 };
    let mut heights: Vec<f32> = middle.texels().map(|at| overview[at]).collect();
    heights.sort_by(f32::total_cmp);
    (0.72 * terrain.bounds().max.y as f32).clamp(1400.0, 2600.0).max(heights[heights.len() * 7 / 10])
}

/// Covers a terrain with the default scenery.
impl From<Terrain> for Landscape {
    fn from(terrain: Terrain) -> Self {
        Self::new(terrain, Scenery::default())
    }
}

impl std::fmt::Debug for Landscape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Landscape").field("terrain", self.terrain()).finish_non_exhaustive()
    }
}
