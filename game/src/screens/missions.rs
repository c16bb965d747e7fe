//! The list of missions, with the briefing of the one in focus.

use alula::prelude::*;

use super::{Screen, art, column, paint};
use crate::{
    Ridgeline,
    command_line::FREE,
    content::{Medal, Mission},
    flight::Purpose,
    records::score_text,
    view::AMBER,
};

/// Seconds for which a mission must be in focus before it is shown behind the list.
const DWELL: f64 = 0.4;
impl Ridgeline {
    /// Every mission but free flight.
    pub(super) fn campaign(&self) -> impl Iterator<Item = &Mission> {
        self.library.missions.iter().filter(|mission| mission.id != FREE)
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
}
