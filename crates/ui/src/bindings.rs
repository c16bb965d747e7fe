//! A row in which the player chooses an action's controls.

use std::fmt::Display;

use alula_input::Bindings;

use crate::{Feedback, Menu, page::Mode, row::Kind};

/// A gamepad has no button to cancel with, as any of them might be the choice. So the wait runs out.
const SECONDS_TO_LISTEN: f32 = 6.0;

impl Menu<'_> {
    /// The controls of `action`. The player replaces one by choosing it, adds one with the last box, and removes one
    /// with Delete, a right click or the gamepad's west button.
    pub fn binding(&mut self, label: impl Display, action: &str) -> bool {
        let touch = self.touch();
        let count = self.input.bindings(action).len();
        let mut changed = false;

        if touch.focused && self.was_browsing {
            let pointer = self.cursor.filter(|_| self.pointed || touch.dragged.is_some());
            let under = pointer.and_then(|at| (0..=count).find(|&chip| self.theme.chip(touch.rect, chip).contains(at)));
            let column = self.page.column.min(count).saturating_add_signed(touch.across as isize).min(count);
            self.page.column = under.unwrap_or(column);
            if touch.accepted || touch.clicked.and(under).is_some() {
                self.input.listen_for(action, self.page.column);
                self.page.mode = Mode::Listening { seconds_left: SECONDS_TO_LISTEN };
                self.report(true, Feedback::Chose);
            } else if self.actions.erase && self.page.column < count {
                let mut kept = self.input.bindings(action).to_vec();
                kept.remove(self.page.column);
                self.input.rebind(action, Bindings(kept));
                changed = true;
            }
            self.page.bindings_before.clear();
            self.page.bindings_before.extend(self.input.bindings(action));
        } else if let (true, Mode::Listening { seconds_left }) = (touch.focused, &mut self.page.mode) {
            *seconds_left -= self.seconds;
            if *seconds_left <= 0.0 || !self.input.is_listening() {
                self.input.stop_listening();
                (self.page.mode, self.page.grabbed) = (Mode::Browsing, None);
                changed = self.page.bindings_before != self.input.bindings(action);
            }
        }

        let listening = touch.focused && matches!(self.page.mode, Mode::Listening { .. });
        self.mode_claimed |= listening;
        self.push_controls(label, action, listening);
        self.report(changed, Feedback::Changed)
    }

    fn push_controls(&mut self, label: impl Display, action: &str, listening: bool) {
        let (first, bindings) = (self.rows.cells.len(), self.input.bindings(action));
        // On an axis made of buttons, a sign tells which way each one pushes.
        let signed = bindings.iter().any(|binding| binding.scale < 0.0);
        for binding in bindings {
            let sign = if binding.scale < 0.0 { "− " } else { "+ " };
            self.rows.store_cell(format_args!(
                "{}{binding}",
                if signed && (binding.scale < 0.0 || !binding.control.is_axis()) { sign } else { "" }
            ));
        }
        self.rows.store_cell("Add…");

        let rival = self.input.conflicts(action).first().map(|name| name.split_once('.').map_or(*name, |(_, end)| end));
        let hint = match (self.page.mode, rival) {
            (Mode::Listening { seconds_left }, _) if listening => {
                self.rows.store(format_args!("Press or move a control. Esc cancels. ({})", seconds_left.ceil()))
            }
            (_, Some(rival)) => self.rows.store(format_args!("A control here is also used for “{rival}”.")),
            _ => self.rows.store("Choose a control to change it. Delete removes it."),
        };
        let (cells, shared) = (first..self.rows.cells.len(), rival.is_some());
        self.push(Kind::Bindings { cells, current: self.page.column, listening, shared }, label, "", true);
        if let Some(row) = self.rows.rows.last_mut() {
            row.hint = hint;
        }
    }
}
