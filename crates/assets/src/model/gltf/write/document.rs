//! The JSON and the one buffer of a file that is being written.

use std::{
    collections::{BTreeSet, HashMap},
    io::Write,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::Container;
use crate::model::{
    Cause,
    gltf::{element_type, gl, glb},
};

#[derive(Default)]
pub(super) struct Document {
    lists: Vec<List>,
    /// The index of what `add_once` has added, by its list and its text.
    known: HashMap<String, usize>,
    data: Vec<u8>,
    /// What the file cannot hold.
    pub(super) losses: BTreeSet<String>,
}

/// A top-level list. It is kept as text, since a tree of values takes twenty times the memory.
struct List {
    name: &'static str,
    len: usize,
    json: Vec<u8>,
}

impl Document {
    /// Adds to one of the top-level lists, and returns the item's index.
    pub(super) fn add(&mut self, name: &'static str, mut item: Value) -> usize {
        let place = self.lists.iter().position(|list| list.name == name).unwrap_or_else(|| {
            self.lists.push(List { name, len: 0, json: Vec::new() });
            self.lists.len() - 1
        });
        let list = &mut self.lists[place];
        drop_empty_fields(&mut item);
        list.json.extend_from_slice(if list.len == 0 { b"\n" } else { b",\n" });
        // Writing a value to memory cannot fail.
        _ = serde_json::to_writer(&mut list.json, &item);
        list.len += 1;
        list.len - 1
    }

    /// Like [`Self::add`], but an equal item is used again.
    pub(super) fn add_once(&mut self, list: &'static str, item: Value) -> usize {
        let key = format!("{list}{item}");
        let index = self.known.get(&key).copied().unwrap_or_else(|| self.add(list, item));
        self.known.insert(key, index);
        index
    }

    pub(super) fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let offset = self.data.len().next_multiple_of(4);
        self.data.resize(offset, 0);
        self.data.extend_from_slice(bytes);
        self.add(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(), "target": target }),
        )
    }

    /// Adds an accessor, with the bounds that positions and times must have.
    pub(super) fn add_floats<const N: usize>(
        &mut self,
        elements: impl IntoIterator<Item = [f32; N]>,
        target: Option<u32>,
    ) -> Result<usize, Cause> {
        let elements: Vec<_> = elements.into_iter().collect();
        if !elements.as_flattened().iter().all(|value| value.is_finite()) {
            return Err("it holds a number that is infinite or NaN".into());
        }
        let bytes = bytemuck::cast_slice(elements.as_flattened());
        let mut accessor = self.accessor(bytes, gl::F32, [elements.len(), N], target);
        if N == 1 || N == 3 {
            for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
                let bound = elements.iter().copied().reduce(|a, b| std::array::from_fn(|i| pick(a[i], b[i])));
                accessor[key] = bound.as_ref().map(|bound| bound.as_slice()).into();
            }
        }
        Ok(self.add("accessors", accessor))
    }

    /// `shape` is the number of elements, and of components in each.
    pub(super) fn add_integers(&mut self, bytes: &[u8], kind: u32, shape: [usize; 2], target: Option<u32>) -> usize {
        let accessor = self.accessor(bytes, kind, shape, target);
        self.add("accessors", accessor)
    }

    fn accessor(&mut self, bytes: &[u8], kind: u32, [count, components]: [usize; 2], target: Option<u32>) -> Value {
        let view = self.add_view(bytes, target);
        json!({ "bufferView": view, "componentType": kind, "count": count, "type": element_type(components) })
    }

    /// Keeps the parts of a colour within glTF's range.
    pub(super) fn fractions<const N: usize>(&mut self, values: [f32; N]) -> [f32; N] {
        let clamped = values.map(|value| value.clamp(0.0, 1.0));
        if clamped.iter().zip(values).any(|(clamped, value)| (clamped - value).abs() > 1e-3) {
            self.losses.insert("glTF holds colours from 0 to 1, and others are clamped".into());
        }
        clamped
    }

    /// The file's bytes, and what it cannot hold.
    pub(super) fn finish(mut self, container: Container) -> Result<(Vec<u8>, Vec<String>), Cause> {
        if !self.data.is_empty() {
            let uri = || format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.data));
            let buffer = json!({ "byteLength": self.data.len(), "uri": (container == Container::Text).then(uri) });
            self.add("buffers", buffer);
        }
        let mut json = br#"{"asset":{"version":"2.0","generator":"Alula"},"scene":0"#.to_vec();
        for list in self.lists {
            write!(json, ",\n\"{}\":[", list.name)?;
            json.extend(list.json);
            json.push(b']');
        }
        json.extend(b"}\n");
        let bytes = if container == Container::Text { json } else { glb::join(&json, &self.data)? };
        Ok((bytes, self.losses.into_iter().collect()))
    }
}

/// glTF allows no null and no empty list: what is absent is left out.
fn drop_empty_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fields),
        Value::Object(fields) => fields.retain(|_, field| {
            drop_empty_fields(field);
            !(field.is_null() || *field == "" || field.as_array().is_some_and(Vec::is_empty))
        }),
        _ => {}
    }
}
