//! Ridgeline's models, maps and data, embedded.
