//! The reach of a lake.

use alula_math::{DVec2, DVec3, IVec2};

use super::sheet::{Region, Sheet};
use crate::Terrain;

/// A lake is traced on the finest level of the terrain at which it stays within this many cells of its source.
const REACH: i32 = 2048;

/// Still water above the sea.
#[derive(Clone)]
pub struct Lake {
    height: f64,
    /// The world's X and Z at the corner of cell 0, and the size of a cell.
    origin: DVec2,
    cell: DVec2,
    /// The cells with a corner under water.
    wet: Sheet<bool>,
}

impl Lake {
    /// Floods outwards from a point on its surface. `None` if that is underground or off the map, or drains into the sea.
    pub(crate) fn flood(terrain: &Terrain, source: DVec3, has_sea: bool) -> Option<Self> {
        let on_map = source.is_finite() && terrain.contains(source.x, source.z);
        let mut levels = (0..=terrain.layout().top).filter(|_| on_map);
        let (level, under_water) = levels.find_map(|level| Some((level, trace(terrain, source, level, has_sea)?)))?;
        let (grid, Submerged { samples, first, last }) = (terrain.grid(), under_water);
        (first.x <= last.x).then(|| {
            let region = Region { origin: first - 1, size: last - first + 2 };
            let wet =
                Sheet::from_fn(region, |cell| Region::square(cell, 2).texels().any(|corner| *samples.clamped(corner)));
            Self { height: source.y, origin: grid.to_world(DVec2::ZERO), cell: grid.cell * f64::from(1 << level), wet }
        })
    }

    /// The height of its surface.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Whether its water, or the shore just above it, is at that X and Z.
    #[inline]
    pub fn covers(&self, place: DVec2) -> bool {
        let (cell, Region { origin, size }) = ((place - self.origin) / self.cell, self.wet.region);
        let within = cell - origin.as_dvec2();
        within.cmpge(DVec2::ZERO).all() && within.cmplt(size.as_dvec2()).all() && self.wet[origin + within.as_ivec2()]
    }

    /// The lowest and highest X and Z that it covers.
    pub fn bounds(&self) -> [DVec2; 2] {
        let Region { origin, size } = self.wet.region;
        [origin, origin + size].map(|corner| self.origin + corner.as_dvec2() * self.cell)
    }

    /// Rectangles that together are all that it covers, each as its lowest and highest X and Z.
    pub fn strips(&self) -> Vec<[DVec2; 2]> {
        let Region { origin, size } = self.wet.region;
        let mut strips = Vec::new();
        for (y, row) in (origin.y..).zip(self.wet.values.chunks(size.x as usize)) {
            let mut x = origin.x;
            // Short pieces, since the haze over them is worked out at their corners.
            let pieces = row.chunks((row.len() / 32).max(32));
            for run in pieces.flat_map(|piece| piece.chunk_by(|a, b| a == b)) {
                let corners = [IVec2::new(x, y), IVec2::new(x + run.len() as i32, y + 1)];
                strips.extend(run[0].then(|| corners.map(|corner| self.origin + corner.as_dvec2() * self.cell)));
                x = corners[1].x;
            }
        }
        strips
    }
}

/// The samples of one level that water covers, and the least and greatest place among them.
struct Submerged {
    samples: Sheet<bool>,
    first: IVec2,
    last: IVec2,
}

/// `None` if the water runs on out of reach. It covers nothing if it drains into the open sea.
fn trace(terrain: &Terrain, source: DVec3, level: u32, has_sea: bool) -> Option<Submerged> {
    let grid = terrain.grid();
    let size = (grid.cells() >> level).as_ivec2() + 1;
    let start = (grid.to_sample(DVec2::new(source.x, source.z)) / f64::from(1 << level)).round().as_ivec2();
    let (origin, end) = ((start - REACH).max(IVec2::ZERO), (start + REACH).min(size));
    let region = Region { origin, size: end - origin };
    let mut samples = Sheet { region, values: vec![false; region.size.element_product() as usize] };
    let (mut open, mut first, mut last) = (vec![start], IVec2::MAX, IVec2::MIN);
    while let Some(at) = open.pop() {
        if at.cmplt(IVec2::ZERO).any() || at.cmpge(size).any() || f64::from(terrain.sample(level, at)) >= source.y {
            continue;
        }
        if at.cmplt(origin).any() || at.cmpge(end).any() {
            return None;
        }
        let is_edge = at.min(size - 1 - at).min_element() == 0;
        if has_sea && is_edge && terrain.sample(level, at) < 0.0 && source.y > 0.0 {
            return Some(Submerged { samples, first: IVec2::MAX, last: IVec2::MIN });
        }
        if !std::mem::replace(&mut samples[at], true) {
            (first, last) = (first.min(at), last.max(at));
            open.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step));
        }
    }
    Some(Submerged { samples, first, last })
}
