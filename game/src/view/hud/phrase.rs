//! Words with the player's own controls among them, drawn as key caps.

use alula::prelude::*;

use super::{Hud, INK, SHADE};
use crate::controls;

/// Words, laid out in centred lines.
pub(super) struct Phrase {
    pieces: Vec<Piece>,
    style: TextStyle,
    pub size: Vec2,
}

struct Piece {
    text: String,
    is_cap: bool,
    area: Rect,
}

impl Hud<'_> {
    /// Lays out `words` no wider than `width`. An action in braces, such as `{brake}`, becomes its controls.
    pub(super) fn phrase(&self, canvas: &mut Canvas, words: &str, style: TextStyle, width: f32) -> Phrase {
        let em = style.size;
        let measure = |word: &str| {
            let mut parts = Vec::new();
            for (index, part) in word.split(['{', '}']).enumerate().filter(|(_, part)| !part.is_empty()) {
                let is_cap = index % 2 == 1;
                for text in if is_cap { controls::names_of(part, self.input) } else { vec![part.to_owned()] } {
                    let ink = canvas.measure(&text, if is_cap { cap_style(style) } else { style }).x;
                    parts.push((if is_cap { (ink + em).max(1.5 * em) } else { ink }, text, is_cap));
                }
            }
            (parts.iter().map(|part| part.0).sum::<f32>(), parts)
        };
        let words = controls::with_steering(words, self.input, self.settings.scheme);
        let words: Vec<_> = words.split_whitespace().map(measure).collect();
        // Lines are about equally long, so that no word is left alone on the last.
        let total: f32 = words.iter().map(|word| word.0 + 0.3 * em).sum();
        let width = (total / (total / width).ceil() + 3.0 * em).min(width);

        let (mut lines, mut pen) = (Vec::<Vec<Piece>>::new(), 0.0);
        for (length, parts) in words {
            if lines.is_empty() || pen + length > width {
                lines.push(Vec::new());
                pen = 0.0;
            }
            let row = lines.len() - 1;
            for (length, text, is_cap) in parts {
                lines[row].push(Piece {
                    text,
                    is_cap,
                    area: Rect::new(pen, 1.55 * em * row as f32, length, 1.55 * em),
                });
                pen += length;
            }
            pen += 0.3 * em;
        }
        let length = |line: &[Piece]| line.last().map_or(0.0, |piece| piece.area.max.x);
        let size = vec2(lines.iter().map(|line| length(line)).fold(0.0, f32::max), 1.55 * em * lines.len() as f32);
        for line in &mut lines {
            let indent = 0.5 * (size.x - length(line));
            line.iter_mut().for_each(|piece| piece.area = piece.area.moved([indent, 0.0]));
        }
        Phrase { pieces: lines.into_iter().flatten().collect(), style, size }
    }
}

impl Phrase {
    /// Draws it with its `anchor` at a point.
    pub(super) fn draw(&self, canvas: &mut Canvas, anchor: Anchor, at: impl Into<Vec2>) {
        let corner = Rect::anchored(anchor, at, self.size).min;
        for Piece { text, is_cap, area } in &self.pieces {
            let area = area.moved(corner);
            if *is_cap {
                canvas.rounded_rect(area.shrunk(0.12 * self.style.size), 4.0, INK.with_alpha(0.88));
            }
            canvas.text(area.center(), text, if *is_cap { cap_style(self.style) } else { self.style });
        }
    }

    /// Draws it on a plate that has its `anchor` at a point.
    pub(super) fn draw_on(&self, canvas: &mut Canvas, color: Color, anchor: Anchor, at: impl Into<Vec2>) {
        let plate = Rect::anchored(anchor, at, self.size + vec2(36.0, 12.0));
        canvas.rounded_rect(plate, 8.0, color);
        self.draw(canvas, Anchor::Center, plate.center());
    }
}

fn cap_style(style: TextStyle) -> TextStyle {
    TextStyle::new(0.82 * style.size).bold().color(SHADE.with_alpha(1.0)).anchor(Anchor::Center)
}
