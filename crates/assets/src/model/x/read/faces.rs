//! A list of vectors and then a list of faces that index it, which is the shape of both `Mesh` and `MeshNormals`.

use alula_math::Vec3;
use alula_xfile::{Reader, Result};

use super::lists;

/// Faces as they are stored: each is its number of corners, then that many indices.
#[derive(Debug, Default)]
pub(super) struct Faces {
    pub(super) words: Vec<u32>,
    pub(super) count: usize,
    pub(super) triangle_count: usize,
    pub(super) are_all_triangles: bool,
    /// One more than the highest index.
    pub(super) index_limit: usize,
}

impl Faces {
    /// As many whole faces, up to `most`, as `words` starts with. Also returns whether that is all of `words`.
    fn new(mut words: Vec<u32>, most: usize) -> (Self, bool) {
        if let Some(index_limit) = index_limit_of_triangles(&words).filter(|_| words.len() / 4 <= most) {
            let count = words.len() / 4;
            return (Self { words, count, triangle_count: count, are_all_triangles: true, index_limit }, true);
        }
        let (mut faces, mut used) = (Self::default(), 0);
        for corners in split(&words).take(most) {
            faces.count += 1;
            faces.triangle_count += corners.len().saturating_sub(2);
            faces.index_limit = corners.iter().fold(faces.index_limit, |limit, &index| limit.max(index as usize + 1));
            used += 1 + corners.len();
        }
        let is_all = used == words.len();
        words.truncate(used);
        (Self { words, ..faces }, is_all)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        split(&self.words)
    }
}

fn split(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    std::iter::from_fn(move || {
        let (&count, rest) = words.split_first()?;
        let corners;
        (corners, words) = rest.split_at_checked(count as usize)?;
        Some(corners)
    })
}

/// `None` unless `words` are all triangles. This is most meshes, and it has no branches.
fn index_limit_of_triangles(words: &[u32]) -> Option<usize> {
    let (triangles, []) = words.as_chunks::<4>() else { return None };
    let (mut misfits, mut highest) = (0, [0; 3]);
    for &[count, a, b, c] in triangles {
        misfits |= count ^ 3;
        highest = [highest[0].max(a), highest[1].max(b), highest[2].max(c)];
    }
    let highest = highest[0].max(highest[1]).max(highest[2]);
    (misfits == 0).then_some(if words.is_empty() { 0 } else { highest as usize + 1 })
}

pub(super) struct Indexed {
    pub(super) vectors: Vec<Vec3>,
    pub(super) faces: Faces,
    pub(super) is_miscounted: bool,
}

/// Reads the vectors and the faces. If either count is wrong, the numbers themselves usually show what was meant.
pub(super) fn read(reader: &mut Reader<'_>, what: &str) -> Result<Indexed> {
    let vector_count = lists::count(reader)?;
    let start = reader.clone();
    let vectors: Vec<Vec3> = lists::floats(reader, vector_count);
    let mut face_count = [0];
    let has_faces = vectors.len() == vector_count && reader.integers(&mut face_count) == 1;
    let face_count = face_count[0] as usize;
    let words = lists::remaining_integers(reader, face_count.saturating_mul(4));
    let (faces, is_all) = Faces::new(words, usize::MAX);
    let is_finished = reader.doubles(&mut [0.0]) == 0;
    if (has_faces || vector_count == 0) && is_all && is_finished && faces.count == face_count {
        return Ok(Indexed { vectors, faces, is_miscounted: false });
    }
    let words = faces.words;

    *reader = start;
    let numbers: Vec<f64> = lists::remaining_numbers(reader, 0);
    if let Some(true_count) = find_vector_count(&numbers, vector_count) {
        if true_count == vector_count * 2 {
            return Err(reader
                .error(format!("there are twice as many numbers as {what} need: a comma cannot be a decimal mark")));
        }
        let (floats, rest) = numbers.split_at(true_count * 3);
        let vectors = floats.as_chunks().0.iter().map(|xyz: &[f64; 3]| Vec3::from(xyz.map(|n| n as f32))).collect();
        let words = rest[1..].iter().map(|&word| word as u32).collect();
        return Ok(Indexed { vectors, faces: Faces::new(words, usize::MAX).0, is_miscounted: true });
    }
    if !is_all || faces.count < face_count || vectors.len() < vector_count || !has_faces {
        lists::check_only_miscounted(reader, &format!("the rest of the {what} and their faces"))?;
    }
    if vectors.len() < vector_count || !has_faces && numbers.len() > vector_count * 3 {
        return Err(reader.error(format!("the numbers before here are not {vector_count} {what} and their faces")));
    }
    // Whole faces past the count were meant, but a ragged tail is only surplus.
    let most = if is_all && is_finished { usize::MAX } else { face_count };
    Ok(Indexed { vectors, faces: Faces::new(words, most).0, is_miscounted: has_faces })
}

/// The number of vectors, nearest to `stated`, after which there is a face count and exactly that many sound faces.
fn find_vector_count(numbers: &[f64], stated: usize) -> Option<usize> {
    let whole = |number: f64| (number >= 0.0 && number.fract() == 0.0).then_some(number as usize);
    // For each position: how many faces lead from there exactly to the end, if any do.
    let mut faces_to_end = vec![None; numbers.len() + 1];
    faces_to_end[numbers.len()] = Some(0_u32);
    for (position, corners) in numbers.iter().enumerate().rev().map_while(|(at, &n)| Some((at, whole(n)?))) {
        let after = faces_to_end.get(position.saturating_add(corners).saturating_add(1)).copied().flatten();
        faces_to_end[position] = after.filter(|_| corners >= 3).map(|faces| faces + 1);
    }
    let fits = |&count: &usize| {
        faces_to_end[count * 3 + 1].is_some_and(|faces| faces > 0 && f64::from(faces) == numbers[count * 3])
    };
    (0..numbers.len().div_ceil(3)).filter(fits).min_by_key(|count| count.abs_diff(stated))
}
