//! Keyframe animation.

use std::collections::HashMap;

use alula_math::{Quat, Vec3};

use super::Model;
use crate::Printable;

/// One animation, such as a walk.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    /// May be empty.
    pub name: String,
    /// The time of the last key, in seconds.
    pub duration: f32,
    /// One for each node that moves.
    pub tracks: Vec<Track>,
}

/// The motion of one node. A part with no keys keeps its rest value.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Index into [`Model::nodes`](crate::Model::nodes).
    pub node: usize,
    /// Position within the parent.
    pub translation: Keys<Vec3>,
    /// Rotation within the parent.
    pub rotation: Keys<Quat>,
    /// Scale along the node's own axes.
    pub scale: Keys<Vec3>,
}

/// Values at moments in time, blended linearly in between.
#[derive(Clone, Debug, Default)]
pub struct Keys<T> {
    /// Seconds from the clip's start, rising.
    pub times: Vec<f32>,
    /// One for each time.
    pub values: Vec<T>,
}

impl<T: Copy> Keys<T> {
    /// The value at a moment, with `mix` blending the keys on either side. `None` if there are no keys.
    pub fn sample(&self, seconds: f32, mix: impl Fn(T, T, f32) -> T) -> Option<T> {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.values.get(next.saturating_sub(1)).copied();
        }
        let (start, end) = (self.times[next - 1], self.times[next]);
        Some(mix(*self.values.get(next - 1)?, *self.values.get(next)?, (seconds - start) / (end - start)))
    }
}

impl Model {
    /// Takes on the clips of another model, such as a file that holds nothing else. Nodes are matched by name, and a
    /// clip that moves nodes which this model lacks adds a warning.
    pub fn add_clips(&mut self, other: &Self) {
        let named = self.nodes.iter().enumerate().rev().filter(|(_, node)| !node.name.is_empty());
        let nodes: HashMap<&str, usize> = named.map(|(index, node)| (node.name.as_str(), index)).collect();
        for clip in &other.clips {
            let retarget = |track: &Track| {
                Some(Track { node: *nodes.get(other.nodes.get(track.node)?.name.as_str())?, ..track.clone() })
            };
            let tracks: Vec<_> = clip.tracks.iter().filter_map(retarget).collect();
            if tracks.len() < clip.tracks.len() {
                let (name, lacking) = (Printable(&clip.name), clip.tracks.len() - tracks.len());
                self.warnings.push(format!("clip \"{name}\" moves {lacking} nodes that the model lacks"));
            }
            self.clips.push(Clip { name: clip.name.clone(), duration: clip.duration, tracks });
        }
    }
}
