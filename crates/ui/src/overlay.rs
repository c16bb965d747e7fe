//! A panel that shows where each frame's time and memory go.

use std::{collections::VecDeque, fmt::Display};

use alula_assets::Color;
use alula_math::{Vec2, vec2};
use alula_render::{Anchor, Canvas, Rect, Stats, TextStyle};

use crate::Theme;

const FRAMES_IN_GRAPH: usize = 120;
/// Figures are averaged over this long, so that they can be read.
const SECONDS_TO_AVERAGE: f32 = 0.5;
const WIDTH: f32 = 2.0 * FRAMES_IN_GRAPH as f32;
const PADDING: f32 = 12.0;
const LINE: f32 = 18.0;
const GRAPH_HEIGHT: f32 = 56.0;

/// The frame rate, a graph of recent frames, the time for each pass, draws and memory.
#[derive(Default)]
pub struct Overlay {
    /// Whether [`draw`](Self::draw) shows anything.
    pub visible: bool,
    /// Each recent frame's milliseconds: in all, and of work on the processor.
    history: VecDeque<Vec2>,
    shown: Sums,
    gathering: Sums,
}

/// Milliseconds, added up over some frames.
#[derive(Default)]
struct Sums {
    frames: f32,
    frame: Vec2,
    passes: Vec<(&'static str, f32)>,
}

impl Overlay {
    /// Notes a frame that took `seconds`, of which the processor was busy for `busy_seconds`.
    pub fn record(&mut self, seconds: f32, busy_seconds: f32, stats: &Stats) {
        if seconds <= 0.0 {
            return;
        }
        let frame = vec2(seconds, busy_seconds.min(seconds)) * 1000.0;
        if self.history.len() == FRAMES_IN_GRAPH {
            self.history.pop_front();
        }
        self.history.push_back(frame);

        let sums = &mut self.gathering;
        (sums.frames, sums.frame) = (sums.frames + 1.0, sums.frame + frame);
        for pass in &stats.passes {
            match sums.passes.iter_mut().find(|(name, _)| *name == pass.name) {
                Some((_, sum)) => *sum += pass.milliseconds,
                None => sums.passes.push((pass.name, pass.milliseconds)),
            }
        }
        if sums.frame.x >= SECONDS_TO_AVERAGE * 1000.0 || self.shown.frames == 0.0 {
            std::mem::swap(&mut self.shown, sums);
            (sums.frames, sums.frame) = (0.0, Vec2::ZERO);
            sums.passes.clear();
        }
    }

    /// Draws it in the top right corner. `counts` are more rows, such as `[("Entities", 12)]`.
    pub fn draw(&self, canvas: &mut Canvas, theme: &Theme, stats: &Stats, counts: &[(&str, usize)]) {
        if !self.visible {
            return;
        }
        let (frames, passes) = (self.shown.frames.max(1.0), &self.shown.passes);
        let (mean, device) = (self.shown.frame / frames, passes.iter().map(|(_, sum)| sum / frames).sum::<f32>());
        let rows = 2 + passes.len() + 4 + counts.len();
        let size = vec2(WIDTH, 30.0 + GRAPH_HEIGHT + 16.0 + LINE * rows as f32) + 2.0 * PADDING;
        let panel = Rect::anchored(Anchor::TopRight, canvas.snap([canvas.size().x - PADDING, PADDING]), size);
        canvas.rounded_rect(panel, 6.0, theme.panel.with_alpha(0.94));

        let at = panel.min + PADDING;
        let rate = TextStyle::new(22.0).font(theme.bold_font).color(theme.text).anchor(Anchor::BaselineLeft);
        let plain = TextStyle::new(13.0).font(theme.font).color(theme.muted);
        canvas.text(at + vec2(0.0, 18.0), format_args!("{:.0} fps", 1000.0 / mean.x.max(0.01)), rate);
        let worst = self.history.iter().map(|frame| frame.x).fold(0.0, f32::max);
        let times = format_args!("{:.1} ms, worst {worst:.1}", mean.x);
        canvas.text(at + vec2(WIDTH, 18.0), times, plain.anchor(Anchor::BaselineRight));
        self.graph(canvas, theme, Rect::new(at.x, at.y + 30.0, WIDTH, GRAPH_HEIGHT), worst);

        let mut table = Table { canvas, theme, style: plain, at: at + Vec2::Y * (38.0 + GRAPH_HEIGHT) };
        table.time("CPU", mean.y, mean.x, theme.accent);
        table.time("GPU", device, mean.x, theme.text);
        for (name, sum) in passes {
            table.time(format_args!("   {name}"), sum / frames, mean.x, theme.muted);
        }
        table.at.y += 8.0;
        table.row("Draw calls", stats.draw_calls);
        table.row("Objects", stats.objects);
        counts.iter().for_each(|(name, count)| table.row(name, count));
        table.row("Sent each frame", format_args!("{:.0} KiB", stats.bytes_sent as f32 / 1024.0));
        table.row("GPU memory", format_args!("{:.0} MiB", stats.device_bytes as f32 / 1024.0 / 1024.0));
    }

    /// A bar for each frame, with the processor's share of it in the accent colour.
    fn graph(&self, canvas: &mut Canvas, theme: &Theme, area: Rect, worst: f32) {
        // The line across is at 60 frames a second, or at half or double that as often as it takes to fit.
        let line = 1000.0 / 60.0 * (worst.max(1.0) * 60.0 / 1500.0).log2().ceil().exp2();
        canvas.rect(area, theme.wash(0.5));
        for (age, frame) in self.history.iter().rev().enumerate() {
            for (milliseconds, color) in [(frame.x, theme.muted.with_alpha(0.3)), (frame.y, theme.accent)] {
                let size = vec2(2.0, milliseconds / (1.5 * line) * area.height());
                canvas.rect(Rect::anchored(Anchor::BottomRight, area.max - Vec2::X * 2.0 * age as f32, size), color);
            }
        }
        let level = canvas.snap([area.min.x, area.min.y + area.height() / 3.0]);
        canvas.rect([level.x, level.y, area.width(), 1.0], theme.text.with_alpha(0.3));
        let style = TextStyle::new(11.0).font(theme.font).color(theme.text).anchor(Anchor::BottomLeft).shadow();
        canvas.text(level + Vec2::X * 3.0, format_args!("{line:.1} ms"), style);
    }
}

struct Table<'a> {
    canvas: &'a mut Canvas,
    theme: &'a Theme,
    style: TextStyle,
    at: Vec2,
}

impl Table<'_> {
    fn row(&mut self, name: impl Display, value: impl Display) {
        self.canvas.text(self.at, name, self.style);
        self.canvas.text(self.at + Vec2::X * WIDTH, value, self.style.color(self.theme.text).anchor(Anchor::TopRight));
        self.at.y += LINE;
    }

    fn time(&mut self, name: impl Display, milliseconds: f32, whole: f32, color: Color) {
        let track = Rect::new(self.at.x + WIDTH * 0.42, self.at.y + 6.0, WIDTH * 0.3, 4.0);
        self.canvas.rect(track, self.theme.wash(1.0));
        self.canvas.rect([track.min.x, track.min.y, track.width() * (milliseconds / whole).min(1.0), 4.0], color);
        self.row(name, format_args!("{milliseconds:.2} ms"));
    }
}
