//! Smooth random fields.

use alula_math::Vec2;

/// Gradient noise. It only varies the plan and the rock; erosion makes the shapes.
#[derive(Clone, Copy, Debug)]
pub struct Noise(u32);

impl Noise {
    /// The field for a seed.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).u32(..))
    }

    /// Another field, unrelated to this one and to those of other numbers.
    pub fn other(self, number: u32) -> Self {
        Self(scramble(self.0 ^ number.wrapping_mul(0x9e37_79b9)))
    }

    /// From about -1 to 1, with features `size` across, and `octaves - 1` layers of smaller and weaker ones.
    pub fn at(self, position: Vec2, size: f32, octaves: u32) -> f32 {
        // Each octave is turned, so that no lattice shows.
        let turn = Vec2::new(0.8, 0.6);
        let (mut position, mut strength, mut sum) = (position / size, 1.0, 0.0);
        for octave in 0..octaves {
            position = turn.rotate(position) + 0.37;
            sum += strength * self.other(octave).octave(position);
            (position, strength) = (position * 2.03, strength * 0.5);
        }
        sum
    }

    /// An offset of up to about 1 each way, for bending straight lines.
    pub fn warp(self, position: Vec2, size: f32, octaves: u32) -> Vec2 {
        Vec2::new(self.other(101).at(position, size, octaves), self.other(102).at(position, size, octaves))
    }

    fn octave(self, position: Vec2) -> f32 {
        let corner = position.floor();
        let within = position - corner;
        let slope = |east: i32, south: i32| {
            let (x, y) = ((corner.x as i32).wrapping_add(east) as u32, (corner.y as i32).wrapping_add(south) as u32);
            let bits = scramble(self.0 ^ x.wrapping_mul(0x85eb_ca6b) ^ y.wrapping_mul(0xc2b2_ae35));
            let gradient = Vec2::new((bits as i16).into(), ((bits >> 16) as i16).into()) / 16384.0;
            gradient.dot(within - Vec2::new(east as f32, south as f32))
        };
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |south| slope(0, south) * (1.0 - ease.x) + slope(1, south) * ease.x;
        row(0) * (1.0 - ease.y) + row(1) * ease.y
    }
}

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
