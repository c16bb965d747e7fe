//! Where each sample and each node lies in a terrain's one array of 16-bit words, in memory and on disk alike.
//!
//! Level `n` of the pyramid keeps every `2^n`th sample. It is cut into square tiles, which repeat their shared edges, so
//! that a patch or a cell is read from one place and a flight touches few pages of a mapped file. Past the map's edge
//! the last sample repeats. After the tiles come the nodes: one for each patch of level 1 and up.

use std::ops::Range;

use alula_math::UVec2;
use bytemuck::{Pod, Zeroable};

/// Quads along a side of a patch.
pub const PATCH_QUADS: u32 = 8;
/// Vertices in a patch.
pub const PATCH_VERTICES: usize = PATCH_SIDE * PATCH_SIDE;
pub(crate) const PATCH_SIDE: usize = PATCH_QUADS as usize + 1;

pub(crate) const TILE_CELLS: u32 = 64;
pub(crate) const TILE_SIDE: usize = TILE_CELLS as usize + 1;
pub(crate) const TILE_WORDS: usize = TILE_SIDE * TILE_SIDE;

/// The four children of a node, or corners of a cell, in the order of their rows.
pub(crate) const QUADRANTS: [UVec2; 4] = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];

/// What is known of the ground under a patch, in stored values.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    pub min: u16,
    pub max: u16,
    /// No point of this patch, or of a finer one under it, is farther above or below the full-detail surface.
    pub error: u16,
}

impl Node {
    pub(crate) const WORDS: usize = size_of::<Self>() / 2;
}

/// A rectangle of tiles or of nodes, row by row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub size: UVec2,
    first: usize,
}

impl Table {
    #[inline]
    pub(crate) fn index(&self, at: UVec2) -> usize {
        self.first + at.y as usize * self.size.x as usize + at.x as usize
    }

    #[inline]
    pub(crate) fn contains(&self, at: UVec2) -> bool {
        at.x < self.size.x && at.y < self.size.y
    }

    pub(crate) fn end(&self) -> usize {
        self.index(UVec2::new(0, self.size.y))
    }

    /// A table for each level, one after another, whose entries span `cells_each` of that level's cells.
    pub(crate) fn stack(cells: UVec2, cells_each: u32, levels: Range<u32>, extra: u32) -> Vec<Self> {
        let mut first = 0;
        let table = |level: u32| {
            let table = Self { size: cells.map(|cells| cells.div_ceil(cells_each << level)) + extra, first };
            if levels.contains(&level) {
                first = table.end();
            }
            table
        };
        (0..levels.end).map(table).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The level at which one patch covers the map.
    pub top: u32,
    pub tiles: Vec<Table>,
    /// Level 0 has a size but no entries.
    pub nodes: Vec<Table>,
}

impl Layout {
    pub(crate) fn new(cells: UVec2) -> Self {
        let top = cells.max_element().div_ceil(PATCH_QUADS).next_power_of_two().ilog2().max(1);
        let tiles = Table::stack(cells, TILE_CELLS, 0..top + 1, 0);
        Self { top, tiles, nodes: Table::stack(cells, PATCH_QUADS, 1..top + 1, 0) }
    }

    pub(crate) fn tile_words(&self) -> usize {
        self.tiles[self.top as usize].end() * TILE_WORDS
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes[self.top as usize].end()
    }

    pub(crate) fn words(&self) -> usize {
        self.tile_words() + self.node_count() * Node::WORDS
    }

    /// The word of a sample, counted in that level's samples. Its eastern neighbour is the next word, and its southern
    /// one is [`TILE_SIDE`] words on.
    #[inline]
    pub(crate) fn sample(&self, level: u32, at: UVec2) -> usize {
        let tiles = &self.tiles[level as usize];
        let tile = (at / TILE_CELLS).min(tiles.size - 1);
        let within = (at - tile * TILE_CELLS).min(UVec2::splat(TILE_CELLS));
        tiles.index(tile) * TILE_WORDS + within.y as usize * TILE_SIDE + within.x as usize
    }
}
