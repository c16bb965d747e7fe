//! Turns a paragraph's characters into glyphs, choosing a font, script and direction for each run.

use std::ops::Range;

use alula_math::{Vec2, vec2};
use foldhash::HashMap;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{Font, FontId};

/// Hebrew, the first script that runs from right to left, starts here.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
const SPACES_IN_A_TAB: f32 = 4.0;

/// A glyph that has no place on a line yet. Lengths are in ems.
#[derive(Clone, Copy)]
pub(super) struct Shaped {
    pub font: FontId,
    pub glyph: u32,
    /// Where its characters start in the paragraph.
    pub byte: usize,
    pub level: Level,
    pub advance: f32,
    /// From the pen, with Y down.
    pub offset: Vec2,
    pub blank: bool,
}

/// What stays the same along a run of characters that are shaped together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    font: FontId,
    script: Script,
    level: u8,
}

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: HashMap<Run, ShapePlan>,
    /// The last paragraph's glyphs, in reading order.
    pub glyphs: Vec<Shaped>,
}

impl Shaper {
    pub(super) fn shape(&mut self, fonts: &[Font], wanted: FontId, paragraph: &str) {
        self.glyphs.clear();
        let bidi = paragraph.chars().any(|c| c >= FIRST_RIGHT_TO_LEFT && own_script(c).is_some());
        let levels = if bidi { ParagraphBidiInfo::new(paragraph, None).levels } else { Vec::new() };

        let script = paragraph.chars().find_map(own_script).unwrap_or(Script::LATIN);
        let (mut start, mut run) = (0, Run { font: wanted, script, level: 0 });
        for (byte, character) in paragraph.char_indices() {
            // A word that began in another font stays in it, even if the wanted one has a letter or two of that script.
            let own = own_script(character);
            let stays = own == Some(run.script) && run.script != Script::LATIN;
            let next = Run {
                font: choose_font(fonts, if stays { run.font } else { wanted }, run.font, character),
                script: own.unwrap_or(run.script),
                level: levels.get(byte).map_or(0, Level::number),
            };
            if next != run {
                self.shape_run(fonts, run, paragraph, start..byte);
                (start, run) = (byte, next);
            }
        }
        self.shape_run(fonts, run, paragraph, start..paragraph.len());
    }

    fn shape_run(&mut self, fonts: &[Font], run: Run, paragraph: &str, bytes: Range<usize>) {
        let (font, level) = (&fonts[usize::from(run.font.0)], Level::from(run.level));
        let direction = if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        let plan =
            self.plans.entry(run).or_insert_with(|| ShapePlan::new(&font.face, direction, Some(run.script), None, &[]));

        let buffer = &mut self.buffer;
        buffer.clear();
        for (byte, character) in paragraph[bytes.clone()].char_indices() {
            buffer.push(if character.is_control() { ' ' } else { character }.into(), byte as u32);
        }
        buffer.set_direction(direction);
        buffer.set_script(Some(run.script));
        if harfrust::shape(&ShaperFont::new(&font.face), buffer, ShapeOptions::new().plan(Some(plan))).is_err() {
            return;
        }
        if level.is_rtl() {
            buffer.reverse();
        }
        self.glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
            let byte = bytes.start + info.cluster as usize;
            let character = paragraph[byte..].chars().next().unwrap_or(' ');
            let stretch = if character == '\t' { SPACES_IN_A_TAB } else { 1.0 };
            Shaped {
                font: run.font,
                glyph: info.glyph_id,
                byte,
                level,
                advance: position.x_advance as f32 * font.unit * stretch,
                offset: vec2(position.x_offset as f32, -position.y_offset as f32) * font.unit,
                blank: character.is_whitespace(),
            }
        }));
    }
}

/// Digits, punctuation and accents have no script of their own: they take their neighbours'.
fn own_script(character: char) -> Option<Script> {
    Some(harfrust::unicode::script(character.into()))
        .filter(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}

fn choose_font(fonts: &[Font], wanted: FontId, previous: FontId, character: char) -> FontId {
    // An accent or a joiner has to be shaped with the letter before it.
    if harfrust::unicode::script(character.into()) == Script::INHERITED {
        return previous;
    }
    let all = (0..fonts.len() as u16).map(FontId);
    [wanted, previous].into_iter().chain(all).find(|id| fonts[usize::from(id.0)].covers(character)).unwrap_or(wanted)
}
