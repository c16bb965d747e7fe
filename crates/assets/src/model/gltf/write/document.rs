//! The JSON and the one buffer of a file that is being written.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::Container;
use crate::model::{
    Cause,
    gltf::{element_type, gl, glb},
};

#[derive(Default)]
pub(super) struct Document {
    pub(super) root: Value,
    data: Vec<u8>,
    /// What the file cannot hold.
    pub(super) losses: BTreeSet<String>,
}

impl Document {
    /// Adds to one of the top-level lists, and returns the item's index.
    pub(super) fn add(&mut self, list: &str, item: Value) -> usize {
        push(&mut self.root[list], item)
    }

    /// Like [`Self::add`], but an equal item is used again. For short lists.
    pub(super) fn add_once(&mut self, list: &str, item: Value) -> usize {
        let known = self.root[list].as_array().and_then(|items| items.iter().position(|known| *known == item));
        known.unwrap_or_else(|| self.add(list, item))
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
        let index =
            self.add_accessor(bytemuck::cast_slice(elements.as_flattened()), gl::F32, [elements.len(), N], target);
        if N == 1 || N == 3 {
            for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
                let bound = elements.iter().copied().reduce(|a, b| std::array::from_fn(|i| pick(a[i], b[i])));
                self.root["accessors"][index][key] = bound.as_ref().map(|bound| bound.as_slice()).into();
            }
        }
        Ok(index)
    }

    /// `shape` is the number of elements, and of components in each.
    pub(super) fn add_accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: [usize; 2],
        target: Option<u32>,
    ) -> usize {
        let view = self.add_view(bytes, target);
        let accessor = json!({
            "bufferView": view, "componentType": component, "count": shape[0], "type": element_type(shape[1]),
        });
        self.add("accessors", accessor)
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
        self.root["asset"] = json!({ "version": "2.0", "generator": "Alula" });
        if !self.data.is_empty() {
            let uri = || format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.data));
            let buffer = json!({ "byteLength": self.data.len(), "uri": (container == Container::Text).then(uri) });
            self.add("buffers", buffer);
        }
        drop_empty_fields(&mut self.root);
        let bytes = match container {
            Container::Text => serde_json::to_vec_pretty(&self.root)?,
            Container::Binary => glb::join(&serde_json::to_vec(&self.root)?, &self.data)?,
        };
        Ok((bytes, self.losses.into_iter().collect()))
    }
}

/// Adds to a list that may not exist yet, and returns the item's index.
pub(super) fn push(list: &mut Value, item: Value) -> usize {
    let Value::Array(items) = list else {
        *list = Value::Array(vec![item]);
        return 0;
    };
    items.push(item);
    items.len() - 1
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
