//! What can be hit, and which of it each aircraft is after.

use alula::math::DVec3;

use super::Sortie;
use crate::content::{Side, TargetKind};

/// Seconds within which one more press of "next target" carries on the same round.
const ROUND_OF_MARKS: f64 = 2.0;

/// Something that can be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// An index into [`Sortie::planes`].
    Plane(usize),
    /// An index into [`Sortie::targets`].
    Target(usize),
}

/// A balloon or a truck.
#[derive(Clone, Debug)]
pub struct Target {
    /// What it is.
    pub kind: TargetKind,
    /// Its middle.
    pub position: DVec3,
    /// The compass bearing that it faces, in radians.
    pub heading: f64,
    /// The damage that it can still take.
    pub health: f64,
}

impl Target {
    /// The radius of the ball that stands for it.
    pub(crate) fn radius(&self) -> f64 {
        match self.kind {
            TargetKind::Balloon => 9.0,
            TargetKind::Truck => 6.0,
        }
    }
}

impl Sortie {
    /// Everything that is still there to be hit.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let planes = (0..self.planes.len()).filter(|index| self.planes[*index].is_flying()).map(Mark::Plane);
        planes.chain((0..self.targets.len()).filter(|index| self.targets[*index].health > 0.0).map(Mark::Target))
    }

    /// Whether an aircraft on `side` should shoot at that.
    pub(crate) fn is_hostile(&self, mark: Mark, side: Side) -> bool {
        match mark {
            Mark::Plane(index) => self.planes[index].side != side,
            Mark::Target(_) => side == Side::Friend,
        }
    }

    /// A mark's position, velocity and radius.
    pub(crate) fn locate(&self, mark: Mark) -> (DVec3, DVec3, f64) {
        match mark {
            Mark::Plane(index) => {
                (self.planes[index].position(), self.planes[index].velocity(), self.planes[index].radius())
            }
            Mark::Target(index) => (self.targets[index].position, DVec3::ZERO, self.targets[index].radius()),
        }
    }

    /// Lets go of the player's mark. Presses in quick succession go round every mark before one comes up again.
    pub(super) fn pass_over_mark(&mut self) {
        let is_last =
            self.passed_over.len() + 1 >= self.marks().filter(|mark| self.is_hostile(*mark, Side::Friend)).count();
        if is_last || self.seconds > self.passed_over_at + ROUND_OF_MARKS {
            self.passed_over.clear();
        }
        self.passed_over.extend(self.planes[0].mark);
        self.passed_over_at = self.seconds;
    }

    /// Keeps an aircraft's mark on something alive, preferring what is near and ahead.
    pub(super) fn choose_mark(&mut self, index: usize, opportunist: bool) {
        let plane = &self.planes[index];
        let is_choosing = index == 0 && self.passed_over_at == self.seconds;
        let effort = |mark: Mark| {
            let offset = self.locate(mark).0 - plane.position();
            let loyalty = match plane.mark == Some(mark) {
                _ if is_choosing && self.passed_over.contains(&mark) => 1e3,
                true if opportunist && matches!(mark, Mark::Plane(_)) => 0.4,
                true => 0.0,
                false => 1.0,
            };
            (offset.length() + 400.0) * (1.6 - offset.normalize_or_zero().dot(plane.course())) * loyalty
        };
        let hostile = self.marks().filter(|mark| self.is_hostile(*mark, plane.side));
        let mark = hostile.min_by(|a, b| effort(*a).total_cmp(&effort(*b)));
        if mark != plane.mark {
            (self.planes[index].mark, self.planes[index].lock) = (mark, 0.0);
        }
    }
}
