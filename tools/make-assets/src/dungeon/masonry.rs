//! Stonework that tiles, as colours and as normals.

use alula_assets::{Color, Image};
use alula_math::{Vec2, Vec3, vec2};
use fastrand::Rng;

const SIDE: u32 = 384;

/// A way of laying stones. Every other row is set off by half of one.
#[derive(Clone, Copy)]
pub(super) struct Bond {
    /// How many the picture holds, across and down.
    stones: Vec2,
    /// Half a joint's width, as a share of the picture.
    joint: f32,
    shades: [u32; 2],
}

pub(super) const BRICKS: Bond = Bond { stones: vec2(5.0, 10.0), joint: 0.008, shades: [0x6c665e, 0x9a8f7e] };
pub(super) const FLAGS: Bond = Bond { stones: vec2(4.0, 4.0), joint: 0.009, shades: [0x5c5c5c, 0x847f76] };
pub(super) const ROCK: Bond = Bond { stones: vec2(1.0, 1.0), joint: 0.0, shades: [0x948d80, 0x948d80] };

fn random(cell: Vec2, salt: u64) -> f32 {
    Rng::with_seed((salt << 40) + ((cell.y as u64) << 20) + cell.x as u64).f32()
}

/// Value noise from -1 to 1. Unlike the landforms' noise, it repeats, with a period of 1.
fn noise(at: Vec2, cells: f32, octaves: u64) -> f32 {
    let octave = |octave: u64| {
        let cells = cells * (1 << octave) as f32;
        let (corner, within) = ((at * cells).floor(), (at * cells).fract_gl());
        let ease = within * within * (3.0 - 2.0 * within);
        let value = |x, y| random((corner + vec2(x, y)).rem_euclid(Vec2::splat(cells)), cells as u64) - 0.5;
        let row = |y| value(0.0, y) * (1.0 - ease.x) + value(1.0, y) * ease.x;
        (row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y) * 0.62_f32.powi(octave as i32)
    };
    (0..octaves).map(octave).sum()
}

impl Bond {
    /// A random number for the stone at a texel, and how far out of its joint the texel is, from 0 to 1.
    fn stone(self, at: Vec2) -> (f32, f32) {
        if self.joint == 0.0 {
            return (0.5, 1.0);
        }
        let mut place = (at + 0.007 * vec2(noise(at, 9.0, 3), noise(at, 11.0, 3))) * self.stones;
        place.x += 0.5 * place.y.floor();
        let edge = ((0.5 - (place.fract_gl() - 0.5).abs()) / self.stones).min_element();
        let rise = (edge / (2.0 * self.joint)).min(1.0);
        (random(place.floor().rem_euclid(self.stones), 0), rise * (2.0 - rise))
    }

    pub(super) fn colors(self) -> Image {
        paint(|at| {
            let (shade, rise) = self.stone(at);
            let stone = Color::hex(self.shades[0]).lerp(Color::hex(self.shades[1]), shade);
            let moss = (2.0 * noise(at, 3.0, 6) - 0.2 - 0.3 * rise).clamp(0.0, 0.6);
            let wear = (0.2 + 0.8 * rise * rise) * (1.0 + 0.55 * noise(at, 14.0, 4));
            stone.lerp(Color::hex(0x48543a), moss).scaled(wear).to_srgb8()
        })
    }

    pub(super) fn normals(self) -> Image {
        let height = |at: Vec2| {
            let (shade, rise) = self.stone(at);
            rise * (2.0 + 2.0 * shade) + 2.6 * noise(at, 16.0, 4)
        };
        let texel = 0.5 / SIDE as f32;
        paint(|at| {
            let fall = |way: Vec2| height(at - way * texel) - height(at + way * texel);
            let normal = Vec3::new(fall(Vec2::X), fall(Vec2::NEG_Y), 1.0).normalize();
            (normal * 127.0 + 128.0).extend(255.0).to_array().map(|value| value as u8)
        })
    }
}

fn paint(texel: impl Fn(Vec2) -> [u8; 4]) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| texel(vec2(x as f32, y as f32) / SIDE as f32))
}
