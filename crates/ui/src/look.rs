//! Draws a menu's panel and rows.

use std::ops::Range;

use alula_assets::Color;
use alula_math::{Vec2, vec2};
use alula_render::{Anchor, Canvas, Paint, Rect, TextStyle};

use crate::{
    Theme,
    page::Page,
    row::{Kind, Row, Rows},
};

pub(crate) struct Look<'a> {
    pub theme: &'a Theme,
    pub rows: &'a Rows,
    pub page: &'a mut Page,
    pub caret_lit: bool,
}

impl Look<'_> {
    /// The first `pinned` rows do not scroll.
    pub(crate) fn draw(mut self, canvas: &mut Canvas, pinned: usize) {
        let (theme, rows, panel, body) = (self.theme, self.rows, self.page.panel, self.page.body);
        if theme.panel.a > 0.0 {
            let size = theme.size;
            canvas.shadow(
                panel.moved([0.0, size * 0.5]),
                size,
                size * 1.5,
                Color::BLACK.with_alpha(theme.panel.a / 2.0),
            );
            let top = theme.panel.lerp(theme.muted.with_alpha(theme.panel.a), 0.016);
            canvas.rounded_rect(panel, theme.rounding, Paint::Vertical(top, theme.panel));
            canvas.rect_outline(panel, theme.rounding, 1.0, theme.wash(1.2));
        }
        rows.rows[..pinned].iter().for_each(|row| self.row(canvas, row));
        canvas.clipped(body, |canvas| {
            self.highlight(canvas);
            for row in rows.rows[pinned..].iter().filter(|row| !row.rect.intersection(body).is_empty()) {
                canvas.faded(if row.enabled { 1.0 } else { 0.18 }, |canvas| self.row(canvas, row));
            }
        });
        self.scroll_bar(canvas);

        if rows.rows.iter().any(|row| !row.hint.is_empty()) {
            let foot = theme.content(Rect { min: vec2(panel.min.x, body.max.y + theme.size * 0.4), max: panel.max });
            self.rule(canvas, foot.min, foot.max.x);
            if let Some(row) = rows.rows.iter().find(|row| self.is_focused(row)) {
                canvas.text(foot.min + Vec2::Y * theme.size * 0.65, rows.read(&row.hint), theme.prose(foot.width()));
            }
        }
    }

    fn is_focused(&self, row: &Row) -> bool {
        row.target == Some(self.page.focus)
    }

    fn highlight(&self, canvas: &mut Canvas) {
        let (Some(span), body, accent) = (self.page.highlight, self.page.body, self.theme.accent) else { return };
        let span = span + body.min.y - self.page.scroll;
        let bar = Rect { min: canvas.snap([body.min.x, span.x]), max: canvas.snap([body.max.x, span.y]) };
        if self.theme.panel.a < 0.5 {
            canvas.rect(bar, Paint::Horizontal(Color::BLACK.with_alpha(0.8), Color::CLEAR));
        }
        canvas.rect(bar, Paint::Horizontal(accent.with_alpha(0.1), accent.with_alpha(0.012 * self.theme.panel.a)));
        canvas.rect([bar.min.x, bar.min.y, self.theme.size * 0.2, bar.height()], accent);
    }

    fn scroll_bar(&self, canvas: &mut Canvas) {
        let (body, width) = (self.page.body, self.theme.size * 0.2);
        let shown = body.height() / self.page.body_height;
        // Snapping the panel to pixels can take a little from a menu that just fits.
        if self.page.body_height - body.height() > width {
            let (x, top) = (body.max.x - width * 3.5, body.min.y + self.page.scroll * shown);
            canvas.rounded_rect([x, body.min.y, width, body.height()], width, self.theme.wash(0.7));
            canvas.rounded_rect([x, top, width, body.height() * shown], width, self.theme.muted);
        }
    }

    fn rule(&self, canvas: &mut Canvas, from: Vec2, right: f32) {
        let min = canvas.snap(from);
        canvas.rect(Rect { min, max: vec2(right, min.y + 1.0) }, self.theme.wash(1.5));
    }

    fn row(&mut self, canvas: &mut Canvas, row: &Row) {
        let (theme, focused) = (self.theme, self.is_focused(row));
        let (content, control, size) = (theme.content(row.rect), theme.control(row.rect), theme.size);
        let (label, value) = (self.rows.read(&row.label), self.rows.read(&row.value));
        let value_style = theme.plain(0.9).color(if focused { theme.text } else { theme.muted }).anchor(Anchor::Right);
        let right = content.point(Anchor::Right);

        // Each arm draws what is on the right, and says where the room for the label ends.
        let label_end = match &row.kind {
            Kind::Title => {
                let left = content.point(Anchor::Left) - Vec2::Y * size * 0.1;
                return fitted(canvas, left, label, theme.strong(1.6), content.width());
            }
            Kind::Heading => {
                let style = theme.strong(0.68).color(theme.accent).spacing(0.12);
                let at = vec2(content.min.x, content.max.y - size * 0.7);
                let written = canvas.text(at, Capitals(label), style);
                return self.rule(canvas, vec2(written.max.x + size * 0.6, at.y), content.max.x);
            }
            Kind::Paragraph => {
                canvas.text(content.min + Vec2::Y * size * 0.2, label, theme.prose(content.width()));
                return;
            }
            Kind::Gap => return self.rule(canvas, content.point(Anchor::Left), content.max.x),
            Kind::Tabs { cells, current } => return self.tabs(canvas, row, cells.clone(), *current),
            Kind::Item { chosen: true } => {
                canvas.text(right, "✓", theme.strong(0.9).color(theme.accent).anchor(Anchor::Right)).min.x
            }
            Kind::Item { chosen: false } if row.target.is_none() => {
                canvas.text(right, value, theme.strong(1.0).anchor(Anchor::Right)).min.x
            }
            Kind::Item { chosen: false } => canvas.text(right, value, value_style).min.x,
            Kind::Toggle { on } => {
                let left = self.switch(canvas, row, *on);
                canvas.text([left - size * 0.6, right.y], value, value_style).min.x
            }
            Kind::Slider { share } => {
                self.slider(canvas, row, *share);
                fitted(canvas, right, value, value_style, size * 2.7);
                control.min.x
            }
            Kind::Choice { index, count } => {
                self.choice(canvas, row, *index, *count);
                let middle = control.center() - Vec2::Y * size * 0.12;
                fitted(canvas, middle, value, value_style.anchor(Anchor::Center), control.width() - size * 2.0);
                control.min.x
            }
            Kind::Entry { caret } => {
                self.entry(canvas, row, *caret);
                control.min.x
            }
            Kind::Bindings { cells, current, listening, shared } => {
                self.chips(canvas, row, cells.clone(), focused.then_some(*current), *listening);
                let left = vec2(theme.chip(row.rect, 0).min.x, content.min.y + theme.row_height() / 2.0);
                let style = theme.strong(1.0).color(theme.warning).anchor(Anchor::Right);
                canvas.text(left - Vec2::X * size * 0.4, if *shared { "!" } else { "" }, style).min.x
            }
        };
        let left = content.min + Vec2::Y * theme.row_height() / 2.0;
        let style = if focused { theme.strong(1.0) } else { theme.plain(1.0) };
        fitted(canvas, left, label, style, label_end - left.x - size * 0.3);
    }

    /// Moves a row's gliding part towards `goal`.
    fn glide(&mut self, row: &Row, goal: f32) -> f32 {
        let Some(target) = row.target else { return goal };
        let (glide, ease) = (&mut self.page.targets[target].glide, self.page.ease);
        *glide.insert(glide.map_or(goal, |at| at + (goal - at) * ease))
    }

    fn tabs(&mut self, canvas: &mut Canvas, row: &Row, cells: Range<usize>, current: usize) {
        let (theme, count) = (self.theme, cells.len());
        let content = theme.content(row.rect);
        self.rule(canvas, content.point(Anchor::BottomLeft), content.max.x);
        let first = theme.tab(row.rect, 0, count);
        let open = first.moved([first.width() * self.glide(row, current as f32), 0.0]);
        if self.is_focused(row) {
            canvas.rect(open, Paint::Vertical(Color::CLEAR, theme.accent.with_alpha(0.1)));
        }
        let line = canvas.snap([open.min.x, open.max.y - theme.size * 0.1]);
        canvas.rect([line.x, line.y, open.width(), theme.size * 0.15], theme.accent);
        for (index, name) in self.rows.cells[cells].iter().enumerate() {
            let style = theme.strong(0.85).color(if index == current { theme.text } else { theme.muted });
            let middle = theme.tab(row.rect, index, count).center();
            fitted(canvas, middle, self.rows.read(name), style.anchor(Anchor::Center), first.width() * 0.9);
        }
    }

    /// Returns its left side.
    fn switch(&mut self, canvas: &mut Canvas, row: &Row, on: bool) -> f32 {
        let (theme, share) = (self.theme, self.glide(row, on.into()));
        let rect =
            Rect::anchored(Anchor::Right, theme.content(row.rect).point(Anchor::Right), vec2(2.1, 1.1) * theme.size);
        let radius = rect.height() / 2.0;
        canvas.rounded_rect(rect, radius, theme.wash(2.5).lerp(theme.accent, share));
        let knob = rect.min + radius + Vec2::X * (rect.width() - rect.height()) * share;
        canvas.circle(knob, radius * 0.72, theme.muted.lerp(theme.panel.with_alpha(1.0), share));
        rect.min.x
    }

    fn slider(&self, canvas: &mut Canvas, row: &Row, share: f32) {
        let (theme, track) = (self.theme, self.theme.track(row.rect));
        let knob = track.point(Anchor::Left) + Vec2::X * track.width() * share;
        canvas.rounded_rect(track, track.height(), theme.wash(2.5));
        canvas.rounded_rect(Rect { max: vec2(knob.x, track.max.y), ..track }, track.height(), theme.accent);
        canvas.circle(knob, theme.size * if self.is_focused(row) { 0.42 } else { 0.32 }, theme.text);
    }

    /// The arrows, and a row of marks that shows which option this is.
    fn choice(&self, canvas: &mut Canvas, row: &Row, index: usize, count: usize) {
        let (theme, control, size) = (self.theme, self.theme.control(row.rect), self.theme.size);
        let color = if self.is_focused(row) { theme.accent } else { theme.muted };
        for side in [-1.0, 1.0] {
            let tip = control.center() + Vec2::X * side * (control.width() / 2.0 - size * 0.2);
            let points = [vec2(-0.28, -0.28), Vec2::ZERO, vec2(-0.28, 0.28)];
            canvas.polyline(points.map(|point| tip + point * vec2(side, 1.0) * size), size * 0.1, color);
        }
        let pitch = (size * 0.9).min((control.width() - size * 2.0) / count as f32);
        let start = control.center() + vec2(-pitch * (count as f32 - 0.25) / 2.0, size * 0.6);
        for mark in 0..count {
            let at = canvas.snap(start + Vec2::X * pitch * mark as f32);
            canvas.rect(
                [at.x, at.y, pitch * 0.75, size * 0.1],
                if mark == index { theme.accent } else { theme.wash(3.0) },
            );
        }
    }

    fn entry(&self, canvas: &mut Canvas, row: &Row, caret: Option<usize>) {
        let (theme, control, text) = (self.theme, self.theme.control(row.rect), self.rows.read(&row.value));
        let (field, size) = (Rect::centered(control.center(), [control.width(), theme.size * 1.6]), theme.size);
        canvas.rounded_rect(field, size * 0.25, Color::BLACK.with_alpha(0.55));
        canvas.rect_outline(field, size * 0.25, 1.0, caret.map_or(theme.wash(3.0), |_| theme.accent));
        let style = theme.plain(0.9);
        let ahead = caret.map_or(0.0, |caret| canvas.measure(&text[..caret], style).x);
        let start = field.point(Anchor::Left) + Vec2::X * (size * 0.5).min(field.width() - size * 0.5 - ahead);
        canvas.clipped(field.shrunk(size * 0.15), |canvas| {
            canvas.text(start, text, style);
            if caret.is_some() && self.caret_lit {
                canvas.rect(Rect::centered(start + Vec2::X * (ahead + 1.0), vec2(0.1, 1.0) * size), theme.accent);
            }
        });
    }

    fn chips(&self, canvas: &mut Canvas, row: &Row, cells: Range<usize>, current: Option<usize>, listening: bool) {
        let (theme, last, rounding) = (self.theme, cells.len() - 1, self.theme.size * 0.25);
        for (index, name) in self.rows.cells[cells].iter().enumerate() {
            let (chip, chosen) = (theme.chip(row.rect, index), current == Some(index));
            let (name, fill, ink) = match () {
                () if chosen && listening => ("Press…", theme.accent, theme.panel.with_alpha(1.0)),
                () if index == last => (self.rows.read(name), Color::CLEAR, theme.muted),
                () => (self.rows.read(name), theme.wash(1.0), theme.text),
            };
            canvas.rounded_rect(chip, rounding, fill);
            let (width, edge) = if chosen { (theme.size * 0.1, theme.accent) } else { (1.0, theme.wash(1.2)) };
            canvas.rect_outline(chip, rounding, width, edge);
            let style = theme.plain(0.75).color(ink).anchor(Anchor::Center);
            fitted(canvas, chip.center(), name, style, chip.width() - theme.size * 0.5);
        }
    }
}

/// Writes text, smaller if it would be wider than `room`.
fn fitted(canvas: &mut Canvas, at: Vec2, text: &str, style: TextStyle, room: f32) {
    let shrink = (room / canvas.measure(text, style).x).min(1.0);
    canvas.text(at, text, style.size(style.size * shrink));
}

struct Capitals<'a>(&'a str);

impl std::fmt::Display for Capitals<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.chars().try_for_each(|letter| write!(f, "{}", letter.to_uppercase()))
    }
}
