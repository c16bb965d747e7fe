//! Seeded property tests of the terrain.

mod file;
mod land;
mod mesh;
mod query;

use alula_assets::HeightField;
use alula_math::{DVec2, DVec3};
use alula_terrain::Terrain;
use fastrand::Rng;

/// Rough hills of a random size and cell shape, with a few one-sample spikes.
fn hills(rng: &mut Rng, most_samples: u32) -> HeightField {
    let (width, height) = (rng.u32(2..most_samples), rng.u32(2..most_samples));
    sized_hills(rng, width, height)
}

fn sized_hills(rng: &mut Rng, width: u32, height: u32) -> HeightField {
    let cell = DVec2::new(5.0 + 25.0 * rng.f64(), 5.0 + 25.0 * rng.f64());
    let waves: Vec<[f32; 4]> = (0..7)
        .map(|octave| {
            let (frequency, (sin, cos)) = (0.01 * 2f32.powi(octave), (rng.f32() * 6.3).sin_cos());
            [frequency * cos, frequency * sin, rng.f32() * 6.3, 300.0 * 0.4f32.powi(octave)]
        })
        .collect();
    let mut metres: Vec<f32> = (0..width * height)
        .map(|index| ((index % width) as f32, (index / width) as f32))
        .map(|(x, z)| waves.iter().map(|[kx, kz, phase, size]| size * (kx * x + kz * z + phase).sin()).sum())
        .collect();
    for _ in 0..3 {
        metres[rng.usize(..(width * height) as usize)] += 40.0;
    }
    HeightField { width, height, cell, metres }
}

/// A point over the map, up to `altitude` above the ground.
fn above(rng: &mut Rng, terrain: &Terrain, altitude: f64) -> DVec3 {
    let place = (DVec2::new(rng.f64(), rng.f64()) - 0.5) * terrain.grid().size();
    DVec3::new(place.x, terrain.height(place.x, place.y) + altitude * rng.f64(), place.y)
}
