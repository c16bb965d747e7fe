//! Walking over samples that are stored row by row.

/// The size of a grid.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    /// The samples west, east, north and south of `index`. Past an edge, it stands in for its own neighbour.
    pub(super) fn neighbours(self, index: usize) -> [usize; 4] {
        let (column, row) = (index % self.width, index / self.width);
        [
            index - usize::from(column > 0),
            index + usize::from(column + 1 < self.width),
            if row > 0 { index - self.width } else { index },
            if row + 1 < self.height { index + self.width } else { index },
        ]
    }

    /// Calls `visit` with the indices of each connected patch of samples for which `belongs` holds.
    pub(super) fn for_each_patch(self, samples: &[f32], belongs: impl Fn(f32) -> bool, mut visit: impl FnMut(&[u32])) {
        let mut waiting: Vec<bool> = samples.iter().map(|&sample| belongs(sample)).collect();
        let mut patch = Vec::new();
        for start in 0..waiting.len() {
            if !std::mem::take(&mut waiting[start]) {
                continue;
            }
            patch.clear();
            patch.push(start as u32);
            let mut next = 0;
            while let Some(&index) = patch.get(next) {
                let neighbours = self.neighbours(index as usize).into_iter();
                patch.extend(neighbours.filter(|&near| std::mem::take(&mut waiting[near])).map(|near| near as u32));
                next += 1;
            }
            visit(&patch);
        }
    }
}

/// The lowest and highest samples, unless all are void.
pub(super) fn range(samples: &[f32]) -> Option<(f32, f32)> {
    // Separate lanes and plain comparisons let the compiler use vector instructions.
    const LANES: usize = 16;
    let (mut lows, mut highs) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
    let (blocks, rest) = samples.as_chunks::<LANES>();
    for block in blocks {
        for lane in 0..LANES {
            lows[lane] = if block[lane] < lows[lane] { block[lane] } else { lows[lane] };
            highs[lane] = if block[lane] > highs[lane] { block[lane] } else { highs[lane] };
        }
    }
    let low = lows.iter().chain(rest).copied().fold(f32::INFINITY, f32::min);
    let high = highs.iter().chain(rest).copied().fold(f32::NEG_INFINITY, f32::max);
    (low <= high).then_some((low, high))
}

/// Like [`Iterator::position`], in blocks that the compiler can test with vector instructions.
pub(super) fn position(samples: &[f32], holds: impl Fn(f32) -> bool) -> Option<usize> {
    const BLOCK: usize = 64;
    let any = |block: &[f32; BLOCK]| block.iter().fold(0, |found, &sample| found | u32::from(holds(sample))) != 0;
    let start = BLOCK * samples.as_chunks().0.iter().take_while(|block| !any(block)).count();
    Some(start + samples[start..].iter().position(|&sample| holds(sample))?)
}
