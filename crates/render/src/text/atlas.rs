//! One picture that holds every glyph in use, each drawn for its exact size in pixels.

use std::ops::Range;

use alula_math::{IVec2, UVec2, uvec2};
use foldhash::HashMap;

use super::{Font, FontId, raster::rasterize};

/// Every Vulkan device takes a picture this tall.
const MAX_ROWS: u32 = 4096;
const FIRST_ROWS: u32 = 256;
/// Lengths in a [`GlyphKey`] are in these parts of a pixel.
const QUARTERS: f32 = 4.0;

/// One way of drawing one glyph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct GlyphKey {
    pub font: FontId,
    pub glyph: u32,
    em: u16,
    shift: u8,
    spread: u8,
    blur: u8,
}

impl GlyphKey {
    /// The nearest key to a size, and to a halo that reaches `spread` past the outline and is `blur` soft. In pixels.
    pub(crate) fn new(em: f32, spread: f32, blur: f32) -> Self {
        // Coarser steps for large text keep a title that grows smoothly from filling the atlas.
        let step = if em > 128.0 { 1.0 } else { 1.0 / QUARTERS };
        let drawn = ((em / step).round() * step).clamp(1.0, 640.0);
        let quarters = |pixels: f32| (pixels * drawn / em * QUARTERS).round() as u8;
        let (spread, blur) = (quarters(spread), quarters(blur));
        Self { font: FontId::REGULAR, glyph: 0, em: (drawn * QUARTERS) as u16, shift: 0, spread, blur }
    }

    /// Moves the glyph right by as much of `x`'s fraction as the eye could see, and gives the whole pixels.
    pub(crate) fn shift_to(&mut self, x: f32) -> f32 {
        let steps = if self.em() <= 32.0 && self.blur == 0 { QUARTERS } else { 1.0 };
        let rounded = (x * steps + 0.5).floor() / steps;
        let whole = rounded.floor();
        self.shift = ((rounded - whole) * QUARTERS) as u8;
        whole
    }

    pub(crate) fn em(self) -> f32 {
        f32::from(self.em) / QUARTERS
    }

    pub(super) fn shift(self) -> f32 {
        f32::from(self.shift) / QUARTERS
    }

    pub(super) fn halo(self) -> (f32, f32) {
        (f32::from(self.spread) / QUARTERS, f32::from(self.blur) / QUARTERS)
    }
}

impl std::hash::Hash for GlyphKey {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let manner = u32::from_le_bytes([self.font.0 as u8, self.shift, self.spread, self.blur]);
        state.write_u64(u64::from(manner) << 32 | u64::from(self.em) << 16 | u64::from(self.glyph));
    }
}

/// Where a glyph is in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub corner: UVec2,
    pub size: UVec2,
    /// From the glyph's origin to its top left corner.
    pub offset: IVec2,
}

/// A row of glyphs of about one height.
struct Shelf {
    /// Where the next one goes.
    free: UVec2,
    height: u32,
}

pub(crate) struct Atlas {
    /// A byte of coverage for each pixel.
    pixels: Vec<u8>,
    slots: HashMap<GlyphKey, Option<Slot>>,
    shelves: Vec<Shelf>,
    rows_used: u32,
    /// Using more rows than this starts the atlas afresh, which drops the glyphs that are no longer drawn.
    /// It is unknown during the first frame afterwards, which shows how many the screen needs.
    row_budget: Option<u32>,
    changed: Option<Range<u32>>,
}

impl Atlas {
    pub(crate) const WIDTH: u32 = 2048;
    /// A point with full coverage all round it, which plain shapes use.
    pub(crate) const SOLID: [u16; 2] = [2, 2];

    pub(crate) fn new() -> Self {
        let (pixels, slots, shelves) = Default::default();
        let mut atlas = Self { pixels, slots, shelves, rows_used: 0, row_budget: None, changed: None };
        atlas.start_afresh();
        atlas
    }

    pub(crate) fn next_frame(&mut self) {
        match self.row_budget {
            None => self.row_budget = Some((self.rows_used * 2).clamp(MAX_ROWS / 4, MAX_ROWS)),
            Some(budget) if self.rows_used > budget => self.start_afresh(),
            Some(_) => {}
        }
    }

    /// Draws the glyph if it is new. `None` if it has no ink, or this one frame has filled the atlas.
    pub(crate) fn slot(&mut self, fonts: &[Font], key: GlyphKey) -> Option<Slot> {
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let slot = rasterize(&fonts[usize::from(key.font.0)], key).and_then(|bitmap| {
            let corner = self.insert(bitmap.size, &bitmap.coverage)?;
            Some(Slot { corner, size: bitmap.size, offset: bitmap.offset })
        });
        self.slots.insert(key, slot);
        slot
    }

    /// All the pixels, and the rows that changed since the last call.
    pub(crate) fn take_changes(&mut self) -> (&[u8], Option<Range<u32>>) {
        (&self.pixels, self.changed.take())
    }

    fn start_afresh(&mut self) {
        self.pixels.fill(0);
        self.pixels.resize(self.pixels.len().max((Self::WIDTH * FIRST_ROWS) as usize), 0);
        self.changed = Some(0..self.pixels.len() as u32 / Self::WIDTH);
        self.slots.clear();
        self.shelves.clear();
        (self.rows_used, self.row_budget) = (0, None);
        self.insert(UVec2::splat(2), &[u8::MAX; 4]);
    }

    fn insert(&mut self, size: UVec2, coverage: &[u8]) -> Option<UVec2> {
        // The empty pixels between glyphs keep them apart when they are drawn turned or scaled.
        let corner = self.reserve(size + 2)? + 1;
        let (top, bottom) = (corner.y, corner.y + size.y);
        let rows = (bottom + 1).next_power_of_two();
        self.pixels.resize(self.pixels.len().max((Self::WIDTH * rows) as usize), 0);
        for (y, row) in (top..).zip(coverage.chunks(size.x as usize)) {
            self.pixels[(y * Self::WIDTH + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
        self.changed = Some(self.changed.take().map_or(top..bottom, |old| old.start.min(top)..old.end.max(bottom)));
        Some(corner)
    }

    fn reserve(&mut self, size: UVec2) -> Option<UVec2> {
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 4).max(4));
        let fits = |shelf: &Shelf| shelf.height == height && shelf.free.x + size.x <= Self::WIDTH;
        let index = self.shelves.iter().rposition(fits).or_else(|| {
            let top = self.rows_used;
            self.rows_used += height;
            (self.rows_used <= MAX_ROWS).then(|| {
                self.shelves.push(Shelf { free: uvec2(0, top), height });
                self.shelves.len() - 1
            })
        })?;
        let free = &mut self.shelves[index].free;
        Some(std::mem::replace(free, *free + uvec2(size.x, 0)))
    }
}
