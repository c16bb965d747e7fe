//! Makes any elevation file into a place: finds its lakes, gives it a coast and fills in its detail.

use alula_assets::HeightField;
use alula_math::{DVec2, DVec3, IVec2, UVec2, Vec2};

use super::{
    Landscape, Scenery, basins, gullies,
    sheet::{Region, Sheet, ramp, saturate},
};
use crate::{Grid, Terrain, TerrainError};

/// Cells are halved until they are this small or this many along a side.
const FINE_CELL: f64 = 12.0;
const MOST_SAMPLES: i32 = 3400;

impl Landscape {
    /// A landscape from heights of unknown origin, with no tuning.
    ///
    /// Level basins become lakes, land that is cut off by the map's edge runs on down to a coast, and a coarse map is
    /// given finer cells with gullies in them. The middle stays at the origin. Use [`new`](Self::new) to keep every
    /// height as it is.
    pub fn from_field(mut field: HeightField) -> Result<Self, TerrainError> {
        let surround = Surround::new(&mut field)?;
        let lakes = surround.lakes().to_vec();
        let size = surround.grid().samples;
        let mut metres = vec![0.0; size.element_product() as usize];
        (0..).zip(metres.chunks_mut(size.x as usize)).for_each(|(row, metres)| surround.fill_row(row, metres));
        field = HeightField { width: size.x, height: size.y, cell: field.cell, metres };
        while field.cell.max_element() > FINE_CELL && 2 * field.width.max(field.height) as i32 <= MOST_SAMPLES {
            field = refined(field);
        }
        Ok(Self::new(Terrain::new(&field)?, Scenery { lakes, ..Scenery::default() }))
    }
}

/// Halves the cells.
fn refined(field: HeightField) -> HeightField {
    let size = UVec2::new(field.width, field.height).as_ivec2();
    let coarse = Sheet { region: Region { origin: IVec2::ZERO, size }, values: field.metres };
    let (region, cell) = (Region { origin: IVec2::ZERO, size: size * 2 }, field.cell / 2.0);
    let padded = Sheet::from_fn(region.grown(1).parent(), |at| *coarse.clamped(at));
    let fine = gullies::carve(&padded.doubled(region.grown(1)), region, cell.as_vec2(), field.width);
    HeightField { width: field.width * 2, height: field.height * 2, cell, metres: fine.values }
}

/// A height field with a margin in which its land, mirrored, sinks into the sea, so that the world has no cut edge.
///
/// A field whose whole edge is under water gets no margin. One that is too small for its height above the sea is
/// lowered to stand just above it.
pub struct Surround<'a> {
    field: &'a HeightField,
    grid: Grid,
    margin: IVec2,
    /// Metres that the land has sunk by the outer edge.
    sinking: f32,
    lowering: f32,
    lakes: Vec<DVec3>,
}

impl<'a> Surround<'a> {
    const SEA_BED: f32 = -80.0;

    /// Digs the beds of the field's lakes, and plans the margin.
    pub fn new(field: &'a mut HeightField) -> Result<Self, TerrainError> {
        let mut inner = Grid::of(field)?;
        let mut lakes = basins::dig(field, &inner);
        if !lakes.is_empty() {
            inner = Grid::of(field)?;
        }
        let rows = || field.metres.chunks(field.width as usize);
        let ends = rows().take(1).chain(rows().next_back()).flatten().copied();
        let (mut highest, mut highest_edge) = (0.0, ends.fold(f32::MIN, f32::max));
        // In one pass, since a pass over the sides alone would page in a mapped field all at once.
        for row in rows() {
            highest = row.iter().copied().fold(highest, f32::max);
            highest_edge = highest_edge.max(row[0]).max(row[row.len() - 1]);
        }
        if highest_edge < 0.0 {
            return Ok(Self { field, grid: inner, margin: IVec2::ZERO, sinking: 0.0, lowering: 0.0, lakes });
        }
        let metres = (0.14 * inner.size().max_element()).max(5.0 * f64::from(highest_edge)).min(20_000.0);
        let margin =
            (DVec2::splat(metres) / inner.cell).ceil().as_uvec2().min(inner.samples * 2).min(UVec2::splat(1024));
        let room = (margin.as_dvec2() * inner.cell).min_element() as f32;
        let lowering = if highest_edge > 0.4 * room { (inner.base as f32 - 10.0).floor().max(0.0) } else { 0.0 };
        let lowest = inner.base.min(Self::SEA_BED.into());
        let grid = Grid::new(inner.samples + 2 * margin, inner.cell, lowest, (highest - lowering).into())?;
        let sinking = 0.3 * (highest_edge - lowering) - Self::SEA_BED;
        lakes.iter_mut().for_each(|lake| lake.y -= f64::from(lowering));
        Ok(Self { field, grid, margin: margin.as_ivec2(), sinking, lowering, lakes })
    }

    /// A point on the surface of each wide, level basin.
    pub fn lakes(&self) -> &[DVec3] {
        &self.lakes
    }

    /// Metres by which the whole field is lowered. It is 0 unless the field would otherwise stand on a pillar.
    pub fn lowering(&self) -> f32 {
        self.lowering
    }

    /// The lattice of the field with its margin.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Gives the heights of one of its rows.
    pub fn fill_row(&self, row: u32, metres: &mut [f32]) {
        let last = UVec2::new(self.field.width, self.field.height).as_ivec2() - 1;
        let height_at =
            |at: IVec2| self.field.metres[at.y as usize * self.field.width as usize + at.x as usize] - self.lowering;
        for (column, metres) in (0..).zip(metres) {
            let at = IVec2::new(column, row as i32) - self.margin;
            let outside = (-at).max(at - last).max(IVec2::ZERO);
            if outside == IVec2::ZERO {
                *metres = height_at(at);
                continue;
            }
            let (out, around) = (outside.as_vec2() / self.margin.as_vec2(), at.as_vec2() / self.margin.as_vec2());
            // Sliding the mirror image along the edge breaks its symmetry, and the waves make bays and capes.
            let slid = at + (Vec2::new(out.y, out.x) * self.margin.as_vec2() * 0.45).as_ivec2();
            let source = last - (slid.rem_euclid(2 * last) - last).abs();
            let height = height_at(source);
            let waves = (2.1 * around.x + 1.3 * around.y).sin() + (1.2 * around.x - 2.7 * around.y).sin();
            let sunk = ramp(0.0, 1.0, out.length() * (1.0 + 0.16 * (waves + 2.0)));
            let lowered = height * (1.0 - sunk) - self.sinking * sunk;
            *metres = lowered.max(Self::SEA_BED + (height - Self::SEA_BED).min(0.0) * saturate(1.0 - sunk));
        }
    }
}
