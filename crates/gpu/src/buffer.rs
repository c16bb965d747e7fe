//! Buffers, and runs of bytes within them.

use std::{ops::Range, rc::Rc};

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::{
    Error, Gpu, Result,
    device::{Device, Garbage, Memory, Owned},
};

/// Bytes on the device, usable as vertices, indices, uniforms, storage or indirect draws. Clones share them.
#[derive(Clone)]
pub struct Buffer(pub(crate) Rc<RawBuffer>);

pub(crate) struct RawBuffer {
    pub handle: Owned<vk::Buffer>,
    pub memory: Memory,
    len: usize,
}

/// A run of a [`Buffer`]'s bytes.
#[derive(Clone)]
pub struct BufferSlice {
    pub(crate) buffer: Buffer,
    pub(crate) range: Range<usize>,
    /// The only frame that may use it, if it was streamed.
    pub(crate) frame_number: Option<u64>,
}

impl Buffer {
    pub(crate) fn new(device: &Rc<Device>, len: usize, location: MemoryLocation) -> Result<Self> {
        use vk::BufferUsageFlags as Use;
        if len as u64 > device.adapter.largest_heap {
            return Err(Error::OutOfMemory);
        }
        // Vulkan has no empty buffers, and fills and copies go by the word.
        let len = len.max(16).next_multiple_of(4);
        let read = Use::VERTEX_BUFFER | Use::INDEX_BUFFER | Use::UNIFORM_BUFFER | Use::INDIRECT_BUFFER;
        let usage = read | Use::STORAGE_BUFFER | Use::TRANSFER_SRC | Use::TRANSFER_DST;
        let info = vk::BufferCreateInfo::default().size(len as u64).usage(usage);
        // SAFETY: the memory is chosen by the buffer's own requirements, and bound once.
        unsafe {
            let handle = Owned::new(device, device.raw.create_buffer(&info, None)?, Garbage::Buffer);
            let mut needs = device.raw.get_buffer_memory_requirements(handle.raw);
            needs.alignment = needs.alignment.max(16);
            let memory = Memory { allocation: device.allocate(needs, location, true)?, device: device.clone() };
            device.raw.bind_buffer_memory(handle.raw, memory.allocation.memory(), memory.allocation.offset())?;
            Ok(Self(Rc::new(RawBuffer { handle, memory, len })))
        }
    }

    /// Its size, which may be a little more than was asked for.
    pub fn bytes(&self) -> usize {
        self.0.len
    }

    /// Those bytes of it.
    pub fn slice(&self, range: Range<usize>) -> BufferSlice {
        BufferSlice::from(self).slice(range)
    }
}

impl BufferSlice {
    /// Its size.
    pub fn bytes(&self) -> usize {
        self.range.len()
    }

    /// Those bytes of it.
    pub fn slice(&self, range: Range<usize>) -> Self {
        assert!(
            range.start <= range.end && range.end <= self.bytes(),
            "{range:?} is not within {} bytes",
            self.bytes()
        );
        Self { range: self.range.start + range.start..self.range.start + range.end, ..self.clone() }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.range.start as u64
    }
}

impl From<&Buffer> for BufferSlice {
    fn from(buffer: &Buffer) -> Self {
        Self { buffer: buffer.clone(), range: 0..buffer.bytes(), frame_number: None }
    }
}

impl From<&BufferSlice> for BufferSlice {
    fn from(slice: &BufferSlice) -> Self {
        slice.clone()
    }
}

impl Gpu {
    /// The handle of the buffer under a slice that may be used now.
    pub(crate) fn raw_buffer(&self, slice: &BufferSlice) -> vk::Buffer {
        let now = self.device().frame_number.get();
        assert!(slice.frame_number.is_none_or(|number| number == now), "this was streamed for an earlier frame");
        self.own(&slice.buffer.0.handle)
    }

    /// A device-local buffer with nothing in it yet.
    pub fn buffer(&self, bytes: usize) -> Result<Buffer> {
        Buffer::new(self.device(), bytes, MemoryLocation::GpuOnly)
    }

    /// A device-local buffer that holds `items`.
    pub fn buffer_with<T: bytemuck::Pod>(&self, items: &[T]) -> Result<Buffer> {
        let buffer = self.buffer(size_of_val(items))?;
        self.write_buffer(&buffer, 0, items)?;
        Ok(buffer)
    }
}
