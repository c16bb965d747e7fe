//! From a mission's spots to points in the world.

use alula::math::{DVec2, DVec3};
use alula_data::is_same_name;
use anyhow::{Context, Result, ensure};

use super::{Map, Runway};
use crate::content::{Spot, unknown};

const LONGEST_ROW: f64 = 500.0;

impl Map {
    /// The point of a spot, and the compass bearing, in radians, on which its place runs there.
    pub(crate) fn spot(&self, spot: &Spot) -> Result<(DVec3, f64)> {
        ensure!(spot.until.is_none(), "a start is one spot, so it takes no `until`");
        self.measure(spot, spot.along)
    }

    /// Each point of a row, or the one of a single spot, with its bearing.
    pub(crate) fn row(&self, spot: &Spot) -> Result<Vec<(DVec3, f64)>> {
        ensure!(spot.until.is_some() || spot.every.is_none(), "a row with `every` needs an `until`");
        let Some(until) = spot.until else { return Ok(vec![self.measure(spot, spot.along)?]) };
        let every = spot.every.filter(|every| *every > 0.0).context("a row with `until` needs an `every` above 0")?;
        let gaps = ((until - spot.along).abs() / every).floor();
        ensure!(gaps < LONGEST_ROW, "a row has more than {LONGEST_ROW} spots");
        (0..=gaps as u32)
            .map(|gap| self.measure(spot, spot.along + every.copysign(until - spot.along) * f64::from(gap)))
            .collect()
    }

    /// The runway of that name.
    pub(crate) fn runway(&self, name: &str) -> Result<&Runway> {
        let found = self.runways.iter().find(|runway| is_same_name(&runway.name, name));
        found.ok_or_else(|| unknown("runway", name, self.runways.iter().map(|runway| runway.name.as_str())))
    }

    /// The places that are single points, with their names.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = (&str, DVec3)> {
        let points = self.places.iter().filter(|(_, line)| line.len() == 1);
        points.map(|(name, line)| (name.as_str(), DVec3::new(line[0].x, 0.0, line[0].y)))
    }

    fn measure(&self, spot: &Spot, mut along: f64) -> Result<(DVec3, f64)> {
        let line = match &spot.on {
            Some(name) => {
                let found = self.places.iter().find(|(place, _)| is_same_name(place, name));
                found.ok_or_else(|| unknown("place", name, self.places.keys().map(String::as_str)))?.1.as_slice()
            }
            None => &[DVec2::ZERO],
        };
        let (mut from, mut way) = (line[0], DVec2::NEG_Y);
        for (index, pair) in line.windows(2).enumerate() {
            let (direction, length) = (pair[1] - pair[0]).normalize_and_length();
            (from, way) = (pair[0], direction);
            if along <= length || index + 2 == line.len() {
                break;
            }
            along -= length;
        }
        let place = from + way * along + way.perp() * spot.right;
        let point = DVec3::new(place.x, 0.0, place.y);
        ensure!(place.is_finite() && self.beyond_edge(point) < Self::TURN_BACK, "a spot is off the map, at {place:.0}");
        ensure!((0.0..=20_000.0).contains(&spot.up), "`up` is {}, but must be from 0 to 20000", spot.up);
        let height = (self.surface_height(point) + spot.up).max(spot.altitude.unwrap_or(f64::MIN));
        ensure!(height <= 30_000.0, "`altitude` must be at most 30000");
        Ok((point.with_y(height), way.x.atan2(-way.y)))
    }
}
