//! Where a map lies on the Earth, and how large that makes its cells.

use alula_math::DVec2;

use super::{Heightmap, grid};

const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
const MERCATOR_CODES: [u16; 3] = [3395, 3785, 3857];

pub(super) const FOOT: f64 = 0.3048;
pub(super) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// A map's position, in coordinates that grow to the east and to the north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// What the coordinates measure.
    pub coordinates: Coordinates,
    /// The outer corner of the north-west cell. Samples lie at the centres of cells.
    pub corner: DVec2,
    /// The size of a cell.
    pub step: DVec2,
}

/// What a [`Place`]'s coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinates {
    /// Longitude and latitude, taken to be on WGS 84.
    Degrees,
    /// Metres on a flat map.
    Projected {
        /// The projection's EPSG code, where it is known and counts in metres.
        epsg: Option<u16>,
    },
}

impl Place {
    /// A place on an unnamed flat map.
    pub(super) fn flat(corner: DVec2, step: DVec2) -> Self {
        Self { coordinates: Coordinates::Projected { epsg: None }, corner, step }
    }

    /// Whether coordinates of no stated unit are degrees: they fit on the globe, and would be absurd as metres.
    pub(super) fn looks_like_degrees(&self, map: &Heightmap) -> bool {
        let extent = self.step * DVec2::new(map.width.into(), map.height.into());
        let (west, north) = (self.corner.x, self.corner.y);
        let fits = west >= -181.0 && west + extent.x <= 361.0 && north <= 91.0 && north - extent.y >= -91.0;
        let step = self.step.max_element();
        let relief = || grid::range(&map.samples).map_or(0.0, |(low, high)| f64::from(high - low));
        fits && (step < 0.01 || step < 1.0 && relief() > 4.0 * extent.max_element())
    }

    /// Ground metres across a cell in the middle one of `rows`, unless the figures are nonsense.
    pub(super) fn ground_cell(&self, rows: u32) -> Option<DVec2> {
        let middle = self.corner.y - self.step.y * f64::from(rows) / 2.0;
        let metres_per_unit = match self.coordinates {
            Coordinates::Degrees => metres_per_degree(middle),
            Coordinates::Projected { epsg: Some(code) } if MERCATOR_CODES.contains(&code) => {
                DVec2::splat((middle / EQUATORIAL_RADIUS).cosh().recip())
            }
            Coordinates::Projected { .. } => DVec2::ONE,
        };
        let cell = self.step * metres_per_unit;
        cell.to_array().iter().all(|metres| (1e-6..1e7).contains(metres)).then_some(cell)
    }
}

/// The length of a degree of longitude and of latitude.
fn metres_per_degree(latitude: f64) -> DVec2 {
    let (sin, cos) = latitude.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let degree = (EQUATORIAL_RADIUS / flattening.sqrt()).to_radians();
    degree * DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / flattening)
}
