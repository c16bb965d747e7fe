//! What widgets leave to be drawn, and where their parts are.

use std::{
    fmt::{Display, Write},
    ops::Range,
};

use alula_math::vec2;
use alula_render::Rect;

use crate::Theme;

const CHIPS_IN_A_LINE: usize = 3;

/// A run of [`Rows::text`].
pub(crate) type Span = Range<usize>;

pub(crate) enum Kind {
    Title,
    Heading,
    Paragraph,
    Gap,
    /// A button, a list item or a plain readout.
    Item {
        chosen: bool,
    },
    Toggle {
        on: bool,
    },
    Slider {
        share: f32,
    },
    Choice {
        index: usize,
        count: usize,
    },
    /// The caret is a byte of the value, while it is being edited.
    Entry {
        caret: Option<usize>,
    },
    /// `cells` is a run of [`Rows::cells`].
    Tabs {
        cells: Range<usize>,
        current: usize,
    },
    Bindings {
        cells: Range<usize>,
        current: usize,
        listening: bool,
        shared: bool,
    },
}

pub(crate) struct Row {
    pub kind: Kind,
    pub label: Span,
    pub value: Span,
    pub hint: Span,
    pub enabled: bool,
    /// Its place among the rows that can have the focus.
    pub target: Option<usize>,
    pub rect: Rect,
}

/// One menu's rows. The memory is reused from frame to frame.
#[derive(Default)]
pub(crate) struct Rows {
    pub rows: Vec<Row>,
    pub cells: Vec<Span>,
    pub text: String,
}

impl Rows {
    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.cells.clear();
        self.text.clear();
    }

    pub(crate) fn store(&mut self, text: impl Display) -> Span {
        let start = self.text.len();
        // Only `text` can fail, and then what it wrote so far is shown.
        _ = write!(self.text, "{text}");
        start..self.text.len()
    }

    pub(crate) fn store_cell(&mut self, text: impl Display) {
        let span = self.store(text);
        self.cells.push(span);
    }

    pub(crate) fn read(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }
}

/// The parts of a row, which drawing and clicking must agree on.
impl Theme {
    /// The row without its margins.
    pub(crate) fn content(&self, row: Rect) -> Rect {
        let margin = vec2(self.margin(), 0.0);
        Rect { min: row.min + margin, max: row.max - margin }
    }

    /// The right-hand part, beside the label.
    pub(crate) fn control(&self, row: Rect) -> Rect {
        let content = self.content(row);
        Rect { min: vec2(content.max.x - content.width() * 0.52, content.min.y), ..content }
    }

    /// The line that a slider's knob runs along.
    pub(crate) fn track(&self, row: Rect) -> Rect {
        let (control, thickness) = (self.control(row), self.size * 0.2);
        let left = control.min.x + self.size * 0.4;
        Rect::new(left, control.center().y - thickness / 2.0, control.max.x - self.size * 3.3 - left, thickness)
    }

    pub(crate) fn tab(&self, row: Rect, index: usize, count: usize) -> Rect {
        let content = self.content(row);
        let width = content.width() / count as f32;
        Rect::new(content.min.x + width * index as f32, content.min.y, width, content.height())
    }

    /// The box that shows one of an action's controls.
    pub(crate) fn chip(&self, row: Rect, index: usize) -> Rect {
        let (content, gap) = (self.content(row), self.size * 0.3);
        let pitch = vec2((content.width() * 0.66 + gap) / CHIPS_IN_A_LINE as f32, self.size * 1.8);
        let place = vec2((index % CHIPS_IN_A_LINE) as f32 - CHIPS_IN_A_LINE as f32, (index / CHIPS_IN_A_LINE) as f32);
        let min = vec2(content.max.x + gap, content.min.y + (self.row_height() - pitch.y + gap) / 2.0) + pitch * place;
        Rect { min, max: min + pitch - gap }
    }

    pub(crate) fn chips_height(&self, count: usize) -> f32 {
        self.row_height() + self.size * 1.8 * (count.div_ceil(CHIPS_IN_A_LINE).max(1) - 1) as f32
    }
}
