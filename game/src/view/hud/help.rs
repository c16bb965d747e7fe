//! The list of controls.

use alula::prelude::*;

use super::{AMBER, Hud, SHADE, fit_in_corner, text};
use crate::{controls, sim::Scheme};

impl Hud<'_> {
    /// The list if it is up, and otherwise the key that brings it up.
    pub(super) fn help(&self, canvas: &mut Canvas) {
        if !self.shows_help {
            let (right, style) = (canvas.size().x - 22.0, text(14.0));
            let hint = self.phrase(canvas, "{help} Controls", style, right);
            return canvas.faded(0.75, |canvas| hint.draw(canvas, Anchor::Right, [right, 28.0]));
        }
        let actions = controls::actions().into_iter().filter(|(name, ..)| self.is_listed(name));
        let mouse =
            [("Fly there", "Mouse".to_owned())].into_iter().filter(|_| self.settings.scheme == Scheme::MouseAim);
        let rows: Vec<_> = mouse
            .chain(actions.map(|(name, label, _)| (label, controls::names_of(name, self.input).join(" / "))))
            .collect();
        let size = vec2(246.0, 16.0 + 19.0 * rows.len() as f32);
        let scale = fit_in_corner(canvas, size.y).min((0.5 * canvas.size().x - 150.0) / (size.x + 20.0));
        canvas.scaled(scale, |canvas| {
            let plate = Rect::anchored(Anchor::TopRight, [canvas.size().x - 20.0, 20.0], size);
            canvas.rounded_rect(plate, 8.0, SHADE);
            for (index, (label, controls)) in rows.into_iter().enumerate() {
                let y = plate.min.y + 17.5 + 19.0 * index as f32;
                canvas.text([plate.min.x + 14.0, y], label, text(13.0).anchor(Anchor::Left));
                canvas.text([plate.max.x - 14.0, y], controls, text(13.0).bold().color(AMBER).anchor(Anchor::Right));
            }
        });
    }

    /// Whether an action is of use in this aircraft, now.
    fn is_listed(&self, action: &str) -> bool {
        let (kind, fighting) = (&self.plane().kind, self.plane().mark.is_some());
        match action {
            "pitch" | "roll" | "yaw" | "throttle" | "camera" | "free_look" | "restart" | "pause" | "help" => true,
            "flaps" | "brake" => !fighting,
            "gear" => kind.airframe.gear.retracts,
            "trim" => self.settings.scheme == Scheme::Raw,
            "guns" => kind.traits.guns.is_some(),
            "missile" => fighting && kind.traits.missiles > 0,
            "flares" => fighting && kind.traits.flares > 0,
            "next_target" | "target_view" => fighting,
            _ => false,
        }
    }
}
