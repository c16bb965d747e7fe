//! How a flight ended, and what to do next.

use alula::{prelude::*, ui::Menu};

use super::{
    Screen, art,
    choices::{Choice, buttons},
    column, paint,
};
use crate::{
    Ridgeline,
    content::Medal,
    flight::Purpose,
    records::score_text,
    sim::{Outcome, Progress},
};

impl Ridgeline {
    pub(crate) fn show_results(&mut self, cx: &mut Context) {
        self.flight.finish(cx, &mut self.records);
        if matches!(self.flight.sortie.outcome, Outcome::Complete(_)) {
            self.stage.sound.fanfare(&mut cx.audio);
        }
        // Once the flight is over, the computer takes the aircraft.
        self.flight.sortie.autopilot = true;
        (self.screen, self.menus.results_at, self.menus.replay_saved) =
            (Screen::Results, cx.time.real_seconds(), false);
    }

    pub(super) fn results(&mut self, cx: &mut Context) {
        let (flight, outcome, mission) = (&self.flight, &self.flight.result, &self.flight.sortie.mission);
        let playing = flight.purpose == Purpose::Play;
        let next = self.campaign().skip_while(|other| other.id != mission.id).nth(1);
        let next = next.filter(|_| playing && matches!(outcome, Outcome::Complete(_)));
        let onward = next.map(|next| format!("Next: {}", next.name));
        let shown_for = (cx.time.real_seconds() - self.menus.results_at) as f32;

        let choice = column(cx, "results", 24.0, |menu| {
            self.summary(menu);
            menu.gap();
            let mut choices = Vec::from_iter(onward.as_deref().zip(next.map(|next| Choice::Next(next.id.clone()))));
            choices.push((if playing { "Fly again" } else { "Watch again" }, Choice::Restart));
            if playing {
                choices.push(("Watch the replay", Choice::Watch));
                choices
                    .push((if self.menus.replay_saved { "Replay saved ✓" } else { "Save the replay" }, Choice::Save));
            }
            let list = if playing { ("Missions", Screen::Missions) } else { ("Replays", Screen::Replays) };
            choices.extend([list, ("Main menu", Screen::Title)].map(|(label, screen)| (label, Choice::Leave(screen))));
            // A finger that is still on the trigger must not skip the results.
            buttons(menu, choices, self.menus.was_flying)
                .or(menu.back().then_some(Choice::Leave(Screen::Title)))
                .filter(|_| shown_for > 0.4)
        });
        if let Outcome::Complete(score) = *outcome {
            let swell = 1.0 - (-7.0 * shown_for).exp() * (11.0 * shown_for).cos();
            paint(&mut cx.canvas, |canvas| {
                let (at, medal) = (Vec2::new(canvas.size().x - 150.0, 140.0), mission.medal(score));
                art::medal(canvas, at, 72.0 * swell, medal, true);
                canvas.text(
                    at + Vec2::Y * 102.0,
                    art::medal_name(medal).to_uppercase(),
                    art::text(26.0).bold().spacing(0.14).anchor(Anchor::Center),
                );
            });
        }
        self.choose(cx, choice);
    }

    fn summary(&self, menu: &mut Menu) {
        let (flight, mission) = (&self.flight, &self.flight.sortie.mission);
        let (heading, title) = match &flight.result {
            Outcome::Complete(_) => ("Complete", mission.name.as_str()),
            Outcome::Flying => (mission.name.as_str(), "The flight is over"),
            Outcome::Crashed(cause) => ("Crashed", cause.as_str()),
            Outcome::Failed(cause) => ("Not this time", cause.as_str()),
        };
        menu.heading(heading);
        menu.title(title);
        let Outcome::Complete(score) = flight.result else { return };
        if let Progress::Land { touchdown: Some(touchdown), .. } = flight.sortie.progress {
            let [sink, line, distance] = touchdown.points();
            let length = |metres: f64| {
                let (length, unit) = self.settings.units.height(metres.abs());
                format!("{length:.1} {unit}")
            };
            let (side, end) = (
                if touchdown.off_centre < 0.0 { "left" } else { "right" },
                if touchdown.long < 0.0 { "short" } else { "long" },
            );
            menu.readout(format_args!("Sinking {}/s", length(touchdown.sink_rate)), format_args!("{sink} of 40"));
            menu.readout(
                format_args!("{} {side} of the line", length(touchdown.off_centre)),
                format_args!("{line} of 30"),
            );
            menu.readout(format_args!("{} {end}", length(touchdown.long)), format_args!("{distance} of 30"));
        }
        menu.readout(if flight.is_new_best { "New best" } else { "Result" }, score_text(mission, score));
        if let Some(best) = self.records.best(mission).filter(|_| !flight.is_new_best) {
            menu.readout("Your best", score_text(mission, best));
        }
        match (mission.medal(score), mission.medals) {
            (Medal::Bronze, Some(medals)) => menu.readout("Silver needs", score_text(mission, medals.silver)),
            (Medal::Silver, Some(medals)) => menu.readout("Gold needs", score_text(mission, medals.gold)),
            _ => {}
        }
    }
}
