//! Rectangles of values, and doubling their resolution.
//!
//! Texel `i` of a level covers texels `2i` and `2i + 1` of the next finer one. Every value depends only on its place, so
//! sheets that overlap agree exactly.

use std::ops::{Add, Index, IndexMut, Mul};

use alula_math::{IVec2, Vec2, Vec4};

/// A rectangle of texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub origin: IVec2,
    pub size: IVec2,
}

impl Region {
    pub(crate) fn square(origin: IVec2, side: i32) -> Self {
        Self { origin, size: IVec2::splat(side) }
    }

    pub(crate) fn grown(self, border: i32) -> Self {
        Self { origin: self.origin - border, size: self.size + 2 * border }
    }

    /// The texels of the next coarser level that [`Sheet::doubled`] reads to fill this.
    pub(crate) fn parent(self) -> Self {
        let (first, last) = (self.origin >> 1, (self.origin + self.size - 1) >> 1);
        Self { origin: first, size: last - first + 1 }.grown(2)
    }

    /// Its texels, row by row.
    pub(crate) fn texels(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.origin + IVec2::new(x, y)))
    }
}

pub(crate) trait Value: Copy + Add<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Value for T {}

#[derive(Clone)]
pub(crate) struct Sheet<T> {
    pub region: Region,
    pub values: Vec<T>,
}

impl<T> Sheet<T> {
    #[inline]
    pub(crate) fn from_fn(region: Region, mut value: impl FnMut(IVec2) -> T) -> Self {
        let mut values = Vec::with_capacity(region.size.element_product() as usize);
        for y in 0..region.size.y {
            values.extend((0..region.size.x).map(|x| value(region.origin + IVec2::new(x, y))));
        }
        Self { region, values }
    }

    #[inline]
    pub(crate) fn offset(&self, at: IVec2) -> usize {
        let within = at - self.region.origin;
        (within.y * self.region.size.x + within.x) as usize
    }

    /// The nearest texel that it has.
    #[inline]
    pub(crate) fn clamped(&self, at: IVec2) -> &T {
        &self[at.clamp(self.region.origin, self.region.origin + self.region.size - 1)]
    }
}

impl<T: Value> Sheet<T> {
    /// Interpolates the next finer level with Catmull-Rom splines, which keep a peak's height.
    pub(crate) fn doubled(&self, region: Region) -> Self {
        const WEIGHTS: [[f32; 4]; 2] =
            [[-0.0234375, 0.2265625, 0.8671875, -0.0703125], [-0.0703125, 0.8671875, 0.2265625, -0.0234375]];
        let taps = |fine: i32| (((fine + 1) >> 1) - 2, WEIGHTS[(fine & 1) as usize]);
        let (width, mut values) =
            (self.region.size.x as usize, Vec::with_capacity(region.size.element_product() as usize));
        let mut line = Vec::with_capacity(width);
        for y in region.origin.y..region.origin.y + region.size.y {
            let (first, [a, b, c, d]) = taps(y);
            let rows: [&[T]; 4] = std::array::from_fn(|row| {
                &self.values[((first - self.region.origin.y) as usize + row) * width..][..width]
            });
            line.clear();
            line.extend((0..width).map(|x| rows[0][x] * a + rows[1][x] * b + rows[2][x] * c + rows[3][x] * d));
            values.extend((region.origin.x..region.origin.x + region.size.x).map(|x| {
                let (first, [a, b, c, d]) = taps(x);
                let near = &line[(first - self.region.origin.x) as usize..][..4];
                near[0] * a + near[1] * b + near[2] * c + near[3] * d
            }));
        }
        Self { region, values }
    }

    /// The value at a place between texels, which lie at whole numbers. The edge repeats.
    pub(crate) fn sample(&self, place: Vec2) -> T {
        let (at, share) = (place.floor().as_ivec2(), place - place.floor());
        let row = |at: IVec2| *self.clamped(at) * (1.0 - share.x) + *self.clamped(at + IVec2::X) * share.x;
        row(at) * (1.0 - share.y) + row(at + IVec2::Y) * share.y
    }
}

impl Sheet<f32> {
    /// The values to the west, east, north and south of a texel.
    #[inline]
    pub(crate) fn neighbours(&self, at: IVec2) -> [f32; 4] {
        let (index, width) = (self.offset(at), self.region.size.x as usize);
        [index - 1, index + 1, index - width, index + width].map(|index| self.values[index])
    }

    /// The rise for each metre along X and along Z.
    #[inline]
    pub(crate) fn gradient(&self, at: IVec2, spacing: Vec2) -> Vec2 {
        let [west, east, north, south] = self.neighbours(at);
        Vec2::new(east - west, south - north) * (0.5 / spacing)
    }
}

impl<T> Index<IVec2> for Sheet<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: IVec2) -> &T {
        &self.values[self.offset(at)]
    }
}

impl<T> IndexMut<IVec2> for Sheet<T> {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        let offset = self.offset(at);
        &mut self.values[offset]
    }
}

/// Four unrelated numbers from -1 to 1 that depend only on the texel and the salt.
#[inline]
pub(crate) fn white_noise(at: IVec2, salt: u32) -> Vec4 {
    Vec4::from_array(hash(at, salt).to_le_bytes().map(f32::from)) * (1.0 / 127.5) - 1.0
}

#[inline]
pub(crate) fn hash(at: IVec2, salt: u32) -> u32 {
    let mut bits = (at.x as u32).wrapping_mul(0x8DA6_B343) ^ (at.y as u32).wrapping_mul(0xD816_3841);
    bits = bits.wrapping_add(salt.wrapping_mul(0x9E37_79B9));
    bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = saturate((value - from) * (to - from).recip());
    share * share * (3.0 - 2.0 * share)
}

/// Compiles to two instructions, where `clamp` must also pass NaN through.
#[inline]
pub(crate) fn saturate(value: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < 1.0 { value } else { 1.0 }
}
