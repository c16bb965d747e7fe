//! Baked terrain: a header, the same words that a terrain holds in memory, and a footer. `docs/terrain.md` gives the
//! format.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use alula_math::{DVec2, DVec3, UVec2};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_read_unaligned};

use crate::{
    Grid, Terrain, TerrainError,
    build::build,
    layout::{Layout, TILE_WORDS},
    terrain::Words,
};

const MAGIC: [u8; 12] = *b"AlulaTerrain";
const VERSION: u32 = 2;
pub(crate) const HEADER_BYTES: usize = size_of::<Header>();

const _: () = assert!(cfg!(target_endian = "little"), "baked terrain is little-endian and used in place");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: u32,
    samples: UVec2,
    cell: DVec2,
    base: f64,
    step: f64,
}

/// Ends a file, from format 2 on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Footer {
    lake_count: u32,
    /// Of the tiles, and of all else, so that the tiles can be left unread.
    checksums: [u32; 2],
}

impl Terrain {
    /// The extension of baked files.
    pub const EXTENSION: &str = "terrain";

    /// Bakes the heights that `fill_row` gives, a row at a time from north to south, into a file for
    /// [`open`](Self::open). It holds only a band of rows in memory, and replaces the file only once it is whole.
    ///
    /// `lakes` are kept for [`Terrain::lakes`].
    pub fn bake(
        path: impl AsRef<Path>,
        grid: Grid,
        lakes: &[DVec3],
        fill_row: impl FnMut(u32, &mut [f32]),
    ) -> Result<(), TerrainError> {
        let (path, Grid { samples, cell, base, step }) = (path.as_ref(), grid.checked()?);
        let (header, layout) =
            (Header { magic: MAGIC, version: VERSION, samples, cell, base, step }, Layout::new(grid.cells()));
        let written = alula_assets::file::write_with(path, |file| {
            let mut checksums = [0, 0];
            file.write_all(bytes_of(&header))?;
            build(&grid, &layout, fill_row, |offset, words| {
                if offset < layout.tile_words() {
                    checksums[0] = add_tiles(checksums[0], offset / TILE_WORDS, cast_slice(words));
                } else {
                    checksums[1] = checksum([bytes_of(&header), cast_slice(words), cast_slice(lakes)]);
                }
                file.seek(SeekFrom::Start((HEADER_BYTES + 2 * offset) as u64))?;
                file.write_all(cast_slice(words))
            })?;
            file.write_all(cast_slice(lakes))?;
            file.write_all(bytes_of(&Footer { lake_count: lakes.len() as u32, checksums }))
        });
        written.map_err(|cause| TerrainError::File { path: path.into(), cause })
    }

    /// Opens a baked file, whose pages are then held only as they are needed.
    ///
    /// It refuses one that was cut short or altered. To open at once, it leaves the heights of a file over 1 GiB
    /// unchecked; [`open_checked`](Self::open_checked) reads those too.
    ///
    /// Nothing may write into the file while it is open. Baking over it is safe, since that replaces it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TerrainError> {
        Self::open_checking(path.as_ref(), 1 << 30)
    }

    /// Like [`open`](Self::open), but checks every byte of a file of any size.
    pub fn open_checked(path: impl AsRef<Path>) -> Result<Self, TerrainError> {
        Self::open_checking(path.as_ref(), usize::MAX)
    }

    fn open_checking(path: &Path, most_bytes: usize) -> Result<Self, TerrainError> {
        Self::map(path, most_bytes).map_err(|cause| TerrainError::File { path: path.into(), cause })
    }

    fn map(path: &Path, most_checked: usize) -> io::Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(invalid("not a file"));
        }
        let file = File::open(path)?;
        #[expect(unsafe_code, reason = "a memory map")]
        // SAFETY: the map is only read, any bits are valid words, and `open` documents that the file must not change.
        let bytes = unsafe { memmap2::Mmap::map(&file)? };
        let header = bytes.get(..HEADER_BYTES).map(pod_read_unaligned::<Header>).filter(|it| it.magic == MAGIC);
        let Header { version, samples, cell, base, step, .. } =
            header.ok_or_else(|| invalid("not baked terrain; `cargo xtask terrain bake` makes that"))?;
        if !(1..=VERSION).contains(&version) {
            return Err(invalid(format!("baked in format {version}, and this version of Alula reads up to {VERSION}")));
        }
        let grid = Grid { samples, cell, base, step }.checked().map_err(damaged)?;
        let layout = Layout::new(grid.cells());
        let [nodes_start, lakes_start] = [layout.tile_words(), layout.words()].map(|words| HEADER_BYTES + 2 * words);

        let footer = (version > 1).then(|| pod_read_unaligned::<Footer>(&bytes[bytes.len() - size_of::<Footer>()..]));
        let lakes_end = lakes_start + footer.map_or(0, |footer| footer.lake_count as usize * size_of::<DVec3>());
        if bytes.len() != lakes_end + footer.map_or(0, |_| size_of::<Footer>()) {
            return Err(damaged(format!("it is {} bytes long, which its contents do not fit", bytes.len())));
        }
        if let Some(Footer { checksums: [of_tiles, of_the_rest], .. }) = footer
            && (checksum([&bytes[..HEADER_BYTES], &bytes[nodes_start..lakes_end]]) != of_the_rest
                || bytes.len() <= most_checked && sum_tiles(&file, layout.tile_words() / TILE_WORDS)? != of_tiles)
        {
            return Err(damaged("it has changed since it was baked"));
        }
        let lakes = bytes[lakes_start..lakes_end].chunks(size_of::<DVec3>()).map(pod_read_unaligned).collect();
        Ok(Self::from_parts(grid, layout, Words::Mapped(bytes), lakes))
    }
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

fn damaged(cause: impl Display) -> io::Error {
    invalid(format!("damaged, so bake it again: {cause}"))
}

fn checksum<const N: usize>(parts: [&[u8]; N]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// Tiles are summed one by one, since they are not baked in the order in which they are stored.
fn add_tiles(sum: u32, first: usize, tiles: &[u8]) -> u32 {
    let tiles = (first as u32..).zip(tiles.chunks(2 * TILE_WORDS));
    tiles.fold(sum, |sum, (index, tile)| sum.wrapping_add(checksum([&index.to_le_bytes(), tile])))
}

/// Reads the file and not its map, whose pages would all be counted as this process's memory.
fn sum_tiles(mut file: &File, count: usize) -> io::Result<u32> {
    const AT_ONCE: usize = 32;
    let mut buffer = vec![0; AT_ONCE * 2 * TILE_WORDS];
    file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
    (0..count).step_by(AT_ONCE).try_fold(0, |sum, first| {
        let tiles = &mut buffer[..(count - first).min(AT_ONCE) * 2 * TILE_WORDS];
        file.read_exact(tiles).map(|()| add_tiles(sum, first, tiles))
    })
}
