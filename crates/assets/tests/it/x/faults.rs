//! The mistakes that exporters and editors make, and files that are refused.

use alula_assets::{Color, model::XEncoding};
use alula_xfile::Document;

use super::*;

/// A file with most kinds of object, with a space before each brace and separator.
const SOUND: &str = r#"
Frame body {
    FrameTransformMatrix { IDENTITY }
    Mesh {
        4; 0.5;0;1;, 0;1;1;, 1;1.5;1;, 1;0;1.5;;
        2; 3;0,1,2;, 3;0,2,3;;
        MeshNormals { 1; 0;0.6;-0.8;; 2; 3;0,0,0;, 3;0,0,0;; }
        MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;, 1;0;; }
        MeshMaterialList { 1; 2; 0,0;; Material { RED TextureFilename { "a.png"; } } }
        SkinWeights { "tail"; 2; 0,1; 0.5,1.0; IDENTITY }
    }
}
Frame tail { }
AnimationSet wag { Animation { {tail} AnimationKey { 2; 2; 0;3;0,0,0;;, 9;3;1,2,3;;; } } }
"#;

/// Everything about a model but its warnings.
fn contents(model: &Model) -> String {
    format!("{:#?}", Model { warnings: Vec::new(), ..model.clone() })
}

/// Checks that the sound file reads the same with one edit, and returns what it read.
#[track_caller]
fn survives(from: &str, to: &str) -> Model {
    assert!(SOUND.contains(from));
    let model = read(&SOUND.replacen(from, to, 1));
    assert!(contents(&model) == contents(&read(SOUND)), "{from:?} to {to:?}");
    model
}

#[test]
fn separators_may_be_surplus_missing_or_swapped() {
    let sound = file(SOUND);
    let variants = [
        sound.replace(';', ","),
        sound.replace(',', ";"),
        sound.replace([';', ','], " "),
        sound.replace(';', ";;,"),
        sound.replace('}', "};"),
    ];
    for variant in variants {
        assert_eq!(contents(&from_bytes(variant.as_bytes()).unwrap()), contents(&read(SOUND)));
    }
}

#[test]
fn wrong_counts_are_put_right() {
    for count in ["3", "5", "0", "4000000000"] {
        assert_warns(&survives("4; 0.5;", &format!("{count}; 0.5;")), "miscounts its vertices or faces");
        assert_warns(&survives("2; 3;0,1,2", &format!("{count}; 3;0,1,2")), "miscounts its vertices or faces");
        assert_warns(&survives("MeshNormals { 1;", &format!("MeshNormals {{ {count};")), "miscounts its normals");
        assert_warns(&survives("\"tail\"; 2;", &format!("\"tail\"; {count};")), "miscounts its weights");
        assert_warns(&survives("AnimationKey { 2; 2;", &format!("AnimationKey {{ 2; {count};")), "miscounts its keys");
        assert_warns(&survives("Coords { 4;", &format!("Coords {{ {count};")), "one pair of texture coordinates");
        survives("List { 1; 2;", &format!("List {{ {count}; {count};"));
    }
    survives("3;0,2,3;;", "3;0,2,3;; 7; 0.5;");
    survives("2; 0,0;;", "1; 0;;");
}

#[test]
fn unbalanced_braces_lose_nothing() {
    for end in ["3;0,0,0;; }", "1;0;; }", "\"a.png\"; }", "\"a.png\"; } } }", "1.0; IDENTITY }"] {
        let model = survives(end, &format!("{end} }}"));
        assert_warns(&model, "more closing braces");
    }
    for end in ["3;0,0,0;; }", "1;0;; }", "\"a.png\"; } } }", "{ IDENTITY }", "1,2,3;;; } } }"] {
        assert!(survives(end, &end[..end.len() - 1]).warnings.len() > read(SOUND).warnings.len());
    }
    survives("Frame body", "template Mine { DWORD n; [...] } Mine { 1; Frame body");
}

#[test]
fn empty_arrays_and_empty_meshes_are_left_out() {
    for empty in [
        "Mesh { 0;; 0;; }",
        "Mesh { }",
        "Mesh { 0; 0; MeshNormals { 0; 0; } MeshMaterialList { 0; 0; } }",
        "Mesh { 1; 0;0;0;; 0;; }",
    ] {
        survives("Frame tail { }", &format!("Frame tail {{ {empty} }}"));
        survives("    Mesh {", &format!("{empty} Mesh {{"));
    }
    survives("SkinWeights", r#"SkinWeights { "body"; 0; ; ; IDENTITY } MeshVertexColors { 0;; } SkinWeights"#);
    survives("{tail}", "{tail} AnimationKey { 0; 0; ; }");
    assert!(read("Frame { }").bounds().is_empty());
}

#[test]
fn unknown_objects_are_passed_over_in_text_and_binary() {
    let unknown = r#"Vendor v { 2; "} {"; 0.5; Frame hidden { {a} } }"#;
    for place in ["MeshNormals", "TextureFilename", "Frame tail", "AnimationKey"] {
        survives(place, &format!("Odd {{ bare [1] // }}\n }} {unknown} {place}"));
        let mut document =
            Document::parse(file(&SOUND.replacen(place, &format!("{unknown} {place}"), 1)).as_bytes()).unwrap();
        document.header.encoding = XEncoding::Binary;
        assert_eq!(contents(&from_bytes(&document.to_bytes().unwrap()).unwrap()), contents(&read(SOUND)));
    }
}

#[test]
fn template_names_may_be_in_any_case() {
    survives("TextureFilename", "TextureFileName");
    survives("Frame body", "FRAME body");
}

#[test]
fn numbers_that_are_not_finite_never_reach_the_model() {
    assert_warns(&survives("0;1;1;,", "-1.#IND00;1;1;,"), "not finite");
    assert_warns(&survives("{ IDENTITY }", "{ 1.#INF00,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }"), "not all finite");
    assert_warns(&survives("{ 2; 2; 0;3;0,0,0;;,", "{ 2; 3; 0;3;0,0,0;;, 5;3;1.#QNAN0,0,0;;,"), "not finite");
    assert_eq!(read("Material { nan;nan;nan;1;; nan; 0;0;0;; 0;0;0;; }").materials[0].color, Color::BLACK);
}

#[test]
fn a_file_that_is_cut_short_never_passes_in_silence() {
    let sound = file(SOUND.trim());
    let between_objects = ["}\n}", "Frame tail { }"].map(|end| sound.find(end).unwrap() + end.len());
    for len in (0..sound.len()).filter(|len| !between_objects.iter().any(|end| (*end..end + 2).contains(len))) {
        if let Ok(model) = from_bytes(&sound.as_bytes()[..len]) {
            assert_warns(&model, "cut short");
        }
    }
    assert!(fault("Mesh { 3; 0;0;0;, 1;").ends_with("found the end of the file"));
    let compressed = read(SOUND).to_x(XEncoding::CompressedBinary).unwrap();
    let error = from_bytes(&compressed[..compressed.len() - 1]).unwrap_err();
    assert!(error.to_string().ends_with("the compressed data is cut short"));
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    assert_eq!(
        fault("Mesh { 3; 0;0;0;,\n 1;O;0;, 0;1;0;; 1; 3;0,1,2;; }"),
        r#"cannot read test.x: line 3, column 4: expected the rest of the vertices and their faces, found "O""#
    );
    assert!(
        fault("Mesh m\u{9b} { 1; 0;0;0;; 1; 3;0,0,9;; }")
            .contains(r#"mesh "m\u{9b}" uses vertex 9, but there are only 1"#)
    );
    assert!(fault("Mesh { 3; 0,5;0,0;0,0;, 0,0;1,5;0,0;, 1,5;0,0;0,0;; 1; 3;0,1,2;; }").contains("decimal mark"));
    assert!(fault("Mesh { 4000000000; 0.5;0;0;; }").contains("are not 4000000000 vertices"));
    assert!(fault("Frame { FrameTransformMatrix { 1,0,0;; } }").contains("the 16 numbers of a matrix"));
    assert!(fault("").contains("expected an object"));
    assert!(Model::load("no/such.x").unwrap_err().to_string().starts_with("cannot read no/such.x: "));
}

#[test]
fn references_that_loop_or_multiply_are_stopped() {
    let model = read("Frame a { {b} Mesh { TRIANGLE } } Frame b { {a} }");
    assert_eq!(drawn(&model).len(), 1);
    assert_warns(&model, "holds itself");

    let doubling: String = (0..40).map(|level| format!("Frame f{level} {{ {{f{0}}} {{f{0}}} }}", level + 1)).collect();
    assert!(fault(&format!("{doubling} Frame f40 {{ }}")).contains("expand to more than"));
    let many_vertices = format!("Mesh m {{ 30000; {} 1; 3;0,1,2; }}", "0;0;0;,".repeat(30_000));
    assert!(fault(&format!("{many_vertices} Frame {{ {} }}", "{m}".repeat(10_000))).contains("it places more than"));
    let long_part = format!("MeshFaceWraps w {{ {} }}", "0;".repeat(500_000));
    assert!(fault(&format!("{long_part} Mesh {{ TRIANGLE {} }}", "{w}".repeat(10_000))).contains("references repeat"));
    assert!(fault("MeshNormals n { {n} } Mesh { TRIANGLE {n} }").contains("refers to itself"));
    assert!(fault(&"Frame{".repeat(100_000)).contains("nest more than 2048 deep"));
}

#[test]
fn warnings_are_few_however_many_faults_there_are() {
    let model = read(&(0..1000).map(|index| format!("Material m{index} {{ 1; }}")).collect::<String>());
    assert_eq!((model.warnings.len(), model.warnings[40].as_str()), (41, "960 more warnings are left out"));
}

#[test]
fn damage_gives_an_error_or_a_model_that_is_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    for sound in [file(SOUND).into_bytes(), read(SOUND).to_x(XEncoding::Binary).unwrap()] {
        for _ in 0..3000 {
            let mut damaged = sound.clone();
            for _ in 0..random.usize(1..4) {
                damaged[random.usize(16..sound.len())] = *random.choice(b"{};0379-.\"\0\x06\x0b\xff").unwrap();
            }
            if let Ok(model) = from_bytes(&damaged) {
                let rewritten = from_bytes(&model.to_x(XEncoding::Binary).unwrap()).unwrap();
                assert_eq!(drawn(&rewritten).len(), drawn(&model).len());
            }
        }
    }
}
