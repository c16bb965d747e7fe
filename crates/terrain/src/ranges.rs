//! The range field: how near the eye may come to a patch before it is split.
//!
//! Ranges are kept at patch corners, as the largest of the patches that touch, so neighbours interpolate the same range
//! along their shared edge and morph alike. A parent has finished morphing in before any child is in range. That keeps
//! neighbours within one level, with the finer one lying exactly on the coarser where they meet.

use alula_math::UVec2;

use crate::{
    PATCH_QUADS, Terrain,
    layout::{QUADRANTS, Table},
};

/// Children show their own shape within this share of their parent's range, and their parent's at the whole of it.
pub(crate) const MORPH_START: f32 = 0.8;

/// Ground this many cells from the eye, or as many metres if that is less, is drawn exactly as queries report it.
const EXACT_CELLS: f64 = 20.0;
const EXACT_METRES: f64 = 200.0;

pub(crate) struct Ranges {
    corners: Vec<Table>,
    metres: Vec<f32>,
    /// The sharpness that `metres` was worked out for.
    built_for: f32,
    /// Longer ranges keep every rule, so a zoom scales them smoothly instead of rebuilding.
    scale: f32,
}

impl Ranges {
    /// `sharpness` is the distance at which an error of one metre is just tolerable.
    pub(crate) fn new(terrain: &Terrain, sharpness: f32) -> Self {
        let (grid, layout) = (terrain.grid(), terrain.layout());
        let corners = Table::stack(grid.cells(), PATCH_QUADS, 1..layout.top + 1, 1);
        let metres = vec![0.0; corners[layout.top as usize].end()];
        // Leaves room for the field of view to widen, as it does with speed.
        let built_for = sharpness * 0.85;
        let mut ranges = Self { corners, metres, built_for, scale: 1.0 };
        let exact = (EXACT_CELLS * grid.cell.max_element()).min(EXACT_METRES) as f32;

        for level in 1..=layout.top {
            let (nodes, children) = (layout.nodes[level as usize], layout.nodes[level as usize - 1]);
            for at in (0..nodes.size.y).flat_map(|row| (0..nodes.size.x).map(move |column| UVec2::new(column, row))) {
                let error = f32::from(terrain.node(level, at).error) * grid.step as f32;
                let mut unmorphed = exact.max(error * built_for);
                for child in
                    QUADRANTS.map(|it| at * 2 + it).into_iter().filter(|&it| level > 1 && children.contains(it))
                {
                    let diagonal =
                        terrain.patch_bounds(level - 1, child, terrain.node(level - 1, child)).size().length();
                    let range = ranges.around(level - 1, child).into_iter().fold(0.0, f32::max);
                    unmorphed = unmorphed.max((range + diagonal as f32) * Self::MARGIN.powi(2));
                }
                for corner in QUADRANTS {
                    let range = &mut ranges.metres[ranges.corners[level as usize].index(at + corner)];
                    *range = range.max(unmorphed / MORPH_START);
                }
            }
        }
        ranges.scale = sharpness / built_for;
        ranges
    }

    /// Covers the rounding between a test on a box and the same test on its vertices.
    pub(crate) const MARGIN: f32 = 1.001;

    /// Scales the field to another sharpness, unless that is too far from the one it was built for.
    pub(crate) fn refocus(&mut self, sharpness: f32) -> bool {
        self.scale = (sharpness / self.built_for).max(1.0);
        (0.7..2.0).contains(&(sharpness / self.built_for))
    }

    /// The ranges at a patch's corners, in the order of [`QUADRANTS`].
    #[inline]
    pub(crate) fn around(&self, level: u32, at: UVec2) -> [f32; 4] {
        let corners = &self.corners[level as usize];
        QUADRANTS.map(|corner| self.metres[corners.index(at + corner)] * self.scale)
    }
}
