//! One named action, as steps and frames each see it.

use std::cell::Cell;

use alula_math::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Binding, Control, Motion, devices::Devices};

/// An analogue control counts as held from the first value, and until it falls below the second.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.4;

/// Steps and frames run at different rates, and each must see every press exactly once.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    Step,
    #[default]
    Frame,
}

/// All that a game can learn of an action in one step or frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    #[serde(skip_serializing_if = "is_default")]
    pub value: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub held: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pressed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub released: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub vector: DVec3,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What has happened since a phase last looked.
#[derive(Clone, Copy, Default)]
struct Pending {
    /// The value with which the player pressed it.
    press: Option<f32>,
    release: bool,
    motion: f32,
    /// The value with which code pressed it.
    tap: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Action {
    pub name: String,
    pub defaults: Vec<Binding>,
    pub bindings: Vec<Binding>,
    pub vector: DVec3,
    pub seen: [State; 2],
    /// Whether any step has asked about it.
    pub matters_to_steps: Cell<bool>,
    pending: [Pending; 2],
    from_devices: f32,
    held_by_player: bool,
    from_code: f32,
}

impl Action {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(crate) fn context(&self) -> Option<&str> {
        self.name.split_once('.').map(|(context, _)| context)
    }

    /// Rereads the controls, or lets go if there are none to read. `is_event` says that the player caused the change:
    /// a key that is already down when its context opens is held, but was not pressed.
    pub(crate) fn read(&mut self, devices: Option<&Devices>, is_event: bool) {
        let sum = |devices: &Devices| self.bindings.iter().map(|binding| devices.value(binding)).sum::<f32>();
        let limit = self.bindings.iter().fold(1.0, |limit, binding| binding.scale.abs().max(limit));
        let value = devices.map_or(0.0, sum).clamp(-limit, limit);
        let was_held = self.held_by_player && value * self.from_devices > 0.0;
        let held = value.abs() >= if was_held { RELEASE_AT } else { PRESS_AT };
        for pending in &mut self.pending {
            if devices.is_none() {
                (pending.press, pending.motion) = (None, 0.0);
            } else if held && !was_held && is_event {
                pending.press = Some(value);
            }
            pending.release |= self.held_by_player && !held;
        }
        (self.from_devices, self.held_by_player) = (value, held);
    }

    pub(crate) fn add_motion(&mut self, motion: Motion, distance: f32) {
        let bound = self.bindings.iter().filter(|binding| binding.control == Control::Motion(motion));
        let value: f32 = bound.map(|binding| binding.value(distance)).sum();
        for pending in &mut self.pending {
            pending.motion += value;
            if motion == Motion::Wheel && value != 0.0 {
                (pending.press, pending.release) = (Some(0.0), true);
            }
        }
    }

    pub(crate) fn set(&mut self, value: f32) {
        let [was_held, held] = [self.from_code, value].map(|value| value.abs() >= PRESS_AT);
        for pending in &mut self.pending {
            if held && !was_held {
                pending.tap = Some(value);
            }
            pending.release |= was_held && !held;
        }
        self.from_code = value;
    }

    pub(crate) fn state(&self, phase: Phase) -> State {
        self.matters_to_steps.update(|matters| matters || phase == Phase::Step);
        self.seen[phase as usize]
    }

    pub(crate) fn skip_step(&mut self) {
        let pending = &mut self.pending[Phase::Step as usize];
        (pending.press, pending.motion) = (None, 0.0);
    }

    /// A press that is already over still counts as held this once, so that the briefest tap fires the gun.
    pub(crate) fn begin(&mut self, phase: Phase) {
        let pending = std::mem::take(&mut self.pending[phase as usize]);
        let press = pending.tap.or(pending.press);
        let held = self.held_by_player || self.from_code.abs() >= PRESS_AT;
        let value = press.filter(|_| !held).unwrap_or(self.from_devices + self.from_code);
        self.seen[phase as usize] = State {
            value: value + pending.motion,
            held: held || press.is_some(),
            pressed: press.is_some(),
            released: pending.release,
            vector: self.vector,
        };
    }
}
