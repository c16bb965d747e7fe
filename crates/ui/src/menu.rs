//! The widgets, and how they answer the player.

use std::{fmt::Display, ops::RangeInclusive};

use alula_input::Input;
use alula_math::Vec2;
use alula_render::Rect;

use crate::{
    Feedback, Theme,
    actions::Actions,
    page::{Mode, Page},
    row::{Kind, Row, Rows},
};

/// The rows of one menu, listed from top to bottom. See [`Ui::menu`](crate::Ui::menu).
///
/// A widget that is given a value changes it in place, and returns whether it did.
pub struct Menu<'a> {
    /// The game's actions, lent back: to reset their controls, for one.
    pub input: &'a mut Input,
    pub(crate) theme: &'a Theme,
    pub(crate) rows: &'a mut Rows,
    pub(crate) page: &'a mut Page,
    pub(crate) feedback: &'a mut Option<Feedback>,
    pub(crate) actions: Actions,
    pub(crate) cursor: Option<Vec2>,
    /// The mouse has moved.
    pub(crate) pointed: bool,
    pub(crate) seconds: f32,
    /// Nothing had taken over the keys when the frame began.
    pub(crate) was_browsing: bool,
    /// A widget has answered for the page's mode.
    pub(crate) mode_claimed: bool,
    /// How many rows so far can have the focus.
    pub(crate) targets: usize,
    pub(crate) enabled: bool,
}

/// What the player is doing to one row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touch {
    pub focused: bool,
    pub across: i32,
    pub accepted: bool,
    /// Where the mouse button came up, having gone down on this row too.
    pub clicked: Option<Vec2>,
    /// Where the pointer is while its button, which went down on this row, is held.
    pub dragged: Option<Vec2>,
    pub rect: Rect,
}

impl Touch {
    pub(crate) fn chosen(self) -> bool {
        self.accepted || self.clicked.is_some()
    }
}

/// The values that a slider can take, and how they are shown.
///
/// A range converts to about twenty round steps. One that starts at 0 and ends at 1 is shown as a percentage.
#[derive(Clone, Debug, PartialEq)]
pub struct Steps {
    range: RangeInclusive<f32>,
    step: f32,
    /// Multiplies the value that is shown.
    factor: f32,
    unit: &'static str,
}

impl Steps {
    /// From one end of `range` to the other by `step`.
    pub fn new(range: RangeInclusive<f32>, step: f32) -> Self {
        Self { range, step: step.abs().max(f32::MIN_POSITIVE), factor: 1.0, unit: "" }
    }

    /// With `unit` after the number, such as `"°"` or `" km"`.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// With 1 shown as 100%.
    pub fn percent(self) -> Self {
        Self { factor: 100.0, unit: "%", ..self }
    }

    fn nearest(&self, value: f32) -> f32 {
        let (start, end) = self.range.clone().into_inner();
        let stepped = start + ((value - start) / self.step).round() * self.step;
        // Settings files should hold 0.7, not 0.70000005.
        let precision = 10_f64.powi(decimals(self.step).max(decimals(start)) as i32);
        (((f64::from(stepped) * precision).round() / precision) as f32).min(end).max(start)
    }
}

impl From<RangeInclusive<f32>> for Steps {
    fn from(range: RangeInclusive<f32>) -> Self {
        let rough = (range.end() - range.start()) / 19.0;
        let power = 10_f32.powf(rough.log10().floor());
        let step = [5.0, 2.0].into_iter().find(|digit| digit * power <= rough).unwrap_or(1.0) * power;
        if range == (0.0..=1.0) { Self::new(range, step).percent() } else { Self::new(range, step) }
    }
}

impl Menu<'_> {
    /// The menu's name, in large letters. At the top of a menu, it stays put when the rest scrolls.
    pub fn title(&mut self, text: impl Display) {
        self.push(Kind::Title, text, "", false);
    }

    /// The name of a group of rows.
    pub fn heading(&mut self, text: impl Display) {
        self.push(Kind::Heading, text, "", false);
    }

    /// A paragraph.
    pub fn text(&mut self, text: impl Display) {
        self.push(Kind::Paragraph, text, "", false);
    }

    /// A value that is only to be read, such as a score.
    pub fn readout(&mut self, label: impl Display, value: impl Display) {
        self.push(Kind::Item { chosen: false }, label, value, false);
    }

    /// A little room, with a line across it.
    pub fn gap(&mut self) {
        self.push(Kind::Gap, "", "", false);
    }

    /// True when it is chosen.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.item(label, "")
    }

    /// A button with a detail on its right, such as a best time.
    pub fn item(&mut self, label: impl Display, detail: impl Display) -> bool {
        let chosen = self.touch().chosen();
        self.push(Kind::Item { chosen: false }, label, detail, true);
        self.report(chosen, Feedback::Chose)
    }

    /// A row for each of `items`, with a tick beside the one at `selected`.
    pub fn list(&mut self, selected: &mut usize, items: impl IntoIterator<Item = impl Display>) -> bool {
        let before = *selected;
        for (index, item) in items.into_iter().enumerate() {
            if self.touch().chosen() {
                *selected = index;
            }
            self.push(Kind::Item { chosen: *selected == index }, item, "", true);
        }
        self.report(*selected != before, Feedback::Chose)
    }

    /// A switch.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let (touch, before) = (self.touch(), *on);
        *on = if touch.across == 0 { *on != touch.chosen() } else { touch.across > 0 };
        self.push(Kind::Toggle { on: *on }, label, if *on { "On" } else { "Off" }, true);
        self.report(*on != before, Feedback::Changed)
    }

    /// A number within a range, such as `0.0..=1.0` or `Steps::new(50.0..=110.0, 5.0).unit("°")`.
    pub fn slider(&mut self, label: impl Display, value: &mut f32, steps: impl Into<Steps>) -> bool {
        let (touch, steps, before) = (self.touch(), steps.into(), *value);
        let (start, length) = (*steps.range.start(), steps.range.end() - steps.range.start());
        let track = self.theme.track(touch.rect);
        // A click on the label is not a wish for the least value.
        let on_track = |cursor: &Vec2| cursor.x >= track.min.x - self.theme.size;
        if self.actions.press && touch.dragged.is_some_and(|cursor| !on_track(&cursor)) {
            self.page.grabbed = None;
        } else if let Some(cursor) = touch.dragged {
            *value = steps.nearest(start + length * (cursor.x - track.min.x) / track.width());
        } else if touch.across != 0 {
            *value = steps.nearest(*value + steps.step * touch.across as f32);
        }
        let shown =
            format_args!("{:.*}{}", decimals(steps.step * steps.factor), *value * steps.factor + 0.0, steps.unit);
        self.push(Kind::Slider { share: ((*value - start) / length).max(0.0).clamp(0.0, 1.0) }, label, shown, true);
        self.report(value.to_bits() != before.to_bits(), Feedback::Changed)
    }

    /// One of several options, such as `&[("Easy", Skill::Easy), ("Hard", Skill::Hard)]`.
    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        label: impl Display,
        value: &mut T,
        options: &[(impl Display, T)],
    ) -> bool {
        let touch = self.touch();
        let control = self.theme.control(touch.rect);
        let is_left_half = |cursor: Vec2| (control.min.x..control.center().x).contains(&cursor.x);
        let turn = if touch.clicked.is_some_and(is_left_half) { -1 } else { touch.across + i32::from(touch.chosen()) };
        let before = options.iter().position(|(_, option)| option == value);
        let index = turned(before.unwrap_or(0), turn, options.len());
        let changed = turn != 0 && before != Some(index) && !options.is_empty();
        if changed {
            value.clone_from(&options[index].1);
        }
        let name: &dyn Display = if changed || before.is_some() { &options[index].0 } else { &"—" };
        self.push(Kind::Choice { index, count: options.len() }, label, name, true);
        self.report(changed, Feedback::Changed)
    }

    /// A row of tabs, which Tab, Page Up, Page Down and the bumpers also turn. Put it first, or after the title.
    pub fn tabs(&mut self, current: &mut usize, names: &[impl Display]) -> bool {
        let (touch, before) = (self.touch(), *current);
        let is_under = |cursor, index| self.theme.tab(touch.rect, index, names.len()).contains(cursor);
        let clicked = touch.clicked.and_then(|cursor| (0..names.len()).find(|&index| is_under(cursor, index)));
        let turn = touch.across + if self.was_browsing && self.enabled { self.actions.tab } else { 0 };
        *current = clicked.unwrap_or(turned(*current, turn, names.len()));
        if *current != before {
            self.page.focus = self.targets;
            self.page.turn_over();
        }
        let first = self.rows.cells.len();
        names.iter().for_each(|name| self.rows.store_cell(name));
        self.push(Kind::Tabs { cells: first..self.rows.cells.len(), current: *current }, "", "", true);
        self.report(*current != before, Feedback::Moved)
    }

    /// Explains the row before it, at the foot of the panel, while that row has the focus.
    pub fn hint(&mut self, text: impl Display) {
        let hint = self.rows.store(text);
        if let Some(row) = self.rows.rows.last_mut() {
            row.hint = hint;
        }
    }

    /// Whether the row before has the focus: to show a preview of it, for one.
    pub fn is_focused(&self) -> bool {
        self.rows.rows.last().is_some_and(|row| row.target == Some(self.page.focus))
    }

    /// Gives the focus to the row before.
    pub fn focus(&mut self) {
        if let Some(target) = self.rows.rows.last().and_then(|row| row.target) {
            (self.page.focus, self.page.reveal_focus) = (target, true);
        }
    }

    /// With `false`, the rows that follow are dimmed and cannot be used.
    pub fn enable(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// Whether the player asks to leave, with Escape or the gamepad's east button.
    pub fn back(&mut self) -> bool {
        self.report(self.actions.back && self.was_browsing, Feedback::Back)
    }

    /// What the player is doing to the row that will be pushed next.
    pub(crate) fn touch(&self) -> Touch {
        let target = self.page.targets.get(self.targets).copied().unwrap_or_default();
        let focused = self.enabled && self.page.focus == self.targets;
        if !(focused && self.was_browsing) {
            return Touch { focused, rect: target.rect, ..Touch::default() };
        }
        let grip = self.cursor.filter(|_| self.page.grabbed == Some(self.targets));
        Touch {
            focused,
            across: self.actions.across,
            accepted: self.actions.accept,
            clicked: grip.filter(|&cursor| self.actions.release && target.visible.contains(cursor)),
            dragged: grip,
            rect: target.rect,
        }
    }

    pub(crate) fn push(&mut self, kind: Kind, label: impl Display, value: impl Display, usable: bool) {
        let target = (usable && self.enabled).then_some(self.targets);
        self.targets += usize::from(target.is_some());
        let (label, value) = (self.rows.store(label), self.rows.store(value));
        self.rows.rows.push(Row {
            kind,
            label,
            value,
            hint: 0..0,
            enabled: self.enabled,
            target,
            rect: Rect::default(),
        });
    }

    pub(crate) fn report(&mut self, happened: bool, feedback: Feedback) -> bool {
        if happened {
            *self.feedback = Some(feedback);
        }
        happened
    }

    /// Gives the keys back if the row that had taken them is gone.
    pub(crate) fn finish(self) {
        if !self.mode_claimed && matches!(std::mem::take(&mut self.page.mode), Mode::Listening { .. }) {
            self.input.stop_listening();
        }
    }
}

/// The index that is `turn` places on, going round.
pub(crate) fn turned(index: usize, turn: i32, count: usize) -> usize {
    let count = count.max(1) as i64;
    (index.min(count as usize - 1) as i64 + i64::from(turn)).rem_euclid(count) as usize
}

/// How many digits after the point it takes to write `number`.
fn decimals(number: f32) -> usize {
    let is_whole = |scaled: f32| (scaled - scaled.round()).abs() <= scaled.abs() * 1e-4;
    (0..7).find(|&digits| is_whole(number * 10_f32.powi(digits))).unwrap_or(7) as usize
}
