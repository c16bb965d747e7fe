//! Files as exporters and people write them.

use alula_xfile::{Child, Document, Encoding, Guid, Length, Restriction, Source, Templates, Value};

use crate::{HEADER, encode, parse};

const GUID: &str = "01234567-89ab-cdef-0123-456789abcdef";

fn floats(text: &str) -> Vec<f32> {
    let file = format!("{HEADER}{text}");
    let mut floats = vec![0.0; text.len()];
    let count = Source::open(file.as_bytes()).unwrap().reader().floats(&mut floats);
    floats[..count].to_vec()
}

#[test]
fn numbers_read_as_the_standard_library_reads_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || {
        let [whole, fraction] =
            [(); 2].map(|()| (0..random.usize(1..=11)).map(|_| random.digit(10)).collect::<String>());
        let sign = ["", "-"][random.usize(..2)];
        let gap = [";", ",", ";;,\r\n  ", " ", "\t// 5\n", "; # 6\r", &" ".repeat(70)][random.usize(..7)].to_owned();
        let word = match random.u32(..8) {
            0 => format!("{sign}{whole}"),
            1 => format!("{sign}.{fraction}"),
            2 => format!("{sign}{whole}."),
            3 => format!("{sign}{whole}.{fraction}e-00{}", random.u32(..9)),
            5 => format!("{sign}{whole}E{:+03}", random.i32(-25..25)),
            4 => format!("{sign}{whole}.{fraction:0<6.6}"),
            _ => format!("{sign}{whole}.{fraction}"),
        };
        (word, gap)
    };
    let words: Vec<_> = (0..50_000).map(|_| word()).collect();
    let file: String =
        [HEADER.to_owned()].into_iter().chain(words.iter().map(|(word, gap)| format!("{word}{gap}"))).collect();
    let source = Source::open(file.as_bytes()).unwrap();
    let mut reader = source.reader();
    let mut rest = &words[..];
    while !rest.is_empty() {
        let mut batch = vec![0.0; random.usize(1..40).min(rest.len())];
        assert_eq!(reader.doubles(&mut batch), batch.len());
        for (read, (word, _)) in batch.iter().zip(rest) {
            assert_eq!(read.to_bits(), word.parse::<f64>().unwrap().to_bits(), "{word}");
        }
        rest = &rest[batch.len()..];
    }
    assert!(reader.is_at_end());
}

#[test]
fn integers_of_every_length_are_exact_and_a_fraction_stops_them() {
    let source = Source::open(b"xof 0303txt 00320,7;12345678 123456789,3212836864;-1,3.000 2.5").unwrap();
    let mut integers = [0; 9];
    assert_eq!(source.reader().integers(&mut integers), 7);
    assert_eq!(integers[..7], [0, 7, 12_345_678, 123_456_789, 3_212_836_864, u32::MAX, 3]);
}

#[test]
fn c_runtime_spellings_are_numbers_and_not_comments() {
    let read = floats("1.#QNAN0;-1.#IND00;1.#SNAN;-nan(ind);nan;1.#INF00;-1.#J;inf;+2.5f;4;}");
    assert_eq!(floats("1.#INF00} 5;"), [f32::INFINITY]);
    assert!(read[..5].iter().all(|float| float.is_nan()));
    assert_eq!(read[5..], [f32::INFINITY, f32::NEG_INFINITY, f32::INFINITY, 2.5, 4.0]);
}

#[test]
fn a_comma_is_never_a_decimal_mark() {
    assert_eq!(floats("1,0,2.5,3}"), [1.0, 0.0, 2.5, 3.0]);
}

#[test]
fn names_may_hold_whatever_the_artist_typed() {
    for name in ["2-sided.001", "Bip01 L Arm", "Material #25", "Material_#25", "<root>", "a(1)", "材質1", "nan", "7"]
    {
        for gap in [" ", "", "\r\n", " // the frame {\n", " # the frame\n"] {
            if name.contains(" #") && gap.contains('\n') {
                continue;
            }
            let document = parse(&format!("Frame {name}{gap}{{ {{ {name} }} }}"));
            assert_eq!(document.objects[0].label.name, name, "{gap:?}");
            assert_eq!(document.objects[0].children, [Child::Reference(name.into())]);
        }
    }
}

#[test]
fn a_template_of_the_files_own_is_read_field_by_field_in_every_encoding() {
    let document = parse(&format!(
        r#"template Grid {{ < {GUID} >; sword bias; dword rows; array float cells[rows][2]; string string;
            array Coords2d ends [ 1 ]; [Frame, Mesh <{GUID}>] }}
        GRID {{ -3; 2; 1,2,3,4.5; "a\b"; 6;7;; }}"#
    ));
    for encoding in Encoding::ALL {
        let document = Document::parse(&encode(&document, encoding)).unwrap();
        let template = document.templates.get("grid").unwrap();
        assert_eq!(template.guid.to_string(), GUID);
        assert_eq!(template.members[2].lengths, [Length::Member("rows".into()), Length::Fixed(2)]);
        assert!(template.allows("mesh") && !template.allows("Material"));

        let fields = document.fields(&document.objects[0]).unwrap();
        assert_eq!(fields.get("bias").unwrap().as_i64(), Some(-3));
        let cells: Vec<_> = fields.get("cells").unwrap().items().iter().filter_map(|cell| cell.as_f64()).collect();
        assert_eq!(cells, [1.0, 2.0, 3.0, 4.5]);
        assert_eq!(fields.get("string").unwrap().as_str(), Some("a\\b"));
        assert_eq!(fields.get("ends").unwrap().items()[0].get("v").unwrap().as_f64(), Some(7.0));
    }
}

#[test]
fn the_standard_templates_need_no_declaration() {
    let standard = Templates::standard();
    assert_eq!(standard.get("Frame").unwrap().restriction, Restriction::Open);
    assert_eq!(standard.get("Vector").unwrap().restriction, Restriction::Closed);
    assert!(standard.get("AnimationSet").unwrap().allows("Animation"));
}

#[test]
fn unknown_objects_are_kept_in_every_encoding() {
    let document = parse(r#"Vendor thing { 1; 2.5; "}"; Inner { 3; } }"#);
    for encoding in Encoding::ALL {
        let read = Document::parse(&encode(&document, encoding)).unwrap();
        assert_eq!(read.objects, document.objects);
        assert!(read.fields(&read.objects[0]).unwrap_err().message().contains("not declared"));
    }
    assert!(document.objects[0].values.iter().eq([Value::Integer(1), Value::Float(2.5), "}".into()]));
}

#[test]
fn references_find_the_nearest_earlier_object_or_else_a_later_one_or_a_guid() {
    let document = parse(&format!(
        "T a {{ 1; }} T a {{ 2; }} Frame {{ {{a}} {{later}} {{ <{GUID}> }} {{ a <{GUID}> }} {{nobody}} }}
        T a {{ 3; }} T later {{ 4; }} T later {{ 5; }} T {{ <{GUID}> 6; }}"
    ));
    for encoding in [Encoding::Text, Encoding::Binary] {
        let document = Document::parse(&encode(&document, encoding)).unwrap();
        let resolver = document.resolver();
        let targets = document.objects[2].children.iter().map(|child| resolver.resolve(child)?.values.get(0)?.as_f64());
        assert_eq!(targets.collect::<Vec<_>>(), [Some(2.0), Some(4.0), Some(6.0), Some(6.0), None]);
    }
}

#[test]
fn a_binary_guid_has_its_first_three_groups_little_endian() {
    let binary = encode(&parse(&format!("T {{ <{GUID}> }}")), Encoding::Binary);
    let stored = [0x67, 0x45, 0x23, 0x01, 0xab, 0x89, 0xef, 0xcd, 0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef];
    assert!(binary.windows(16).any(|bytes| bytes == stored));
    assert_eq!(Guid::parse("0123"), None);
}

#[test]
fn a_file_saved_by_a_windows_editor_reads_the_same() {
    let text = format!("{HEADER}// Würfel\nFrame Tür {{ # note\n TextureFilename {{ \"Größe.png\"; }}\n}}\n");
    let expected = Document::parse(text.as_bytes()).unwrap();
    let with_mark = format!("\u{feff}{text}");
    let variants = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\r\n{text}\x1a").into_bytes(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        with_mark.clone().into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
    ];
    for variant in variants {
        assert_eq!(Document::parse(&variant).unwrap(), expected);
    }
}

#[test]
fn shift_jis_is_decoded_before_its_bytes_can_pass_for_braces_and_backslashes() {
    // Their second bytes are `{`, `}` and `\`. The others are too short for detection without a hint.
    for name in ["本", "マ", "表", "木", "地面"] {
        let text = format!("{HEADER}Frame {name} {{ TextureFilename {{ \"{name}.png\"; }} }}");
        let expected = Document::parse(text.as_bytes()).unwrap();
        assert_eq!(Document::parse(&encoding_rs::SHIFT_JIS.encode(&text).0).unwrap(), expected);

        let stored = encoding_rs::SHIFT_JIS.encode(name).0;
        let binary =
            [b"xof 0303bin 0032\x01\0\x01\0\0\0T\x01\0", &[stored.len() as u8, 0, 0, 0][..], &stored, b"\x0a\0\x0b\0"];
        assert_eq!(Document::parse(&binary.concat()).unwrap().objects[0].label.name, name);
    }
}

#[test]
fn surplus_braces_and_missing_last_ones_are_accepted() {
    assert_eq!(parse("Frame a { } } Frame b { Frame c {"), parse("Frame a { } Frame b { Frame c { } }"));
}
