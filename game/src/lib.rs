//! Ridgeline, a flight game, and Alula's largest example.
//!
//! | Module | Its job |
//! |---|---|
//! | [`content`] | reads aircraft and missions |
//! | [`map`] | the landscape, and what can be hit on it |
//! | [`sim`] | the rules, which know nothing of devices |
//! | [`view`] | shows and plays a sortie: models, cameras, HUD, effects and sound |
//! | `flight` | a sortie with its recording, its ghost and its result |
//! | `screens` | the menus |
//! | `controls`, [`settings`], [`units`], [`records`] | the player's actions, choices and best scores |
//! | `command_line`, `check` | the flags, and the answer to `--check` |
//! | `launch` | starts a flight from the flags, which the menus set too |
//! | `app` | joins them in Alula's `step` and `frame`. Start reading here |

mod app;
mod check;
mod command_line;
pub mod content;
mod controls;
mod flight;
mod launch;
pub mod map;
pub mod records;
mod screens;
pub mod settings;
pub mod sim;
pub mod units;
pub mod view;

pub use self::{app::Ridgeline, flight::Flight, screens::Screen};

/// The window's title. It also names the folder of the player's files.
pub const TITLE: &str = "Ridgeline";
