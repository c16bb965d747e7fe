//! The pause menu.

use alula::prelude::*;

use super::{
    Screen,
    choices::{Choice, buttons},
    column,
};
use crate::{Ridgeline, flight::Purpose};

impl Ridgeline {
    pub(super) fn pause(&mut self, cx: &mut Context) {
        let playing = self.flight.purpose == Purpose::Play;
        let choice = column(cx, "pause", 24.0, |menu| {
            menu.title("Paused");
            let mut choices = vec![
                ("Resume", Choice::Go(Screen::Flying)),
                ("Restart", Choice::Restart),
                ("Settings", Choice::Go(Screen::Settings)),
            ];
            choices.extend(playing.then_some(("End the flight", Choice::End)));
            choices.push(("Main menu", Choice::Leave(Screen::Title)));
            buttons(menu, choices, self.menus.was_flying).or(menu.back().then_some(Choice::Go(Screen::Flying)))
        });
        self.choose(cx, choice);
    }
}
