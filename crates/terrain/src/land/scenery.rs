//! What a game says about its land, beyond the heights.

use std::sync::Arc;

use alula_assets::{Color, Image};
use alula_math::{DVec2, DVec3, closest_on_segment};

/// What covers a terrain. The defaults make temperate mountains by the sea out of any map.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// How the ground is coloured.
    pub ground: Ground,
    /// Whether water fills all below height 0, out to the horizon.
    pub sea: bool,
    /// A point on the surface of each lake. Water spreads from there over all the lower ground that it can reach.
    pub lakes: Vec<DVec3>,
    /// Places kept free of trees, rocks and fields.
    pub clearings: Vec<Clearing>,
    /// The height in metres above which snow lies. Trees stop at three quarters of it. `None` suits it to the peaks.
    pub snow_line: Option<f32>,
    /// How wooded the land below the tree line is, from 0 (no trees) to 1 (all that isn't too steep).
    pub forest: f32,
    /// How much of the level lowland is farmed, from 0 to 1.
    pub farmland: f32,
    /// The colours of what grows and lies there.
    pub palette: Palette,
    /// Another seed puts the woods, fields and rocks in other places.
    pub seed: u32,
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            ground: Ground::Natural,
            sea: true,
            lakes: Vec::new(),
            clearings: Vec::new(),
            snow_line: None,
            forest: 0.55,
            farmland: 0.6,
            palette: Palette::default(),
            seed: 0,
        }
    }
}

impl Scenery {
    /// Bare ground of one colour, with no water and no trees.
    pub fn plain(color: Color) -> Self {
        Self { ground: Ground::Plain(color), sea: false, forest: 0.0, ..Self::default() }
    }
}

/// How the ground is coloured. Pictures are stretched over the whole map, with north at the top.
#[derive(Clone, Debug)]
pub enum Ground {
    /// By slope, height, curvature and drainage.
    Natural,
    /// One colour, with no invented detail.
    Plain(Color),
    /// By a picture, such as an aerial photograph. Where it is transparent, natural ground shows.
    Colors(Arc<Image>),
    /// By a picture whose red, green and blue are the shares of rock, forest and snow. The rest is meadow.
    Splat(Arc<Image>),
}

/// All the ground within `radius` metres of a line: an airfield, a village, a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    /// The X and Z of the line's ends, which may be the same.
    pub ends: [DVec2; 2],
    /// In metres.
    pub radius: f64,
    /// Paint for its ground. With `None` it is meadow.
    pub color: Option<Color>,
}

impl Clearing {
    /// Metres from its edge to that X and Z, negative inside it.
    #[inline]
    pub fn distance(&self, place: DVec2) -> f64 {
        let place = place.extend(0.0);
        closest_on_segment(self.ends.map(|end| end.extend(0.0)), place).distance(place) - self.radius
    }
}

/// The colours of natural ground, as it would look under white light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Grass on damp ground.
    pub meadow: Color,
    /// Grass on dry and on high ground.
    pub dry_grass: Color,
    /// Conifers.
    pub forest: Color,
    /// The broad-leaved trees of the lowland.
    pub broadleaf: Color,
    /// Bare earth.
    pub soil: Color,
    /// Loose stones.
    pub scree: Color,
    /// The darker and the lighter layers of cliffs.
    pub rock: [Color; 2],
    /// Snow.
    pub snow: Color,
    /// Beaches.
    pub sand: Color,
    /// Water too deep to see the bed of.
    pub water: Color,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            meadow: Color::linear(0.070, 0.120, 0.028),
            dry_grass: Color::linear(0.165, 0.155, 0.058),
            forest: Color::linear(0.027, 0.050, 0.020),
            broadleaf: Color::linear(0.050, 0.082, 0.021),
            soil: Color::linear(0.125, 0.092, 0.056),
            scree: Color::linear(0.185, 0.180, 0.160),
            rock: [Color::linear(0.058, 0.057, 0.055), Color::linear(0.215, 0.200, 0.170)],
            snow: Color::linear(0.58, 0.62, 0.68),
            sand: Color::linear(0.40, 0.35, 0.24),
            water: Color::linear(0.003, 0.019, 0.038),
        }
    }
}
