//! Letting players choose their own controls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Bind, Binding, Control, Input, Key, Motion, Travel};

/// The actions that a player has rebound. The rest follow the game's defaults, even when an update changes those.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedBindings(pub(crate) BTreeMap<String, Vec<Binding>>);

impl SavedBindings {
    /// Their names.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A person may have typed the name in another letter case.
    pub(crate) fn of(&self, action: &str) -> Option<&Vec<Binding>> {
        self.0.get(action).or_else(|| Some(self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(action))?.1))
    }
}

/// A wait for the player to move the control that they want.
pub(crate) struct Listener {
    action: String,
    slot: usize,
    /// Where each axis was when the wait began. An idle throttle sits at one end, so position alone says nothing.
    rests: Vec<(Control, f32)>,
}

impl Input {
    /// The names of all actions, in the order of their declaration.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|action| action.name.as_str())
    }

    /// The action's controls. An index into them is a slot.
    pub fn bindings(&self, action: &str) -> &[Binding] {
        self.find(action).map_or(&[], |action| &action.bindings)
    }

    /// The action's controls as a prompt, such as "A / D": those on the device in use, if it has any.
    pub fn describe(&self, action: &str) -> String {
        let bindings = self.bindings(action);
        let is_in_use = |binding: &Binding| binding.control.device() == self.last_device;
        let any_in_use = bindings.iter().any(is_in_use);
        let shown = bindings.iter().filter(|binding| !any_in_use || is_in_use(binding));
        shown.map(Binding::to_string).collect::<Vec<_>>().join(" / ")
    }

    /// The other actions in the same context that one of this action's controls also drives.
    pub fn conflicts(&self, action: &str) -> Vec<&str> {
        let Some(ours) = self.find(action) else { return Vec::new() };
        let is_ours = |theirs: &Binding| {
            ours.bindings.iter().any(|binding| {
                let halves = [binding.travel, theirs.travel];
                binding.control == theirs.control
                    && !(halves.contains(&Travel::Positive) && halves.contains(&Travel::Negative))
            })
        };
        let others = self.actions.iter().filter(|other| other.name != action && other.context() == ours.context());
        others.filter(|other| other.bindings.iter().any(is_ours)).map(|other| other.name.as_str()).collect()
    }

    /// Replaces the action's controls with the player's choice.
    pub fn rebind(&mut self, action: &str, controls: impl Bind) {
        let entry = self.declare(action);
        entry.bindings = controls.into_bindings().0;
        let chosen = (entry.bindings != entry.defaults).then(|| (action.to_owned(), entry.bindings.clone()));
        self.saved.0.retain(|name, _| !name.eq_ignore_ascii_case(action));
        self.saved.0.extend(chosen);
        self.reread(None);
    }

    /// Gives the action its default controls again.
    pub fn reset(&mut self, action: &str) {
        let defaults = self.declare(action).defaults.clone();
        self.rebind(action, defaults);
    }

    /// Puts the next control that the player presses or moves into a slot of the action. A slot past the last adds one.
    ///
    /// The slot keeps its meaning: a stick pushed for the "left" half of an axis drives only that half. An axis that
    /// starts from one end becomes a [lever](Travel::Lever). Escape cancels, and no action fires meanwhile.
    pub fn listen_for(&mut self, action: &str, slot: usize) {
        self.listener = Some(Listener { action: action.to_owned(), slot, rests: Vec::new() });
        self.reread(None);
    }

    /// Whether [`listen_for`](Self::listen_for) is still waiting.
    pub fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    /// Gives up waiting for a control.
    pub fn stop_listening(&mut self) {
        self.listener = None;
        self.reread(None);
    }

    /// What the player has rebound, for storing.
    pub fn saved_bindings(&self) -> &SavedBindings {
        &self.saved
    }

    /// Applies stored bindings, also to actions that are declared later. The default value resets every action.
    pub fn restore_bindings(&mut self, saved: SavedBindings) {
        for action in &mut self.actions {
            action.bindings.clone_from(saved.of(&action.name).unwrap_or(&action.defaults));
        }
        self.saved = saved;
        self.reread(None);
    }

    pub(crate) fn hear(&mut self, control: Control, before: Option<f32>, value: f32) {
        let Some(travel) = self.listener.as_mut().and_then(|listener| listener.detect(control, before, value)) else {
            return;
        };
        if let Some(Listener { action, slot, .. }) = self.listener.take().filter(|_| control != Key::Escape.into()) {
            let mut bindings = self.bindings(&action).to_vec();
            let heard = Binding { travel, ..Binding::new(control) };
            let is_half = matches!(travel, Travel::Positive | Travel::Negative) && control.is_axis();
            let whole = Binding { travel: if is_half { Travel::Full } else { travel }, ..heard };
            match bindings.get_mut(slot) {
                Some(old) if old.control.is_axis() && old.travel == Travel::Full => {
                    *old = Binding { scale: old.scale, curve: old.curve, ..whole };
                }
                Some(old) if matches!(old.control, Control::Motion(_)) => {
                    *old = Binding { scale: old.scale.signum(), ..whole };
                }
                Some(old) => *old = Binding { scale: old.scale, ..heard },
                None => bindings.push(whole),
            }
            self.rebind(&action, bindings);
        }
        self.stop_listening();
    }
}

impl Listener {
    /// How the control was used, if this reading shows that the player means it.
    fn detect(&mut self, control: Control, before: Option<f32>, value: f32) -> Option<Travel> {
        let half = if value > 0.0 { Travel::Positive } else { Travel::Negative };
        if let Control::Motion(motion) = control {
            return (motion == Motion::Wheel && value != 0.0).then_some(half);
        } else if !control.is_axis() {
            return (value >= 0.5 && before.unwrap_or(0.0) < 0.5).then_some(Travel::Full);
        }
        let is_sprung = matches!(control, Control::Stick(_));
        let rest = self.rests.iter().find(|(axis, _)| *axis == control).map(|&(_, rest)| rest).unwrap_or_else(|| {
            let rest = before.unwrap_or(if is_sprung { 0.0 } else { value });
            self.rests.push((control, rest));
            rest
        });
        match rest {
            _ if (value - rest).abs() < 0.5 => None,
            ..-0.7 if !is_sprung => Some(Travel::Lever),
            0.7.. if !is_sprung => Some(Travel::ReversedLever),
            _ => (value.abs() >= 0.5).then_some(half),
        }
    }
}
