//! Whatever is read becomes finite ground, and can be written and read again. The first byte picks the file's name.

#![no_main]

use alula_assets::heightmap::{Heightmap, ReadOptions, Sizing, WriteOptions};

const NAMES: [&str; 8] = ["a.asc", "a.pgm", "a.ter", "a.bt", "a.tif", "a.png", "a.raw", "N42E001.hgt"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let read = |bytes: &[u8], name| Heightmap::from_bytes(bytes, name, &ReadOptions::default());
    let Ok(map) = read(bytes, NAMES[usize::from(choice % 8)]) else { return };
    if map.samples.len() > 1 << 12 {
        return;
    }
    let name = NAMES[usize::from(choice / 8 % 6)];
    // Reading may fail, since a map may have nothing but heights that the new format uses to mark voids.
    if let Ok(again) = map.encode(name, &WriteOptions::default()).and_then(|written| read(&written.bytes, name)) {
        assert_eq!((again.width, again.height), (map.width, map.height));
    }
    let field = map.into_field(Sizing::default());
    assert!(field.cell.is_finite() && field.cell.min_element() > 0.0);
    assert!(field.metres.iter().all(|metres| metres.is_finite()));
});
