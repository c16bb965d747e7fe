//! Draws a scene description.
