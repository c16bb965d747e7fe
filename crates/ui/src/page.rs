//! What a menu remembers from frame to frame: its focus, its scrolling and where its rows were.

use alula_input::Binding;
use alula_math::{Vec2, vec2};
use alula_render::{Canvas, Rect};

use crate::{
    Theme,
    actions::Actions,
    row::{Kind, Rows},
};

/// How quickly things glide into place: all but a third of the way in `1 / PACE` seconds.
const PACE: f32 = 22.0;

/// A row that can have the focus.
#[derive(Clone, Copy, Default)]
pub(crate) struct Target {
    /// Where it was last drawn, and the part of that which was in view.
    pub rect: Rect,
    pub visible: Rect,
    /// Where a toggle's knob or the line under a tab has glided to.
    pub glide: Option<f32>,
}

/// What has taken over the keys from the menu.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Mode {
    #[default]
    Browsing,
    Typing {
        caret: usize,
    },
    Listening {
        seconds_left: f32,
    },
}

#[derive(Default)]
pub(crate) struct Page {
    pub name: String,
    /// The number of the frame in which it was last shown.
    pub shown: Option<u64>,
    pub mode: Mode,
    pub focus: usize,
    /// Which of the controls in a row of bindings has the focus.
    pub column: usize,
    /// That row's controls before the wait for a new one.
    pub bindings_before: Vec<Binding>,
    /// The row on which the mouse button went down.
    pub grabbed: Option<usize>,
    /// Where the pointer last was while it dragged the scroll bar.
    bar_grip: Option<f32>,
    pub targets: Vec<Target>,
    /// The share of the way that things glide in this frame.
    pub ease: f32,

    pub panel: Rect,
    /// The part of the panel that scrolls, and the height of all that is in it.
    pub body: Rect,
    pub body_height: f32,
    pub scroll: f32,
    scroll_goal: f32,
    /// The focus was moved by something other than the mouse, so it may be out of view.
    pub reveal_focus: bool,
    /// The top and bottom of the bar behind the row in focus, from the top of the body's contents.
    pub highlight: Option<Vec2>,
}

impl Page {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(crate) fn start_frame(&mut self, opening: bool, seconds: f32) {
        self.ease = if opening { 1.0 } else { 1.0 - (-PACE * seconds).exp() };
        if opening {
            (self.mode, self.grabbed, self.reveal_focus) = (Mode::Browsing, None, true);
        }
    }

    /// Forgets the rows below the one in focus, which are about to be replaced.
    pub(crate) fn turn_over(&mut self) {
        (self.scroll, self.scroll_goal) = (0.0, 0.0);
        self.targets.iter_mut().skip(self.focus + 1).for_each(|target| *target = Target::default());
    }

    /// Moves the focus and the scrolling. `pointed` is whether the mouse has moved.
    pub(crate) fn navigate(&mut self, actions: &Actions, cursor: Option<Vec2>, pointed: bool, theme: &Theme) {
        self.drag_scroll_bar(actions, cursor, theme);
        let cursor = cursor.filter(|_| self.bar_grip.is_none());
        let hovered = cursor.and_then(|cursor| self.targets.iter().position(|target| target.visible.contains(cursor)));
        if actions.press {
            self.grabbed = hovered;
        } else if !actions.hold && !actions.release {
            self.grabbed = None;
        }
        if self.mode != Mode::Browsing {
            return;
        }
        self.scroll_goal -= actions.scroll * theme.row_height() * 1.5;
        if let Some(row) = self.grabbed.or(hovered.filter(|_| pointed)) {
            self.focus = row;
        } else if actions.down != 0 && !self.targets.is_empty() {
            // Holding a direction stops at the end of the list; pressing it again goes round.
            let (wanted, count) = (self.focus as i32 + actions.down, self.targets.len() as i32);
            self.focus = if actions.repeated { wanted.clamp(0, count - 1) } else { wanted.rem_euclid(count) } as usize;
            self.reveal_focus = true;
        }
    }

    fn drag_scroll_bar(&mut self, actions: &Actions, cursor: Option<Vec2>, theme: &Theme) {
        let strip = Rect { min: vec2(self.body.max.x - theme.size * 1.2, self.body.min.y), ..self.body };
        let magnification = self.body_height / self.body.height();
        let seized = |cursor: &Vec2| actions.press && magnification > 1.001 && strip.contains(*cursor);
        let grip = cursor.filter(|cursor| seized(cursor) || actions.hold && self.bar_grip.is_some()).map(|at| at.y);
        if let Some((from, to)) = std::mem::replace(&mut self.bar_grip, grip).zip(grip) {
            self.scroll_goal += (to - from) * magnification;
        }
    }

    /// Sizes the panel to its rows and gives each its rectangle. Returns how many stay above the part that scrolls.
    pub(crate) fn lay_out(&mut self, rows: &mut Rows, area: Rect, theme: &Theme, canvas: &mut Canvas) -> usize {
        let prose = theme.prose(theme.content(area).width());
        let (mut top, mut hint_height) = (0.0, 0.0_f32);
        for row in &mut rows.rows {
            let height = match &row.kind {
                Kind::Title => theme.size * 3.1,
                Kind::Heading => theme.size * 2.0,
                Kind::Gap => theme.size * 0.8,
                Kind::Paragraph => canvas.measure(&rows.text[row.label.clone()], prose).y + theme.size * 0.7,
                Kind::Bindings { cells, .. } => theme.chips_height(cells.len()),
                _ => theme.row_height(),
            };
            row.rect = Rect::new(area.min.x, top, area.width(), height.round());
            top = row.rect.max.y;
            if !row.hint.is_empty() {
                hint_height = hint_height.max(canvas.measure(&rows.text[row.hint.clone()], prose).y + theme.size * 1.2);
            }
        }

        let pinned = rows.rows.iter().take_while(|row| matches!(row.kind, Kind::Title | Kind::Tabs { .. })).count();
        let header = rows.rows[..pinned].last().map_or(0.0, |row| row.rect.max.y);
        let tabbed = rows.rows[..pinned].iter().any(|row| matches!(row.kind, Kind::Tabs { .. }));
        let (padding, below_header) = (theme.size * 0.8, if tabbed { theme.size * 0.4 } else { 0.0 });
        let footer = hint_height + padding;
        // With tabs the panel keeps one size, so that they stay under the pointer.
        let height = if tabbed { area.height() } else { (padding + top + footer).min(area.height()) };
        let panel = Rect::centered(area.center(), [area.width(), height]);
        self.panel = Rect { min: canvas.snap(panel.min), max: canvas.snap(panel.max) };
        self.body.min = self.panel.min + vec2(0.0, padding + header + below_header);
        self.body.max = self.panel.max - vec2(0.0, footer);
        self.body_height = top - header;

        self.targets.resize(rows.rows.iter().filter(|row| row.target.is_some()).count(), Target::default());
        self.focus = self.focus.min(self.targets.len().saturating_sub(1));
        let focused = rows.rows[pinned..].iter().find(|row| row.target == Some(self.focus));
        self.follow(focused.map(|row| vec2(row.rect.min.y, row.rect.max.y) - header), theme);

        for (index, row) in rows.rows.iter_mut().enumerate() {
            let (top, window) = match index < pinned {
                true => (self.panel.min.y + padding, self.panel),
                false => (self.body.min.y - header - self.scroll, self.body),
            };
            row.rect = row.rect.moved([0.0, top]);
            if let Some(target) = row.target.map(|target| &mut self.targets[target]) {
                (target.rect, target.visible) = (row.rect, row.rect.intersection(window));
            }
        }
        pinned
    }

    /// Glides the highlight and the scrolling towards the row in focus, given by its top and bottom.
    fn follow(&mut self, focused: Option<Vec2>, theme: &Theme) {
        if let Some(span) = focused.filter(|_| self.reveal_focus) {
            // Some of the next row shows too, as a sign that there is more.
            let peek = theme.row_height();
            self.scroll_goal = self.scroll_goal.max(span.y + peek - self.body.height()).min(span.x - peek);
        }
        self.reveal_focus = false;
        let furthest = (self.body_height - self.body.height()).max(0.0);
        self.scroll_goal = self.scroll_goal.min(furthest).max(0.0);
        self.scroll = (self.scroll + (self.scroll_goal - self.scroll) * self.ease).min(furthest);
        self.highlight = focused.map(|span| self.highlight.map_or(span, |old| old.lerp(span, self.ease)));
    }
}
