//! The plan of the crypt: which cells are open, and how far apart they are.

use std::collections::{HashMap, HashSet, VecDeque};

use alula::{Rng, math::IVec2, prelude::*};

/// Cells along a side, and metres along a cell. A cell's Y is the world's Z.
pub(crate) const SIDE: i32 = 13;
const CELL: f64 = 3.0;

pub(crate) const START: IVec2 = IVec2::new(2, 1);
pub(crate) const EXIT: IVec2 = IVec2::new(2, 0);

/// Each is a quarter turn to the left of the last.
pub(crate) const WAYS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X];

pub(crate) fn center(cell: IVec2) -> DVec3 {
    dvec3(cell.x.into(), 0.0, cell.y.into()) * CELL
}

pub(crate) fn cell_at(point: DVec3) -> IVec2 {
    (dvec2(point.x, point.z) / CELL).round().as_ivec2()
}

/// The cells of a square, in the same order on every run, as a replay needs.
pub(crate) fn square(corner: IVec2, side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| corner + IVec2::new(index % side, index / side))
}

pub(crate) struct Maze(HashSet<IVec2>);

impl Maze {
    /// Digs passages between the odd cells, then three halls, then short cuts by which to dodge the warden.
    pub(crate) fn dig(rng: &mut Rng) -> Self {
        let (mut open, mut path) = (HashSet::from([IVec2::ONE, EXIT]), vec![IVec2::ONE]);
        while let Some(&cell) = path.last() {
            let is_new = |to: IVec2| to.min_element() > 0 && to.max_element() < SIDE && !open.contains(&to);
            let ways: Vec<_> = WAYS.into_iter().filter(|&way| is_new(cell + 2 * way)).collect();
            let Some(way) = rng.choice(ways) else {
                path.pop();
                continue;
            };
            open.extend([cell + way, cell + 2 * way]);
            path.push(cell + 2 * way);
        }
        for hall in [[1, 1], [9, 3 + 2 * rng.i32(0..3)], [1 + 2 * rng.i32(0..3), 9]] {
            open.extend(square(hall.into(), 3));
        }
        open.extend(square(IVec2::ONE, SIDE - 2).filter(|cell| cell.element_sum() % 2 == 1 && rng.f32() < 0.25));
        Self(open)
    }

    pub(crate) fn is_open(&self, cell: IVec2) -> bool {
        self.0.contains(&cell)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = IVec2> {
        square(IVec2::ZERO, SIDE).filter(|&cell| self.is_open(cell))
    }

    /// How many moves each open cell is from the nearest of `goals`.
    pub(crate) fn distances(&self, goals: &[IVec2]) -> HashMap<IVec2, u32> {
        let (mut found, mut queue) = (HashMap::new(), goals.iter().map(|&goal| (goal, 0)).collect::<VecDeque<_>>());
        while let Some((cell, moves)) = queue.pop_front() {
            if self.is_open(cell) && !found.contains_key(&cell) {
                found.insert(cell, moves);
                queue.extend(WAYS.map(|way| (cell + way, moves + 1)));
            }
        }
        found
    }

    /// Where to head from one point, to reach another.
    pub(crate) fn waypoint(&self, from: DVec3, to: DVec3) -> DVec3 {
        let moves = self.distances(&[cell_at(to)]);
        let options = WAYS.into_iter().filter_map(|way| moves.get_key_value(&(cell_at(from) + way)));
        let next = options.min_by_key(|(_, moves)| **moves).filter(|_| cell_at(from) != cell_at(to));
        next.map_or(to, |(&cell, _)| center(cell))
    }
}
