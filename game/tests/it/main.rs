//! Ridgeline's tests.

mod command_line;
mod faults;
mod medals;
mod models;
mod playing;
mod rules;
mod saved;
#[cfg(target_os = "linux")]
mod soak;
#[cfg(target_os = "linux")]
mod window;
