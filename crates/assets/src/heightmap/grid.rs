//! Walking over samples that are stored row by row.

use std::ops::Range;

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

    /// Calls `visit` with each connected patch of samples for which `belongs` holds, as runs of indices from north to
    /// south. A flood fill would jump between rows, which is slow on a map that is paged from disk.
    pub(super) fn for_each_patch(
        self,
        samples: &[f32],
        belongs: impl Fn(f32) -> bool,
        mut visit: impl FnMut(&[Range<usize>]),
    ) {
        let mut runs: Vec<Run> = Vec::new();
        let mut above = 0..0;
        for row_end in (self.width..=samples.len()).step_by(self.width) {
            let mut end = row_end - self.width;
            while let Some(gap) = position(&samples[end..row_end], &belongs) {
                let (start, this) = (end + gap, runs.len());
                end = position(&samples[start..row_end], |it| !belongs(it)).map_or(row_end, |length| start + length);
                runs.push(Run { indices: start..end, joined: this });
                above.start += runs[above.clone()].iter().take_while(|it| it.indices.end + self.width <= start).count();
                let touching = runs[above.clone()].iter().take_while(|it| it.indices.start + self.width < end).count();
                for other in above.clone().take(touching) {
                    let (ours, theirs) = (first_of_patch(&mut runs, this), first_of_patch(&mut runs, other));
                    runs[ours.max(theirs)].joined = ours.min(theirs);
                }
            }
            above = above.end..runs.len();
        }
        for run in 0..runs.len() {
            runs[run].joined = first_of_patch(&mut runs, run);
        }
        runs.sort_by_key(|run| run.joined);
        let mut patch = Vec::new();
        for runs in runs.chunk_by(|a, b| a.joined == b.joined) {
            patch.clear();
            patch.extend(runs.iter().map(|run| run.indices.clone()));
            visit(&patch);
        }
    }
}

/// Neighbouring samples of one row.
struct Run {
    indices: Range<usize>,
    /// An earlier run of the same patch, or this one if none is known.
    joined: usize,
}

/// Follows a run's links to their end, and shortens them on the way.
fn first_of_patch(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].joined != run {
        runs[run].joined = runs[runs[run].joined].joined;
        run = runs[run].joined;
    }
    run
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_are_those_of_a_flood_fill_on_every_small_grid() {
        let shape = Shape { width: 5, height: 3 };
        for mask in 0..1 << 15 {
            let samples: Vec<f32> = (0..15).map(|index| (mask >> index & 1) as f32).collect();
            let mut left = mask;
            shape.for_each_patch(
                &samples,
                |sample| sample == 1.0,
                |patch| {
                    let (mut flooded, mut waiting) = (0, vec![patch[0].start]);
                    while let Some(index) = waiting.pop() {
                        if left & !flooded & 1 << index != 0 {
                            flooded |= 1 << index;
                            waiting.extend(shape.neighbours(index));
                        }
                    }
                    assert_eq!(patch.iter().cloned().flatten().map(|index| 1 << index).sum::<u32>(), flooded);
                    left -= flooded;
                },
            );
            assert_eq!(left, 0);
        }
    }
}
