//! The menus before a flight.

use alula::prelude::*;

use super::{Screen, art, column, paint};
use crate::{
    Ridgeline,
    command_line::FREE,
    content::{Medal, Mission, Weather},
    flight::Purpose,
    settings::score_text,
    view::AMBER,
};

/// Seconds for which a mission must be in focus before it is shown behind the list.
const DWELL: f64 = 0.4;
const TIMES: [(&str, &str); 7] = [
    ("Dawn", "5.8"),
    ("Morning", "9"),
    ("Noon", "12"),
    ("Afternoon", "15.5"),
    ("Sunset", "18.4"),
    ("Dusk", "19.2"),
    ("Night", "21"),
];
const STARTS: [(&str, Option<&str>); 3] =
    [("In the air", None), ("Runway", Some("runway")), ("Mountain strip", Some("strip"))];

/// The player's choices for free flight.
#[derive(Clone)]
pub(super) struct FreeFlight {
    aircraft: String,
    from: Option<&'static str>,
    hour: &'static str,
    weather: Weather,
}

impl Default for FreeFlight {
    fn default() -> Self {
        Self { aircraft: "fighter".to_owned(), from: None, hour: TIMES[1].1, weather: Weather::Fair }
    }
}

impl Ridgeline {
    /// The missions that have a goal.
    pub(super) fn campaign(&self) -> impl Iterator<Item = &Mission> {
        self.library.missions.iter().filter(|mission| mission.id != FREE)
    }

    pub(super) fn title(&mut self, cx: &mut Context) {
        paint(&mut cx.canvas, art::logo);
        let next = self.campaign().find(|mission| self.records.best(mission).is_none()).or(self.campaign().next());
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

    pub(super) fn missions(&mut self, cx: &mut Context) {
        let (mut focused, mut chosen) = (None, None);
        let back = column(cx, "missions", 24.0, |menu| {
            menu.title("Missions");
            for mission in self.campaign() {
                let medal = self.records.best(mission).map(|best| mission.medal(best));
                if menu.item(&mission.name, medal.map_or(String::new(), |medal| "★".repeat(medal as usize + 1))) {
                    chosen = Some(mission.id.clone());
                }
                if menu.is_focused() {
                    focused = Some(mission);
                }
            }
            menu.gap();
            menu.button("Back") | menu.back()
        });
        if let Some(mission) = focused {
            paint(&mut cx.canvas, |canvas| self.briefing(canvas, mission));
        }
        let focused = focused.map(|mission| mission.id.clone());
        if let Some(id) = chosen {
            self.fly_mission(cx, &id, Purpose::Play);
        } else if back {
            self.leave_for(cx, Screen::Title);
        } else if let Some(id) = focused {
            return self.preview(cx, id);
        }
        self.menus.preview = None;
    }

    /// Has the computer fly a mission behind the list, once the focus has settled on it.
    fn preview(&mut self, cx: &mut Context, id: String) {
        match &mut self.menus.preview {
            Some((shown, due)) if *shown == id => {
                if due.take_if(|due| cx.time.real_seconds() > *due).is_some() {
                    self.fly_mission(cx, &id, Purpose::Backdrop);
                }
            }
            other => *other = Some((id, Some(cx.time.real_seconds() + DWELL))),
        }
    }

    /// A card with a mission's brief and medals.
    fn briefing(&self, canvas: &mut Canvas, mission: &Mission) {
        let style = art::text(18.0).wrap(464.0);
        let height = 170.0 + canvas.measure(&mission.brief, style).y;
        let card = Rect::anchored(Anchor::TopRight, [canvas.size().x - 40.0, 40.0], [520.0, height]);
        let (corner, best) = (card.min + 28.0, self.records.best(mission));
        canvas.rounded_rect(card, 12.0, art::NIGHT.with_alpha(0.94));
        canvas.text(corner - Vec2::Y * 6.0, &mission.name, art::text(28.0).bold());
        let aircraft =
            self.library.aircraft(&mission.aircraft).map_or(&mission.aircraft, |aircraft| &aircraft.airframe.name);
        let record = best.map_or(String::new(), |best| format!(" · best {}", score_text(mission, best)));
        canvas.text(
            corner + Vec2::new(464.0, 4.0),
            format_args!("{aircraft}{record}"),
            art::text(15.0).color(AMBER).anchor(Anchor::TopRight),
        );
        canvas.text(corner + Vec2::Y * 42.0, &mission.brief, style);
        let medals =
            mission.medals.into_iter().flat_map(|medals| [(Medal::Silver, medals.silver), (Medal::Gold, medals.gold)]);
        let needs = medals.map(|(medal, score)| (medal, score_text(mission, score)));
        for (medal, need) in [(Medal::Bronze, "Finish".to_owned())].into_iter().chain(needs) {
            let at = Vec2::new(corner.x + 24.0 + 156.0 * f32::from(medal as u8), card.max.y - 48.0);
            art::medal(canvas, at, 24.0, medal, best.is_some_and(|best| mission.medal(best) >= medal));
            canvas.text(
                at + Vec2::new(34.0, -10.0),
                art::medal_name(medal),
                art::text(16.0).bold().anchor(Anchor::Left),
            );
            canvas.text(at + Vec2::new(34.0, 11.0), need, art::text(15.0).anchor(Anchor::Left));
        }
    }

    pub(super) fn free_flight(&mut self, cx: &mut Context) {
        let (choice, hangar) = (&mut self.menus.free_flight, &self.library.hangar);
        let (mut changed, mut fly) = (false, false);
        let back = column(cx, "free flight", 24.0, |menu| {
            menu.title("Free flight");
            fly = menu.button("Fly");
            menu.hint("To fly over other land, drop an elevation file on this window.");
            let types: Vec<_> = hangar.iter().map(|aircraft| (&aircraft.airframe.name, aircraft.id.clone())).collect();
            changed |= menu.choice("Aircraft", &mut choice.aircraft, &types);
            menu.hint(
                hangar
                    .iter()
                    .find(|aircraft| aircraft.id == choice.aircraft)
                    .map_or("", |aircraft| &aircraft.traits.about),
            );
            changed |= menu.choice("Start", &mut choice.from, &STARTS);
            changed |= menu.choice("Time", &mut choice.hour, &TIMES);
            changed |= menu.choice("Weather", &mut choice.weather, &Weather::NAMES);
            menu.gap();
            menu.button("Back") | menu.back()
        });
        if fly || changed {
            self.fly_freely(cx, if fly { Purpose::Play } else { Purpose::Backdrop });
        } else if back {
            self.leave_for(cx, Screen::Title);
        }
    }

    fn fly_freely(&mut self, cx: &mut Context, purpose: Purpose) {
        let FreeFlight { aircraft, from, hour, weather } = self.menus.free_flight.clone();
        self.launch_with(cx, purpose, |options| {
            options.set("mission", Some(FREE));
            options.set("aircraft", Some(&aircraft));
            options.set("from", from);
            options.set("hour", Some(hour));
            options.set("weather", Some(&weather.to_string()));
        });
    }

    /// A saved replay's mission and result, from a name such as `replays/007 duel 1m02.5`.
    fn replay_label<'a>(&'a self, name: &'a str) -> (&'a str, String) {
        let name = name.trim_start_matches("replays/");
        let rest = name.split_once(' ').map_or("", |(_, rest)| rest);
        let label = |mission: &'a Mission| {
            let result = rest.strip_prefix(&mission.id)?.strip_prefix(' ')?;
            Some((mission.name.as_str(), result.replace('m', ":")))
        };
        self.library
            .missions
            .iter()
            .filter_map(label)
            .min_by_key(|(_, result)| result.len())
            .unwrap_or((name, String::new()))
    }

    pub(super) fn replays(&mut self, cx: &mut Context) {
        let names = self.menus.replays.take().unwrap_or_else(|| cx.saves.list("replays"));
        let mut chosen = None;
        let back = column(cx, "replays", 24.0, |menu| {
            menu.title("Replays");
            if names.is_empty() {
                menu.text("None yet. You can save any flight when it ends.");
            }
            for name in names.iter().rev() {
                let (mission, result) = self.replay_label(name);
                if menu.item(mission, result) {
                    chosen = Some(name);
                }
            }
            menu.gap();
            menu.button("Back") | menu.back()
        });
        if let Some(replay) = chosen.and_then(|name| cx.saves.get(name)) {
            self.watch(cx, replay);
        } else if back {
            self.screen = Screen::Title;
        } else {
            self.menus.replays = Some(names);
        }
    }
}
