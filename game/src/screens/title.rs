//! The first menu.

use alula::prelude::*;

use super::{Screen, art, column, paint};
use crate::{
    Ridgeline,
    content::{Goal, Mission},
    flight::Purpose,
};

impl Ridgeline {
    pub(super) fn title(&mut self, cx: &mut Context) {
        paint(&mut cx.canvas, art::logo);
        let is_to_win =
            |mission: &&Mission| !matches!(mission.goal, Goal::Roam) && self.records.best(mission).is_none();
        let next = self.campaign().find(is_to_win).or(self.campaign().next());
        let (mut screen, mut fly, mut quit) = (Screen::Title, None, false);
        column(cx, "title", 205.0, |menu| {
            fly = next.filter(|mission| menu.item("Fly", &mission.name)).map(|mission| mission.id.clone());
            let places = [
                ("Missions", Screen::Missions),
                ("Free flight", Screen::FreeFlight),
                ("Replays", Screen::Replays),
                ("Settings", Screen::Settings),
            ];
            for (label, place) in places {
                if menu.button(label) {
                    screen = place;
                }
            }
            quit = menu.button("Quit");
        });
        self.screen = screen;
        if let Some(id) = fly {
            self.fly_mission(cx, &id, Purpose::Play);
        } else if screen == Screen::FreeFlight {
            self.fly_freely(cx, Purpose::Backdrop);
        } else if quit {
            cx.quit();
        }
    }
}
