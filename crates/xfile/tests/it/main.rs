//! Tests of the public API.

mod faults;
mod reading;
mod round_trip;
mod writing;

use alula_xfile::{Document, Encoding};

const HEADER: &str = "xof 0303txt 0032\n";

fn parse(body: &str) -> Document {
    Document::parse(format!("{HEADER}{body}").as_bytes()).unwrap()
}

fn encode(document: &Document, encoding: Encoding) -> Vec<u8> {
    let mut document = document.clone();
    document.header.encoding = encoding;
    document.to_bytes().unwrap()
}
