//! Recordings of a run.

use std::{collections::BTreeMap, path::Path};

use alula_assets::file;
use alula_ecs::{Entity, STEPS_PER_SECOND, World};
use alula_input::{Input, Tape};
use alula_math::{DVec3, DVec4, Transform};
use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::stored::{self, Stored};

/// Poses are kept 30 times a second.
const STEPS_PER_POSE: u64 = 4;

/// A component that puts an entity's path into recordings, under a name. See [`Replay::pose`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tracked(pub String);

impl Tracked {
    /// Tracked under that name, which no other living entity should have.
    pub fn named(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// A recorded run: how it began, each step's actions, and the paths of [`Tracked`] entities.
///
/// Playing the actions repeats the run exactly, in the same build with the same assets. The paths hold in any build, so
/// use them for ghosts. It can go through [`Saves`](crate::Saves) too, and `--replay` opens such a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The game's own flags when recording began. `--replay` gives them to the game again.
    pub flags: BTreeMap<String, String>,
    /// The seed of [`Context::rng`](crate::Context::rng).
    pub seed: u64,
    /// The report's `state_hash` at the end, if known. `--replay` warns when it ends on another.
    pub state_hash: Option<String>,
    /// Anything else that the game wants kept with it.
    pub notes: BTreeMap<String, Value>,
    pub(crate) actions: Tape,
    paths: BTreeMap<String, Vec<Key>>,
}

/// A step's number, and the position and rotation after it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Key(u64, DVec3, DVec4);

impl Key {
    fn transform(&self) -> Transform {
        let rotation = alula_math::Quat::from_vec4(self.2.normalize_or(DVec4::W).as_vec4());
        Transform::from_translation(self.1).with_rotation(rotation)
    }
}

impl Replay {
    pub(crate) fn new(flags: BTreeMap<String, String>, seed: u64) -> Self {
        Self { flags, seed, ..Self::default() }
    }

    /// Reads a file. One that is cut short or altered is refused.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = file::read(path, stored::MAX_BYTES).with_context(|| path.display().to_string());
        let replay = bytes.and_then(|bytes| Ok(Stored::open(path, &bytes)?.read()?.0));
        replay.context("cannot read the replay")
    }

    /// Writes a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        file::write(path, &stored::encode(1, true, self)?).with_context(|| format!("cannot write {}", path.display()))
    }

    /// How many steps it holds.
    pub fn steps(&self) -> u64 {
        self.actions.steps()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.steps() as f64 / f64::from(STEPS_PER_SECOND)
    }

    /// Where a tracked entity was, `seconds` after recording began, to a millimetre. `None` while there was none.
    pub fn pose(&self, name: &str, seconds: f64) -> Option<Transform> {
        let (keys, step) = (self.paths.get(name)?, (seconds * f64::from(STEPS_PER_SECOND)).max(1.0));
        let next = keys.partition_point(|key| (key.0 as f64) < step - 1e-6);
        let (before, after) = (keys.get(next.saturating_sub(1))?, keys.get(next)?);
        if after.0 as f64 - step < 1e-6 {
            return Some(after.transform());
        }
        let span = Some(after.0.saturating_sub(before.0)).filter(|span| (1..=STEPS_PER_POSE).contains(span))?;
        Some(before.transform().lerp(&after.transform(), ((step - before.0 as f64) / span as f64) as f32))
    }

    pub(crate) fn record_actions(&mut self, input: &Input) {
        self.actions.record(input);
    }

    /// Keeps the poses after the first step and every fourth, and always those after the latest.
    pub(crate) fn record_poses(&mut self, world: &World) {
        let step = self.steps();
        for (entity, Tracked(name)) in world.query::<(Entity, &Tracked)>().iter().filter(|_| step > 0) {
            let Some(place) = world.global_transform(entity).filter(Transform::is_finite) else { continue };
            let keys = match self.paths.get_mut(name) {
                Some(keys) => keys,
                None => self.paths.entry(name.clone()).or_default(),
            };
            if let [.., before, last] = keys[..]
                && (last.0 == step || step - before.0 <= STEPS_PER_POSE)
            {
                keys.pop();
            }
            let rotation = DVec4::from(place.rotation.as_dquat());
            keys.push(Key(step, (place.translation * 1e3).round() / 1e3, (rotation * 1e4).round() / 1e4));
        }
    }
}
