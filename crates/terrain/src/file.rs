//! Baked terrain: a header, then the same words that a terrain holds in memory. `docs/terrain.md` gives the format.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};

use alula_math::{DVec2, UVec2};
use bytemuck::{Pod, Zeroable};

use crate::{Grid, Terrain, TerrainError, build::build, layout::Layout, terrain::Words};

const MAGIC: [u8; 12] = *b"AlulaTerrain";
const VERSION: u32 = 1;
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

impl Terrain {
    /// The extension of baked files.
    pub const EXTENSION: &str = "terrain";

    /// Bakes the heights that `fill_row` gives, a row at a time from north to south, into a file for
    /// [`open`](Self::open). It holds only a band of rows in memory, and replaces the file only once it is whole.
    pub fn bake(path: impl AsRef<Path>, grid: Grid, fill_row: impl FnMut(u32, &mut [f32])) -> Result<(), TerrainError> {
        let (path, Grid { samples, cell, base, step }) = (path.as_ref(), grid.checked()?);
        let written = alula_assets::file::write_with(path, |file| {
            file.write_all(bytemuck::bytes_of(&Header { magic: MAGIC, version: VERSION, samples, cell, base, step }))?;
            build(&grid, &Layout::new(grid.cells()), fill_row, |offset, words| {
                file.seek(SeekFrom::Start((HEADER_BYTES + 2 * offset) as u64))?;
                file.write_all(bytemuck::cast_slice(words))
            })
        });
        written.map_err(|cause| TerrainError::File { path: path.into(), cause })
    }

    /// Opens a baked file at once, whatever its size. Its pages are read as they are first needed.
    ///
    /// Nothing may write into the file while it is open. Baking over it is safe, since that replaces it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TerrainError> {
        Self::map(path.as_ref()).map_err(|cause| TerrainError::File { path: path.as_ref().into(), cause })
    }

    fn map(path: &Path) -> io::Result<Self> {
        let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
        if !path.metadata()?.is_file() {
            return Err(invalid("not a file".into()));
        }
        #[expect(unsafe_code, reason = "a memory map")]
        // SAFETY: the map is only read, any bits are valid words, and `open` documents that the file must not change.
        let file = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
        let header =
            file.get(..HEADER_BYTES).map(bytemuck::pod_read_unaligned::<Header>).filter(|it| it.magic == MAGIC);
        let Header { version, samples, cell, base, step, .. } =
            header.ok_or_else(|| invalid("not baked terrain; `cargo xtask terrain bake` makes that".into()))?;
        if version != VERSION {
            return Err(invalid(format!(
                "baked in format {version}, and this version of Alula reads format {VERSION}"
            )));
        }
        let grid =
            Grid { samples, cell, base, step }.checked().map_err(|error| invalid(format!("damaged: {error}")))?;
        let layout = Layout::new(grid.cells());
        let expected = HEADER_BYTES + 2 * layout.words();
        if file.len() != expected {
            return Err(invalid(format!("damaged: {} bytes long where its header needs {expected}", file.len())));
        }
        Ok(Self::from_parts(grid, layout, Words::Mapped(file)))
    }
}
