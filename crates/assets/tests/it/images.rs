use std::io::Cursor;

use alula_assets::{Image, PixelFormat};
use image::{ImageFormat, RgbImage};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
/// A BC1 block that is red but for its last pixel, which is blue.
const BC1_BLOCK: [u8; 8] = [0x00, 0xf8, 0x1f, 0x00, 0, 0, 0, 0b0100_0000];

/// A DDS file. `format` is the header's pixel format: flags, four-character code, bits and four masks.
fn dds(width: u32, height: u32, levels: u32, format: [u32; 7], pixels: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x2_1007, height, width, 0, 0, levels][..], &[0; 11], &[32], &format, &[0x1000, 0, 0, 0, 0]];
    let header = header.concat().into_iter().flat_map(u32::to_le_bytes);
    b"DDS ".iter().copied().chain(header).chain(pixels.iter().copied()).collect()
}

fn code(name: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*name), 0, 0, 0, 0, 0]
}

/// Red in its top left quarter and blue elsewhere.
fn lopsided(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbImage::from_fn(32, 16, |x, y| if x < 16 && y < 8 { [255, 0, 0] } else { [0, 0, 255] }.into());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_format_reads_top_row_first_whatever_the_extension_claims() {
    use ImageFormat::*;
    for (format, name) in [(Png, "a.tga"), (Jpeg, "a.bmp"), (Bmp, "a"), (Tga, "A.TGA")] {
        let image = Image::decode(&lopsided(format), name).unwrap();
        for ((x, y), expected) in [((1, 1), RED), ((30, 1), BLUE), ((1, 14), BLUE)] {
            let pixel = image.pixel(x, y);
            assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 8), "{format:?} has {pixel:?}");
        }
    }
}

#[test]
fn a_saved_picture_loads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    for alpha in [255, 7] {
        let image = Image::from_fn(5, 3, |x, y| [x as u8, y as u8, 9, alpha]);
        image.save(&path).unwrap();
        assert_eq!(Image::load(&path).unwrap(), image);
    }
    let error = Image::filled(1, 1, RED).save(folder.path().join("shot.gif")).unwrap_err();
    assert!(error.to_string().contains("shot.gif: pictures are saved as PNG"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_jpeg_is_saved_unless_it_would_lose_transparency() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.JPG");
    Image::filled(9, 9, [200, 90, 30, 255]).save(&path).unwrap();
    let error = Image::filled(9, 9, [0; 4]).save(&path).unwrap_err();
    assert!(error.to_string().contains("cannot hold transparency"));
    let pixel = Image::load(&path).unwrap().pixel(8, 8);
    assert!(pixel.into_iter().zip([200, 90, 30, 255]).all(|(a, b)| a.abs_diff(b) < 4), "{pixel:?}");
}

#[test]
fn dds_keeps_its_blocks_and_mipmaps_at_any_size() {
    let image = Image::decode(&dds(6, 5, 3, code(b"DXT1"), &BC1_BLOCK.repeat(6)), "a.dds").unwrap();
    assert_eq!(image.format, PixelFormat::Bc1);
    assert_eq!(image.levels.iter().map(Vec::len).collect::<Vec<_>>(), [32, 8, 8]);
    let expected = Image::from_fn(6, 5, |x, y| if (x, y) == (3, 3) { BLUE } else { RED });
    assert_eq!(image.to_rgba8(), expected.to_rgba8());
    assert_eq!([image.pixel(3, 3), image.pixel(5, 4)], [BLUE, RED]);
}

#[test]
fn dds_mipmaps_that_are_counted_but_absent_are_left_out() {
    let image = Image::decode(&dds(4, 4, u32::MAX, code(b"DXT1"), &BC1_BLOCK.repeat(2)), "a.dds").unwrap();
    assert_eq!(image.levels.len(), 2);
}

#[test]
fn other_dds_layouts_become_rgba() {
    let cases: [([u32; 7], &[u8], [u8; 4]); 6] = [
        ([0x40, 0, 32, 0xff_0000, 0xff00, 0xff, 0], &[1, 2, 3, 0], [3, 2, 1, 255]),
        ([0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &[0x00, 0xf8], RED),
        ([0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000], &[0x0f, 0x80], [0, 0, 255, 136]),
        ([0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], &[50, 60], [50, 50, 50, 60]),
        (code(b"ATI1"), &[90, 0, 0, 0, 0, 0, 0, 0], [90, 90, 90, 255]),
        (code(b"ATI2"), &[128, 0, 0, 0, 0, 0, 0, 0, 128, 0, 0, 0, 0, 0, 0, 0], [128, 128, 255, 255]),
    ];
    for (format, pixels, expected) in cases {
        assert_eq!(Image::decode(&dds(1, 1, 1, format, pixels), "a.dds").unwrap().pixel(0, 0), expected);
    }
}

#[test]
fn a_tga_whose_alpha_is_all_zero_is_opaque() {
    let tga = [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8][..], &[255, 0, 0, 0]].concat();
    assert_eq!(Image::decode(&tga, "old.tga").unwrap().pixel(0, 0), BLUE);
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let huge_tga = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 8];
    for (bytes, name, expected) in [
        (vec![], "a.png", "a.png: the file is empty"),
        (b"<html>".to_vec(), "a\x1b.png", "a\\u{1b}.png: not a PNG"),
        (huge_tga, "a.tga", "a.tga: the picture is 65535 x 65535"),
        (dds(8, 8, 1, code(b"DXT5"), &[0; 20]), "a.dds", "a.dds: the file is cut short: it has 20 of 64"),
        (dds(0, 8, 1, code(b"DXT5"), &[]), "a.dds", "a.dds: the picture is 0 x 8"),
        (dds(4, 4, 1, code(b"YUY2"), &[]), "a.dds", "a.dds: DDS files that use YUY2"),
    ] {
        let message = Image::decode(&bytes, name).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_damaged_dds_fails_or_is_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut bytes = dds(6, 5, 3, code(b"DXT1"), &BC1_BLOCK.repeat(20));
        for _ in 0..4 {
            bytes[random.usize(4..128)] = random.u8(..);
        }
        if let Ok(image) = Image::decode(&bytes, "a.dds") {
            assert_eq!(image.to_rgba8().len(), (image.width * image.height * 4) as usize);
        }
    }
}
