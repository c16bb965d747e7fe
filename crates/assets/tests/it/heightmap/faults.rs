//! Bad input gets a message, never a panic or a huge allocation.

use alula_assets::heightmap::{Heightmap, ReadOptions, Sizing, Unit};
use alula_math::DVec2;

use super::{encode, fault, hills, map_of};

#[test]
fn messages_name_the_file_and_the_cause() {
    let cases: [(&str, &[u8], &str); 14] = [
        ("a.raw", b"", "empty"),
        ("a.doc", b"hello", "not a heightmap"),
        ("a.hgt", &[0; 1000], "cut short"),
        ("a.ter", b"trrn\x07", "Leveller"),
        ("a.ter", b"TERRAGENTERRAIN \x1b[2J", "byte 16: expected a Terragen chunk"),
        ("a.asc", b"ncols 2\nnrows 1\n1  x2\n", "line 3, column 4: expected a height, found \"x2\""),
        ("a.asc", b"ncols 2\nnrows 2\n1 2 3", "3 of 4 samples"),
        ("a.asc", b"ncols 2\nnrows 1\n1 2 3", "expected the end"),
        ("a.asc", b"ncols -2\nnrows 1\n", "the number of columns"),
        ("a.asc", b"ncols 1 nrows 1 nodata_value 0 0", "every sample is void"),
        ("a.asc", b"ncols 20000 nrows 20000 1", "cut short"),
        ("a.pgm", b"P5 4000000000 4000000000 255 ", "limit"),
        ("a.pgm", b"P2 1 1 255 256", "allows 0 to 255"),
        ("a.tga", b"\0\0\x0b\0\0\0\0\0\0\0\0\0\x20\x4e\x20\x4e\x08\0\xff\0", "cannot hold"),
    ];
    for (name, bytes, cause) in cases {
        let message = fault(name, bytes);
        assert!(message.starts_with(name) && message.contains(cause) && !message.contains('\x1b'), "{message}");
    }
    assert!(Heightmap::load("nowhere.tif").unwrap_err().to_string().starts_with("nowhere.tif: "));
}

#[test]
fn damaged_files_are_refused_or_give_finite_ground() {
    let map = Heightmap { cell: Some(DVec2::splat(30.0)), ..map_of(12, 9, Unit::Metres, |x, y| hills(x, y) * 900.0) };
    let mut random = fastrand::Rng::with_seed(5);
    for name in ["a.tif", "a.png", "a.bmp", "a.tga", "a.pgm", "a.asc", "a.ter", "a.bt"] {
        let whole = encode(&map, name);
        fault(name, &whole[..whole.len() / 2]);
        for _ in 0..300 {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..whole.len())] = random.u8(..);
            }
            if let Ok(map) = Heightmap::from_bytes(&bytes, name, &ReadOptions::default()) {
                let field = map.into_field(Sizing::default());
                assert!(field.cell.min_element() > 0.0 && field.metres.iter().all(|metres| metres.is_finite()));
            }
        }
    }
}

#[test]
fn an_archive_that_inflates_without_end_is_refused() {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    std::io::Write::write_all(&mut member, &[0; 1 << 20]).unwrap();
    assert!(fault("bomb.hgt.gz", member.finish().unwrap().repeat(200)).contains("inflates past"));
}

#[test]
fn a_tiff_tag_that_promises_millions_of_values_is_refused_before_room_is_made() {
    let classic = &b"II*\0\x08\0\0\0\x01\0\x11\x01\x04\0\0\0\x70\0\0\0\0\0"[..];
    let big = b"MM\0+\0\x08\0\0\0\0\0\0\0\0\0\x10\0\0\0\0\0\0\0\x01\x01\x11\0\x04\0\0\0\0\0\x70\0\0\0\0\0\0\0\0\0\0";
    for file in [classic, big] {
        assert!(fault("a.tif", file).contains("a tag promises 7340032 values"));
    }
}
