//! What `--report` writes.

use alula_ecs::World;
use alula_math::Transform;
use serde::Serialize;
use serde_json::{Map, Value};

/// How a run ended, as the keys of one JSON object. It starts with `seconds`, `state_hash`, `device` and
/// `validation_errors`; [`Game::report`](crate::Game::report) adds to those or replaces them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report(Map<String, Value>);

impl Report {
    /// Sets a key. A value that JSON cannot hold becomes null.
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.0.insert(key.to_owned(), serde_json::to_value(value).unwrap_or_default());
    }

    /// A key's value; null if it has none.
    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }
}

/// A hash of every bit of every mover's transform, in any order. Unlike std's hasher, it is the same in every build.
pub(crate) fn state_hash(world: &World) -> String {
    let hash = |Transform { translation, rotation, scale }: &Transform| {
        let small = rotation.to_array().into_iter().chain(scale.to_array()).map(f64::from);
        let numbers = translation.to_array().into_iter().chain(small);
        numbers
            .fold(1, |hash: u64, number| (hash ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    };
    format!("{:016x}", world.query::<&Transform>().iter().map(hash).fold(0, u64::wrapping_add))
}
