use std::collections::BTreeMap;

use alula::TomlFile;
use serde::Deserialize;

use crate::assert_says;

#[derive(Debug, PartialEq, Deserialize)]
struct Ship {
    top_speed: f32,
    #[serde(default)]
    crew: u32,
    guns: Vec<Gun>,
    #[serde(default)]
    decks: BTreeMap<u8, String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Gun {
    kind: Kind,
    at: [f32; 2],
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    LongNine,
    Mortar { range: f32 },
}

const SHIP: &str = r#"top_speed = 9.0
crew = 40
decks = { 1 = "Orlop" }

[[guns]]
kind = "long_nine"
at = [1.0, 2.0]

[[guns]]
kind = { mortar = { range = 800.0 } }
at = [0.0, 0.5]
"#;

fn read(text: &str) -> Result<Ship, alula::TomlError> {
    TomlFile::new("ship.toml", text.as_bytes())?.read()
}

#[test]
fn a_file_reads_the_same_however_it_is_typed() {
    let guns =
        vec![Gun { kind: Kind::LongNine, at: [1.0, 2.0] }, Gun { kind: Kind::Mortar { range: 800.0 }, at: [0.0, 0.5] }];
    let clean = Ship { top_speed: 9.0, crew: 40, guns, decks: [(1, "Orlop".into())].into() };
    for text in [
        SHIP.to_owned(),
        format!("\u{feff}{}", SHIP.replace('\n', " \r\n")),
        SHIP.to_uppercase().replace("ORLOP", "Orlop"),
        SHIP.replace("top_speed", "Top-Speed").replace("long_nine", "Long Nine"),
        SHIP.replace(".0", "").replace("40", "40.0"),
    ] {
        assert_eq!(read(&text).unwrap(), clean, "{text}");
    }
    let wide: Vec<u8> = format!("\u{feff}{SHIP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(TomlFile::new("", &wide).unwrap().read::<Ship>().unwrap(), clean);
}

#[test]
fn a_mistake_is_given_with_its_line_and_likely_fix() {
    for (right, wrong, message) in [
        ("top_speed", "top_sped", "ship.toml:1: `top_sped`: there is no key `top_sped`; did you mean `top_speed`?"),
        ("crew", "crwe", "ship.toml:2: `crwe`: there is no key `crwe`; did you mean `crew`?"),
        ("40", "4.5", "ship.toml:2: `crew`: it must be a whole number from 0 up, not floating point `4.5`"),
        ("9.0", "nan", "ship.toml:1: `top_speed`: it must be a finite number"),
        ("9.0", "1e99", "ship.toml:1: `top_speed`: it is too large"),
        ("9.0", "9,0", "ship.toml:1: "),
        (
            "long_nine",
            "long_nin",
            "ship.toml:6: `guns.0.kind`: there is no choice `long_nin`; did you mean `long_nine`?",
        ),
        ("at = [0", "place = [0", "ship.toml:11: `guns.1.place`: there is no key `place`; use one of `kind`, `at`"),
        ("at = [0.0, 0.5]", "", "ship.toml:9: `guns.1`: the key `at` is missing"),
        ("2.0]", "2.0, 3.0]", "ship.toml:7: `guns.0.at`: it must hold 2 items, not 3"),
        ("range", "rnage", "ship.toml:10: `guns.1.kind.mortar.rnage`: there is no key `rnage`; did you mean `range`?"),
    ] {
        assert_says(read(&SHIP.replace(right, wrong)), &[message]);
    }
    assert_says(TomlFile::new("ship.toml", b"name = \"Zo\xeb\""), &["ship.toml", "save it as UTF-8"]);
    let blamed = TomlFile::new("ship.toml", SHIP.as_bytes()).unwrap().blame("guns.1.at", "it is overboard");
    assert_eq!(blamed.to_string(), "ship.toml:11: `guns.1.at`: it is overboard");
}
