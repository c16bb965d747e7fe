//! MSZIP: blocks of raw deflate, each of which may copy from the output before it.

use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateFlush, Status};

use crate::{
    Error, Header, Location, Result,
    limits::{FREE_INFLATED_BYTES, MAX_INFLATED_BYTES, MAX_INFLATION_RATIO},
};

const WINDOW_BITS: u8 = 15;
const WINDOW: usize = 1 << WINDOW_BITS;
const SIGNATURE: &[u8] = b"CK";

struct Block<'a> {
    offset: usize,
    inflated_len: usize,
    deflated: &'a [u8],
}

/// The whole file with its contents inflated.
pub(crate) fn inflate(file: &[u8]) -> Result<Vec<u8>> {
    let blocks = split_blocks(file)?;
    let total = Header::LEN + blocks.iter().map(|block| block.inflated_len).sum::<usize>();
    let limit = file.len().saturating_mul(MAX_INFLATION_RATIO).clamp(FREE_INFLATED_BYTES, MAX_INFLATED_BYTES);
    if total > limit {
        let (total, limit) = (total >> 20, limit >> 20);
        return Err(Error::new(format!("it inflates to {total} MiB, and the limit for its size is {limit} MiB")));
    }

    let mut output = vec![0; total];
    output[..Header::LEN].copy_from_slice(&file[..Header::LEN]);
    let mut start = Header::LEN;
    let mut inflater = Inflate::new(false, WINDOW_BITS);
    for block in blocks {
        let (done, rest) = output.split_at_mut(start);
        inflater.reset(false);
        let status = (inflater.set_dictionary(last_window(&done[Header::LEN..])))
            .and_then(|_| inflater.decompress(block.deflated, rest, InflateFlush::Finish));
        if status != Ok(Status::StreamEnd) || inflater.total_out() != block.inflated_len as u64 {
            let cause = inflater.error_message().unwrap_or("it does not have the length that it states");
            return Err(Error::at(Location::Byte(block.offset), format!("a compressed block is damaged: {cause}")));
        }
        start += block.inflated_len;
    }
    Ok(output)
}

fn split_blocks(file: &[u8]) -> Result<Vec<Block<'_>>> {
    let cut_short = || Error::at(Location::Byte(file.len()), "the compressed data is cut short");
    let (&stated_total, mut rest) = file[Header::LEN..].split_first_chunk().ok_or_else(cut_short)?;
    let stated_total = u32::from_le_bytes(stated_total) as usize;
    let (mut blocks, mut total) = (Vec::new(), Header::LEN);
    // Padding may follow the last block, and some writers state too small a total.
    while total < stated_total || rest.get(4..6) == Some(SIGNATURE) {
        let offset = file.len() - rest.len();
        let Some((&[a, b, c, d], tail)) = rest.split_first_chunk() else { return Err(cut_short()) };
        let (inflated_len, packed_len) = (u16::from_le_bytes([a, b]).into(), u16::from_le_bytes([c, d]).into());
        let (packed, tail) = tail.split_at_checked(packed_len).ok_or_else(cut_short)?;
        let deflated = (packed.strip_prefix(SIGNATURE))
            .ok_or_else(|| Error::at(Location::Byte(offset), "expected a compressed block, marked \"CK\""))?;
        blocks.push(Block { offset, inflated_len, deflated });
        (total, rest) = (total + inflated_len, tail);
    }
    Ok(blocks)
}

/// The whole file with its contents compressed.
pub(crate) fn deflate(file: &[u8]) -> Result<Vec<u8>> {
    const LEVEL: i32 = 6;
    if file.len() > MAX_INFLATED_BYTES {
        return Err(Error::new(format!("a compressed file may hold at most {} MiB", MAX_INFLATED_BYTES >> 20)));
    }
    let (header, contents) = file.split_at(Header::LEN);
    let mut output = Vec::new();
    output.extend(header);
    output.extend((file.len() as u32).to_le_bytes());
    let mut deflater = Deflate::new(LEVEL, false, WINDOW_BITS);
    let mut deflated = vec![0; zlib_rs::compress_bound(WINDOW)];
    for (index, block) in contents.chunks(WINDOW).enumerate() {
        deflater.reset();
        (deflater.set_dictionary(last_window(&contents[..index * WINDOW])))
            .and_then(|_| deflater.compress(block, &mut deflated, DeflateFlush::Finish))
            .map_err(|error| Error::new(error.as_str()))?;
        let deflated = &deflated[..deflater.total_out() as usize];
        output.extend((block.len() as u16).to_le_bytes());
        output.extend(((SIGNATURE.len() + deflated.len()) as u16).to_le_bytes());
        output.extend(SIGNATURE);
        output.extend(deflated);
    }
    Ok(output)
}

fn last_window(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len().saturating_sub(WINDOW)..]
}
