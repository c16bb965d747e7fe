//! Small repeating textures, made when they are first needed: the grain of the ground, waves and cirrus.

use std::f32::consts::TAU;

use alula_gpu::{Format, Gpu, Image, ImageDesc, ImageRegion, ImageUse};
use alula_math::{IVec2, Vec2, Vec4};
use fastrand::Rng;

use crate::Result;

const SIDE: i32 = 256;

/// Values on a square whose opposite edges meet.
struct Pattern(Vec<f32>);

impl Pattern {
    fn from_fn(value: impl Fn(IVec2) -> f32) -> Self {
        Self((0..SIDE * SIDE).map(|index| value(IVec2::new(index % SIDE, index / SIDE))).collect())
    }

    /// Octaves of smooth noise, each given as its cells along a side and its weight.
    fn noise(rng: &mut Rng, octaves: &[(i32, f32)]) -> Self {
        let mut sum = Self::from_fn(|_| 0.0);
        for &(cells, weight) in octaves {
            let lattice: Vec<f32> = (0..cells * cells).map(|_| weight * (2.0 * rng.f32() - 1.0)).collect();
            let shift = IVec2::new(rng.i32(0..SIDE), rng.i32(0..SIDE));
            sum = Self::from_fn(|at| {
                let scaled = (at + shift) * cells;
                let share = (scaled % SIDE).as_vec2() / SIDE as f32;
                let share = share * share * (3.0 - 2.0 * share);
                let corner = |x, y| {
                    let at = (scaled / SIDE + IVec2::new(x, y)) & (cells - 1);
                    lattice[(at.y * cells + at.x) as usize]
                };
                let [north, south] = [0, 1].map(|y| corner(0, y) + (corner(1, y) - corner(0, y)) * share.x);
                sum.at(at) + north + (south - north) * share.y
            });
        }
        sum
    }

    /// Broken stone: each cell of a jittered lattice is a facet at its own tilt, and sinks to a crack at its edge.
    fn facets(rng: &mut Rng, cells: i32, warp: &Self) -> Self {
        let mut pair = || Vec2::new(rng.f32(), rng.f32());
        let sites: Vec<_> = (0..cells * cells).map(|_| (pair(), pair() - 0.5)).collect();
        Self::from_fn(|at| {
            let place = at.as_vec2() * (cells as f32 / SIDE as f32) + 0.3 * Vec2::new(warp.at(at), warp.at(at + 77));
            let (mut nearest, mut second, mut tilt) = (9.0, 9.0_f32, 0.0);
            for cell in (0..9).map(|index| place.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1) {
                let (jitter, slope) = sites[((cell.y & (cells - 1)) * cells + (cell.x & (cells - 1))) as usize];
                let offset = place - cell.as_vec2() - jitter;
                let distance = offset.length();
                second = second.min(distance.max(nearest));
                if distance < nearest {
                    (nearest, tilt) = (distance, offset.dot(slope));
                }
            }
            (second - nearest).min(0.35) + tilt * (8.0 * (second - nearest)).min(1.0)
        })
    }

    /// Waves that run roughly with the wind, each a whole number of times across.
    fn waves(rng: &mut Rng) -> Self {
        // Crests are sharper than troughs.
        let profile: Vec<f32> = (0..SIDE).map(|phase| (0.9 * (phase as f32 / SIDE as f32 * TAU).sin()).exp()).collect();
        let waves: Vec<_> = (0..56)
            .map(|index| {
                let count = 4.0 * 1.047_f32.powi(index);
                let way = Vec2::from_angle(0.4 + 2.2 * (rng.f32() - 0.5));
                ((way * count).round().as_ivec2(), rng.i32(0..SIDE), count.powf(-1.1))
            })
            .collect();
        Self::from_fn(|at| {
            waves.iter().map(|(way, phase, size)| size * profile[((at.dot(*way) + phase) & (SIDE - 1)) as usize]).sum()
        })
    }

    fn at(&self, at: IVec2) -> f32 {
        self.0[((at.y & (SIDE - 1)) * SIDE + (at.x & (SIDE - 1))) as usize]
    }

    /// How much it falls along each axis.
    fn slopes(&self) -> [Self; 2] {
        [IVec2::X, IVec2::Y].map(|step| Self::from_fn(|at| self.at(at - step) - self.at(at + step)))
    }

    /// The same with a mean of 0, so that it fades to nothing with distance, and that standard deviation.
    fn spread(&self, deviation: f32) -> Self {
        let mean = self.0.iter().sum::<f32>() / self.0.len() as f32;
        let variance = self.0.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / self.0.len() as f32;
        Self(self.0.iter().map(|value| (value - mean) * (deviation / variance.sqrt())).collect())
    }
}

/// The grain of grass, the grain of stone, and stone's slopes.
pub(super) fn ground_detail(gpu: &Gpu) -> Result<Image> {
    let mut rng = Rng::with_seed(1);
    let grass = Pattern::noise(&mut rng, &[(8, 0.3), (16, 0.45), (32, 0.6), (64, 0.8), (128, 1.0), (256, 1.0)]);
    let rough = Pattern::noise(&mut rng, &[(8, 1.0), (16, 0.6), (32, 0.4), (64, 0.25), (128, 0.18), (256, 0.1)]);
    let [blocks, chips] = [8, 32].map(|cells| Pattern::facets(&mut rng, cells, &rough));
    let stone = Pattern::from_fn(|at| blocks.at(at) + 0.3 * chips.at(at) + 0.2 * rough.at(at + 31));
    let tone = Pattern::from_fn(|at| stone.at(at) + 0.4 * chips.at(at) + 0.1 * grass.at(at));
    let [across, down] = stone.slopes();
    upload(gpu, [grass.spread(0.26), tone.spread(0.26), across.spread(0.36), down.spread(0.36)])
}

/// The slopes of waves, the wind's strength, and foam.
pub(super) fn waves(gpu: &Gpu) -> Result<Image> {
    let mut rng = Rng::with_seed(2);
    let [across, down] = Pattern::waves(&mut rng).slopes();
    let wind = Pattern::noise(&mut rng, &[(4, 0.8), (8, 1.0), (16, 0.7), (32, 0.45), (64, 0.3)]);
    let foam = Pattern::noise(&mut rng, &[(8, 0.6), (32, 0.8), (64, 1.0), (128, 1.0), (256, 0.8)]);
    upload(gpu, [across.spread(0.36), down.spread(0.28), wind.spread(0.33), foam.spread(0.3)])
}

/// Sheets of cirrus, its streaks, and two ways for those to waver.
pub(super) fn cirrus(gpu: &Gpu) -> Result<Image> {
    let mut rng = Rng::with_seed(6);
    let sheets = Pattern::noise(&mut rng, &[(4, 0.8), (8, 1.0), (16, 0.6), (32, 0.35), (64, 0.2)]);
    let streaks = Pattern::noise(&mut rng, &[(16, 1.0), (32, 0.9), (64, 0.7), (128, 0.5)]);
    let [across, down] = [(); 2].map(|()| Pattern::noise(&mut rng, &[(8, 1.0), (16, 0.5)]).spread(0.35));
    upload(gpu, [sheets.spread(0.35), streaks.spread(0.35), across, down])
}

/// Stores values from -1 to 1.
fn upload(gpu: &Gpu, channels: [Pattern; 4]) -> Result<Image> {
    let texel = |index| Vec4::from_array(channels.each_ref().map(|channel| channel.0[index])) * 0.5 + 0.5;
    texture(gpu, [SIDE as u32; 2], (0..(SIDE * SIDE) as usize).map(texel))
}

/// A mipmapped texture of values from 0 to 1.
pub(super) fn texture(gpu: &Gpu, size: [u32; 2], texels: impl Iterator<Item = Vec4>) -> Result<Image> {
    let bytes: Vec<[u8; 4]> = texels.map(|texel| (texel * 255.0 + 0.5).to_array().map(|value| value as u8)).collect();
    let image = gpu.image(ImageDesc::new(size, Format::Rgba8, ImageUse::Texture).with_mipmaps())?;
    gpu.write_image(&image, ImageRegion::default(), &bytes)?;
    gpu.generate_mipmaps(&image)?;
    Ok(image)
}
