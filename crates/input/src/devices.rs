//! Where every control stands.

use crate::{Binding, Control, Device};

/// The last reading of each control that has reported. There are few, so a list beats a map.
#[derive(Default)]
pub(crate) struct Devices {
    readings: Vec<Reading>,
}

struct Reading {
    gamepad: Option<usize>,
    control: Control,
    value: f32,
}

impl Devices {
    /// Stores a reading and returns the one before it.
    pub(crate) fn set(&mut self, gamepad: Option<usize>, control: Control, value: f32) -> Option<f32> {
        match self.readings.iter_mut().find(|reading| (reading.gamepad, reading.control) == (gamepad, control)) {
            Some(reading) => Some(std::mem::replace(&mut reading.value, value)),
            None => {
                self.readings.push(Reading { gamepad, control, value });
                None
            }
        }
    }

    /// The strongest reading among the devices that the binding listens to. A control that has not reported gives 0,
    /// so an unplugged throttle is idle and not half open.
    pub(crate) fn value(&self, binding: &Binding) -> f32 {
        self.readings
            .iter()
            .filter(|reading| reading.control == binding.control)
            .filter(|reading| binding.gamepad.zip(reading.gamepad).is_none_or(|(wanted, index)| wanted == index))
            .map(|reading| binding.value(reading.value))
            .fold(0.0, |strongest: f32, value| if value.abs() > strongest.abs() { value } else { strongest })
    }

    pub(crate) fn release_keyboard_and_mouse(&mut self) {
        self.readings.retain(|reading| reading.control.device() != Device::Keyboard);
    }

    /// Says whether it had ever reported.
    pub(crate) fn unplug(&mut self, gamepad: usize) -> bool {
        self.readings.extract_if(.., |reading| reading.gamepad == Some(gamepad)).count() > 0
    }
}
