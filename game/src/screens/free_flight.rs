//! The choices for free flight.

use std::path::Path;

use alula::prelude::*;

use super::{Screen, column};
use crate::{
    Ridgeline,
    command_line::{self, FREE},
    content::Weather,
    flight::Purpose,
};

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
pub(crate) struct FreeFlight {
    /// An id, or the path of `own_aircraft`.
    aircraft: String,
    own_aircraft: Option<String>,
    land: OwnFile,
    model: OwnFile,
    from: Option<&'static str>,
    hour: &'static str,
    weather: Weather,
}

/// The last landscape or model that the player dropped or named, which stays on offer.
struct OwnFile {
    /// The flag that names it, and then those that go with it.
    flags: &'static [&'static str],
    values: Vec<Option<String>>,
    is_chosen: bool,
}

impl OwnFile {
    fn new(flags: &'static [&'static str]) -> Self {
        Self { flags, values: vec![None; flags.len()], is_chosen: false }
    }

    fn adopt(&mut self, options: &Options) {
        self.is_chosen = options.has(self.flags[0]);
        if self.is_chosen {
            self.values = self.flags.iter().map(|flag| options.text(flag).map(str::to_owned)).collect();
        }
    }

    fn apply(&self, options: &mut Options) {
        for (flag, value) in self.flags.iter().zip(&self.values) {
            options.set(flag, value.as_deref().filter(|_| self.is_chosen));
        }
    }

    /// Offers it against the `usual`, if there is one, and says whether the choice changed.
    fn offer(&mut self, menu: &mut alula::ui::Menu, label: &str, usual: &str) -> bool {
        let Some(path) = &self.values[0] else { return false };
        menu.choice(label, &mut self.is_chosen, &[(usual.to_owned(), false), (file_name(path), true)])
    }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().display().to_string()
}

impl Default for FreeFlight {
    fn default() -> Self {
        Self {
            aircraft: "fighter".to_owned(),
            own_aircraft: None,
            land: OwnFile::new(&["terrain", "cell", "height"]),
            model: OwnFile::new(&["model", "nose"]),
            from: None,
            hour: TIMES[1].1,
            weather: Weather::Fair,
        }
    }
}

impl FreeFlight {
    /// Takes up the files that the flags name.
    pub(crate) fn adopt(&mut self, options: &Options) {
        self.land.adopt(options);
        self.model.adopt(options);
        if let Some(path) = command_line::toml_path(options, "aircraft") {
            self.aircraft = path.display().to_string();
            self.own_aircraft = Some(self.aircraft.clone());
        }
    }

    fn apply(&self, options: &mut Options) {
        options.set("mission", Some(FREE));
        options.set("aircraft", Some(&self.aircraft));
        // Only the island has runways.
        options.set("from", self.from.filter(|_| !self.land.is_chosen));
        options.set("hour", Some(self.hour));
        options.set("weather", Some(&self.weather.to_string()));
        self.land.apply(options);
        self.model.apply(options);
    }
}

impl Ridgeline {
    pub(super) fn free_flight(&mut self, cx: &mut Context) {
        let (choice, hangar) = (&mut self.menus.free_flight, &self.library.hangar);
        let (mut changed, mut fly) = (false, false);
        let back = column(cx, "free flight", 24.0, |menu| {
            menu.title("Free flight");
            fly = menu.button("Fly");
            menu.hint("To fly over other land, drop an elevation file on this window.");
            let types = hangar.iter().map(|aircraft| (aircraft.airframe.name.clone(), aircraft.id.clone()));
            let own = choice.own_aircraft.iter().map(|path| (file_name(path), path.clone()));
            changed |= menu.choice("Aircraft", &mut choice.aircraft, &Vec::from_iter(types.chain(own)));
            let chosen = hangar.iter().find(|aircraft| aircraft.id == choice.aircraft);
            menu.hint(chosen.map_or("", |aircraft| &aircraft.traits.about));
            changed |= choice.model.offer(menu, "Model", "Its own");
            changed |= choice.land.offer(menu, "Land", "The island");
            menu.enable(!choice.land.is_chosen);
            changed |= menu.choice("Start", &mut choice.from, &STARTS);
            menu.enable(true);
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

    pub(super) fn fly_freely(&mut self, cx: &mut Context, purpose: Purpose) {
        let mut chosen = cx.options.clone();
        self.menus.free_flight.apply(&mut chosen);
        self.launch_with(cx, purpose, |options| *options = chosen);
    }
}
