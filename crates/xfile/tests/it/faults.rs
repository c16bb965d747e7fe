//! Files that are refused, and what is said about them.

use alula_xfile::{Document, Encoding, Location, Object, limits::MAX_DEPTH};

use crate::{HEADER, encode, parse};

fn message(file: impl AsRef<[u8]>) -> String {
    Document::parse(file.as_ref()).unwrap_err().to_string()
}

/// Long enough for several compressed blocks.
fn long_document() -> Document {
    let values = (0..30_000_u32).map(|index| index.wrapping_mul(2_654_435_761) >> 20);
    Document { objects: vec![Object::new("Noise", "").with_values(values)], ..Document::default() }
}

#[test]
fn a_wrong_header_is_named() {
    assert!(message("").contains("found the end of the file"));
    assert!(message("solid cube").contains(r#"expected "xof ", which starts a DirectX .x file, found "soli""#));
    assert!(message("xof 0303zip 0032").starts_with("byte 8: expected the encoding"));
    assert!(message("xof 0303txt 0016").starts_with("byte 12: expected the float width"));
    assert!(message("xof é03txt 0032").starts_with("byte 4: expected a version"));
    assert!(message("\u{feff}xof 0303bin 0032").contains("a text editor has saved this bin file"));
}

#[test]
fn a_text_fault_has_its_line_and_column_whatever_ends_the_lines() {
    for line_break in ["\n", "\r\n", "\r"] {
        let text = format!("{HEADER}Frame é {{ }}\n\nFrame é {{ {{ a; b }} }}").replace('\n', line_break);
        assert_eq!(message(text), r#"line 4, column 16: expected the closing brace of a reference, found "b""#);
    }
    assert_eq!(message(format!("{HEADER}T {{ \"open; }}")), "line 2, column 5: this string has no closing quote");
    assert!(message(format!("{HEADER}template T {{ array FLOAT a[3; }}")).contains(r#"expected "]""#));
}

#[test]
fn text_from_the_file_is_escaped_in_messages() {
    assert!(message(format!("{HEADER}\u{9b}2J\u{202e};")).ends_with(r#"found "\u{9b}2J\u{202e}""#));
}

#[test]
fn a_binary_fault_has_its_offset() {
    let error = Document::parse(b"xof 0303bin 0032\x01\0\x01\0\0\0T\x0a\0\x63\0").unwrap_err();
    assert_eq!(error.location(), Some(Location::Byte(25)));
    assert_eq!(error.message(), "expected a value, an object or a closing brace, found token 99");
    assert!(message(b"xof 0303bin 0032\x06\0\xff\xff\xff\xff").contains("the file ends within this token"));
}

#[test]
fn binary_and_compressed_files_that_are_cut_short_anywhere_are_refused() {
    for encoding in [Encoding::Binary, Encoding::CompressedText, Encoding::CompressedBinary] {
        let file = encode(&long_document(), encoding);
        let first_block_end = 24 + usize::from(u16::from_le_bytes([file[22], file[23]]));
        for len in (18..file.len()).step_by(997).chain([first_block_end, file.len() - 1]) {
            assert!(Document::parse(&file[..len]).is_err(), "{encoding} at {len}");
        }
    }
}

#[test]
fn a_damaged_block_is_refused_and_padding_after_the_last_is_not() {
    let mut file = encode(&long_document(), Encoding::CompressedBinary);
    file.extend([0; 7]);
    assert_eq!(Document::parse(&file).unwrap().objects, long_document().objects);
    file[26] = 0xff;
    assert!(message(file).starts_with("byte 20: a compressed block is damaged"));
}

#[test]
fn a_compression_bomb_is_refused_before_it_is_inflated() {
    let file = [&b"xof 0303tzip0032\xff\xff\xff\x0f"[..], &b"\0\x80\x02\0CK".repeat(10_000)].concat();
    assert_eq!(message(file), "it inflates to 312 MiB, and the limit for its size is 64 MiB");
}

#[test]
fn nesting_is_limited() {
    let deepest = parse(&"Frame{".repeat(MAX_DEPTH));
    assert!(Document::parse(&encode(&deepest, Encoding::Text)).unwrap().objects == deepest.objects);
    assert!(message(format!("{HEADER}{}", "Frame{".repeat(1_000_000))).contains("nest more than 2048 deep"));
}

#[test]
fn templates_that_never_end_are_refused() {
    for templates in ["template T { T next; }", "template E { } template T { array E all[4000000000][4000000000]; }"] {
        let document = parse(&format!("{templates} T {{ }}"));
        assert!(document.fields(&document.objects[0]).unwrap_err().message().contains("without end"));
    }
}
