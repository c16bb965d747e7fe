//! Small files, put together byte by byte, of each format and of the ways that it varies.

use std::io::{Cursor, Write};

use alula_assets::heightmap::{Heightmap, Packing, ReadOptions, Unit};
use alula_math::DVec2;
use image::{ColorType, ImageFormat};
use tiff::{
    encoder::{Compression, Predictor, TiffEncoder, colortype::GrayI16},
    tags::Tag,
};

use super::{assert_close, hills, map_of, read};

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value -9999\n1.5 2 3\n4 -9999 6\n";

#[test]
fn ascii_grids_read_alike_however_they_were_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        GRID.into(),
        GRID.to_uppercase(),
        GRID.replace('\n', "\r\n") + "\x1a",
        GRID.replace('\n', "\r"),
        GRID.replace(' ', "\t "),
        GRID.replace('.', ","),
        GRID.replace("3\n4 ", "3 4\n\n"),
        GRID.replace("cellsize 2.5", "dx 2.5\ndy 25e-1").replace("corner", "center"),
        GRID.replace("NODATA_value -9999\n", ""),
        GRID.replace("-9999", "nan"),
        GRID.replace("4 -9999", "4 -1.#IND"),
        GRID.replace("-9999", "-3.4028234663852886e+38"),
        format!("\u{feff}{}", GRID.trim_end()),
    ];
    for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let map = read("grid.txt", bytes);
        assert_close(&map.samples, &[1.5, 2.0, 3.0, 4.0, f32::NAN, 6.0], 0.0);
        assert_eq!((map.width, map.cell), (3, Some(DVec2::splat(2.5))));
    }
}

#[test]
fn a_tiny_cell_size_is_degrees_only_on_the_globe() {
    let small = GRID.replace("2.5", "0.000833333333");
    assert!(read("a.asc", &small).cell.unwrap().x < 0.001);
    let cell = read("a.asc", small.replace("500000", "10").replace("4000000", "60")).cell.unwrap();
    assert!(cell.abs_diff_eq(DVec2::new(46.5, 92.84), 0.01), "{cell}");
}

#[test]
fn grey_maps_keep_their_samples() {
    for file in [
        &b"P2 # a note\n2 # another\n1\n1000\n7 999"[..],
        b"P5\n2 1\n1000\n\0\x07\x03\xe7",
        b"P5\r\n2 1\r\n1000\r\n\0\x07\x03\xe7",
    ] {
        let map = read("a.pgm", file);
        assert_eq!((map.samples, map.unit), (vec![7.0, 999.0], Unit::Levels { white: 1000.0 }));
    }
    assert_eq!(read("a.pgm", b"P5 2 1 255\n\n#").samples, [10.0, 35.0]);
}

fn picture(bytes: &[u8], width: u32, colour: ColorType, format: ImageFormat) -> Vec<u8> {
    let height = bytes.len() as u32 / width / u32::from(colour.bytes_per_pixel());
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut file, bytes, width, height, colour, format).unwrap();
    file.into_inner()
}

#[test]
fn pictures_keep_their_depth_and_ignore_alpha() {
    let words = picture(bytemuck::cast_slice(&[1_u16, 258, 65535]), 3, ColorType::L16, ImageFormat::Png);
    assert_eq!(read("misnamed.jpg", words).samples, [1.0, 258.0, 65535.0]);
    for (name, format) in [("a.png", ImageFormat::Png), ("a.bmp", ImageFormat::Bmp), ("A.TGA", ImageFormat::Tga)] {
        let map = read(name, picture(&[9, 9, 9, 0, 200, 200, 200, 128], 1, ColorType::Rgba8, format));
        assert_eq!((map.samples, map.unit), (vec![9.0, 200.0], Unit::BYTE), "{name}");
    }
    assert_close(&read("a.jpg", picture(&[90; 64], 8, ColorType::L8, ImageFormat::Jpeg)).samples, &[90.0; 64], 1.0);
}

#[test]
fn colour_packings_are_told_apart() {
    let check = |top: f32, unit, tolerance, number: &dyn Fn(f32) -> f32| {
        let map = map_of(64, 64, unit, |x, y| hills(x, y) * top);
        let bytes: Vec<u8> = map.samples.iter().flat_map(|&h| (number(h) as u32).to_be_bytes()[1..].to_vec()).collect();
        let file = picture(&bytes, 64, ColorType::Rgb8, ImageFormat::Png);
        let found = read("tile.png", &file);
        assert_eq!((found.unit, found.warnings.len()), (unit, 1));
        assert_close(&found.samples, &map.samples, tolerance);
        let options = ReadOptions { packing: Some(Packing::Grey), ..ReadOptions::default() };
        assert_eq!(Heightmap::from_bytes(&file, "tile.png", &options).unwrap().unit, Unit::BYTE);
    };
    for top in [40.0, 3000.0, -900.0] {
        check(top, Unit::Metres, 0.01, &|metres| (metres + 32768.0) * 256.0);
        check(top, Unit::Metres, 0.11, &|metres| (metres + 10000.0) * 10.0);
    }
    check(9000.0, Unit::WORD, 1.0, &|level| level.floor() * 256.0);
    check(255.0, Unit::BYTE, 1.0, &|level| level.floor() * 65536.0);
}

const TILE: [u8; 8] = [1, 0, 0x80, 0, 0xff, 0xfe, 0, 7];
const TILE_METRES: [f32; 4] = [256.0, f32::NAN, -2.0, 7.0];

#[test]
fn an_srtm_tile_is_placed_by_its_name() {
    let map = read("copy of s61w070.SRTMGL3.HGT", TILE);
    assert_close(&map.samples, &TILE_METRES, 0.0);
    assert_eq!(map.place.unwrap().corner, DVec2::new(-70.5, -59.5));
    assert!(map.cell.unwrap().abs_diff_eq(DVec2::new(54_954.0, 111_421.0), 5.0), "{:?}", map.cell);
    assert!(read("tile.hgt", TILE).warnings[0].contains("N42E001"));
}

#[test]
fn gzip_is_unpacked() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&TILE).unwrap();
    let gzip = gzip.finish().unwrap();
    assert_close(&read("N01E001.hgt.gz", &gzip).samples, &TILE_METRES, 0.0);
    assert!(super::fault("N01E001.hgt.gz", &gzip[..gzip.len() - 9]).contains("cut short"));
}

#[test]
fn zip_is_searched_for_its_one_heightmap() {
    let zip = |names: &[&str]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&TILE).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let map = read("download.zip", zip(&["readme.txt", "preview.jpg", "__MACOSX/._N01E001.hgt", "a/N01E001.hgt"]));
    assert_close(&map.samples, &TILE_METRES, 0.0);
    assert!(map.place.is_some());
    assert!(super::fault("a.zip", zip(&["N01E001.hgt", "N01E002.hgt"])).contains("N01E002.hgt"));
}

fn geotiff(numbers: &[(Tag, &[f64])], keys: &[(u16, u16)], texts: &[(u16, &str)]) -> Heightmap {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new_big(&mut file).unwrap();
    let mut image = encoder.new_image::<GrayI16>(2, 2).unwrap();
    let directory: Vec<u16> = [1, 1, 0, 99].into_iter().chain(keys.iter().flat_map(|&(k, v)| [k, 0, 1, v])).collect();
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    numbers.iter().for_each(|&(tag, values)| image.encoder().write_tag(tag, values).unwrap());
    texts.iter().for_each(|&(tag, text)| image.encoder().write_tag(Tag::Unknown(tag), text).unwrap());
    image.write_data(&[1000, 2000, -32767, 4000]).unwrap();
    read("a.tif", file.into_inner())
}

#[test]
fn geotiff_tags_give_metres() {
    let scale = (Tag::ModelPixelScaleTag, &[10.0, 20.0, 0.0][..]);
    let feet = geotiff(&[scale], &[(1024, 1), (3076, 9002), (4099, 9002)], &[]);
    assert_close(&feet.samples, &[304.8, 609.6, f32::NAN, 1219.2], 1e-3);
    assert!(feet.cell.unwrap().abs_diff_eq(DVec2::new(3.048, 6.096), 1e-9));

    let metadata =
        r#"<Item name="OFFSET" sample="0" role="offset">5</Item><Item name="SCALE" sample="0" role="scale">0.1</Item>"#;
    let scaled = geotiff(&[scale], &[], &[(42112, metadata), (42113, "2000")]);
    assert_close(&scaled.samples, &[105.0, f32::NAN, f32::NAN, 405.0], 1e-3);

    let sixty_north = (Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 0.0, 8_399_758.0, 0.0][..]);
    let mercator = geotiff(&[scale, sixty_north], &[(1024, 1), (3072, 3857)], &[]);
    assert!(mercator.cell.unwrap().abs_diff_eq(DVec2::new(5.0, 10.0), 1e-3));

    let mut south_first = [0.0; 16];
    (south_first[0], south_first[5]) = (10.0, 20.0);
    let flipped = geotiff(&[(Tag::ModelTransformationTag, &south_first)], &[(1024, 1)], &[]);
    assert_close(&flipped.samples, &[f32::NAN, 4000.0, 1000.0, 2000.0], 0.0);
    assert_eq!(flipped.cell, Some(DVec2::new(10.0, 20.0)));
}

#[test]
fn terragen_runs_from_the_south() {
    let map = read("a.ter", b"TERRAGENTERRAIN SIZE\x01\0\0\0ALTW\x04\0\x0a\0\0\0\0\x40\0\xc0\0\0EOF ");
    assert_eq!((map.samples, map.cell), (vec![270.0, 300.0, 300.0, 330.0], Some(DVec2::splat(30.0))));
}

#[test]
fn binary_terrain_runs_by_column_from_the_south() {
    let mut file = b"binterr1.3\x02\0\0\0\x02\0\0\0\x02\0\0\0\x01\0\0\0\0\0".to_vec();
    file.extend([0.0, 20.0, 0.0, 60.0].map(f64::to_le_bytes).concat());
    file.extend([0, 0].into_iter().chain(0.5_f32.to_le_bytes()));
    file.resize(256, 0);
    file.extend([2, 4, 6, i16::MIN].map(i16::to_le_bytes).concat());
    let map = read("a.bt", file);
    assert_close(&map.samples, &[2.0, f32::NAN, 1.0, 3.0], 0.0);
    assert_eq!(map.cell, Some(DVec2::new(10.0, 30.0)));
}

#[test]
fn a_marker_among_real_depths_is_a_depth() {
    assert_eq!(read("trench.asc", "ncols 2 nrows 1 cellsize 500 -9999 -9950").summary().voids, 0);
}

#[test]
fn lzw_matches_what_the_library_wrote() {
    let mut random = fastrand::Rng::with_seed(2);
    // Flat ground makes long strings, and noise fills the table of codes many times over.
    for (spread, predictor) in [(1, Predictor::None), (3, Predictor::Horizontal), (9000, Predictor::None)] {
        let stored: Vec<i16> = (0..211 * 157).map(|_| random.i16(0..spread)).collect();
        let mut file = Cursor::new(Vec::new());
        let mut encoder =
            TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw).with_predictor(predictor);
        encoder.write_image::<GrayI16>(211, 157, &stored).unwrap();
        let mut file = file.into_inner();
        assert!(read("a.tif", &file).samples.into_iter().eq(stored.into_iter().map(f32::from)));
        file[20..60].fill(0xff);
        assert!(super::fault("a.tif", file).contains("broken"));
    }
}

#[test]
fn a_bitmap_s_height_is_its_palette_s_grey() {
    let mut file = picture(&[0, 1, 2, 3, 4, 5], 3, ColorType::L8, ImageFormat::Bmp);
    file[54..54 + 1024].iter_mut().for_each(|channel| *channel = 255 - *channel);
    assert_eq!(read("a.bmp", file).samples, [255.0, 254.0, 253.0, 252.0, 251.0, 250.0]);
}

#[test]
fn zstd_tiffs_of_doubles_are_read() {
    // The library cannot write ZSTD, so a plain strip is wrapped in a frame of one stored block.
    let heights = [1200.5_f64, -3.25, 8848.0, 0.0];
    let frame = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 32, 1, 1, 0][..], &heights.map(f64::to_le_bytes).concat()].concat();
    let tags = [(256, 2), (257, 2), (258, 64), (259, 50000), (262, 1), (273, 8), (278, 2), (279, 41), (339, 3)];
    let entries = tags.map(|(tag, value): (u16, u16)| [tag, 3, 1, 0, value, 0].map(u16::to_le_bytes).concat());
    let mut file = [&b"II*\0\x32\0\0\0"[..], &frame, &[0, 9, 0], &entries.concat(), &[0; 4]].concat();
    assert_eq!(read("a.tif", &file).samples, heights.map(|metres| metres as f32));
    file[8] = 0;
    assert!(super::fault("a.tif", file).contains("broken"));
}

#[test]
fn a_binary_terrain_of_many_tiles_keeps_each_sample_in_place() {
    let map = map_of(131, 300, Unit::Metres, |x, y| x + y / 512.0);
    assert_eq!(read("a.bt", super::encode(&map, "a.bt")).samples, map.samples);
}
