//! Ridgeline's tests.

mod command_line;
mod models;
mod playing;
mod rules;
#[cfg(target_os = "linux")]
mod window;
