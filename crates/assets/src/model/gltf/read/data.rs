//! Buffers, and the arrays that accessors pick out of them.

use std::{
    borrow::Cow,
    cell::Cell,
    collections::{HashMap, hash_map::Entry},
    io,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::percent_decode_str;

use super::{item, schema};
use crate::model::{
    Cause, FileSource,
    finite::zero_non_finite,
    gltf::{element_type, gl},
};

/// Many accessors may name the same bytes, or none, so what they unpack to is limited: to this much, plus
/// [`MAX_EXPANSION`] times the size of the files.
const FREE_BYTES: usize = 256 << 20;
const MAX_EXPANSION: usize = 32;

/// What a URI stands for.
pub(super) enum Resource {
    Embedded(Vec<u8>),
    File(String),
}

impl Resource {
    pub(super) fn of(uri: &str) -> Result<Self, Cause> {
        let Some(data) = uri.strip_prefix("data:") else {
            return Ok(Self::File(percent_decode_str(uri).decode_utf8_lossy().into()));
        };
        let (_, encoded) = data.split_once(";base64,").ok_or("a data URI is not in base64")?;
        Ok(Self::Embedded(BASE64_STANDARD.decode(encoded).map_err(|error| format!("a data URI is damaged: {error}"))?))
    }
}

pub(super) struct Data<'a> {
    root: &'a schema::Root,
    /// By URI, since several buffers may name one file. A `.glb`'s own data has none.
    buffers: HashMap<Option<&'a str>, Cow<'a, [u8]>>,
    bytes_left: Cell<usize>,
}

impl<'a> Data<'a> {
    pub(super) fn load(root: &'a schema::Root, own: Option<&'a [u8]>, files: &dyn FileSource) -> Result<Self, Cause> {
        let mut buffers = HashMap::from_iter(own.map(|bytes| (None, Cow::Borrowed(bytes))));
        for uri in root.buffers.iter().filter_map(|buffer| buffer.uri.as_deref()) {
            if let Entry::Vacant(slot) = buffers.entry(Some(uri)) {
                slot.insert(Cow::Owned(fetch(uri, files)?));
            }
        }
        let size: usize = buffers.values().map(|bytes| bytes.len()).sum();
        Ok(Self { root, buffers, bytes_left: Cell::new(size.saturating_mul(MAX_EXPANSION).saturating_add(FREE_BYTES)) })
    }

    /// Asks leave to make `count` values of type `T`.
    pub(super) fn spend<T>(&self, count: usize) -> Result<(), Cause> {
        let left = self.bytes_left.get().checked_sub(count.saturating_mul(size_of::<T>()));
        self.bytes_left.set(left.ok_or_else(|| format!("it unpacks to over {MAX_EXPANSION} times its size"))?);
        Ok(())
    }

    pub(super) fn view(&self, index: usize) -> Result<&[u8], Cause> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer = self.buffers.get(&item(&self.root.buffers, view.buffer, "buffer")?.uri.as_deref());
        let buffer = buffer.ok_or_else(|| format!("buffer {} has no data", view.buffer))?;
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        Ok(bytes.ok_or_else(|| format!("buffer {} is cut short: view {index} runs past its end", view.buffer))?)
    }

    /// Finite numbers of any stored type.
    pub(super) fn floats<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>, Cause> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let scaled = |value: f32, full: f32| if accessor.normalized { (value / full).max(-1.0) } else { value };
        let mut values: Vec<[f32; N]> = match accessor.component_type {
            gl::F32 => self.read(index, f32::from_le_bytes),
            gl::I8 => self.read(index, |bytes| scaled(i8::from_le_bytes(bytes).into(), 127.0)),
            gl::U8 => self.read(index, |bytes| scaled(u8::from_le_bytes(bytes).into(), 255.0)),
            gl::I16 => self.read(index, |bytes| scaled(i16::from_le_bytes(bytes).into(), 32767.0)),
            gl::U16 => self.read(index, |bytes| scaled(u16::from_le_bytes(bytes).into(), 65535.0)),
            other => Err(format!("accessor {index} has component type {other}, which holds no coordinates").into()),
        }?;
        // Exporters write NaN for such things as the normal of a triangle with no area.
        zero_non_finite(values.as_flattened_mut());
        Ok(values)
    }

    pub(super) fn integers<const N: usize>(&self, index: usize) -> Result<Vec<[u32; N]>, Cause> {
        match item(&self.root.accessors, index, "accessor")?.component_type {
            gl::U8 => self.read(index, |bytes| u8::from_le_bytes(bytes).into()),
            gl::U16 => self.read(index, |bytes| u16::from_le_bytes(bytes).into()),
            gl::U32 => self.read(index, u32::from_le_bytes),
            other => Err(format!("accessor {index} has component type {other}, which holds no indices").into()),
        }
    }

    /// Elements of `N` components, each `SIZE` bytes long.
    fn read<T: Copy + Default, const N: usize, const SIZE: usize>(
        &self,
        index: usize,
        decode: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<[T; N]>, Cause> {
        let accessor = &self.root.accessors[index];
        if accessor.r#type != element_type(N) {
            return Err(format!("accessor {index} is {:?} where {} is needed", accessor.r#type, element_type(N)).into());
        }
        let run =
            |view, offset, count, len| self.run(view, offset, count, len).map_err(|e| format!("accessor {index}: {e}"));
        let element = |bytes: &[u8]| std::array::from_fn(|component| decode(bytes.as_chunks().0[component]));
        let stored =
            accessor.buffer_view.map(|view| run(view, accessor.byte_offset, accessor.count, N * SIZE)).transpose()?;
        self.spend::<[T; N]>(accessor.count)?;
        let mut values =
            stored.map_or_else(|| vec![[T::default(); N]; accessor.count], |run| run.map(element).collect());

        if let Some(schema::Sparse { count, indices, values: changes }) = &accessor.sparse {
            self.spend::<[T; N]>(*count)?;
            let index_len = match indices.component_type {
                gl::U8 => 1,
                gl::U16 => 2,
                _ => 4,
            };
            let places = run(indices.buffer_view, indices.byte_offset, *count, index_len)?;
            for (place, change) in places.zip(run(changes.buffer_view, changes.byte_offset, *count, N * SIZE)?) {
                let place = place.iter().rfold(0, |place, &byte| place << 8 | usize::from(byte));
                *values.get_mut(place).ok_or_else(|| format!("accessor {index} has no element {place}"))? =
                    element(change);
            }
        }
        Ok(values)
    }

    /// `count` elements of `len` bytes each.
    fn run(&self, view: usize, offset: usize, count: usize, len: usize) -> Result<impl Iterator<Item = &[u8]>, Cause> {
        let bytes = self.view(view)?.get(offset..).unwrap_or_default();
        let stride = self.root.buffer_views[view].byte_stride.max(len);
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(len) > bytes.len() {
            return Err(format!("its {count} elements run past the end of buffer view {view}").into());
        }
        Ok(bytes.chunks(stride).take(count).map(move |element| &element[..len]))
    }
}

fn fetch(uri: &str, files: &dyn FileSource) -> Result<Vec<u8>, Cause> {
    match Resource::of(uri)? {
        Resource::Embedded(bytes) => Ok(bytes),
        Resource::File(name) => files.fetch(&name).map(|found| found.bytes).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("its data file {name:?} is missing").into(),
            _ => format!("its data file {name:?} cannot be read: {error}").into(),
        }),
    }
}
