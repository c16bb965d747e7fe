//! A square of heights that is being worked on.

use alula_assets::HeightField;
use alula_math::{DVec2, Vec2};

/// Heights in metres on a square that is centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Samples along each side.
    pub side: usize,
    /// Metres between samples.
    pub cell: f32,
    /// Row by row, from the north-west.
    pub heights: Vec<f32>,
}

impl Grid {
    pub(crate) fn flat(side: usize, extent: f32) -> Self {
        Self { side, cell: extent / (side - 1) as f32, heights: vec![0.0; side * side] }
    }

    fn extent(&self) -> f32 {
        self.cell * (self.side - 1) as f32
    }

    /// Metres east and south of the centre.
    pub fn position(&self, index: usize) -> Vec2 {
        Vec2::new((index % self.side) as f32, (index / self.side) as f32) * self.cell - self.extent() / 2.0
    }

    /// The index of the sample nearest to a position.
    pub fn index(&self, at: Vec2) -> usize {
        let [column, row] =
            ((at + self.extent() / 2.0) / self.cell).round().to_array().map(|at| (at as usize).min(self.side - 1));
        row * self.side + column
    }

    /// The height of the sample nearest to a position.
    pub fn height(&self, at: Vec2) -> f32 {
        self.heights[self.index(at)]
    }

    /// Replaces each height between two corners with what `change` makes of its position and it.
    pub fn reshape(&mut self, north_west: Vec2, south_east: Vec2, change: impl Fn(Vec2, f32) -> f32) {
        let (first, last, side) = (self.index(north_west), self.index(south_east), self.side);
        for row in first / side..=last / side {
            for index in row * side + first % side..=row * side + last % side {
                self.heights[index] = change(self.position(index), self.heights[index]);
            }
        }
    }

    /// The samples that have neighbours all round.
    pub(crate) fn inner(&self) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        (1..side - 1).flat_map(move |row| row * side + 1..(row + 1) * side - 1)
    }

    /// The index offsets of an inner sample's eight neighbours, and the metres to each.
    pub(crate) fn neighbours(&self) -> [(isize, f32); 8] {
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        steps.map(|(east, south)| (south * self.side as isize + east, self.cell * (east as f32).hypot(south as f32)))
    }

    /// The rise for each metre at an inner sample.
    pub(crate) fn slope(&self, index: usize) -> f32 {
        let rise = |step: usize| self.heights[index + step] - self.heights[index - step];
        Vec2::new(rise(1), rise(self.side)).length() / (2.0 * self.cell)
    }

    /// Moves each inner sample towards the mean of its neighbours, by the fraction that `rate` gives for its index and
    /// its depth below that mean.
    pub(crate) fn diffuse(&mut self, rate: impl Fn(usize, f32) -> f32) {
        let (before, side) = (self.heights.clone(), self.side);
        for index in self.inner() {
            let mean = (before[index - 1] + before[index + 1] + before[index - side] + before[index + side]) / 4.0;
            let hollow = mean - before[index];
            self.heights[index] += hollow * rate(index, hollow);
        }
    }

    /// The same land on another number of samples, by Catmull-Rom interpolation.
    pub(crate) fn resized(&self, side: usize) -> Self {
        let taps: Vec<[(usize, f32); 4]> = (0..side)
            .map(|at| {
                let source = at as f32 * (self.side - 1) as f32 / (side - 1) as f32;
                let (t, u) = (source.fract(), 1.0 - source.fract());
                let weights = [-t * u * u, 2.0 + t * t * (3.0 * t - 5.0), 2.0 + u * u * (3.0 * u - 5.0), -u * t * t];
                std::array::from_fn(|tap| ((source as usize + tap).clamp(1, self.side) - 1, weights[tap] / 2.0))
            })
            .collect();
        let mut resized = Self::flat(side, self.extent());
        let mut line = vec![0.0; self.side];
        for (row, down) in resized.heights.chunks_mut(side).zip(&taps) {
            for (column, height) in line.iter_mut().enumerate() {
                *height = down.iter().map(|&(source, weight)| self.heights[source * self.side + column] * weight).sum();
            }
            for (height, across) in row.iter_mut().zip(&taps) {
                *height = across.iter().map(|&(source, weight)| line[source] * weight).sum();
            }
        }
        resized
    }
}

impl From<Grid> for HeightField {
    fn from(grid: Grid) -> Self {
        let side = grid.side as u32;
        Self { width: side, height: side, cell: DVec2::splat(grid.cell.into()), metres: grid.heights }
    }
}
