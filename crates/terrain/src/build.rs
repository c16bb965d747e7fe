//! Makes the pyramid and its nodes in one pass over the rows, holding only a band of tiles for each level.

use alula_math::UVec2;

use crate::{
    Grid, PATCH_QUADS,
    layout::{Layout, Node, QUADRANTS, TILE_CELLS, TILE_SIDE, TILE_WORDS},
};

/// A tile holds all the samples under one patch this many levels up. A patch's error is measured against those and
/// added to theirs, which is within a few percent of measuring against full detail, at a third of the cost.
const TILE_LEVELS: u32 = (TILE_CELLS / PATCH_QUADS).ilog2();

type Tile = [u16; TILE_WORDS];

/// Asks `read_row` for each row's heights from north to south, and gives `write` every word of the layout once, with
/// its offset: whole tiles, and last all the nodes.
pub(crate) fn build<E>(
    grid: &Grid,
    layout: &Layout,
    mut read_row: impl FnMut(u32, &mut [f32]),
    mut write: impl FnMut(usize, &[u16]) -> Result<(), E>,
) -> Result<(), E> {
    let mut nodes = Nodes { layout, all: vec![Node { min: u16::MAX, max: 0, error: 0 }; layout.node_count()] };
    let mut bands: Vec<Vec<Tile>> = layout.tiles.iter().map(|it| vec![[0; TILE_WORDS]; it.size.x as usize]).collect();
    let mut metres = vec![0.0; grid.samples.x as usize];
    let mut values = vec![0; metres.len()];

    for row in 0..grid.samples.y {
        read_row(row, &mut metres);
        grid.quantise(&metres, &mut values);
        for (level, band) in (0..).zip(&mut bands) {
            let tiles = layout.tiles[level as usize];
            let first = row.div_ceil(1 << level);
            let last = if row == grid.cells().y { tiles.size.y * TILE_CELLS } else { row >> level };
            for level_row in first..=last {
                if level_row > 0 && level_row.is_multiple_of(TILE_CELLS) {
                    let band_row = level_row / TILE_CELLS - 1;
                    fill_row(band, TILE_CELLS, &values, level);
                    write(tiles.index(UVec2::new(0, band_row)) * TILE_WORDS, band.as_flattened())?;
                    (0..)
                        .zip(&*band)
                        .for_each(|(column, tile)| nodes.measure(level, UVec2::new(column, band_row), tile));
                }
                fill_row(band, level_row % TILE_CELLS, &values, level);
            }
        }
    }
    write(layout.tile_words(), bytemuck::cast_slice(&nodes.all))
}

fn fill_row(band: &mut [Tile], row: u32, values: &[u16], level: u32) {
    for (column, tile) in band.iter_mut().enumerate() {
        let (first, row) = (column * TILE_CELLS as usize, &mut tile[row as usize * TILE_SIDE..][..TILE_SIDE]);
        match values.get(first..first + TILE_SIDE) {
            Some(whole) if level == 0 => row.copy_from_slice(whole),
            _ => (first..).zip(row).for_each(|(at, value)| *value = values[(at << level).min(values.len() - 1)]),
        }
    }
}

struct Nodes<'a> {
    layout: &'a Layout,
    all: Vec<Node>,
}

impl Nodes<'_> {
    /// Fills in the nodes that this tile is the reference for. Those of finer levels are already done.
    fn measure(&mut self, level: u32, at: UVec2, tile: &Tile) {
        let samples = tile.map(f32::from);
        for up in if level == 0 { 1 } else { TILE_LEVELS }..=TILE_LEVELS {
            let Some(&table) = self.layout.nodes.get((level + up) as usize) else { return };
            let (across, cells) = (1 << (TILE_LEVELS - up), (PATCH_QUADS << up) as usize);
            let deviations = deviations(&samples, 1 << up);
            for within in square(across) {
                let node_at = at * across + within;
                if !table.contains(node_at) {
                    continue;
                }
                let first = within.x as usize * cells;
                let deviation = deviations[within.y as usize][first..=first + cells].iter().fold(0.0, |a, &b| b.max(a));
                let inherited = square(1 << up).filter_map(|it| self.get(level, (node_at << up) + it));
                let error = (deviation.ceil() as u16).saturating_add(inherited.map(|it| it.error).max().unwrap_or(0));

                let mut node = Node { min: u16::MAX, max: 0, error };
                for child in QUADRANTS.iter().filter_map(|&it| self.get(level + up - 1, node_at * 2 + it)) {
                    (node.min, node.max) = (node.min.min(child.min), node.max.max(child.max));
                    node.error = node.error.max(child.error);
                }
                if level + up == 1 {
                    for row in tile.chunks(TILE_SIDE).skip(within.y as usize * cells).take(cells + 1) {
                        for &value in &row[first..=first + cells] {
                            (node.min, node.max) = (node.min.min(value), node.max.max(value));
                        }
                    }
                }
                self.all[table.index(node_at)] = node;
            }
        }
    }

    fn get(&self, level: u32, at: UVec2) -> Option<Node> {
        let table = &self.layout.nodes[level as usize];
        (level > 0 && table.contains(at)).then(|| self.all[table.index(at)])
    }
}

fn square(side: u32) -> impl Iterator<Item = UVec2> {
    (0..side * side).map(move |index| UVec2::new(index % side, index / side))
}

/// For each row of patches whose quads span `stride` cells, and each column of samples: how far the samples stray from
/// the patches' triangles.
fn deviations(samples: &[f32; TILE_WORDS], stride: usize) -> [[f32; TILE_SIDE]; 4] {
    let along: [f32; TILE_SIDE] = std::array::from_fn(|column| (column % stride) as f32 / stride as f32);
    // A row of vertices, spread out so that each column finds the two on either side of it.
    let spread = |row: usize, shift: usize| -> [f32; TILE_SIDE] {
        std::array::from_fn(|column| samples[row * TILE_SIDE + ((column & !(stride - 1)) + shift).min(TILE_SIDE - 1)])
    };
    let mut worst = [[0.0; TILE_SIDE]; 4];
    let (mut south_west, mut south_east) = (spread(0, 0), spread(0, stride));
    for north in (0..TILE_SIDE - 1).step_by(stride) {
        let (north_west, north_east) = (south_west, south_east);
        (south_west, south_east) = (spread(north + stride, 0), spread(north + stride, stride));
        let worst = &mut worst[north / stride / PATCH_QUADS as usize];
        for down in 0..=stride {
            let (v, row) = (down as f32 / stride as f32, &samples[(north + down) * TILE_SIDE..][..TILE_SIDE]);
            for column in 0..TILE_SIDE {
                let corners = [north_west[column], north_east[column], south_west[column], south_east[column]];
                let deviation = (row[column] - on_quad(corners, along[column], v)).abs();
                worst[column] = if deviation > worst[column] { deviation } else { worst[column] };
            }
        }
    }
    worst
}

/// The height of a quad's two triangles, whose diagonal runs from north-east to south-west.
#[inline(always)]
fn on_quad([north_west, north_east, south_west, south_east]: [f32; 4], u: f32, v: f32) -> f32 {
    let past_diagonal = if u + v > 1.0 { u + v - 1.0 } else { 0.0 };
    let twist = north_west + south_east - north_east - south_west;
    north_west + (north_east - north_west) * u + (south_west - north_west) * v + twist * past_diagonal
}
