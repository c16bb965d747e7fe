//! Ridgeline's models, maps and data, embedded.
//!
//! Aircraft and missions are written by hand. `cargo run -p alula-make-assets` rebuilds the models and maps.

/// Every file, sorted by name, as its path within this package and its bytes.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The bytes of a file such as `aircraft/fighter.toml`.
pub fn file(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(path, _)| *path == name).map(|(_, bytes)| *bytes)
}
