//! The ground's samples at every level.

use std::sync::Arc;

use alula_assets::HeightField;
use alula_math::{Aabb, DVec2, DVec3, UVec2};

use crate::{
    Grid, PATCH_QUADS, TerrainError,
    build::build,
    layout::{Layout, Node},
};

/// The ground: two triangles for each cell of a [`Grid`]. Clones are cheap and share their samples.
#[derive(Clone)]
pub struct Terrain {
    grid: Grid,
    store: Arc<Store>,
}

struct Store {
    layout: Layout,
    words: Vec<u16>,
}

impl Terrain {
    /// The ground of a height field, centred on the world's origin.
    ///
    /// Heights are kept in 16 bits: to 6.25 cm on a map with 4,000 m of relief, and exactly if they are whole metres.
    pub fn new(field: &HeightField) -> Result<Self, TerrainError> {
        let (width, expected) = (field.width as usize, field.width as usize * field.height as usize);
        if field.metres.len() != expected {
            return Err(TerrainError::SampleCount { expected, found: field.metres.len() });
        }
        let (lowest, highest) = extremes(&field.metres).ok_or(TerrainError::Heights)?;
        let grid = Grid::new(UVec2::new(field.width, field.height), field.cell, lowest.into(), highest.into())?;
        Self::from_rows(grid, |row, metres| metres.copy_from_slice(&field.metres[row as usize * width..][..width]))
    }

    /// The ground whose heights `fill_row` gives, a row at a time from north to south.
    pub fn from_rows(grid: Grid, mut fill_row: impl FnMut(u32, &mut [f32])) -> Result<Self, TerrainError> {
        let layout = Layout::new(grid.checked()?.cells());
        let mut words = vec![0; layout.words()];
        let read = |row, metres: &mut [f32]| {
            fill_row(row, metres);
            Ok(())
        };
        build(&grid, &layout, read, |offset, part| {
            words[offset..][..part.len()].copy_from_slice(part);
            Ok(())
        })?;
        Ok(Self { grid, store: Arc::new(Store { layout, words }) })
    }

    /// Where its samples lie.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Aabb {
        let (root, half) = (self.node(self.layout().top, UVec2::ZERO), self.grid.size() * 0.5);
        Aabb::new([-half.x, self.grid.metres(root.min), -half.y], [half.x, self.grid.metres(root.max), half.y])
    }

    /// Whether the two are clones of one terrain.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.store, &other.store)
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.store.layout
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u16] {
        &self.store.words
    }

    /// The node of a patch of level 1 or up.
    #[inline]
    pub(crate) fn node(&self, level: u32, at: UVec2) -> Node {
        let layout = self.layout();
        let first = layout.tile_words() + layout.nodes[level as usize].index(at) * Node::WORDS;
        let words = &self.words()[first..first + Node::WORDS];
        Node { min: words[0], max: words[1], error: words[2] }
    }

    /// The box around a patch whose heights lie within `node`'s.
    #[inline]
    pub(crate) fn patch_bounds(&self, level: u32, at: UVec2, node: Node) -> Aabb {
        self.square_bounds(at, PATCH_QUADS << level, node)
    }

    /// The box around one of the squares of `cells` a side that tile the map.
    #[inline]
    pub(crate) fn square_bounds(&self, at: UVec2, cells: u32, node: Node) -> Aabb {
        let corner = |at: UVec2, value: u16| {
            let DVec2 { x, y: z } = self.grid.to_world((at * cells).as_dvec2());
            DVec3::new(x, self.grid.metres(value), z)
        };
        Aabb { min: corner(at, node.min), max: corner(at + 1, node.max) }
    }
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Terrain").field("grid", &self.grid).finish_non_exhaustive()
    }
}

/// The lowest and highest of some heights, unless one is not finite.
fn extremes(metres: &[f32]) -> Option<(f32, f32)> {
    let first = metres.first().copied().unwrap_or_default();
    let (mut lowest, mut highest, mut finite) = (first, first, true);
    for &height in metres {
        lowest = if height < lowest { height } else { lowest };
        highest = if height > highest { height } else { highest };
        finite &= height.is_finite();
    }
    finite.then_some((lowest, highest))
}
