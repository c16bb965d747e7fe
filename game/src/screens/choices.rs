//! The buttons that the pause and the results share.

use alula::{prelude::*, ui::Menu};

use super::Screen;
use crate::{Ridgeline, flight::Purpose};

/// What the player can choose once a flight has begun.
#[derive(Clone)]
pub(super) enum Choice {
    Go(Screen),
    Restart,
    Next(String),
    End,
    Watch,
    Save,
    Leave(Screen),
}

impl Ridgeline {
    pub(super) fn choose(&mut self, cx: &mut Context, choice: Option<Choice>) {
        match choice {
            Some(Choice::Go(screen)) => self.screen = screen,
            Some(Choice::Restart) => self.restart(cx),
            Some(Choice::Next(id)) => self.fly_mission(cx, &id, Purpose::Play),
            Some(Choice::End) => self.show_results(cx),
            Some(Choice::Watch) => self.flight.recording.clone().into_iter().for_each(|replay| self.watch(cx, replay)),
            Some(Choice::Save) => self.menus.replay_saved = self.menus.replay_saved || self.flight.save_replay(cx),
            Some(Choice::Leave(screen)) => self.leave_for(cx, screen),
            None => {}
        }
    }
}

/// Lists buttons, and gives the one that is chosen. With `afresh`, the first takes the focus.
pub(super) fn buttons(menu: &mut Menu, choices: Vec<(&str, Choice)>, afresh: bool) -> Option<Choice> {
    let mut chosen = None;
    for (index, (label, choice)) in choices.into_iter().enumerate() {
        if menu.button(label) {
            chosen = Some(choice);
        }
        if afresh && index == 0 {
            menu.focus();
        }
    }
    chosen
}
