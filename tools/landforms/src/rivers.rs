//! Stream-power erosion.
//!
//! A river cuts down at a rate of `area^m * slope`, where the area is all the land that drains through it. Where that
//! balances uplift, `slope = uplift / area^m`, so heights follow from the drainage by walking upstream from the
//! outlets. Drainage follows from heights in turn, and a few rounds of the two settle into branching valleys.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{Grid, Ground, Plan, smoothstep};

/// The exponent `m`. Real rivers have 0.4 to 0.6.
const CONCAVITY: f32 = 0.42;
/// The square metres of catchment at which a stream's slope equals the uplift.
const UNIT_AREA: f32 = 90_000.0;
/// Rounds of routing and carving on the coarsest grid and on each finer one.
const ROUNDS: [usize; 5] = [40, 24, 12, 5, 3];

/// Wears `land` towards its balance with the plan's uplift. `level` counts grids from the coarsest, and on the `last`
/// of them valleys also get their floors of sediment.
pub(crate) fn carve(land: &mut Grid, plan: &impl Plan, level: usize, last: bool, random: &mut fastrand::Rng) {
    let grounds: Vec<Ground> = (0..land.heights.len()).map(|index| plan.ground(land.position(index))).collect();
    for (height, ground) in land.heights.iter_mut().zip(&grounds) {
        *height = match *ground {
            Ground::Outlet(fixed) => fixed,
            // Bumps break up the slopes left by the coarser grid, so that new streams can gather on them.
            Ground::Land { uplift, .. } => *height + (random.f32() - 0.5) * land.cell * uplift.min(1.0) * 0.5,
        };
    }
    // Each sample keeps its own leaning among the ways down, or streams would run only in the grid's eight directions.
    let leanings: Vec<u32> = grounds.iter().map(|_| random.u32(..)).collect();
    let rounds = ROUNDS[level.min(ROUNDS.len() - 1)];
    for round in 1..=rounds {
        let drainage = Drainage::of(land, &grounds, &leanings);
        let mut balanced = drainage.balanced_heights(land, &grounds);
        land.heights.iter_mut().zip(&balanced).for_each(|(height, balanced)| *height += 0.45 * (balanced - *height));
        if last && round == rounds {
            drainage.lay_sediment(&mut land.heights, &mut balanced);
        }
    }
}

/// Where a sample's water goes.
struct Link {
    from: u32,
    to: u32,
    metres: f32,
}

struct Drainage {
    /// One for each sample of land, with every river's mouth before its sources.
    links: Vec<Link>,
    /// The square metres that drain through each sample.
    areas: Vec<f32>,
}

impl Drainage {
    /// Floods the land from its outlets, lowest first, which also finds the way out of every hollow.
    fn of(land: &Grid, grounds: &[Ground], leanings: &[u32]) -> Self {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Dry,
            Queued,
            Drained,
        }
        let (side, neighbours) = (land.side, land.neighbours());
        let mut states = vec![State::Drained; grounds.len()];
        for index in land.inner().filter(|&index| matches!(grounds[index], Ground::Land { .. })) {
            states[index] = State::Dry;
        }
        // Adding a large offset makes heights positive, so that their bits sort as they do.
        let entry = |height: f32, index: usize| Reverse(u64::from((height + 4096.0).to_bits()) << 32 | index as u64);
        let mut levels = land.heights.clone();
        let mut queue = BinaryHeap::new();
        for index in land.inner() {
            if states[index] == State::Dry
                && [1, side]
                    .iter()
                    .any(|step| states[index - step] == State::Drained || states[index + step] == State::Drained)
            {
                states[index] = State::Queued;
                queue.push(entry(levels[index], index));
            }
        }

        let mut links = Vec::new();
        while let Some(Reverse(key)) = queue.pop() {
            let index = key as u32 as usize;
            let (mut best, mut link) = (f32::NEG_INFINITY, None);
            for (way, (offset, metres)) in neighbours.into_iter().enumerate() {
                let near = index.wrapping_add_signed(offset);
                match states[near] {
                    State::Drained => {
                        let leaning = 3.0 + (leanings[index] >> (4 * way) & 15) as f32;
                        let pull = (levels[index] - levels[near]) / metres * leaning;
                        if pull > best {
                            (best, link) = (pull, Some(Link { from: index as u32, to: near as u32, metres }));
                        }
                    }
                    State::Dry => {
                        states[near] = State::Queued;
                        levels[near] = levels[near].max(levels[index] + 1e-3 * metres);
                        queue.push(entry(levels[near], near));
                    }
                    State::Queued => {}
                }
            }
            states[index] = State::Drained;
            links.extend(link);
        }

        let mut areas = vec![land.cell * land.cell; grounds.len()];
        for link in links.iter().rev() {
            areas[link.to as usize] += areas[link.from as usize];
        }
        Self { links, areas }
    }

    /// The heights at which these rivers would just keep pace with uplift.
    fn balanced_heights(&self, land: &Grid, grounds: &[Ground]) -> Vec<f32> {
        let neighbours = land.neighbours();
        let mut heights = land.heights.clone();
        self.links.iter().for_each(|link| heights[link.from as usize] = f32::INFINITY);
        for link in &self.links {
            let (index, below) = (link.from as usize, heights[link.to as usize]);
            let Ground::Land { uplift, steepest } = grounds[index] else { continue };
            let stream = uplift * (self.areas[index] / UNIT_AREA).powf(-CONCAVITY);
            // Where water is scarce, the strength of the rock limits the slope.
            let slope = stream * steepest / stream.hypot(steepest);
            // No sample may tower over a neighbour in the next valley: the cliff between them would fall.
            let stable = neighbours
                .map(|(offset, metres)| heights[index.wrapping_add_signed(offset)] + 1.15 * steepest * metres);
            heights[index] = stable.into_iter().fold(below + slope * link.metres, f32::min);
        }
        heights
    }

    /// Fills the bottoms of larger valleys, which gives them flat floors, and fans where they open out.
    fn lay_sediment(&self, heights: &mut [f32], beds: &mut [f32]) {
        beds.copy_from_slice(heights);
        for link in &self.links {
            let (index, below) = (link.from as usize, beds[link.to as usize]);
            let depth = 22.0 * smoothstep(0.0, 1.0, (self.areas[index] / 3e6).sqrt());
            let grade = (heights[index] - heights[link.to as usize]).max(0.0) + 0.02 * link.metres;
            let carried = if depth > 2.0 { (heights[index] + depth).min(below + grade) } else { f32::MIN };
            beds[index] = carried.max(below + 0.012 * link.metres);
        }
        heights.iter_mut().zip(beds).for_each(|(height, bed)| *height = height.max(*bed));
    }
}
