//! Gamepads and joysticks from gilrs.

use gilrs::{
    Axis, Button, Event, EventType, Filter, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource,
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};

use crate::{Control, Input, Joystick, Pad, Stick};

#[derive(Clone, Copy)]
pub(crate) struct Rumble {
    pub strong: f32,
    pub weak: f32,
    pub seconds: f32,
}

/// Every gamepad, joystick and throttle, as they come and go.
pub struct Gamepads {
    gilrs: Gilrs,
    /// Dropping an effect stops it.
    rumble: Option<Effect>,
}

impl Gamepads {
    /// Starts watching for devices. Where the system offers none, it logs why and the game carries on without.
    pub fn open() -> Option<Self> {
        // gilrs's own filters would put a dead zone in the middle of a throttle.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        let gilrs = gilrs.inspect_err(|error| tracing::info!("gamepads are unavailable: {error}")).ok()?;
        Some(Self { gilrs, rumble: None })
    }

    /// The names of the connected devices.
    pub fn names(&self) -> Vec<String> {
        self.gilrs.gamepads().map(|(_, gamepad)| gamepad.name().to_owned()).collect()
    }

    /// Feeds in what the devices have done, and starts any rumble that was asked for. Call it once a frame.
    pub fn poll(&mut self, input: &mut Input) {
        while let Some(Event { id, event, .. }) = self.next_event() {
            let (named, code, is_axis, value) = match event {
                EventType::ButtonChanged(button, value, code) => (pad(button).map(Control::Pad), code, false, value),
                EventType::AxisChanged(axis, value, code) => (stick(axis).map(Control::Stick), code, true, value),
                EventType::Disconnected => {
                    input.unplug(id.into());
                    continue;
                }
                _ => continue,
            };
            let device = self.gilrs.gamepad(id);
            let control = named.filter(|_| has_gamepad_layout(&device)).unwrap_or_else(|| {
                Joystick { uuid: device.uuid(), twin: self.twin(id), code: code.into_u32(), is_axis }.into()
            });
            input.feed_from(Some(id.into()), control, value);
        }
        if let Some(rumble) = input.rumble.take() {
            self.rumble = self.start(rumble).inspect_err(|error| tracing::debug!("no rumble: {error}")).ok();
        }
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

    fn twin(&self, id: GamepadId) -> u8 {
        let uuid = self.gilrs.gamepad(id).uuid();
        self.gilrs.gamepads().take_while(|(other, _)| *other != id).filter(|(_, pad)| pad.uuid() == uuid).count() as u8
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
