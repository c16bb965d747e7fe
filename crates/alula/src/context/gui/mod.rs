//! egui: its input, and its share of the keyboard and the mouse.

mod painter;

use std::sync::Arc;

use egui::{
    CursorIcon, Event, Key, Order, PlatformOutput, Pos2, RawInput, Rect, Theme, ViewportId,
    epaint::FontColorTransferFunction,
};
use winit::{event::WindowEvent, window::Window};

use self::painter::Painter;
use super::Context;
use crate::Cursor;

pub(super) struct Gui {
    egui: egui::Context,
    /// `None` when headless.
    desktop: Option<(egui_winit::State, Arc<Window>)>,
    painter: Painter,
    fed: Vec<Event>,
    /// What egui asks of the desktop, from when it has run until the frame ends.
    requests: Option<PlatformOutput>,
    /// The area that its panels leave to the game. `None` after a frame without egui.
    uncovered: Option<Rect>,
}

impl Default for Gui {
    fn default() -> Self {
        let egui = egui::Context::default();
        // egui thickens light letters to suit blending in sRGB. In linear light it is the dark ones that need it.
        let thickening = [
            (Theme::Dark, FontColorTransferFunction::Off),
            (Theme::Light, FontColorTransferFunction::TwoCoverageMinusCoverageSq),
        ];
        for (theme, function) in thickening {
            egui.style_mut_of(theme, |style| style.visuals.text_options.color_transfer_function = function);
        }
        Self { egui, desktop: None, painter: Painter::default(), fed: Vec::new(), requests: None, uncovered: None }
    }
}

impl Gui {
    fn covers(&self, point: Pos2) -> bool {
        let Some(uncovered) = self.uncovered else { return false };
        self.egui.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background || !uncovered.contains(point))
    }
}

impl Context {
    /// Shows an [egui](https://docs.rs/egui) interface in this frame. Call it once, from [`frame`](crate::Game::frame).
    ///
    /// Actions don't get the mouse while it is over the interface, or the keys while a widget has the focus. egui may
    /// run `build` twice to settle a layout.
    pub fn egui(&mut self, mut build: impl FnMut(&mut egui::Ui, &mut Self)) {
        let _span = tracing::debug_span!("egui").entered();
        let (egui, input) = (self.gui.egui.clone(), self.take_egui_input());
        let output = egui.run_ui(input, |ui| {
            build(ui, self);
            self.gui.uncovered = Some(ui.available_rect_before_wrap());
        });
        self.gui.requests = Some(output.platform_output);
        if let Err(error) = self.gui.painter.update_textures(&mut self.renderer, output.textures_delta) {
            self.fail(error);
        }
        let primitives = egui.tessellate(output.shapes, output.pixels_per_point);
        let zoom = output.pixels_per_point / self.canvas.scale();
        self.canvas.scaled(zoom, |canvas| self.gui.painter.paint(canvas, &primitives));
    }

    /// Gives the next frame's [`egui`](Self::egui) an event as if from the player. For tests.
    pub fn feed_egui(&mut self, event: Event) {
        self.gui.fed.push(event);
    }

    pub(crate) fn attach_egui(&mut self, window: Arc<Window>) {
        let state = egui_winit::State::new(self.gui.egui.clone(), ViewportId::ROOT, &*window, None, None, None);
        self.gui.desktop = Some((state, window));
    }

    pub(crate) fn handle_egui_event(&mut self, event: &WindowEvent) {
        if let Some((state, window)) = &mut self.gui.desktop {
            _ = state.on_window_event(window, event);
        }
        // The pointer can arrive and click between two frames.
        self.input.withhold_mouse(self.egui_has_pointer());
    }

    pub(super) fn end_egui_frame(&mut self) {
        let requests = self.gui.requests.take();
        if requests.is_none() {
            self.gui.uncovered = None;
        }
        self.gui.fed.clear();
        if let Some((state, window)) = &mut self.gui.desktop {
            // What is done while it is hidden must not wait for it, but it has to learn which modifiers are down.
            let events = &mut state.egui_input_mut().events;
            let modifiers = events.drain(..).rfind(|event| matches!(event, Event::ModifiersChanged(_)));
            events.extend(modifiers);

            let mut requests = requests.unwrap_or_default();
            if self.window.cursor != Cursor::Free && self.window.has_focus {
                requests.cursor_icon = CursorIcon::None;
            }
            state.handle_platform_output(window, requests);
        }
        self.input.withhold_mouse(self.egui_has_pointer());
        self.input.withhold_keyboard(self.egui_has_keyboard());
    }

    fn take_egui_input(&mut self) -> RawInput {
        let mut input = match &mut self.gui.desktop {
            Some((state, window)) => state.take_egui_input(window),
            None => {
                let size = self.window.size.as_vec2() / self.gui.egui.zoom_factor();
                let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size.to_array().into()));
                RawInput { screen_rect, time: Some(self.time.real_seconds()), ..RawInput::default() }
            }
        };
        input.events.append(&mut self.gui.fed);
        if !self.egui_has_keyboard() && !self.egui_has_pointer() {
            // A game's own use of Tab would give a widget the focus, and so take every key from the game.
            input.events.retain(|event| !matches!(event, Event::Key { key: Key::Tab, pressed: true, .. }));
        }
        if self.window.cursor == Cursor::Captured {
            input.events.retain(|event| !matches!(event, Event::PointerButton { pressed: true, .. }));
            input.events.push(Event::PointerGone);
        }
        input
    }

    fn egui_has_keyboard(&self) -> bool {
        self.gui.uncovered.is_some() && self.gui.egui.egui_wants_keyboard_input()
    }

    /// A drag belongs to whichever side it began on.
    fn egui_has_pointer(&self) -> bool {
        if self.gui.uncovered.is_none() || self.window.cursor == Cursor::Captured {
            return false;
        }
        let egui = &self.gui.egui;
        let (pressed, seen) = egui.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        let now = self.input.cursor().map(|pixel| Pos2::from((pixel / egui.pixels_per_point()).to_array()));
        egui.egui_is_using_pointer() || pressed.or(now).or(seen).is_some_and(|point| self.gui.covers(point))
    }
}
