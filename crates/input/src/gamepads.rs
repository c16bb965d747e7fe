//! Gamepads and joysticks from gilrs.

use gilrs::{
    Axis, Button, Event, EventType, Filter, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource,
    ev::{Code, filter::axis_dpad_to_button},
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};

use crate::{Control, FlightStick, Input, Joystick, Pad, Stick};

#[derive(Clone, Copy)]
pub(crate) struct Rumble {
    pub strong: f32,
    pub weak: f32,
    pub seconds: f32,
}

/// Every gamepad, joystick and throttle, as they come and go.
pub struct Gamepads {
    gilrs: Gilrs,
    /// Every device that has been connected, in order.
    seen: Vec<GamepadId>,
    /// Dropping an effect stops it.
    rumble: Option<Effect>,
}

impl Gamepads {
    /// Starts watching for devices. Where the system offers none, it logs why and the game carries on without.
    pub fn open() -> Option<Self> {
        // gilrs's own filters would put a dead zone in the middle of a throttle.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        let gilrs = gilrs.inspect_err(|error| tracing::info!("gamepads are unavailable: {error}")).ok()?;
        Some(Self { seen: gilrs.gamepads().map(|(id, _)| id).collect(), gilrs, rumble: None })
    }

    /// Feeds in what the devices have done, and starts any rumble that was asked for. Call it once a frame.
    pub fn poll(&mut self, input: &mut Input) {
        let mut has_changed = false;
        while let Some(Event { id, event, .. }) = self.next_event() {
            has_changed |= matches!(event, EventType::Connected | EventType::Disconnected);
            let (named, code, is_axis, value) = match event {
                EventType::ButtonChanged(button, value, code) => (pad(button).map(Control::Pad), code, false, value),
                EventType::AxisChanged(axis, value, code) => (stick(axis).map(Control::Stick), code, true, value),
                EventType::Connected if !self.seen.contains(&id) => {
                    self.seen.push(id);
                    continue;
                }
                EventType::Disconnected => {
                    input.unplug(id.into());
                    continue;
                }
                _ => continue,
            };
            let device = self.gilrs.gamepad(id);
            // This goes first, so that a player who is rebinding gets the name that holds for any stick.
            if self.gilrs.gamepads().find(|(_, device)| is_flight_stick(device)).is_some_and(|(first, _)| first == id)
                && let Some(usual) = flight_stick(&device, code, is_axis)
            {
                input.feed_from(Some(id.into()), usual.into(), value);
            }
            let control = named.filter(|_| has_gamepad_layout(&device)).unwrap_or_else(|| {
                Joystick { uuid: device.uuid(), twin: self.twin(id), code: code.into_u32(), is_axis }.into()
            });
            input.feed_from(Some(id.into()), control, value);
        }
        if has_changed
            && self.has_missed_a_device()
            && let Some(fresh) = Self::open()
        {
            std::mem::replace(self, fresh).seen.into_iter().for_each(|id| input.unplug(id.into()));
        }
        if let Some(rumble) = input.rumble.take() {
            self.rumble = self.start(rumble).inspect_err(|error| tracing::debug!("no rumble: {error}")).ok();
        }
    }

    /// On Linux, when two devices come or go between two polls, as on one hub, gilrs 0.11 reports only the first.
    fn has_missed_a_device(&self) -> bool {
        let look_afresh = || GilrsBuilder::new().with_force_feedback(false).add_included_mappings(false).build().ok();
        let count = |gilrs: &Gilrs| gilrs.gamepads().count();
        cfg!(target_os = "linux") && look_afresh().is_some_and(|fresh| count(&fresh) != count(&self.gilrs))
    }

    fn next_event(&mut self) -> Option<Event> {
        let event = self.gilrs.next_event()?;
        let filtered = Some(event).filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
        if filtered.event != event.event {
            // The filter finds releases by looking at the state, which has seen only the raw event.
            self.gilrs.update(&filtered);
        }
        Some(filtered)
    }

    /// Devices that have gone still count, so that unplugging one does not hand its bindings to its twin.
    fn twin(&self, id: GamepadId) -> u8 {
        let uuid = |id: GamepadId| self.gilrs.gamepad(id).uuid();
        self.seen.iter().take_while(|other| **other != id).filter(|other| uuid(**other) == uuid(id)).count() as u8
    }

    fn start(&mut self, Rumble { strong, weak, seconds }: Rumble) -> Result<Effect, gilrs::ff::Error> {
        let ids: Vec<_> = self.gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
        let length = Ticks::from_ms(((seconds * 1000.0) as u32).clamp(1, 60_000));
        let scheduling = Replay { play_for: length, ..Replay::default() };
        let [strong, weak] = [strong, weak].map(|level| (level * f32::from(u16::MAX)) as u16);
        let mut builder = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude: strong }, BaseEffectType::Weak { magnitude: weak }] {
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
        }
        let effect = builder.repeat(Repeat::For(length)).gamepads(&ids).finish(&mut self.gilrs)?;
        effect.play()?;
        Ok(effect)
    }
}

/// gilrs calls the first two axes of any device its left stick, but a throttle's must not steer.
fn has_gamepad_layout(device: &Gamepad) -> bool {
    device.mapping_source() == MappingSource::SdlMappings || device.button_code(Button::South).is_some()
}

/// Only its name tells a stick from the rest, whose first two axes may be toe brakes that rest at one end.
fn is_flight_stick(device: &Gamepad) -> bool {
    let name = device.os_name().to_lowercase();
    let is_other = ["throttle", "quadrant", "pedal", "rudder", "collective", "wheel", "racing", "panel", "mouse"];
    !has_gamepad_layout(device)
        && device.axis_code(Axis::LeftStickY).is_some()
        && !is_other.iter().any(|word| name.contains(word))
}

fn flight_stick(device: &Gamepad, code: Code, is_axis: bool) -> Option<FlightStick> {
    use FlightStick::{Fourth, Third, Throttle, Thumb, Trigger, Twist, X, Y};
    // gilrs has no name for a stick's buttons or, on Linux, for `ABS_THROTTLE`.
    let (first_button, slider) = match std::env::consts::OS {
        "linux" => (0x120, Some(6)),
        "macos" => (1, Some(0x36)),
        _ => (0, None),
    };
    let number = code.into_u32() & 0xffff;
    if !is_axis {
        return [Trigger, Thumb, Third, Fourth].get(number.checked_sub(first_button)? as usize).copied();
    }
    let axes = [(Axis::LeftStickX, X), (Axis::LeftStickY, Y), (Axis::RightZ, Twist), (Axis::LeftZ, Throttle)];
    let named = axes.into_iter().find(|(axis, _)| device.axis_code(*axis) == Some(code)).map(|(_, usual)| usual);
    named.or((slider == Some(number) && device.axis_code(Axis::LeftZ).is_none()).then_some(Throttle))
}

fn pad(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::LeftThumb => Pad::LeftThumb,
        Button::RightThumb => Pad::RightThumb,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        _ => return None,
    })
}

fn stick(axis: Axis) -> Option<Stick> {
    Some(match axis {
        Axis::LeftStickX => Stick::LeftX,
        Axis::LeftStickY => Stick::LeftY,
        Axis::RightStickX => Stick::RightX,
        Axis::RightStickY => Stick::RightY,
        _ => return None,
    })
}
