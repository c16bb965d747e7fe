//! Animations become clips, with steps and splines turned into keys that blend linearly.

use std::collections::BTreeMap;

use alula_math::{Vec3, Vec4};

use super::{Reader, item, rotation, schema};
use crate::model::{Cause, Clip, Keys, Track};

/// A spline is followed at this many keys a second, within [`SPLINE_STEPS`] between two of its own.
const SPLINE_RATE: f32 = 60.0;
const SPLINE_STEPS: [usize; 2] = [2, 32];

impl Reader<'_> {
    pub(super) fn read_clips(&mut self) -> Result<(), Cause> {
        for (index, animation) in self.root.animations.iter().enumerate() {
            let clip = self.read_clip(animation).map_err(|cause| format!("animation {index}: {cause}"))?;
            self.model.clips.push(clip);
        }
        Ok(())
    }

    fn read_clip(&mut self, animation: &schema::Animation) -> Result<Clip, Cause> {
        let mut tracks = BTreeMap::new();
        for channel in &animation.channels {
            let (Some(node), path @ ("translation" | "rotation" | "scale")) =
                (channel.target.node, &*channel.target.path)
            else {
                self.warn("only the animation of nodes' places is read");
                continue;
            };
            let node = *item(&self.node_places, node, "node")?;
            let curve = item(&animation.samplers, channel.sampler, "sampler")?;
            let track = tracks.entry(node).or_insert_with(|| Track { node, ..Track::default() });
            if path == "rotation" {
                let values = self.data.floats(curve.output)?.into_iter().map(Vec4::from_array).collect();
                track.rotation = self.read_keys(curve, values, rotation)?;
            } else {
                let values =
                    self.data.floats(curve.output)?.into_iter().map(|v| Vec3::from_array(v).extend(0.0)).collect();
                let keys = if path == "scale" { &mut track.scale } else { &mut track.translation };
                *keys = self.read_keys(curve, values, Vec4::truncate)?;
            }
        }
        let ends =
            tracks.values().flat_map(|t| [&t.translation.times, &t.rotation.times, &t.scale.times].map(|t| t.last()));
        let duration = ends.flatten().copied().fold(0.0, f32::max);
        Ok(Clip { name: animation.name.clone(), duration, tracks: tracks.into_values().collect() })
    }

    fn read_keys<T>(&self, curve: &schema::Curve, values: Vec<Vec4>, finish: fn(Vec4) -> T) -> Result<Keys<T>, Cause> {
        let times = self.data.floats::<1>(curve.input)?.into_flattened();
        let is_spline = curve.interpolation == "CUBICSPLINE";
        if values.len() != times.len() * if is_spline { 3 } else { 1 } {
            return Err(format!("a curve has {} times but {} values", times.len(), values.len()).into());
        }
        if !times.is_sorted() {
            return Err("a curve's times go backwards".into());
        }
        let keys = if is_spline {
            self.data.spend::<(f32, Vec4)>(times.windows(2).map(|pair| spline_steps(pair[1] - pair[0])).sum())?;
            follow_spline(&times, values.as_chunks().0)
        } else if curve.interpolation == "STEP" {
            hold_steps(&times, &values)
        } else {
            times.into_iter().zip(values).collect()
        };
        let (times, values) = keys.into_iter().map(|(time, value)| (time, finish(value))).unzip();
        Ok(Keys { times, values })
    }
}

/// Repeats each value at the last moment before the next.
fn hold_steps(times: &[f32], values: &[Vec4]) -> Vec<(f32, Vec4)> {
    let mut keys: Vec<(f32, Vec4)> = Vec::new();
    for (&time, &value) in times.iter().zip(values) {
        let held = keys.last().filter(|(start, old)| *start < time.next_down() && *old != value);
        keys.extend(held.map(|&(_, old)| (time.next_down(), old)));
        keys.push((time, value));
    }
    keys
}

/// Samples a Hermite spline, whose knots are each a slope in, a value and a slope out.
fn follow_spline(times: &[f32], knots: &[[Vec4; 3]]) -> Vec<(f32, Vec4)> {
    let mut keys = Vec::new();
    for (&[start, end], &[[_, from, leaving], [arriving, to, _]]) in times.array_windows().zip(knots.array_windows()) {
        let span = end - start;
        let steps = spline_steps(span);
        keys.extend((0..steps).map(|step| {
            let t = step as f32 / steps as f32;
            let bend = (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t));
            (start + span * t, from.lerp(to, t * t * (3.0 - 2.0 * t)) + bend)
        }));
    }
    keys.extend(times.last().zip(knots.last()).map(|(&time, knot)| (time, knot[1])));
    keys
}

fn spline_steps(seconds: f32) -> usize {
    ((seconds * SPLINE_RATE).ceil() as usize).clamp(SPLINE_STEPS[0], SPLINE_STEPS[1])
}
