//! Messages over the picture.

use std::fmt::Display;

use alula_assets::Color;
use alula_math::vec2;
use alula_render::{Rect, TextStyle};

use super::Context;

const SECONDS_SHOWN: f64 = 8.0;
const MOST_SHOWN: usize = 4;
const MARGIN: f32 = 10.0;

/// Each with the time at which it goes.
#[derive(Default)]
pub(super) struct Notices(Vec<(String, f64)>);

impl Context {
    /// Shows the player a message for a few seconds, and logs it. For trouble that doesn't end the game.
    pub fn notify(&mut self, message: impl Display) {
        let (notices, message) = (&mut self.notices.0, message.to_string());
        if notices.extract_if(.., |(shown, _)| *shown == message).count() == 0 {
            tracing::warn!("{message}");
        }
        notices.push((message, self.time.real_seconds() + SECONDS_SHOWN));
        notices.drain(..notices.len().saturating_sub(MOST_SHOWN));
    }

    pub(crate) fn show_notices(&mut self) {
        self.saves.take_messages().into_iter().for_each(|message| self.notify(message));
        self.notices.0.retain(|(_, until)| self.time.real_seconds() < *until);

        let style = TextStyle::new(15.0).wrap((self.canvas.size().x - 4.0 * MARGIN).clamp(50.0, 900.0));
        let errors = self
            .assets
            .broken_edits()
            .chain(self.shaders.broken_edit.as_deref())
            .take(MOST_SHOWN)
            .map(|error| (error, 0x8a1c1c));
        let mut top = MARGIN;
        for (message, color) in errors.chain(self.notices.0.iter().map(|(message, _)| (message.as_str(), 0x1c2430))) {
            let size = self.canvas.measure(message, style) + 2.0 * MARGIN;
            self.canvas.rounded_rect(Rect::new(MARGIN, top, size.x, size.y), 6.0, Color::hex(color).with_alpha(0.95));
            self.canvas.text(vec2(MARGIN, top) + MARGIN, message, style);
            top += size.y + MARGIN;
        }
    }
}
