//! Turning bytes into text. A `.x` file never says which code page it is in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and learns nothing from more than this.
const SAMPLE_BYTES: usize = 16 << 10;

/// Decodes text as the reader does: by its byte order mark, as UTF-8, or in the code page that fits it best.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    match UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(Cow::Borrowed(text)) => text.trim_start_matches('\u{feff}').into(),
        _ => guess(foreign_words(bytes)).decode(bytes).0,
    }
}

/// The words that are not plain ASCII, found without a slow look at the rest.
fn foreign_words(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| *byte <= b'"';
    std::iter::from_fn(move || {
        let (before, after) = bytes.split_at(Encoding::ascii_valid_up_to(bytes));
        after.first()?;
        let start = before.iter().rposition(is_gap).unwrap_or(0);
        let word;
        (word, bytes) = bytes.split_at(before.len() + after.iter().position(is_gap).unwrap_or(after.len()));
        Some(&word[start..])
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
