//! Checking what a header promises against the limits, and against the file.

use crate::heightmap::{
    MAX_SAMPLES,
    error::{Result, fail},
};

/// The most bytes in a file, or in what an archive inflates to.
pub(super) const MAX_BYTES: u64 = 8 * MAX_SAMPLES;
/// No compression that heightmaps use packs more samples than this into a byte.
const MAX_SAMPLES_PER_BYTE: usize = 10_000;

/// The number of samples in a grid, if it is within the limits.
pub(in crate::heightmap) fn sample_count(width: u64, height: u64) -> Result<usize> {
    match width.checked_mul(height) {
        Some(0) => fail!("a map of {width} x {height} has no samples"),
        Some(count @ ..=MAX_SAMPLES) => Ok(count as usize),
        _ => fail!("{width} x {height} is more than the limit of {MAX_SAMPLES} samples"),
    }
}

/// Like [`sample_count`], and refuses a size that a compressed file of so few bytes cannot hold.
pub(super) fn compressed_sample_count(width: u64, height: u64, file: &[u8]) -> Result<usize> {
    let count = sample_count(width, height)?;
    if count > (1 << 22) + file.len().saturating_mul(MAX_SAMPLES_PER_BYTE) {
        fail!("the header promises {width} x {height} samples, which {} bytes cannot hold", file.len());
    }
    Ok(count)
}

/// The first `count` samples of `size` bytes each.
pub(super) fn sample_bytes(data: &[u8], count: usize, size: usize) -> Result<&[u8]> {
    match data.get(..count * size) {
        Some(bytes) => Ok(bytes),
        None => fail!("the file is cut short: it holds {} of {count} samples", data.len() / size),
    }
}

/// The `N` bytes at `offset` of a header.
pub(super) fn header_field<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N]> {
    match bytes.get(offset..).and_then(<[u8]>::first_chunk) {
        Some(field) => Ok(*field),
        None => fail!("the file is cut short in its header, at byte {}", bytes.len()),
    }
}
