//! A line of text that the player types.

use std::fmt::Display;

use alula_input::Device;

use crate::{Feedback, Menu, menu::turned, page::Mode, row::Kind};

const BACKSPACE: char = '\u{8}';
/// What up and down on a gamepad go through.
const WHEEL: &[u8] = b" ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.";

impl Menu<'_> {
    /// A line of at most `longest` characters. Choosing the row starts the typing, and Enter or Escape ends it.
    ///
    /// On a gamepad, right adds a letter and up and down change it.
    pub fn text_entry(&mut self, label: impl Display, text: &mut String, longest: usize) -> bool {
        let touch = self.touch();
        let mut changed = false;
        if touch.chosen() {
            self.page.mode = Mode::Typing { caret: text.len() };
            self.report(true, Feedback::Chose);
        } else if let (true, Mode::Typing { caret }) = (touch.focused, self.page.mode) {
            let mut line = Line { caret: text.floor_char_boundary(caret), text, longest, changed: false };
            self.page.mode = if self.edit(&mut line) { Mode::Typing { caret: line.caret } } else { Mode::Browsing };
            changed = line.changed;
        }
        let caret =
            if let (true, Mode::Typing { caret }) = (touch.focused, self.page.mode) { Some(caret) } else { None };
        self.mode_claimed |= caret.is_some();
        self.push(Kind::Entry { caret }, label, &text, true);
        self.report(changed, Feedback::Changed)
    }

    /// False when the player has finished.
    fn edit(&self, line: &mut Line<'_>) -> bool {
        let (actions, typed) = (self.actions, self.input.text());
        typed.chars().for_each(|key| if key == BACKSPACE { line.remove_before() } else { line.insert(key) });

        let gamepad = self.input.last_device() != Device::Keyboard;
        if actions.across < 0 {
            line.caret -= line.before().map_or(0, char::len_utf8);
        } else if let Some(after) = line.after().filter(|_| actions.across > 0 || actions.erase && !gamepad) {
            line.caret += after.len_utf8();
        } else if actions.across > 0 && gamepad {
            line.insert('A');
        } else if actions.erase && !gamepad {
            return true;
        }
        if actions.erase {
            line.remove_before();
        }
        if actions.down != 0 && gamepad {
            let index = WHEEL.iter().position(|&letter| line.before() == Some(letter.into())).unwrap_or(0);
            line.remove_before();
            line.insert(WHEEL[turned(index, actions.down, WHEEL.len())].into());
        }

        let clicked_away = actions.press && self.page.grabbed != Some(self.targets);
        // The space bar accepts elsewhere, but here it types.
        let accepted = actions.accept && !typed.contains(' ');
        !(accepted || actions.back || clicked_away || actions.down != 0 && !gamepad)
    }
}

struct Line<'a> {
    text: &'a mut String,
    caret: usize,
    longest: usize,
    changed: bool,
}

impl Line<'_> {
    fn before(&self) -> Option<char> {
        self.text[..self.caret].chars().next_back()
    }

    fn after(&self) -> Option<char> {
        self.text[self.caret..].chars().next()
    }

    fn insert(&mut self, character: char) {
        if self.text.chars().count() < self.longest {
            self.text.insert(self.caret, character);
            (self.caret, self.changed) = (self.caret + character.len_utf8(), true);
        }
    }

    fn remove_before(&mut self) {
        if let Some(character) = self.before() {
            (self.caret, self.changed) = (self.caret - character.len_utf8(), true);
            self.text.remove(self.caret);
        }
    }
}
