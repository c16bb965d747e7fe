//! Ridgeline's tests.

mod command_line;
mod models;
mod playing;
mod rules;
