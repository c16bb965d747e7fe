//! Where the island's ranges, valleys and plains are to be. Positions are metres east and south of the centre.

use std::f32::consts::TAU;

use alula_landforms::{Grid, Ground, Noise, Plan, smoothstep};
use alula_math::{FloatExt, Vec2, vec2};

use super::course::{Course, distance_to};

/// Each point of a course is `[x, z, floor, half width]`.
const VALLEY: &[[f32; 4]] = &[
    [2500.0, -1500.0, 468.0, 110.0],
    [1500.0, -1100.0, 440.0, 170.0],
    [400.0, -1450.0, 400.0, 200.0],
    [-800.0, -2150.0, 355.0, 250.0],
    [-2100.0, -2100.0, 315.0, 280.0],
    [-2900.0, -1100.0, 275.0, 220.0],
    [-2800.0, 200.0, 235.0, 240.0],
    [-2400.0, 1100.0, 205.0, 130.0],
    [-2350.0, 1700.0, 180.0, 60.0],
    [-2700.0, 2550.0, 150.0, 150.0],
    [-3700.0, 3300.0, 115.0, 250.0],
    [-4900.0, 3950.0, 80.0, 330.0],
    [-5600.0, 5100.0, 50.0, 340.0],
    [-5900.0, 6500.0, 25.0, 300.0],
    [-6800.0, 7600.0, 6.0, 260.0],
    [-7700.0, 8700.0, -12.0, 260.0],
    [-8800.0, 10200.0, -35.0, 300.0],
];
const CANYON: &[[f32; 4]] = &[
    [3300.0, 1700.0, 400.0, 50.0],
    [4100.0, 2100.0, 345.0, 55.0],
    [4500.0, 2900.0, 300.0, 50.0],
    [4250.0, 3750.0, 262.0, 50.0],
    [4700.0, 4500.0, 230.0, 55.0],
    [5550.0, 4450.0, 202.0, 48.0],
    [6200.0, 3900.0, 176.0, 45.0],
    [7000.0, 4050.0, 150.0, 52.0],
    [7250.0, 4850.0, 124.0, 48.0],
    [6750.0, 5600.0, 98.0, 45.0],
    [6800.0, 6450.0, 72.0, 52.0],
    [7600.0, 6850.0, 46.0, 55.0],
    [8450.0, 6800.0, 22.0, 60.0],
    [9150.0, 7400.0, -4.0, 75.0],
    [9800.0, 8300.0, -25.0, 110.0],
    [10900.0, 9300.0, -40.0, 160.0],
];
/// The high valley that holds the mountain strip.
const GLEN: &[[f32; 4]] = &[
    [-3250.0, -6100.0, 666.0, 120.0],
    [-3500.0, -6100.0, 662.0, 150.0],
    [-4100.0, -6100.0, 655.0, 150.0],
    [-4900.0, -6100.0, 560.0, 120.0],
    [-5900.0, -6050.0, 410.0, 130.0],
    [-7000.0, -5700.0, 255.0, 150.0],
    [-8200.0, -5900.0, 130.0, 190.0],
    [-9300.0, -6700.0, 15.0, 200.0],
    [-10900.0, -7700.0, -35.0, 250.0],
];

pub(super) const LAKE: [Vec2; 2] = [vec2(3650.0, -1950.0), vec2(5500.0, -2700.0)];
pub(super) const LAKE_LEVEL: f32 = 455.0;
pub(super) const RUNWAY: [Vec2; 2] = [vec2(-4500.0, 8000.0), vec2(-2700.0, 8000.0)];
pub(super) const RUNWAY_HEIGHT: f32 = 24.0;

/// Where hard rock pinches the valley, and the bridge crosses it.
pub(super) const GORGE: Vec2 = vec2(-2350.0, 1700.0);

/// The low rise that holds the lake back from the valley.
const SILL: Vec2 = vec2(2850.0, -1650.0);
const MASSIF: Vec2 = vec2(1100.0, -5600.0);
/// The axis of each range, its half width, and its uplift.
const RANGES: [([Vec2; 2], f32, f32); 6] = [
    ([vec2(-6000.0, -7500.0), vec2(-1500.0, -7400.0)], 3300.0, 1.5),
    ([vec2(-6500.0, -3300.0), MASSIF], 5200.0, 1.35),
    ([MASSIF, vec2(7500.0, -4800.0)], 5600.0, 1.5),
    ([MASSIF, MASSIF], 5600.0, 3.4),
    ([vec2(-6500.0, -3300.0), vec2(-5800.0, 1200.0)], 5000.0, 1.3),
    ([vec2(-200.0, 2000.0), vec2(3500.0, -500.0)], 4200.0, 1.25),
];
const TABLELAND: [Vec2; 2] = [vec2(5000.0, 3600.0), vec2(7800.0, 6200.0)];
/// The mouth of each bay, how far it spreads, and how deep it cuts into the coast.
const BAYS: [(Vec2, f32, f32); 6] = [
    (vec2(2300.0, 11_000.0), 5200.0, 3700.0),
    (vec2(-11_500.0, 3500.0), 4200.0, 2900.0),
    (vec2(11_000.0, 700.0), 3300.0, 3100.0),
    (vec2(-4200.0, -11_500.0), 2600.0, 2400.0),
    (vec2(6800.0, -10_000.0), 2000.0, 2300.0),
    (vec2(10_200.0, 8800.0), 2500.0, 700.0),
];
/// The centre and radius of each.
const ISLETS: [(Vec2, f32); 4] = [
    (vec2(2600.0, 11_600.0), 900.0),
    (vec2(4300.0, 12_500.0), 480.0),
    (vec2(-11_900.0, 4600.0), 750.0),
    (vec2(-9700.0, 10_700.0), 560.0),
];
/// Metres from one hard bed of the tableland to the next.
const BED: f32 = 120.0;
/// The low ground that the runway and its approaches lie on.
const PLAIN: [Vec2; 2] = [vec2(-6000.0, 8200.0), vec2(-500.0, 8200.0)];

pub(super) struct Layout {
    pub noise: Noise,
    pub valley: Course,
    pub canyon: Course,
    pub glen: Course,
}

impl Layout {
    pub(super) fn new(seed: u64) -> Self {
        let [valley, canyon, glen] = [VALLEY, CANYON, GLEN].map(Course::through);
        Self { noise: Noise::new(seed), valley, canyon, glen }
    }

    /// Metres inside the line where the land starts to rise from the sea bed. The sea drowns the valleys within it.
    fn inland(&self, at: Vec2) -> f32 {
        let at = at + self.noise.warp(at, 2600.0, 4) * 420.0;
        let bay = |&(centre, reach, depth): &(Vec2, f32, f32)| depth * smoothstep(reach, 0.0, at.distance(centre));
        let radius = (13_000.0 + 1150.0 * self.noise.other(1).at(at, 5200.0, 4)).min(14_300.0);
        let islets = ISLETS.iter().map(|&(centre, radius)| radius - at.distance(centre));
        islets.fold(radius - BAYS.iter().map(bay).sum::<f32>() - at.length(), f32::max)
    }

    /// From 0 to 1, how much the coast here is beach and not cliff.
    pub(super) fn sandiness(&self, at: Vec2) -> f32 {
        let on_islet = ISLETS.iter().map(|&(centre, radius)| smoothstep(1.8 * radius, radius, at.distance(centre)));
        smoothstep(-0.3, 0.2, self.noise.other(9).at(at, 4200.0, 2)) * (1.0 - on_islet.fold(0.0, f32::max))
    }

    /// From 0 to 1, how much the rock is the tableland's.
    fn tableland(&self, at: Vec2) -> f32 {
        smoothstep(3000.0, 1700.0, distance_to(TABLELAND, at + self.noise.warp(at, 1900.0, 3) * 600.0))
    }

    /// The height of a course's floor, where `at` is on one.
    fn floor(&self, at: Vec2) -> Option<f32> {
        [&self.valley, &self.canyon, &self.glen].into_iter().find_map(|course| {
            let (station, distance) = course.nearest(at, 520.0)?;
            let across = distance / (station.half_width * (0.9 + 0.3 * self.noise.other(2).at(at, 520.0, 3)));
            let swell = 1.0 + self.noise.other(3).at(at, 260.0, 2);
            (across < 1.0).then_some(station.floor + 0.03 * station.half_width * across * across * swell)
        })
    }
}

impl Plan for Layout {
    fn ground(&self, at: Vec2) -> Ground {
        let inland = self.inland(at);
        if inland < 0.0 {
            return Ground::Outlet((0.03 * inland - 24.0).max(-90.0));
        }
        if let Some(floor) = self.floor(at) {
            return Ground::Outlet(floor);
        }
        let bent = at + self.noise.warp(at, 1700.0, 3) * 330.0;
        let from_lake = distance_to(LAKE, at + self.noise.other(10).warp(at, 1100.0, 3) * 270.0);
        if from_lake < 400.0 {
            return Ground::Outlet(LAKE_LEVEL - 45.0 - 15.0 * smoothstep(400.0, 100.0, from_lake));
        }
        let from_runway = distance_to(RUNWAY, at);
        if from_runway < 300.0 {
            return Ground::Outlet(RUNWAY_HEIGHT);
        }

        let range = |&(axis, reach, uplift): &([Vec2; 2], f32, f32)| {
            uplift * smoothstep(reach, 0.15 * reach, distance_to(axis, bent))
        };
        let ranges = RANGES.iter().map(range).fold(0.0, f32::max);
        let hills = (0.24 + 0.17 * self.noise.other(4).at(at, 3800.0, 2)).max(0.08);
        let plain = smoothstep(3600.0, 500.0, distance_to(PLAIN, at));
        let strand = self.sandiness(at) * smoothstep(1500.0, 400.0, inland);
        let sill = 0.93 * smoothstep(800.0, 250.0, at.distance(SILL));
        let lowland = plain.max(strand).max(sill);
        let rock = 1.0 + 0.4 * self.noise.other(5).at(at, 1100.0, 3);
        let uplift = ((hills + ranges) * (1.0 - lowland) + 0.028 * lowland) * rock;

        let layered = self.tableland(at).max(0.7 * smoothstep(650.0, 250.0, at.distance(GORGE)));
        match Ground::rising(uplift, self.noise.other(6).at(at, 640.0, 5)) {
            Ground::Land { uplift, steepest } => {
                Ground::Land { uplift: uplift.lerp(1.45 * rock, layered), steepest: steepest.lerp(1.6, layered) }
            }
            outlet => outlet,
        }
    }

    /// Planes the top off the tableland, and wears its beds of hard and soft rock into cliffs and ledges.
    fn sculpt(&self, land: &mut Grid) {
        land.reshape(TABLELAND[0] - 4500.0, TABLELAND[1] + 4500.0, |at, height| {
            let table =
                590.0 - 0.045 * (at - TABLELAND[0]).dot(vec2(0.73, 0.68)) + 22.0 * self.noise.other(7).at(at, 900.0, 3);
            let planed = height.min(table + 0.09 * (height - table));
            let phase = (planed + 14.0 * self.noise.other(8).at(at, 700.0, 2)) / BED * TAU;
            let off_floor =
                self.canyon.nearest(at, 160.0).map_or(1.0, |(_, distance)| smoothstep(50.0, 130.0, distance));
            let ledges = 0.95 * BED / TAU * phase.sin() * off_floor * smoothstep(0.0, 40.0, height.min(table - height));
            height.lerp(planed + ledges, smoothstep(0.0, 0.7, self.tableland(at)))
        });
    }
}
