//! Guessing the layout of files that hold only samples.

use alula_assets::heightmap::{ByteOrder, Heightmap, RawOptions, RawSample, ReadOptions, Unit, WriteOptions};

use super::{fault, hills, map_of, read};

#[test]
fn size_type_and_byte_order_are_inferred() {
    let kinds = [
        (RawSample::U8, Unit::BYTE, 0.0, 255.0),
        (RawSample::U16, Unit::WORD, 0.0, 65535.0),
        (RawSample::U16, Unit::WORD, 31000.0, 3000.0),
        (RawSample::I16, Unit::Metres, -900.0, 3000.0),
        (RawSample::F32, Unit::Metres, 0.0, 3000.0),
        (RawSample::Rgb8, Unit::BYTE, 0.0, 255.0),
        (RawSample::Rgba8, Unit::BYTE, 0.0, 255.0),
    ];
    // The last two have as many samples as a square.
    for (width, height) in [(64, 64), (129, 129), (300, 200), (97, 131), (256, 64), (64, 256)] {
        for (sample, unit, base, span) in kinds {
            for byte_order in [ByteOrder::Little, ByteOrder::Big] {
                let map = map_of(width, height, unit, |x, y| (base + span * hills(x, y)).round());
                let options = WriteOptions { raw_sample: Some(sample), byte_order, step: None };
                let case = format!("{width}x{height}-{sample:?}-{byte_order:?}.raw");
                let found = read(&case, map.encode(&case, &options).unwrap().bytes);
                assert!(found.width == width && found.samples == map.samples, "{case}: {:?}", found.warnings);
                assert!(found.warnings[0].contains(&format!("{width}x{height}")));
            }
        }
    }
}

#[test]
fn plain_paintings_are_square_bytes() {
    let paintings: [fn(f32, f32) -> f32; 8] = [
        |_, _| 0.0,
        |_, _| 64.0,
        |x, _| x * 4.0,
        |_, y| y * 4.0,
        |_, y| (y / 3.0).floor(),
        |x, y| if (x - 20.0).hypot(y - 30.0) < 9.0 { 255.0 } else { 0.0 },
        |x, y| if (16.0..48.0).contains(&x) && (16.0..48.0).contains(&y) { 200.0 } else { 64.0 },
        |x, y| ((x * 12.9898 + y * 78.233).sin() * 43758.0).abs().floor() % 256.0,
    ];
    for (number, painting) in paintings.into_iter().enumerate() {
        let map = map_of(64, 64, Unit::BYTE, painting);
        let found = read("painted.raw", map.samples.iter().map(|&level| level as u8).collect::<Vec<_>>());
        assert!(found.width == 64 && found.samples == map.samples, "painting {number}: {:?}", found.warnings);
    }
}

#[test]
fn a_toss_up_names_the_choices_and_options_settle_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..2 * 33 * 33).map(|_| random.u8(..)).collect();
    let message = fault("noise.raw", &noise);
    assert!(message.contains("33x33 u16 little-endian") && message.contains("33x33 u16 big-endian"), "{message}");

    let raw = RawOptions { size: Some((99, 11)), sample: Some(RawSample::U16), byte_order: Some(ByteOrder::Big) };
    let map = Heightmap::from_bytes(&noise, "noise.dat", &ReadOptions { raw, flip_rows: true, packing: None }).unwrap();
    assert_eq!(map.get(0, 10), Some(u16::from_be_bytes([noise[0], noise[1]]).into()));
    assert!(map.warnings.is_empty());
}

#[test]
fn a_file_cut_short_is_not_read_askew() {
    let bytes: Vec<u8> = map_of(64, 64, Unit::BYTE, hills).samples.iter().map(|level| (level * 255.0) as u8).collect();
    for missing in [1, 2, 7, 100, 1000] {
        assert!(fault("a.raw", &bytes[..bytes.len() - missing]).contains("cut short"), "{missing}");
    }
}
