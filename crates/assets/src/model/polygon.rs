//! Cutting polygons into triangles.

use alula_math::{Vec2, Vec3, Vec3A};

/// How many point-in-triangle tests a file may ask for, on top of [`TESTS_PER_CORNER`].
const FREE_TESTS: usize = 100_000_000;
const TESTS_PER_CORNER: usize = 200;

/// Cuts the polygons of one file, concave ones included.
#[derive(Debug, Default)]
pub(crate) struct Triangulator {
    /// The polygon's corners in its own plane, counter-clockwise.
    points: Vec<Vec2>,
    /// For each corner that is not yet cut off, the ones before and after it.
    links: Vec<[usize; 2]>,
    /// The corners that turn inwards, which are the only ones that can spoil an ear.
    dents: Vec<usize>,
    corners_seen: usize,
    tests_done: usize,
}

impl Triangulator {
    /// Calls `emit` with two triangles fewer than there are `corners`, wound as the polygon is. The corners index
    /// `positions`.
    #[inline]
    pub(crate) fn cut(&mut self, positions: &[Vec3], corners: &[u32], mut emit: impl FnMut([u32; 3])) {
        match *corners {
            [] | [_] | [_, _] => {}
            [a, b, c] => emit([a, b, c]),
            [a, b, c, d] => {
                let [pa, pb, pc, pd] = [a, b, c, d].map(|corner| positions[corner as usize].to_vec3a());
                let folds = |a, b, c, d| {
                    let diagonal: Vec3A = c - a;
                    diagonal.cross(b - a).dot(diagonal.cross(d - a)) > 0.0
                };
                let halves = if folds(pa, pb, pc, pd) && !folds(pb, pc, pd, pa) {
                    [[a, b, d], [b, c, d]]
                } else {
                    [[a, b, c], [a, c, d]]
                };
                halves.into_iter().for_each(emit);
            }
            _ => self.clip_ears(positions, corners, &mut |triangle| emit(triangle.map(|index| corners[index]))),
        }
    }

    /// What to tell the user, if some polygons were so intricate that they were only fanned out from one corner.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        self.gave_up().then_some("some concave faces have too many corners to be cut up properly")
    }

    fn gave_up(&self) -> bool {
        self.tests_done > FREE_TESTS + self.corners_seen * TESTS_PER_CORNER
    }

    fn clip_ears(&mut self, positions: &[Vec3], corners: &[u32], emit: &mut dyn FnMut([usize; 3])) {
        let count = corners.len();
        if !self.gave_up() {
            self.corners_seen += count;
        }
        self.flatten(corners.iter().map(|&corner| positions[corner as usize]));
        self.links.clear();
        self.links.extend((0..count).map(|corner| [(corner + count - 1) % count, (corner + 1) % count]));
        let mut dents = std::mem::take(&mut self.dents);
        dents.clear();
        dents.extend((0..count).filter(|&corner| self.turn(corner) <= 0.0));

        let (mut corner, mut left, mut tries) = (1, count, 0);
        while left > 2 {
            let [before, after] = self.links[corner];
            // An outline that crosses itself may have no ear at all.
            if left == 3 || tries > left || self.gave_up() || self.is_ear(corner, &dents) {
                emit([before, corner, after]);
                (self.links[before][1], self.links[after][0]) = (after, before);
                dents.retain(|&dent| dent != corner && (dent != before && dent != after || self.turn(dent) <= 0.0));
                (left, tries) = (left - 1, 0);
            } else {
                tries += 1;
            }
            if self.gave_up() {
                dents.clear();
            }
            self.tests_done += 1 + dents.len();
            corner = after;
        }
        self.dents = dents;
    }

    fn flatten(&mut self, outline: impl Iterator<Item = Vec3> + Clone) {
        let origin = outline.clone().next().unwrap_or_default();
        let outline = outline.map(|position| position - origin);
        let normal: Vec3 = outline.clone().zip(outline.clone().skip(1)).map(|(a, b)| a.cross(b)).sum();
        // Dropping an axis, unlike rotating, keeps corners that are in line exactly in line.
        let axis = normal.abs().max_position();
        let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
        self.points.clear();
        self.points.extend(outline.map(|position| Vec2::new(position[across], position[up] * normal[axis].signum())));
    }

    /// Positive where the outline turns outwards.
    fn turn(&self, corner: usize) -> f32 {
        let [before, after] = self.links[corner].map(|neighbour| self.points[neighbour]);
        (self.points[corner] - before).perp_dot(after - self.points[corner])
    }

    fn is_ear(&self, corner: usize, dents: &[usize]) -> bool {
        let [before, after] = self.links[corner];
        let [a, b, c] = [before, corner, after].map(|corner| self.points[corner]);
        // A corner may be repeated, where a cut joins a hole to the outline.
        let spoils = |point: Vec2| {
            let is_inside =
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(point - from) >= 0.0);
            is_inside && ![a, b, c].contains(&point)
        };
        a == b || b == c || self.turn(corner) > 0.0 && !dents.iter().any(|&dent| spoils(self.points[dent]))
    }
}
