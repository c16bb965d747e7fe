//! The list of saved replays.

use alula::prelude::*;

use super::{Screen, column};
use crate::{Ridgeline, content::Mission};

impl Ridgeline {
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
