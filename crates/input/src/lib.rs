#![doc = include_str!("../README.md")]

mod action;
mod binding;
mod control;
mod devices;
mod gamepads;
mod input;
mod key;
mod rebind;
mod tape;
mod window;

pub use self::{
    binding::{Bind, Binding, Bindings, Travel, axis},
    control::{Control, Device, FlightStick, Joystick, Motion, Mouse, Pad, Stick},
    gamepads::Gamepads,
    input::Input,
    key::Key,
    rebind::SavedBindings,
    tape::Tape,
};
