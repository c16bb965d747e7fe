//! Data that lives for one frame, written straight into memory that the device can read.

use std::{mem::MaybeUninit, rc::Rc, thread};

use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use crate::{Buffer, BufferSlice, Error, Gpu, Result, device::Device};

const CHUNK_BYTES: usize = 1 << 20;
/// The strictest that any device may ask of a uniform or storage buffer's offset.
const ALIGNMENT: usize = 256;

struct Chunk {
    buffer: Buffer,
    used: usize,
}

/// One frame's share of host-visible memory.
pub(crate) struct Stream {
    device: Rc<Device>,
    chunks: Vec<Chunk>,
}

impl Stream {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), chunks: Vec::new() }
    }

    /// Starts again, and lets go of the chunks that went unused, so that a burst of loading is not paid for for ever.
    ///
    /// # Safety
    /// The frame that read this memory is finished.
    pub(crate) unsafe fn rewind(&mut self) {
        self.chunks.retain_mut(|chunk| {
            let used = std::mem::take(&mut chunk.used);
            used > 0 && (chunk.buffer.bytes() == CHUNK_BYTES || used > chunk.buffer.bytes() / 4)
        });
    }

    fn take(&mut self, bytes: usize) -> Result<BufferSlice> {
        let room = bytes.max(1).next_multiple_of(ALIGNMENT);
        let fits = self.chunks.iter().position(|chunk| chunk.used + room <= chunk.buffer.bytes());
        let chunk = match fits {
            Some(index) => &mut self.chunks[index],
            None => {
                // Some slack, so that a slowly growing need does not make a new chunk every frame.
                let size = (room + room / 8).next_multiple_of(CHUNK_BYTES);
                let buffer = Buffer::new(&self.device, size, MemoryLocation::CpuToGpu)?;
                self.chunks.push_mut(Chunk { buffer, used: 0 })
            }
        };
        chunk.used += room;
        let slice = chunk.buffer.slice(chunk.used - room..chunk.used - room + bytes);
        Ok(BufferSlice { frame_number: Some(self.device.frame_number.get()), ..slice })
    }
}

impl Gpu {
    /// Gives the device `items` for this frame only: uniforms, or vertices that are made anew each frame.
    pub fn stream<T: Pod>(&self, items: &[T]) -> Result<BufferSlice> {
        self.stream_parts(std::iter::once(bytemuck::cast_slice(items)))
    }

    /// Streams several runs of bytes, end to end.
    pub(crate) fn stream_parts<'a>(&self, parts: impl Iterator<Item = &'a [u8]> + Clone) -> Result<BufferSlice> {
        let slice = self.frame()?.stream.take(parts.clone().map(<[u8]>::len).sum())?;
        let mapped = slice.buffer.0.memory.allocation.mapped_ptr();
        let start = mapped.ok_or_else(|| Error::Driver("upload memory is not mapped".into()))?.cast();
        let mut at = slice.range.start;
        for part in parts {
            assert!(at + part.len() <= slice.range.end, "the parts grew while they were read");
            // SAFETY: these bytes are within the mapping, were handed out just now, and no submitted frame reads them.
            copy(part, unsafe { std::slice::from_raw_parts_mut(start.add(at).as_ptr(), part.len()) });
            at += part.len();
        }
        Ok(slice)
    }

    /// The bytes streamed and uploaded since the last submit.
    pub fn bytes_sent(&self) -> Result<usize> {
        Ok(self.frame()?.stream.chunks.iter().map(|chunk| chunk.used).sum())
    }
}

/// One core cannot fill a card's bus, so a large copy is shared out.
fn copy(from: &[u8], to: &mut [MaybeUninit<u8>]) {
    const LEAST_SHARE: usize = 4 << 20;
    const MOST_THREADS: usize = 4;
    if from.len() < 2 * LEAST_SHARE {
        to.write_copy_of_slice(from);
        return;
    }
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let share = from.len().div_ceil(threads).max(LEAST_SHARE);
    thread::scope(|scope| {
        for (from, to) in from.chunks(share).zip(to.chunks_mut(share)) {
            scope.spawn(|| _ = to.write_copy_of_slice(from));
        }
    });
}
