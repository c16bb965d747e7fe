//! Animation sets and their keys.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use alula_math::{Vec3, Vec4};
use alula_xfile::{Names, Reader, Result};

use super::{Named, lists, warnings::Warnings};
use crate::model::{
    Clip, Keys, Node, Track,
    pose::split,
    x::{D3DX_TICKS_PER_SECOND, key_type, rotation_from_key},
};

/// A file's animation sets, with times still in ticks.
#[derive(Default)]
pub(super) struct Animations<'a> {
    sets: Vec<Set<'a>>,
    /// The rate that the file stated last.
    ticks_per_second: Option<f32>,
    numbers: Vec<f64>,
}

#[derive(Default)]
struct Set<'a> {
    name: Cow<'a, str>,
    ticks_per_second: Option<f32>,
    /// Each with the frame that it moves.
    tracks: Vec<(Option<Named<'a>>, Track)>,
}

impl<'a> Animations<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    pub(super) fn read_tick_rate(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let mut rate = [0.0];
        if reader.floats(&mut rate) == 0 {
            return Err(reader.expected("the number of ticks in a second"));
        }
        self.ticks_per_second = Some(rate[0]).filter(|rate| (0.01..1e10).contains(rate));
        Ok(())
    }

    pub(super) fn start_set(&mut self, name: Cow<'a, str>) {
        self.sets.push(Set { name, ticks_per_second: self.ticks_per_second, tracks: Vec::new() });
    }

    pub(super) fn start_animation(&mut self) {
        if self.sets.is_empty() {
            self.start_set("".into());
        }
        if let Some(set) = self.sets.last_mut() {
            set.tracks.push((None, Track::default()));
        }
    }

    /// Says which frame the latest animation moves.
    pub(super) fn aim_at(&mut self, frame: Named<'a>) {
        if let Some((target, _)) = self.sets.last_mut().and_then(|set| set.tracks.last_mut()) {
            target.get_or_insert(frame);
        }
    }

    /// Adds keys to the latest animation.
    pub(super) fn read_keys(&mut self, reader: &mut Reader<'_>, warnings: &mut Warnings) -> Result<()> {
        let Some((_, track)) = self.sets.last_mut().and_then(|set| set.tracks.last_mut()) else { return Ok(()) };
        let (key_type, count) = (lists::integer(reader, "a key type")?, lists::count(reader)?);
        let mut keys =
            KeyReader { count: count.min(reader.most_numbers_left() / 5), reader, numbers: &mut self.numbers };
        let finite = |values| Some(Vec3::from(values)).filter(|vector| vector.is_finite());
        let (read, skipped) = match key_type {
            key_type::ROTATION => {
                track.rotation.reserve(keys.count);
                keys.read(|time, values| {
                    let unit = Vec4::from(values).try_normalize();
                    unit.map(|unit| track.rotation.push(time, rotation_from_key(unit.into())))
                })
            }
            key_type::SCALE => {
                track.scale.reserve(keys.count);
                keys.read(|time, values| finite(values).map(|scale| track.scale.push(time, scale)))
            }
            key_type::POSITION => {
                track.translation.reserve(keys.count);
                keys.read(|time, [x, y, z]| finite([x, y, -z]).map(|position| track.translation.push(time, position)))
            }
            // Microsoft's reference gives 3 for matrices, and its own tools write 4.
            _ => {
                track.translation.reserve(keys.count);
                track.rotation.reserve(keys.count);
                track.scale.reserve(keys.count);
                keys.read(|time, values| {
                    let parts = split(lists::to_matrix(&values)?);
                    track.translation.push(time, parts.translation.as_vec3());
                    track.rotation.push(time, parts.rotation);
                    finite(parts.scale.into()).map(|scale| track.scale.push(time, scale))
                })
            }
        };
        if read < count {
            lists::check_only_miscounted(reader, "a key: its time, how many values it has, and the values")?;
        }
        if read != count {
            warnings.add("an animation miscounts its keys");
        }
        if skipped > 0 {
            warnings.add("some animation keys are not finite, so they are left out");
        }
        Ok(())
    }

    /// The clips. A frame that the file lacks gets a node, so that a clip can be matched to another file's model.
    pub(super) fn finish(self, frames: &Names<'_, usize>, nodes: &mut Vec<Node>, warnings: &mut Warnings) -> Vec<Clip> {
        let has_frames = !nodes.is_empty();
        let unstated_rate = self.ticks_per_second.unwrap_or_else(|| guess_tick_rate(&self.sets, warnings));
        let (mut added, mut names) = (BTreeMap::new(), BTreeSet::new());
        // For each node, its track in the current clip.
        let mut track_of: Vec<Option<usize>> = Vec::new();
        let mut clips = Vec::with_capacity(self.sets.len());
        for (index, set) in self.sets.into_iter().enumerate() {
            let mut tracks: Vec<Track> = Vec::with_capacity(set.tracks.len());
            for (target, mut track) in
                set.tracks.into_iter().filter(|(_, track)| times(track).any(|times| !times.is_empty()))
            {
                let Some(Named { label, offset }) = target else {
                    warnings.about("animation set", &set.name, "has keys for no frame");
                    continue;
                };
                track.node = frames.find(&label, offset).unwrap_or_else(|| {
                    *added.entry(label.name).or_insert_with_key(|name: &Cow<str>| {
                        if has_frames {
                            warnings.about("frame", name, "is animated but not defined");
                        }
                        nodes.push(Node { name: name.as_ref().into(), ..Node::default() });
                        nodes.len() - 1
                    })
                });
                track_of.resize(nodes.len(), None);
                // Some exporters give a frame one animation for each type of key.
                match track_of[track.node] {
                    Some(earlier) => {
                        tracks[earlier].translation.append(track.translation);
                        tracks[earlier].rotation.append(track.rotation);
                        tracks[earlier].scale.append(track.scale);
                    }
                    None => {
                        track_of[track.node] = Some(tracks.len());
                        tracks.push(track);
                    }
                }
            }
            let rate = set.ticks_per_second.unwrap_or(unstated_rate);
            for track in &mut tracks {
                track_of[track.node] = None;
                track.translation.tidy(rate);
                track.rotation.tidy(rate);
                track.scale.tidy(rate);
            }
            let name = match set.name {
                name if name.is_empty() => format!("clip{}", index + 1),
                name if names.insert(name.clone()) => name.into(),
                name => format!("{name}_{}", index + 1),
            };
            let duration = tracks.iter().flat_map(times).filter_map(|times| times.last().copied()).fold(0.0, f32::max);
            clips.push(Clip { name, duration, tracks });
        }
        clips
    }
}

fn times(track: &Track) -> impl Iterator<Item = &[f32]> {
    [&track.translation.times[..], &track.rotation.times, &track.scale.times].into_iter()
}

/// Exporters that state no rate count in frames, in milliseconds, or in the ticks of 3ds Max.
fn guess_tick_rate(sets: &[Set<'_>], warnings: &mut Warnings) -> f32 {
    let all_times = sets.iter().flat_map(|set| &set.tracks).flat_map(|(_, track)| times(track));
    let densest = all_times.filter(|times| times.first() < times.last()).max_by_key(|times| times.len());
    let Some(times @ [first, .., last]) = densest else { return D3DX_TICKS_PER_SECOND as f32 };
    let (span, spacing) = (last - first, (last - first) / (times.len() - 1) as f32);
    let rate = if spacing >= 60.0 && (span >= 800.0 || span % 160.0 == 0.0) {
        D3DX_TICKS_PER_SECOND
    } else if spacing >= 15.0 && span >= 800.0 {
        1000
    } else {
        30
    };
    warnings.add(format!("the file does not say how fast its animations run, so {rate} ticks a second is assumed"));
    rate as f32
}

struct KeyReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// How many keys to expect.
    count: usize,
    numbers: &'r mut Vec<f64>,
}

impl KeyReader<'_, '_> {
    const BATCH: usize = 128;

    /// Passes each key with `N` values to `add`. Returns how many there were, and how many `add` refused.
    fn read<const N: usize>(&mut self, mut add: impl FnMut(f32, [f32; N]) -> Option<()>) -> (usize, usize) {
        let (batch_len, mut read, mut refused) = ((self.count + 1).min(Self::BATCH) * (N + 2), 0, 0);
        if self.numbers.len() < batch_len {
            self.numbers.resize(batch_len, 0.0);
        }
        loop {
            let filled = self.reader.doubles(&mut self.numbers[..batch_len]);
            for key in self.numbers[..filled].chunks_exact(N + 2) {
                if key[1] != N as f64 {
                    return (read, refused);
                }
                // A time of -1 may be stored as the highest DWORD.
                let time = if key[0] < f64::from(i32::MAX) { key[0].max(0.0) as f32 } else { 0.0 };
                refused += usize::from(add(time, std::array::from_fn(|index| key[2 + index] as f32)).is_none());
                read += 1;
            }
            if filled < batch_len {
                return (read, refused);
            }
        }
    }
}

impl<T: Copy> Keys<T> {
    fn reserve(&mut self, count: usize) {
        // The count may lie, and room that is never filled would be kept.
        if self.times.is_empty() {
            self.times.reserve_exact(count.min(1024));
            self.values.reserve_exact(count.min(1024));
        }
    }

    fn push(&mut self, time: f32, value: T) {
        self.times.push(time);
        self.values.push(value);
    }

    fn append(&mut self, other: Self) {
        self.times.extend(other.times);
        self.values.extend(other.values);
    }

    /// Turns ticks into seconds that strictly rise. Of keys at one time, the last stays.
    fn tidy(&mut self, ticks_per_second: f32) {
        self.times.iter_mut().for_each(|time| *time /= ticks_per_second);
        if !self.times.is_sorted_by(|earlier, later| earlier < later) {
            let mut keys: Vec<_> = self.times.iter().copied().zip(self.values.iter().copied()).rev().collect();
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            keys.dedup_by_key(|key| key.0);
            (self.times, self.values) = keys.into_iter().unzip();
        }
    }
}
