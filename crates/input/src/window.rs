//! Keys and mouse from winit.

use alula_math::Vec2;
use winit::{
    event::{DeviceEvent, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{self, NamedKey, PhysicalKey},
};

use crate::{Input, Key, Motion, Mouse};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

impl Input {
    /// Takes in keys, buttons, the wheel, the pointer, typing and focus.
    pub fn handle_window_event(&mut self, event: &WindowEvent) {
        match event {
            // Synthetic presses report keys that were already down when focus came back.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.handle_key(event),
            WindowEvent::Ime(Ime::Commit(text)) => self.type_text(text),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Mouse::Left,
                    MouseButton::Right => Mouse::Right,
                    MouseButton::Middle => Mouse::Middle,
                    MouseButton::Back => Mouse::Back,
                    MouseButton::Forward => Mouse::Forward,
                    MouseButton::Other(_) => return,
                };
                self.feed(button, state.is_pressed().into());
            }
            WindowEvent::MouseWheel { delta, .. } => match delta {
                MouseScrollDelta::LineDelta(_, notches) => self.feed(Motion::Wheel, *notches),
                MouseScrollDelta::PixelDelta(pixels) => self.feed(Motion::Wheel, pixels.y as f32 / PIXELS_PER_NOTCH),
            },
            WindowEvent::CursorMoved { position, .. } => {
                self.set_cursor(Some(Vec2::new(position.x as f32, position.y as f32)));
            }
            WindowEvent::CursorLeft { .. } => self.set_cursor(None),
            WindowEvent::Focused(focused) => {
                // Not every platform sends the releases that happen elsewhere.
                self.unfocused = !focused;
                self.devices.release_keyboard_and_mouse();
                self.reread(None);
            }
            _ => {}
        }
    }

    /// Takes in the mouse's raw movement, which goes on when the pointer is captured.
    pub fn handle_device_event(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *event
            && !self.unfocused
        {
            self.feed(Motion::X, x as f32);
            self.feed(Motion::Y, -y as f32);
        }
    }

    /// Reports where the pointer is.
    pub fn set_cursor(&mut self, cursor: Option<Vec2>) {
        self.cursor = cursor;
    }

    /// Reports typing.
    pub fn type_text(&mut self, text: &str) {
        if !self.keyboard_withheld {
            self.typed.extend(text.chars().filter(|&typed| typed == '\u{8}' || !typed.is_control()));
        }
    }

    fn handle_key(&mut self, event: &KeyEvent) {
        if event.state.is_pressed() && !self.is_listening() {
            let is_backspace = event.logical_key == keyboard::Key::Named(NamedKey::Backspace);
            self.type_text(if is_backspace { "\u{8}" } else { event.text.as_deref().unwrap_or_default() });
        }
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = Key::from_winit(code)
            && !event.repeat
        {
            self.feed(key, event.state.is_pressed().into());
        }
    }
}
