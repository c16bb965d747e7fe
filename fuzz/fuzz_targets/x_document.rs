//! Whatever is read, and can be written, reads back with the same objects.

#![no_main]

use alula_xfile::{Document, Encoding};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut document) = Document::parse(bytes) else { return };
    let resolver = document.resolver();
    for object in document.all_objects() {
        _ = document.fields(object);
        object.children.iter().for_each(|child| _ = resolver.resolve(child));
    }
    let shape = |document: &Document| -> Vec<_> {
        document
            .all_objects()
            .map(|object| (object.template.clone(), object.values.len(), object.children.len()))
            .collect()
    };
    for encoding in [Encoding::Text, Encoding::Binary] {
        document.header.encoding = encoding;
        if let Ok(written) = document.to_bytes() {
            assert_eq!(shape(&Document::parse(&written).unwrap()), shape(&document));
        }
    }
});
