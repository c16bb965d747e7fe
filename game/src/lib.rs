//! Ridgeline, a flight game.
