//! Turning bytes into text. A `.x` file never says which code page it is in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::read::scan;

/// The detector is slow, and learns nothing from more than this.
const SAMPLE_BYTES: usize = 16 << 10;

/// Decodes text as the reader does: by its byte order mark, as UTF-8, or in the code page that fits it best.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((marked, mark_len)) = Encoding::for_bom(bytes) {
        return marked.decode_without_bom_handling(&bytes[mark_len..]).0;
    }
    UTF_8.decode_without_bom_handling_and_without_replacement(bytes).unwrap_or_else(|| {
        // Nearly all of a model is digits, which are quicker to copy than to decode.
        let code_page = guess(pieces(bytes).map(|(_, foreign)| foreign));
        let mut text = String::with_capacity(bytes.len() + 256);
        for (ascii, foreign) in pieces(bytes) {
            text += &UTF_8.decode_without_bom_handling(ascii).0;
            text += &code_page.decode_without_bom_handling(foreign).0;
        }
        text.into()
    })
}

/// Splits text into a run of ASCII and then a word that is not, over and over.
fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    // No code page has these within a character.
    let is_gap = |byte: &u8| *byte <= b'"';
    std::iter::from_fn(move || {
        bytes.first()?;
        let (before, after) = bytes.split_at(scan::find::<64>(bytes, 0, |high_bits| high_bits));
        let piece;
        (piece, bytes) = bytes.split_at(before.len() + after.iter().position(is_gap).unwrap_or(after.len()));
        Some(piece.split_at(before.iter().rposition(is_gap).unwrap_or(0)))
    })
}

/// The code page of `words`.
pub(crate) fn guess<'a>(words: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let telling = words.filter(|word| !word.is_ascii()).flat_map(|word| word.iter().chain(b" "));
    let sample: Vec<u8> = telling.copied().take(SAMPLE_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // One short name is too little to go on without a hint. Kana and common kanji start with bytes that other code
    // pages hardly use.
    let country = sample.iter().any(|byte| (0x81..=0x98).contains(byte)).then_some(&b"jp"[..]);
    detector.guess(country, Utf8Detection::Deny)
}
