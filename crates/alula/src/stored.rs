//! The file format of saves and replays: JSON, in an envelope that says which version wrote it.

use std::{io, path::Path};

use alula_assets::file;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Covers the envelope and what the framework itself stores: bindings and replays.
const FORMAT: u32 = 1;

const MAX_BYTES: u64 = 1 << 30;

/// Files up to this size are laid out for people to read and edit.
const READABLE_BYTES: usize = 8 << 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<T = Value> {
    alula: u32,
    /// The game's [`SAVE_VERSION`](crate::Game::SAVE_VERSION).
    pub version: u32,
    pub data: T,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is damaged, or is another kind of file ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("a newer version of the game wrote it; update the game to use it")]
    Newer,
}

pub(crate) fn read(path: &Path) -> Result<Envelope, Unreadable> {
    decode(&file::read(path, MAX_BYTES)?)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Envelope, Unreadable> {
    // An editor may have added a byte order mark. Text in no Unicode encoding goes on as it is, to be refused.
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let whole: Value = serde_json::from_slice(if is_garbled { bytes } else { text.as_bytes() })?;
    if whole["alula"].as_u64().is_some_and(|format| format > FORMAT.into()) {
        return Err(Unreadable::Newer);
    }
    Ok(serde_json::from_value(whole)?)
}

pub(crate) fn encode(version: u32, data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let envelope = Envelope { alula: FORMAT, version, data };
    let compact = serde_json::to_vec(&envelope)?;
    if compact.len() <= READABLE_BYTES { serde_json::to_vec_pretty(&envelope) } else { Ok(compact) }
}
