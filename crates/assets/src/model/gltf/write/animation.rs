//! Clips become animations.

use std::collections::{BTreeMap, HashMap};

use alula_math::{Vec3, Vec4};
use serde_json::{Value, json};

use super::document::Document;
use crate::model::{Cause, Clip, Keys};

pub(super) fn add(document: &mut Document, clip: &Clip) -> Result<(), Cause> {
    let mut channels = Channels { document, inputs: HashMap::new(), channels: Vec::new(), samplers: Vec::new() };
    // As in a pose, the last track for a node is the one that counts.
    let tracks: BTreeMap<_, _> = clip.tracks.iter().map(|track| (track.node, track)).collect();
    for (node, track) in tracks {
        channels.add(node, "translation", &track.translation, Vec3::to_array)?;
        channels.add(node, "rotation", &track.rotation, |&q| Vec4::from(q).normalize_or(Vec4::W).to_array())?;
        channels.add(node, "scale", &track.scale, Vec3::to_array)?;
    }
    let Channels { channels, samplers, .. } = channels;
    if channels.is_empty() {
        document.losses.insert(format!("glTF cannot hold the clip {:?}, which moves nothing", clip.name));
    } else {
        document.add("animations", json!({ "name": clip.name, "channels": channels, "samplers": samplers }));
    }
    Ok(())
}

struct Channels<'a> {
    document: &'a mut Document,
    /// The accessor of each list of times, by their bits. Most of a clip's curves have the same.
    inputs: HashMap<Vec<u32>, usize>,
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

impl Channels<'_> {
    fn add<T, const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        keys: &Keys<T>,
        numbers: fn(&T) -> [f32; N],
    ) -> Result<(), Cause> {
        if keys.times.is_empty() {
            return Ok(());
        }
        // Times must start at 0 or later and never repeat, so a jump takes the least time that there is.
        let mut earliest = 0.0_f32;
        let times = keys.times.iter().map(|time| {
            let time = time.max(earliest);
            earliest = time.next_up().max(f32::MIN_POSITIVE);
            time.to_bits()
        });
        let times: Vec<_> = times.collect();
        let input = match self.inputs.get(&times) {
            Some(&known) => known,
            None => self.document.add_floats(times.iter().map(|&bits| [f32::from_bits(bits)]), None)?,
        };
        self.inputs.insert(times, input);
        let output = self.document.add_floats(keys.values.iter().map(numbers), None)?;
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers.push(json!({ "input": input, "output": output }));
        Ok(())
    }
}
