//! Heightmaps in gzip and zip archives, as SRTM tiles are handed out.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{Format, MAX_BYTES};
use crate::heightmap::{
    Error,
    error::{Result, fail},
};

/// The content and name of the heightmap in an archive, or `None` if this is no archive.
pub(super) fn unpack(bytes: &[u8], name: &Path) -> Result<Option<(Vec<u8>, PathBuf)>> {
    // Headerless samples may start with any bytes.
    if matches!(Format::from_path(name), Some(Format::Raw(_))) {
        return Ok(None);
    }
    match bytes {
        [0x1f, 0x8b, 8, ..] => {
            let stated = bytes.last_chunk().map_or(0, |size| u32::from_le_bytes(*size));
            let content = inflate(flate2::bufread::MultiGzDecoder::new(bytes), stated.into(), bytes)?;
            Ok(Some((content, unpacked_name(name))))
        }
        [b'P', b'K', 3, 4, ..] => unzip(bytes).map(Some),
        _ => Ok(None),
    }
}

/// A name without its archive extension.
pub(super) fn unpacked_name(name: &Path) -> PathBuf {
    if matches!(crate::file::extension_of(name).as_str(), "gz" | "zip") { name.with_extension("") } else { name.into() }
}

fn inflate(stream: impl Read, stated_size: u64, archive: &[u8]) -> Result<Vec<u8>> {
    // A tile of open sea shrinks a thousandfold, but nothing much larger is that flat.
    let limit = ((128 << 20) + 100 * archive.len() as u64).min(MAX_BYTES);
    // The stated size may lie, so it only saves regrowth for files of the usual sizes.
    let mut content = Vec::with_capacity(stated_size.min(32 << 20) as usize);
    let read = stream.take(limit + 1).read_to_end(&mut content);
    read.map_err(|error| Error::new(format!("the archive is broken or cut short: {error}")))?;
    if content.len() as u64 > limit {
        fail!("the archive inflates past {} MiB, the limit for its size: unpack it first", limit >> 20);
    }
    Ok(content)
}

#[cfg(feature = "all-heightmaps")]
fn unzip(bytes: &[u8]) -> Result<(Vec<u8>, PathBuf)> {
    let broken = |error| Error::new(format!("the zip archive cannot be read: {error}"));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).map_err(broken)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let Some(name) = archive.by_index_raw(index).map_err(broken)?.enclosed_name() else { continue };
        // The Finder adds a hidden twin of each file.
        let hidden = name.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if let Some(format) = Format::from_path(&name).filter(|_| !hidden) {
            members.push((index, name, matches!(format, Format::Jpeg | Format::Png)));
        }
    }
    // Pictures beside an elevation file are previews.
    if members.iter().any(|&(_, _, is_picture)| !is_picture) {
        members.retain(|&(_, _, is_picture)| !is_picture);
    }
    match &members[..] {
        [] => fail!("the zip archive holds no heightmap"),
        [(index, name, _)] => {
            let member = archive.by_index(*index).map_err(broken)?;
            let size = member.size();
            Ok((inflate(member, size, bytes)?, name.clone()))
        }
        [(_, first, _), (_, second, _), ..] => {
            fail!("the zip archive holds several heightmaps, such as {first:?} and {second:?}: unpack the one you want")
        }
    }
}

#[cfg(not(feature = "all-heightmaps"))]
fn unzip(_: &[u8]) -> Result<(Vec<u8>, PathBuf)> {
    Err(super::needs_feature("zip"))
}
