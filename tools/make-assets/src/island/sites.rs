//! Earthworks on the eroded island, and the list of where they are.

use alula_landforms::{Grid, smoothstep};
use alula_math::{Vec2, vec2};
use anyhow::{Context, Result, ensure};

use super::{
    course::{Course, distance_to},
    layout::{GORGE, LAKE, LAKE_LEVEL, Layout, RUNWAY, RUNWAY_HEIGHT},
};

/// From the threshold, which is approached up the glen.
const STRIP: [Vec2; 2] = [vec2(-4050.0, -6100.0), vec2(-3550.0, -6100.0)];
const APRON: [Vec2; 2] = [vec2(-3800.0, 7840.0), vec2(-3400.0, 7840.0)];
const ACROSS_GORGE: Vec2 = vec2(0.992, 0.124);
const BRIDGE_DECK: f32 = 275.0;
const VILLAGES: [(&str, Vec2); 4] = [
    ("Highmead", vec2(-1500.0, -2300.0)),
    ("Millbeck", vec2(-5050.0, 4150.0)),
    ("Saltings", vec2(-6050.0, 6950.0)),
    ("Glenfoot", vec2(-8300.0, -5950.0)),
];
/// The lighthouse stands on the high ground nearest to this point at sea.
const OFF_HEADLAND: Vec2 = vec2(-4500.0, 15_000.0);

/// Level ground round a segment.
#[derive(Clone, Copy)]
struct Pad {
    axis: [Vec2; 2],
    radius: f32,
    height: f32,
}

impl Pad {
    fn round(centre: Vec2, radius: f32, height: f32) -> Self {
        Self { axis: [centre; 2], radius, height: height.round() }
    }

    /// Levels the pad, and eases the ground back to what it was over `margin` metres.
    fn level(self, land: &mut Grid, margin: f32) -> Self {
        // One more cell keeps every triangle under the pad flat.
        let flat = self.radius + 1.5 * land.cell;
        let (start, end) = (self.axis[0].min(self.axis[1]), self.axis[0].max(self.axis[1]));
        land.reshape(start - flat - margin, end + flat + margin, |at, height| {
            self.height + (height - self.height) * smoothstep(flat, flat + margin, distance_to(self.axis, at))
        });
        self
    }

    /// Cuts away whatever would stand in a glide of 2 degrees to the pad's first end.
    fn clear_approach(self, land: &mut Grid) {
        let outward = (self.axis[0] - self.axis[1]).normalize();
        let far = self.axis[0] + outward * 3000.0;
        land.reshape(far.min(self.axis[0]) - 900.0, far.max(self.axis[0]) + 900.0, |at, height| {
            let out = (at - self.axis[0]).dot(outward).max(0.0);
            let aside = (distance_to([self.axis[0], far], at) - self.radius - 0.03 * out).max(0.0);
            height.min(self.height + 0.025 * out + 4e-6 * out * out + 0.08 * aside + 0.002 * aside * aside)
        });
    }

    fn ends(self) -> String {
        format!("ends = [{}, {}]", point(self.axis[0], self.height), point(self.axis[1], self.height))
    }

    fn circle(self) -> String {
        format!("centre = {}\nradius = {:.1}", point(self.axis[0], self.height), self.radius)
    }
}

pub(super) struct Sites {
    runway: Pad,
    apron: Pad,
    strip: Pad,
    bridge: Pad,
    villages: [Pad; VILLAGES.len()],
    lighthouse: Pad,
}

impl Sites {
    pub(super) fn build(land: &mut Grid, layout: &Layout) -> Result<Self> {
        spread_beaches(land, layout);
        let runway = Pad { axis: RUNWAY, radius: 110.0, height: RUNWAY_HEIGHT };
        let strip = Pad { axis: STRIP, radius: 45.0, height: land.height(STRIP[0].midpoint(STRIP[1])).round() };
        for pad in [runway, Pad { axis: [RUNWAY[1], RUNWAY[0]], ..runway }] {
            pad.clear_approach(land);
        }
        let bridge = [abutment(land, -ACROSS_GORGE)?, abutment(land, ACROSS_GORGE)?];
        let headland =
            (0..land.heights.len()).filter(|&index| land.heights[index] > 22.0).map(|index| land.position(index));
        let headland = headland.min_by_key(|at| at.distance(OFF_HEADLAND) as u32).context("there is no land")?;
        ensure!(holds_lake(land), "the lake leaks");
        Ok(Self {
            bridge: Pad { axis: bridge, radius: 0.0, height: BRIDGE_DECK },
            villages: VILLAGES.map(|(_, at)| Pad::round(at, 130.0, land.height(at)).level(land, 130.0)),
            lighthouse: Pad::round(headland, 20.0, land.height(headland)).level(land, 45.0),
            apron: Pad { axis: APRON, radius: 90.0, ..runway }.level(land, 150.0),
            runway: runway.level(land, 900.0),
            strip: strip.level(land, 100.0),
        })
    }

    pub(super) fn to_toml(&self, land: &Grid, layout: &Layout) -> String {
        let line = |course: &Course| {
            let stations = || course.stations.iter().step_by(2).filter(|station| station.floor > -5.0);
            let points: Vec<String> =
                stations().map(|station| point(station.at, land.height(station.at).max(0.0))).collect();
            let widths: Vec<String> = stations().map(|station| format!("{:.0}.0", 2.0 * station.half_width)).collect();
            let list = |items: &[String], each| {
                items.chunks(each).map(|row| format!("    {},\n", row.join(", "))).collect::<String>()
            };
            format!("line = [\n{}]\nwidths = [\n{}]", list(&points, 4), list(&widths, 16))
        };
        let top = (0..land.heights.len()).max_by(|&a, &b| land.heights[a].total_cmp(&land.heights[b])).unwrap_or(0);
        let mut tables = vec![
            "# Places on island.png, made with it by `cargo run -p alula-make-assets island`.\n\
             # Points are [x, y, z] in metres: east, up and south from the centre, at sea level.\n\
             # A line runs along a floor from its head to the sea, with the floor's width at each point."
                .into(),
            format!("summit = {}", point(land.position(top), land.heights[top])),
            format!("[lake]\ncentre = {}", point(LAKE[0].midpoint(LAKE[1]), LAKE_LEVEL)),
            format!("[runway]\n{}\nwidth = 45.0\nlevel_radius = {:.1}", self.runway.ends(), self.runway.radius),
            format!("[apron]\n{}\nlevel_radius = {:.1}", self.apron.ends(), self.apron.radius),
            format!("[strip]\n{}\nwidth = 24.0\nlevel_radius = {:.1}", self.strip.ends(), self.strip.radius),
            format!("[bridge]\n{}", self.bridge.ends()),
            format!("[lighthouse]\n{}", self.lighthouse.circle()),
        ];
        let villages = VILLAGES.iter().zip(self.villages);
        tables.extend(villages.map(|((name, _), pad)| format!("[[villages]]\nname = \"{name}\"\n{}", pad.circle())));
        let courses = [("valley", &layout.valley), ("canyon", &layout.canyon), ("glen", &layout.glen)];
        tables.extend(courses.map(|(name, course)| format!("[{name}]\n{}", line(course))));
        tables.join("\n\n") + "\n"
    }
}

/// Levels a seat for the bridge where the side of the gorge reaches its deck.
fn abutment(land: &mut Grid, outward: Vec2) -> Result<Vec2> {
    let mut climb = (0..400).map(|metres| (GORGE + outward * metres as f32).round());
    let end = climb.find(|&at| land.height(at) >= BRIDGE_DECK).context("the gorge is too low for the bridge")?;
    Pad { axis: [end; 2], radius: 5.0, height: BRIDGE_DECK }.level(land, 35.0);
    Ok(end)
}

fn point(at: Vec2, height: f32) -> String {
    format!("[{:.0}.0, {height:.1}, {:.0}.0]", at.x, at.y)
}

/// Flattens the ground near sea level along some of the coast, as waves do with sand.
fn spread_beaches(land: &mut Grid, layout: &Layout) {
    land.reshape(Vec2::MIN, Vec2::MAX, |at, height| {
        const REACH: f32 = 14.0;
        if height.abs() > REACH {
            return height;
        }
        let sand = layout.sandiness(at);
        height * (1.0 - 0.55 * sand * smoothstep(REACH, 0.2 * REACH, height.abs()))
    });
}

/// Whether water at the lake's level stays near the lake.
fn holds_lake(land: &Grid) -> bool {
    let mut wet = vec![false; land.heights.len()];
    let mut waiting = vec![land.index(LAKE[0].midpoint(LAKE[1]))];
    while let Some(index) = waiting.pop() {
        if land.heights[index] < LAKE_LEVEL + 2.0 && !std::mem::replace(&mut wet[index], true) {
            if distance_to(LAKE, land.position(index)) > 1500.0 {
                return false;
            }
            waiting.extend([index - 1, index + 1, index - land.side, index + land.side]);
        }
    }
    true
}
