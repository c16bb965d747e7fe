//! An allocator that can keep large blocks in scratch files, so that a map need not fit in memory.
//!
//! Every reader and filter then works on plain slices, and the system pages them in and out. That is fast as long as
//! they walk a map row by row. The files have no names, so they vanish however the program ends.

#![expect(unsafe_code, reason = "memory maps")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::{self, Read},
    panic,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use memmap2::MmapRaw;

/// Smaller blocks always come from the heap. That includes all that this module allocates while it holds its lock.
const LARGE: usize = 16 << 20;
/// Large blocks come from the heap up to this many bytes in all, so a map of 4,097 samples a side needs no files.
const HEAP_ALLOWANCE: usize = 100 << 20;
/// No system aligns a map to less.
const PAGE: usize = 4096;

#[global_allocator]
static ALLOCATOR: Spilling = Spilling;
static FOLDER: OnceLock<PathBuf> = OnceLock::new();
static BLOCKS: Mutex<LargeBlocks> = Mutex::new(LargeBlocks { heap_bytes: 0, maps: Vec::new(), failure: None });

/// From now on, large blocks past the heap's allowance lie in files in `folder`.
pub(crate) fn spill_into(folder: &Path) {
    FOLDER.get_or_init(|| {
        #[cfg(target_os = "linux")]
        std::thread::spawn(release_pages);
        folder.into()
    });
}

/// Why a block had to come from the heap after all, if one did.
pub(crate) fn take_failure() -> Option<io::Error> {
    blocks().failure.take()
}

struct LargeBlocks {
    heap_bytes: usize,
    maps: Vec<MmapRaw>,
    failure: Option<io::Error>,
}

fn blocks() -> MutexGuard<'static, LargeBlocks> {
    BLOCKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder for a block's file, unless the block belongs on the heap whatever else is there.
fn folder_for(size: usize, align: usize) -> Option<&'static PathBuf> {
    if size >= LARGE && align <= PAGE { FOLDER.get() } else { None }
}

/// A block of zeroes in a file, or `None` if the heap is to give it.
fn spill(layout: Layout) -> Option<*mut u8> {
    let folder = folder_for(layout.size(), layout.align())?;
    let is_over = blocks().heap_bytes.saturating_add(layout.size()) > HEAP_ALLOWANCE;
    // An allocator may not unwind, and a panic's own allocations must not find the lock held.
    let make = || panic::catch_unwind(|| zeroed_map(folder, layout.size())).unwrap_or_else(|_| process::abort());
    let map = is_over.then(make).transpose();
    let mut blocks = blocks();
    match map {
        Ok(Some(map)) => return Some(blocks.maps.push_mut(map).as_mut_ptr()),
        Ok(None) => {}
        Err(error) => blocks.failure = Some(error),
    }
    blocks.heap_bytes = blocks.heap_bytes.saturating_add(layout.size());
    None
}

/// Frees a block if it is in a file, and tells whether it was.
fn unspill(block: *mut u8, layout: Layout) -> bool {
    if folder_for(layout.size(), layout.align()).is_none() {
        return false;
    }
    let mut blocks = blocks();
    let found = blocks.maps.iter().position(|map| map.as_mut_ptr() == block);
    match found {
        Some(index) => drop(blocks.maps.swap_remove(index)),
        // The block may be older than the count.
        None => blocks.heap_bytes = blocks.heap_bytes.saturating_sub(layout.size()),
    }
    found.is_some()
}

fn zeroed_map(folder: &Path, size: usize) -> io::Result<MmapRaw> {
    let mut file = tempfile::tempfile_in(folder)?;
    // Writing claims the space now. With a sparse file, a full disk would kill the program at some later store.
    io::copy(&mut io::repeat(0).take(size as u64), &mut file)?;
    MmapRaw::map_raw(&file)
}

/// Hands the files' pages back whenever many are mapped. Left alone, the system takes them only once memory is short.
#[cfg(target_os = "linux")]
fn release_pages() {
    const MOST_KIB: usize = 96 << 10;
    let mapped_kib = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status.split_once("RssFile:")?.1.split_whitespace().next()?.parse::<usize>().ok()
    };
    while let Some(kib) = mapped_kib() {
        if kib > MOST_KIB {
            for map in &blocks().maps {
                // SAFETY: the map is shared with its file, so a released page comes back with the same content.
                let _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
            }
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

struct Spilling;

// SAFETY: a block is either the system allocator's or a whole map, which is aligned to a page, holds zeroes at first,
// and lives until the block is freed. Its file has no name by which another program could change it, and
// nothing here unwinds.
unsafe impl GlobalAlloc for Spilling {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        spill(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        spill(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !unspill(block, layout) {
            // SAFETY: a block that is not a map came from the system allocator.
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if folder_for(layout.size().max(size), layout.align()).is_none() {
            // SAFETY: such a block came from the system allocator.
            return unsafe { System.realloc(block, layout, size) };
        }
        // SAFETY: the caller promises that `size` makes a valid layout, and the two blocks are distinct.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
