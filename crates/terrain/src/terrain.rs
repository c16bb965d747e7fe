//! The ground's samples at every level.

use std::sync::Arc;

use alula_assets::HeightField;
use alula_math::{Aabb, DVec2, DVec3, UVec2};

use crate::{
    Grid, PATCH_QUADS, TerrainError,
    build::build,
    file::HEADER_BYTES,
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
    words: Words,
    lakes: Vec<DVec3>,
}

pub(crate) enum Words {
    Owned(Vec<u16>),
    /// A baked file, header and all.
    Mapped(memmap2::Mmap),
}

impl Terrain {
    /// The ground of a height field, centred on the world's origin.
    ///
    /// Heights are kept in 16 bits: to 6.25 cm on a map with 4,000 m of relief, and exactly if they are whole metres.
    pub fn new(field: &HeightField) -> Result<Self, TerrainError> {
        let (grid, width) = (Grid::of(field)?, field.width as usize);
        Self::from_rows(grid, |row, metres| metres.copy_from_slice(&field.metres[row as usize * width..][..width]))
    }

    /// The ground whose heights `fill_row` gives, a row at a time from north to south.
    pub fn from_rows(grid: Grid, fill_row: impl FnMut(u32, &mut [f32])) -> Result<Self, TerrainError> {
        let layout = Layout::new(grid.checked()?.cells());
        let mut words = vec![0; layout.words()];
        build(&grid, &layout, fill_row, |offset, part| {
            words[offset..][..part.len()].copy_from_slice(part);
            Ok::<_, TerrainError>(())
        })?;
        Ok(Self::from_parts(grid, layout, Words::Owned(words), Vec::new()))
    }

    pub(crate) fn from_parts(grid: Grid, layout: Layout, words: Words, lakes: Vec<DVec3>) -> Self {
        Self { grid, store: Arc::new(Store { layout, words, lakes }) }
    }

    /// Where its samples lie.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A point on the surface of each lake that was baked with it. A landscape fills them.
    pub fn lakes(&self) -> &[DVec3] {
        &self.store.lakes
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
        match &self.store.words {
            Words::Owned(words) => words,
            Words::Mapped(file) => bytemuck::cast_slice(&file[HEADER_BYTES..]),
        }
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
