//! Reading an object's values, without trusting the counts before them.

use std::borrow::Cow;

use alula_math::{Mat4, Vec4};
use alula_xfile::{Reader, Result, Value};
use bytemuck::Pod;

use crate::model::x::mirror_matrix;

/// Lists grow by this many bytes at a time, so that a count that lies costs no more than the data that is there.
const BATCH_BYTES: usize = 16 << 10;

pub(super) fn integer(reader: &mut Reader<'_>, what: &str) -> Result<u32> {
    let mut integer = [0];
    if reader.integers(&mut integer) == 1 { Ok(integer[0]) } else { Err(reader.expected(what)) }
}

/// The count before a list, which is zero in an object with no values at all.
pub(super) fn count(reader: &mut Reader<'_>) -> Result<usize> {
    let mut count = [0];
    if reader.integers(&mut count) == 0 && reader.clone().next_value()?.is_some() {
        return Err(reader.expected("a count"));
    }
    Ok(count[0] as usize)
}

pub(super) fn string<'a>(reader: &mut Reader<'a>) -> Result<Option<Cow<'a, str>>> {
    Ok(if let Some(Value::String(string)) = reader.next_value()? { Some(string) } else { None })
}

/// A matrix in Alula's axes, or `None` if it is not all finite.
pub(super) fn matrix(reader: &mut Reader<'_>) -> Result<Option<Mat4>> {
    let mut floats = [0.0; 16];
    if reader.floats(&mut floats) < floats.len() {
        return Err(reader.expected("the 16 numbers of a matrix"));
    }
    Ok(to_matrix(&floats))
}

pub(super) fn to_matrix(floats: &[f32; 16]) -> Option<Mat4> {
    // Some exporters leave rubbish in the last column.
    let [x, y, z, w] = bytemuck::cast::<_, [[f32; 4]; 4]>(*floats).map(Vec4::from);
    let matrix = Mat4::from_cols(x.with_w(0.0), y.with_w(0.0), z.with_w(0.0), w.with_w(1.0));
    matrix.is_finite().then(|| mirror_matrix(matrix))
}

/// Up to `count` items that are made of floats.
pub(super) fn floats<T: Pod>(reader: &mut Reader<'_>, count: usize) -> Vec<T> {
    list(reader, count, count, Reader::floats)
}

/// Up to `count` integers.
pub(super) fn integers(reader: &mut Reader<'_>, count: usize) -> Vec<u32> {
    list(reader, count, count, Reader::integers)
}

/// All the integers that are left in the object, which should number `expected`.
pub(super) fn remaining_integers(reader: &mut Reader<'_>, expected: usize) -> Vec<u32> {
    list(reader, expected.saturating_add(1), usize::MAX, Reader::integers)
}

/// All the numbers that are left in the object, which should make `expected` items.
pub(super) fn remaining_numbers<T: Pod>(reader: &mut Reader<'_>, expected: usize) -> Vec<T> {
    list(reader, expected.saturating_add(1), usize::MAX, Reader::doubles)
}

fn list<'a, T: Pod, N: Pod>(
    reader: &mut Reader<'a>,
    expected: usize,
    most: usize,
    fill: impl Fn(&mut Reader<'a>, &mut [N]) -> usize,
) -> Vec<T> {
    let numbers_per_item = size_of::<T>() / size_of::<N>();
    let mut items = Vec::with_capacity(expected.min(reader.most_numbers_left() / numbers_per_item + 1));
    while items.len() < most {
        let start = items.len();
        let room = if start < items.capacity() { items.capacity() - start } else { start.max(16) };
        let batch = room.min(BATCH_BYTES / size_of::<T>()).min(most - start);
        items.resize(start + batch, T::zeroed());
        let filled = fill(reader, bytemuck::cast_slice_mut(&mut items[start..])) / numbers_per_item;
        if filled < batch {
            items.truncate(start + filled);
            break;
        }
    }
    if items.len() < items.capacity() / 2 {
        items.shrink_to_fit();
    }
    items
}

/// For a list that has come up short. That is a wrong count if the object's end or a child comes next, and otherwise a
/// file that is cut short or damaged.
pub(super) fn check_only_miscounted(reader: &Reader<'_>, what: &str) -> Result<()> {
    if reader.is_at_end() || reader.clone().next_value()?.is_some() { Err(reader.expected(what)) } else { Ok(()) }
}
