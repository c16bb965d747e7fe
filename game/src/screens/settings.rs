//! The settings screen.

use alula::{
    input::{Binding, Travel},
    prelude::*,
    ui::{Menu, Steps, Theme},
};

use super::{Screen, paint};
use crate::{
    Ridgeline, controls,
    flight::Purpose,
    settings::{FIELD_OF_VIEW, HUD_SCALE, SENSITIVITY, SETTINGS, Settings},
    sim::Scheme,
    units::Units,
};

/// The actions whose response to a stick can be tuned, in the order of [`controls::actions`].
const AXES: [&str; 6] = ["pitch", "roll", "yaw", "lever", "look_x", "look_y"];

impl Ridgeline {
    pub(super) fn settings_screen(&mut self, cx: &mut Context) {
        let (settings, menus) = (&mut self.settings, &mut self.menus);
        let quality = settings.quality.clone();
        menus.stored_settings.get_or_insert_with(|| settings.clone());
        cx.ui.theme = Theme { size: 19.0, ..Theme::default() };
        let back = paint(&mut cx.canvas, |canvas| {
            let area = Rect::new(40.0, 24.0, 760.0, canvas.size().y - 48.0);
            cx.ui.menu(&mut cx.input, canvas, "settings", area, |menu| {
                menu.title("Settings");
                menu.tabs(&mut menus.settings_tab, &["Flying", "Controls", "Display", "Sound"]);
                match menus.settings_tab {
                    0 => flying(menu, settings, &mut menus.tuned_axis),
                    1 => bindings(menu),
                    2 => display(menu, settings, &mut cx.window.fullscreen),
                    _ => sound(menu, settings),
                }
                menu.gap();
                menu.button("Back") | menu.back()
            })
        });
        if settings.quality != quality {
            settings.apply_quality(&mut cx.renderer);
        }
        if back {
            self.save_settings(cx);
            self.screen = if self.flight.purpose == Purpose::Backdrop { Screen::Title } else { Screen::Paused };
        }
    }

    /// Saves the settings, if the settings screen has changed them.
    pub(crate) fn save_settings(&mut self, cx: &mut Context) {
        if self.menus.stored_settings.take().is_some_and(|stored| stored != self.settings) {
            cx.saves.save(SETTINGS, &self.settings);
        }
    }
}

fn flying(menu: &mut Menu, settings: &mut Settings, tuned_axis: &mut usize) {
    let schemes = [("Mouse aim", Scheme::MouseAim), ("Assisted stick", Scheme::Assisted), ("Raw stick", Scheme::Raw)];
    menu.choice("Fly by", &mut settings.scheme, &schemes);
    menu.hint(match settings.scheme {
        Scheme::MouseAim => "Point, and an instructor flies there. Keys and sticks take over when you use them.",
        Scheme::Assisted => "The stick asks for g and roll rate. The aircraft holds its attitude, and will not stall.",
        Scheme::Raw => "The stick moves the surfaces. You can stall and spin.",
    });
    menu.slider("Mouse speed", &mut settings.sensitivity, Steps::new(SENSITIVITY, 0.1).percent());
    menu.toggle("Invert the mouse", &mut settings.invert_mouse);
    menu.toggle("Rumble", &mut settings.rumble);

    menu.heading("Gamepads and joysticks");
    let axes = controls::actions().into_iter().filter(|(name, ..)| AXES.contains(name));
    let names: Vec<_> = axes.enumerate().map(|(index, (_, label, _))| (label, index)).collect();
    menu.choice("Axis", tuned_axis, &names);
    let action = format!("flight.{}", AXES[*tuned_axis]);
    let mut bindings = menu.input.bindings(&action).to_vec();
    let first = bindings.iter().find(|binding| binding.control.is_axis()).copied();
    menu.enable(first.is_some());
    let (mut dead_zone, mut curve, mut inverted) = first.map_or((0.0, 1.0, false), |first| {
        (first.dead_zone, first.curve, first.scale < 0.0 || first.travel == Travel::ReversedLever)
    });
    let flipped = menu.toggle("Invert", &mut inverted);
    let reshaped = menu.slider("Dead zone", &mut dead_zone, Steps::new(0.0..=0.4, 0.02).percent())
        | menu.slider("Curve", &mut curve, Steps::new(1.0..=3.0, 0.1));
    menu.hint("A higher curve gives finer control near the middle.");
    menu.enable(true);
    if flipped || reshaped {
        for binding in bindings.iter_mut().filter(|binding| binding.control.is_axis()) {
            (binding.dead_zone, binding.curve) = (dead_zone, curve);
            if flipped {
                flip(binding);
            }
        }
        menu.input.rebind(&action, bindings);
    }
}

fn flip(binding: &mut Binding) {
    match binding.travel {
        Travel::Lever => binding.travel = Travel::ReversedLever,
        Travel::ReversedLever => binding.travel = Travel::Lever,
        _ => binding.scale = -binding.scale,
    }
}

fn bindings(menu: &mut Menu) {
    let actions = controls::actions().map(|(name, label, _)| (format!("flight.{name}"), label));
    for (action, label) in &actions {
        menu.binding(label, action);
    }
    if menu.button("Reset all controls") {
        actions.iter().for_each(|(action, _)| menu.input.reset(action));
    }
}

fn display(menu: &mut Menu, settings: &mut Settings, fullscreen: &mut bool) {
    let qualities = ["Automatic", "Low", "Medium", "High", "Ultra"]
        .map(|name| (name, name.parse().ok().map(|quality: Quality| quality.to_string())));
    menu.choice("Quality", &mut settings.quality, &qualities);
    if menu.toggle("Full screen", fullscreen) {
        settings.fullscreen = *fullscreen;
    }
    menu.slider("Field of view", &mut settings.field_of_view, Steps::new(FIELD_OF_VIEW, 5.0).unit("°"));
    menu.slider("Camera shake", &mut settings.shake, 0.0..=1.0);
    menu.slider("HUD size", &mut settings.hud_scale, Steps::new(HUD_SCALE, 0.1).percent());
    menu.choice(
        "Units",
        &mut settings.units,
        &[("km/h and metres", Units::Metric), ("Knots and feet", Units::Aviation)],
    );
}

fn sound(menu: &mut Menu, settings: &mut Settings) {
    menu.slider("Volume", &mut settings.volume, 0.0..=1.0);
    menu.slider("Engines and wind", &mut settings.engine_volume, 0.0..=1.0);
    menu.slider("Weapons and warnings", &mut settings.effects_volume, 0.0..=1.0);
    menu.slider("Menus and chimes", &mut settings.interface_volume, 0.0..=1.0);
}
