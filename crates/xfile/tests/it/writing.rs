//! The strict grammar.

use alula_xfile::{Document, Encoding, Object};

use crate::{encode, parse};

#[test]
fn separators_follow_the_templates() {
    let text = String::from_utf8(encode(&parse("mesh m { 2 0 0 0 1 2 0.5 1 2 0 1 {n} }"), Encoding::Text)).unwrap();
    let object = &text[text.find("mesh m").unwrap()..];
    assert_eq!(object, "mesh m {\n 2;\n 0.0;0.0;0.0;,\n 1.0;2.0;0.5;;\n 1;\n 2;0,1;;\n { n }\n}\n");
}

#[test]
fn the_templates_in_use_are_declared_before_those_that_name_them() {
    let written = Document::parse(&encode(&parse("Frame { Mesh { 0; 0; } }"), Encoding::Binary)).unwrap();
    let names: Vec<_> = written.templates.declared().iter().map(|template| &template.name).collect();
    assert_eq!(names, ["Frame", "Vector", "MeshFace", "Mesh"]);
}

#[test]
fn what_would_not_read_back_is_refused() {
    let fault = |object| Document { objects: vec![object], ..Document::default() }.to_bytes().unwrap_err().to_string();
    assert!(fault(Object::new("Frame", "a } Mesh {")).contains("cannot hold the name"));
    for template in ["-", "1e5", "nan", "template"] {
        assert!(fault(Object::new(template, "")).contains("cannot be named"));
    }
    assert!(fault(Object::new("TextureFilename", "").with_values(["\"; }"])).contains("cannot hold the quote"));
    assert!(fault(Object::new("Vector", "v").with_values([1, 2])).contains(r#"needs a FLOAT for "z""#));
    assert!(fault(Object::new("Vector", "v").with_values([1, 2, 3, 4])).contains("1 more values"));
}
