//! Breaks shaped text into lines, and remembers the result from frame to frame.

use std::{
    fmt::{Display, Write},
    hash::BuildHasher,
};

use alula_math::{Vec2, vec2};
use foldhash::HashMap;
use unicode_bidi::BidiInfo;

use super::{
    Font, FontId, TextStyle,
    shaper::{Shaped, Shaper},
};

/// A layout that goes unused for this many frames is recycled.
const FRAMES_KEPT: u32 = 8;
/// Lets text fit a width that came from measuring it, whatever the rounding. In ems.
const SLACK: f32 = 1e-3;

/// A glyph on a line. Lengths are in ems, from where the line's baseline starts, with Y down.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub font: FontId,
    pub glyph: u32,
    pub position: Vec2,
}

/// All of a style that decides where glyphs go, whatever the size.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
struct Setting {
    font: FontId,
    wrap_bits: u32,
    spacing_bits: u32,
}

struct Line {
    /// Where its glyphs end.
    end: usize,
    width: f32,
}

/// Text that is ready to draw.
#[derive(Default)]
pub(crate) struct Layout {
    text: String,
    setting: Setting,
    glyphs: Vec<Placed>,
    lines: Vec<Line>,
    cap_height: f32,
    last_used: u32,
}

impl Layout {
    /// The width of the longest line and the height of them all.
    pub(crate) fn size(&self, style: &TextStyle) -> Vec2 {
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        vec2(width, self.lines.len() as f32 * style.line_height) * style.size
    }

    /// From the top of a line to its baseline.
    pub(crate) fn ascent(&self, style: &TextStyle) -> f32 {
        (style.line_height + self.cap_height) / 2.0 * style.size
    }

    /// Each line's glyphs, with where its baseline starts: from the anchor, in the units of the style's size.
    pub(crate) fn lines(&self, style: &TextStyle) -> impl Iterator<Item = (Vec2, &[Placed])> {
        let height = self.lines.len() as f32 * style.line_height;
        let first = style.anchor.down().map_or(0.0, |down| self.ascent(style) / style.size - down * height);
        let mut start = 0;
        self.lines.iter().enumerate().map(move |(row, line)| {
            let origin = vec2(-line.width * style.anchor.across(), first + row as f32 * style.line_height);
            (origin * style.size, &self.glyphs[std::mem::replace(&mut start, line.end)..line.end])
        })
    }

    fn set(&mut self, text: &str, setting: Setting, fonts: &[Font], shaper: &mut Shaper) {
        text.clone_into(&mut self.text);
        self.setting = setting;
        self.cap_height = fonts[usize::from(setting.font.0)].cap_height;
        self.glyphs.clear();
        self.lines.clear();
        for paragraph in text.split('\n') {
            let paragraph = paragraph.trim_end_matches('\r');
            shaper.shape(fonts, setting.font, paragraph);
            space_out(&mut shaper.glyphs, f32::from_bits(setting.spacing_bits));
            self.break_lines(paragraph, &shaper.glyphs, f32::from_bits(setting.wrap_bits) + SLACK);
        }
    }

    /// Fills each line as far as it goes. A word that is too long for any line is cut between letters.
    fn break_lines(&mut self, paragraph: &str, glyphs: &[Shaped], wrap: f32) {
        let mut chances = unicode_linebreak::linebreaks(paragraph).map(|(byte, _)| byte).peekable();
        let (mut line_start, mut word_start, mut width) = (0, 0, 0.0);
        for (index, glyph) in glyphs.iter().enumerate().take_while(|_| wrap.is_finite()) {
            while chances.next_if(|&byte| byte <= glyph.byte).is_some() {
                word_start = index;
            }
            let starts_letter = index > line_start && glyphs[index - 1].byte != glyph.byte;
            if width + glyph.advance > wrap && starts_letter && !glyph.blank {
                let end = if word_start > line_start { word_start } else { index };
                let line = &glyphs[line_start..end];
                self.push_line(&line[..line.iter().rposition(|glyph| !glyph.blank).map_or(0, |last| last + 1)]);
                line_start = end;
                width = glyphs[end..index].iter().map(|glyph| glyph.advance).sum();
            }
            width += glyph.advance;
        }
        self.push_line(&glyphs[line_start..]);
    }

    fn push_line(&mut self, glyphs: &[Shaped]) {
        let mut width = 0.0;
        let place = |shaped: &Shaped| {
            if !shaped.blank {
                let position = shaped.offset + Vec2::X * width;
                self.glyphs.push(Placed { font: shaped.font, glyph: shaped.glyph, position });
            }
            width += shaped.advance;
        };
        if glyphs.iter().any(|glyph| glyph.level.is_rtl()) {
            let levels: Vec<_> = glyphs.iter().map(|glyph| glyph.level).collect();
            BidiInfo::reorder_visual(&levels).into_iter().map(|index| &glyphs[index]).for_each(place);
        } else {
            glyphs.iter().for_each(place);
        }
        self.lines.push(Line { end: self.glyphs.len(), width });
    }
}

/// Adds `spacing` between letters, but not between those that run from right to left, which may be joined.
fn space_out(glyphs: &mut [Shaped], spacing: f32) {
    for next in 1..glyphs.len() {
        if glyphs[next].byte != glyphs[next - 1].byte && glyphs[next].level.is_ltr() {
            glyphs[next - 1].advance += spacing;
        }
    }
}

/// The fonts, and the layouts of recent text.
pub(crate) struct Layouts {
    fonts: Vec<Font>,
    shaper: Shaper,
    /// By the hash of their text and setting, so that finding one allocates nothing.
    recent: HashMap<u64, Layout>,
    spare: Vec<Layout>,
    formatted: String,
    frame: u32,
}

impl Layouts {
    pub(crate) fn new() -> Self {
        let (shaper, recent, spare, formatted) = Default::default();
        Self { fonts: Font::built_in().into(), shaper, recent, spare, formatted, frame: 0 }
    }

    pub(crate) fn add_font(&mut self, font: Font) -> FontId {
        self.fonts.push(font);
        // It may have characters that were missing.
        self.recent.clear();
        FontId(self.fonts.len() as u16 - 1)
    }

    pub(crate) fn next_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        let stale = self.recent.extract_if(|_, layout| self.frame.wrapping_sub(layout.last_used) > FRAMES_KEPT);
        self.spare.extend(stale.map(|(_, layout)| layout));
    }

    /// The layout of `text`, and the fonts that its glyphs name.
    pub(crate) fn get(&mut self, text: &dyn Display, style: &TextStyle) -> (&Layout, &[Font]) {
        self.formatted.clear();
        // Only `text` can fail, and then what it wrote so far is shown.
        _ = write!(self.formatted, "{text}");
        let setting = Setting {
            font: if usize::from(style.font.0) < self.fonts.len() { style.font } else { FontId::REGULAR },
            wrap_bits: (style.wrap / style.size).to_bits(),
            spacing_bits: style.spacing.to_bits(),
        };
        let hash = self.recent.hasher().hash_one((&self.formatted, setting));
        let mut fresh = false;
        let layout = self.recent.entry(hash).or_insert_with(|| {
            fresh = true;
            self.spare.pop().unwrap_or_default()
        });
        if fresh || layout.setting != setting || layout.text != self.formatted {
            layout.set(&self.formatted, setting, &self.fonts, &mut self.shaper);
        }
        layout.last_used = self.frame;
        (layout, &self.fonts)
    }
}
