#![doc = include_str!("../README.md")]

mod actions;
mod bindings;
mod look;
mod menu;
mod overlay;
mod page;
mod row;
mod theme;
mod typing;
mod ui;

pub use self::{
    menu::{Menu, Steps},
    overlay::Overlay,
    theme::Theme,
    ui::{Feedback, Ui},
};
