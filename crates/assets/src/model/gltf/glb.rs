//! The binary container: a header, a chunk of JSON, and perhaps a chunk of data.

use crate::model::Cause;

/// How a `.glb` file starts.
pub(in crate::model) const MAGIC: &[u8] = b"glTF";
const VERSION: u32 = 2;
const HEADER_LEN: usize = 12;
const JSON: &[u8] = b"JSON";
const DATA: &[u8] = b"BIN\0";

/// The JSON and the data.
pub(super) fn split(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), Cause> {
    let cut_short = || format!("the file is cut short after {} bytes", file.len());
    let word = |bytes: &[u8], at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
    let version = word(file, 4).ok_or_else(cut_short)?;
    if version != VERSION {
        return Err(format!("it is glTF version {version}, and only version 2 is read").into());
    }
    let mut rest = word(file, 8).and_then(|len| file.get(HEADER_LEN..len as usize)).ok_or_else(cut_short)?;

    let (mut json, mut data) = (None, None);
    while let Some((head, body)) = rest.split_at_checked(8) {
        let (chunk, after) = word(head, 0).and_then(|len| body.split_at_checked(len as usize)).ok_or_else(cut_short)?;
        match &head[4..] {
            JSON => json = json.or(Some(chunk)),
            DATA => data = data.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or("it has no JSON chunk")?, data))
}

pub(super) fn join(json: &[u8], data: &[u8]) -> Result<Vec<u8>, Cause> {
    let chunks = [(JSON, json, b' '), (DATA, data, 0)].into_iter().filter(|(_, body, _)| !body.is_empty());
    let len = HEADER_LEN + chunks.clone().map(|(_, body, _)| 8 + body.len().next_multiple_of(4)).sum::<usize>();
    let stated = u32::try_from(len).map_err(|_| "a .glb file holds at most 4 GiB")?;

    let mut file = Vec::with_capacity(len);
    file.extend([MAGIC, &VERSION.to_le_bytes(), &stated.to_le_bytes()].concat());
    for (kind, body, padding) in chunks {
        file.extend((body.len().next_multiple_of(4) as u32).to_le_bytes());
        file.extend_from_slice(kind);
        file.extend_from_slice(body);
        file.resize(file.len().next_multiple_of(4), padding);
    }
    Ok(file)
}
