mod corpus;
mod faults;
mod field;
mod headerless;
mod reading;
mod writing;

use alula_assets::heightmap::{Heightmap, ReadOptions, Unit, WriteOptions};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Heightmap {
    Heightmap::from_bytes(bytes.as_ref(), name, &ReadOptions::default()).unwrap()
}

fn fault(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let read = Heightmap::from_bytes(bytes.as_ref(), name, &ReadOptions::default());
    read.map(|map| (name, map.warnings)).unwrap_err().to_string()
}

fn encode(map: &Heightmap, name: &str) -> Vec<u8> {
    map.encode(name, &WriteOptions::default()).unwrap().bytes
}

fn map_of(width: u32, height: u32, unit: Unit, sample: impl Fn(f32, f32) -> f32) -> Heightmap {
    let samples = (0..width * height).map(|index| sample((index % width) as f32, (index / width) as f32));
    Heightmap::new(width, height, samples.collect(), unit)
}

/// Lopsided hills between 0 and 1.
fn hills(x: f32, y: f32) -> f32 {
    0.5 + 0.3 * (x * 0.11 + 1.0).sin() * (y * 0.07).cos() + 0.1 * (x * 0.23 - y * 0.19).sin()
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (index, (a, b)) in found.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance || a.is_nan() && b.is_nan(), "sample {index} is {a}, not {b}");
    }
}
