//! The table of actions.

use std::cell::RefCell;

use alula_math::{DVec3, Vec2};

use crate::{
    Bind, Control, Device, SavedBindings,
    action::{Action, Phase, State},
    devices::Devices,
    gamepads::Rumble,
    rebind::Listener,
};

/// Named actions, and the controls that drive them.
///
/// Every action can be read as a button or as an axis. Asked in a step, [`pressed`](Self::pressed) means "since the
/// last step"; asked in a frame, "since the last frame". Neither misses a press or sees one twice.
///
/// The part of a name before its first dot is its context, which [`enable`](Self::enable) turns on and off.
#[derive(Default)]
pub struct Input {
    pub(crate) actions: Vec<Action>,
    pub(crate) devices: Devices,
    pub(crate) listener: Option<Listener>,
    pub(crate) saved: SavedBindings,
    pub(crate) rumble: Option<Rumble>,
    pub(crate) cursor: Option<Vec2>,
    pub(crate) typed: String,
    pub(crate) unfocused: bool,
    pub(crate) last_device: Device,
    pub(crate) keyboard_withheld: bool,
    mouse_withheld: bool,
    text: String,
    /// Whether a device has gone since this frame began, and whether one had before.
    unplugged: [bool; 2],
    phase: Phase,
    disabled: Vec<String>,
    unknown_names: RefCell<Vec<String>>,
}

impl Input {
    /// Declares an action and its default controls. What the player has bound instead takes their place.
    pub fn bind(&mut self, action: &str, controls: impl Bind) {
        let defaults = controls.into_bindings().0;
        let bindings = self.saved.of(action).unwrap_or(&defaults).clone();
        let action = self.declare(action);
        (action.defaults, action.bindings) = (defaults, bindings);
        self.reread(None);
    }

    /// Whether the action has default controls, so that a library can leave a game's own choice alone.
    pub fn is_bound(&self, action: &str) -> bool {
        self.find(action).is_some_and(|action| !action.defaults.is_empty())
    }

    /// The action's value: from -1 to 1 for buttons and sticks, plus any distance that the mouse has moved.
    pub fn axis(&self, action: &str) -> f32 {
        self.state(action).value
    }

    /// Two axes as one direction, no longer than 1, so that walking diagonally is no faster.
    pub fn direction(&self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }

    /// Whether the action is down.
    pub fn held(&self, action: &str) -> bool {
        self.state(action).held
    }

    /// Whether it has just gone down.
    pub fn pressed(&self, action: &str) -> bool {
        self.state(action).pressed
    }

    /// Whether it has just come up.
    pub fn released(&self, action: &str) -> bool {
        self.state(action).released
    }

    /// What [`set_vector`](Self::set_vector) last gave the action; zero before that.
    pub fn vector(&self, action: &str) -> DVec3 {
        self.find(action).map_or(DVec3::ZERO, |action| action.state(self.phase).vector)
    }

    /// Holds an action at `value`, on top of its controls, until it is set again. For tests and autopilots.
    pub fn set(&mut self, action: &str, value: f32) {
        self.declare(action).set(if value.is_finite() { value } else { 0.0 });
    }

    /// Presses and releases an action. This is how a menu, which runs in a frame, tells the next step what to do.
    pub fn tap(&mut self, action: &str) {
        self.set(action, 1.0);
        self.set(action, 0.0);
    }

    /// Hands later steps a point or a direction in the world, such as where the mouse aims.
    ///
    /// It is recorded like any other action, so a replay needs neither the camera nor the window's size.
    pub fn set_vector(&mut self, action: &str, vector: impl Into<DVec3>) {
        let vector = vector.into();
        self.declare(action).vector = if vector.is_finite() { vector } else { DVec3::ZERO };
    }

    /// Turns on or off the controls of every action named `context.something`. All contexts start on.
    ///
    /// A control that is already down does not count as pressed, so the key that opens a menu does not also close it.
    pub fn enable(&mut self, context: &str, enabled: bool) {
        if enabled == self.is_enabled(context) {
            return;
        } else if enabled {
            self.disabled.retain(|name| name != context);
        } else {
            self.disabled.push(context.to_owned());
        }
        self.reread(None);
    }

    /// Whether a context is on.
    pub fn is_enabled(&self, context: &str) -> bool {
        !self.disabled.iter().any(|name| name == context)
    }

    /// The pointer, in pixels from the window's top left, while it is over the window. For frames only.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// What was typed since the last frame, in the player's own layout. Backspace is `'\u{8}'`. For frames only.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Applies this frame's typing to a line of text, and says whether there was any.
    pub fn edit(&self, line: &mut String) -> bool {
        for typed in self.text.chars() {
            match typed {
                '\u{8}' => drop(line.pop()),
                _ => line.push(typed),
            }
        }
        !self.text.is_empty()
    }

    /// The kind of device that the player last used.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// Whether a gamepad or joystick that has been used was unplugged since the last frame. A game may want to pause.
    pub fn lost_device(&self) -> bool {
        self.unplugged[1]
    }

    /// Shakes the gamepads, with the heavy and the light motor each from 0 to 1. It replaces any earlier rumble.
    pub fn rumble(&mut self, strong: f32, weak: f32, seconds: f32) {
        self.rumble = Some(Rumble { strong, weak, seconds });
    }

    fn state(&self, name: &str) -> State {
        if let Some(action) = self.find(name) {
            return action.state(self.phase);
        }
        let mut unknown = self.unknown_names.borrow_mut();
        if !unknown.iter().any(|known| known == name) {
            tracing::warn!("there is no action `{name}`: check its spelling, or declare it with `input.bind`");
            unknown.push(name.to_owned());
        }
        State::default()
    }

    fn is_withheld(&self, control: Control) -> bool {
        let is_wanted_elsewhere = match control {
            Control::Key(_) => self.keyboard_withheld,
            Control::Mouse(_) | Control::Motion(_) => self.mouse_withheld,
            Control::Pad(_) | Control::Stick(_) | Control::FlightStick(_) | Control::Joystick(_) => false,
        };
        is_wanted_elsewhere && !self.is_listening()
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.name == name)
    }

    pub(crate) fn declare(&mut self, name: &str) -> &mut Action {
        let index = self.actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
            self.actions.push(Action::named(name));
            self.actions.len() - 1
        });
        &mut self.actions[index]
    }

    /// Brings the actions up to date after the player moved a control or, with `None`, after anything else changed.
    pub(crate) fn reread(&mut self, moved: Option<Control>) {
        for action in &mut self.actions {
            if moved.is_none_or(|moved| action.bindings.iter().any(|binding| binding.control == moved)) {
                let is_live = self.listener.is_none() && !is_disabled(&self.disabled, action);
                action.read(is_live.then_some(&self.devices), moved.is_some());
            }
        }
    }
}

fn is_disabled(disabled: &[String], action: &Action) -> bool {
    disabled.iter().any(|context| action.context() == Some(context))
}

/// What a main loop calls. A game on the `alula` crate needs these only in tests.
impl Input {
    /// Reports a control's position (1 or 0 for a button) or, for [`Motion`](crate::Motion), how far it has moved.
    pub fn feed(&mut self, control: impl Into<Control>, value: f32) {
        self.feed_from(None, control.into(), value);
    }

    /// Like [`feed`](Self::feed), from one of several gamepads or joysticks.
    pub fn feed_from(&mut self, gamepad: Option<usize>, control: Control, value: f32) {
        if !value.is_finite() || (value != 0.0 && self.is_withheld(control)) {
            return;
        }
        if value.abs() > 0.5 {
            self.last_device = control.device();
        }
        let before = match control {
            Control::Motion(_) => None,
            _ => self.devices.set(gamepad, control, value),
        };
        if self.listener.is_some() {
            self.hear(control, before, value);
        } else if let Control::Motion(motion) = control {
            for action in self.actions.iter_mut().filter(|action| !is_disabled(&self.disabled, action)) {
                action.add_motion(motion, value);
            }
        } else {
            self.reread(Some(control));
        }
    }

    /// Ignores key presses and typing while another interface has the keyboard. A key that is down can still come up.
    pub fn withhold_keyboard(&mut self, withheld: bool) {
        self.keyboard_withheld = withheld;
    }

    /// Ignores clicks, movement and the wheel while another interface has the pointer. A button can still come up.
    pub fn withhold_mouse(&mut self, withheld: bool) {
        self.mouse_withheld = withheld;
    }

    /// Lets go of everything on a gamepad or joystick that has gone.
    pub fn unplug(&mut self, gamepad: usize) {
        self.unplugged[0] |= self.devices.unplug(gamepad);
        self.reread(None);
    }

    /// Shows what has happened since the last step.
    pub fn begin_step(&mut self) {
        self.begin(Phase::Step);
    }

    /// Shows what has happened since the last frame.
    pub fn begin_frame(&mut self) {
        self.begin(Phase::Frame);
        self.unplugged = [false, self.unplugged[0]];
        self.text.clear();
        std::mem::swap(&mut self.text, &mut self.typed);
    }

    /// Forgets presses and mouse movement that no step has seen, so that what is done in a pause stays there.
    pub fn skip_step(&mut self) {
        self.actions.iter_mut().for_each(Action::skip_step);
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.actions.iter_mut().for_each(|action| action.begin(phase));
    }
}
