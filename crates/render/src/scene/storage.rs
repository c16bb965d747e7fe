//! Buffers that grow: one shared out in runs, and one that mirrors a list on the host.

use std::{marker::PhantomData, ops::Range, thread};

use alula_gpu::{Buffer, Gpu};
use bytemuck::Pod;
use range_alloc::RangeAllocator;

use crate::Result;

/// Makes `buffer` hold at least `bytes`. If it must be replaced, what it held is lost.
pub(crate) fn grow_buffer(gpu: &Gpu, buffer: &mut Buffer, bytes: usize) -> Result<()> {
    if buffer.bytes() < bytes {
        *buffer = gpu.buffer(bytes.max(buffer.bytes() * 3 / 2))?;
    }
    Ok(())
}

/// Hands out runs of a list that has no end.
pub(super) struct Runs(RangeAllocator<u32>);

impl Runs {
    pub(super) fn new() -> Self {
        Self(RangeAllocator::new(0..i32::MAX as u32))
    }

    pub(super) fn take(&mut self, len: usize) -> Result<Range<u32>> {
        match u32::try_from(len) {
            Ok(0) => Ok(0..0),
            len => len.ok().and_then(|len| self.0.allocate_range(len).ok()).ok_or(alula_gpu::Error::OutOfMemory.into()),
        }
    }

    pub(super) fn give_back(&mut self, run: Range<u32>) {
        if !run.is_empty() {
            self.0.free_range(run);
        }
    }
}

/// One device-local buffer that many owners share.
pub(super) struct Pool<T> {
    pub buffer: Buffer,
    runs: Runs,
    items: PhantomData<T>,
}

impl<T: Pod> Pool<T> {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { buffer: gpu.buffer(1 << 16)?, runs: Runs::new(), items: PhantomData })
    }

    pub(super) fn add(&mut self, gpu: &Gpu, items: &[T]) -> Result<Range<u32>> {
        let run = self.runs.take(items.len())?;
        self.write(gpu, run.start as usize, items).inspect_err(|_| self.runs.give_back(run.clone()))?;
        Ok(run)
    }

    fn write(&mut self, gpu: &Gpu, start: usize, items: &[T]) -> Result<()> {
        let mut buffer = self.buffer.clone();
        grow_buffer(gpu, &mut buffer, (start + items.len()) * size_of::<T>())?;
        if buffer.bytes() > self.buffer.bytes() {
            gpu.copy_buffer(&(&self.buffer).into(), &buffer, 0)?;
            self.buffer = buffer;
        }
        Ok(gpu.write_buffer(&self.buffer, start * size_of::<T>(), items)?)
    }

    pub(super) fn remove(&mut self, run: Range<u32>) {
        self.runs.give_back(run);
    }
}

/// Changes are noted and sent by pages of this many items.
pub(super) const PAGE: usize = 64;
const PAGES_WORTH_A_THREAD: usize = 1024;

/// Which of `items` a page holds.
pub(super) fn page_of<T>(items: &[T], page: usize) -> Range<usize> {
    page * PAGE..items.len().min((page + 1) * PAGE)
}

/// A list on the host, of which the device keeps a copy.
pub(super) struct Mirror<T> {
    pub buffer: Buffer,
    items: Vec<T>,
    page_changed: Vec<bool>,
    changed_pages: Vec<usize>,
    changed_runs: Vec<Range<usize>>,
}

impl<T: Pod + Sync> Mirror<T> {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        let buffer = gpu.buffer(PAGE * size_of::<T>())?;
        Ok(Self {
            buffer,
            items: Vec::new(),
            page_changed: Vec::new(),
            changed_pages: Vec::new(),
            changed_runs: Vec::new(),
        })
    }

    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    /// Adds zeroed items, if need be, until there are `len`. They are sent once they have been changed.
    pub(super) fn reach(&mut self, len: usize) {
        if len > self.items.len() {
            self.items.resize(len, T::zeroed());
            self.page_changed.resize(len.div_ceil(PAGE), false);
        }
    }

    #[inline]
    pub(super) fn change(&mut self, index: usize) -> &mut T {
        if !std::mem::replace(&mut self.page_changed[index / PAGE], true) {
            self.changed_pages.push(index / PAGE);
        }
        &mut self.items[index]
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) -> Result<()> {
        self.upload_beside(gpu, |_, _| {})
    }

    /// Uploads, and shows `read` the items and the pages that changed: at the same time, if they are many.
    pub(super) fn upload_beside(&mut self, gpu: &Gpu, read: impl FnOnce(&[T], &[usize]) + Send) -> Result<()> {
        let items = &*self.items;
        self.changed_runs.clear();
        if self.buffer.bytes() < size_of_val(items) {
            grow_buffer(gpu, &mut self.buffer, size_of_val(items))?;
            self.changed_runs.push(0..items.len());
        } else {
            self.changed_pages.sort_unstable();
            for pages in self.changed_pages.chunk_by(|a, b| a + 1 == *b) {
                self.changed_runs.push(page_of(items, pages[0]).start..page_of(items, pages[pages.len() - 1]).end);
            }
        }
        let (pages, send) = (&*self.changed_pages, || gpu.update_buffer(&self.buffer, items, &self.changed_runs));
        if pages.len() < PAGES_WORTH_A_THREAD {
            read(items, pages);
            send()?;
        } else {
            thread::scope(|scope| {
                scope.spawn(|| read(items, pages));
                send()
            })?;
        }
        self.changed_pages.drain(..).for_each(|page| self.page_changed[page] = false);
        Ok(())
    }
}
