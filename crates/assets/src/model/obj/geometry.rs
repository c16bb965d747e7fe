//! The positions, texture coordinates, normals and faces of a file, as it lists them.

use alula_math::{Vec2, Vec3};

use super::statement::Statement;
use crate::model::Cause;

/// Stands for an index that a corner leaves out.
pub(super) const ABSENT: u32 = u32::MAX;
const KINDS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// Indices of a position, a texture coordinate and a normal.
pub(super) type Corner = [u32; 3];

#[derive(Default)]
pub(super) struct Geometry {
    pub(super) positions: Vec<Vec3>,
    /// For the positions up to the last that has one, as written.
    pub(super) colors: Vec<Option<Vec3>>,
    pub(super) uvs: Vec<Vec2>,
    pub(super) normals: Vec<Vec3>,
    pub(super) corners: Vec<Corner>,
    /// Where each face ends in `corners`.
    pub(super) face_ends: Vec<u32>,
    /// For each kind, the highest number that a face has used, and on which line. Faces may come before what they use.
    highest: [(i64, usize); 3],
}

impl Geometry {
    /// Takes in a `v`.
    pub(super) fn add_position(&mut self, statement: &Statement) -> Result<(), Cause> {
        let ([x, y, z, r, g, b], count) = statement.numbers(3)?;
        if count == 6 {
            self.colors.resize(self.positions.len(), None);
            self.colors.push(Some(Vec3::new(r, g, b)));
        }
        self.positions.push(Vec3::new(x, y, z));
        Ok(())
    }

    /// Takes in an `f`, whose corners are each `1`, `1/2`, `1//3` or `1/2/3`. Returns whether it has enough of them.
    pub(super) fn add_face(&mut self, face: &Statement) -> Result<bool, Cause> {
        let (start, counts, mut rest) = (self.corners.len(), self.counts(), face.rest.as_bytes());
        while rest.first().is_some_and(|&byte| byte != b'#') {
            let mut corner = [ABSENT; 3];
            for kind in 0..3 {
                let number;
                (number, rest) = split_index(rest);
                let has_more = kind < 2 && rest.first() == Some(&b'/');
                if !has_more && rest.first().is_some_and(|&byte| byte > b' ') || kind == 0 && number == 0 {
                    return Err(format!("a face's {} is not a whole number from 1", KINDS[kind]).into());
                }
                let index = if number < 0 { counts[kind] as i64 + number } else { number - 1 };
                if index < 0 && number < 0 && (kind == 0 || counts[kind] > 0) {
                    return Err(out_of_range(kind, number, counts[kind]).into());
                }
                if number > self.highest[kind].0 {
                    self.highest[kind] = (number, face.line);
                }
                corner[kind] = u32::try_from(index).unwrap_or(ABSENT);
                if !has_more {
                    break;
                }
                rest = &rest[1..];
            }
            self.corners.push(corner);
            while let [..=b' ', after @ ..] = rest {
                rest = after;
            }
        }
        let is_face = self.corners.len() >= start + 3;
        if is_face {
            self.face_ends.push(self.corners.len() as u32)
        } else {
            self.corners.truncate(start)
        }
        Ok(is_face)
    }

    /// Fails unless the file defines all that its faces use.
    pub(super) fn check(&mut self) -> Result<(), Cause> {
        if self.positions.is_empty() {
            return Err("it is not an OBJ model: it has no vertices".into());
        }
        for (kind, (count, (number, line))) in self.counts().into_iter().zip(self.highest).enumerate() {
            if count == 0 && number > 0 {
                // Some writers index what they then leave out altogether.
                self.corners.iter_mut().for_each(|corner| corner[kind] = ABSENT);
            } else if number > count as i64 {
                return Err(format!("line {line}: {}", out_of_range(kind, number, count)).into());
            }
        }
        Ok(())
    }

    /// The range of `corners` that a face has.
    pub(super) fn face(&self, index: usize) -> std::ops::Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.face_ends[before] as usize)..self.face_ends[index] as usize
    }

    fn counts(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }
}

fn out_of_range(kind: usize, number: i64, count: usize) -> String {
    format!("a face uses {} {number}, but they run from 1 to {count}", KINDS[kind])
}

/// The whole number that `text` starts with, or 0, and all after it.
#[inline(always)]
fn split_index(text: &[u8]) -> (i64, &[u8]) {
    let (sign, mut rest) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let mut number = 0_i64;
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && number <= u32::MAX.into()
    {
        (number, rest) = (number * 10 + i64::from(digit - b'0'), after);
    }
    (sign * number, rest)
}
