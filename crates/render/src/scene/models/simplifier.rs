//! Makes large models' levels of detail off the frame's thread. Until then they are drawn whole.

use std::{
    rc::{Rc, Weak},
    sync::Arc,
};

use super::{
    geometry::Geometry,
    levels::{Levels, Original},
};
use crate::{Result, workers::Workers};

#[derive(Clone)]
struct Job(Arc<Original>);

impl PartialEq for Job {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
pub(super) struct Simplifier {
    /// Started for the first large model.
    workers: Option<Workers<Job, Levels>>,
    waiting: Vec<(Job, Weak<Geometry>)>,
}

impl Simplifier {
    /// The work starts at the next [`collect`](Self::collect).
    pub(super) fn add(&mut self, original: Original, geometry: &Rc<Geometry>) {
        let job = Job(Arc::new(original));
        let start = || Workers::new("levels of detail", 4, |job: Job| job.0.simplify());
        self.workers.get_or_insert_with(start).want(job.clone(), 0.0);
        self.waiting.push((job, Rc::downgrade(geometry)));
    }

    /// Gives `receive` the levels that are done, for geometry that is still in use. With `wait`, that is all of them.
    pub(super) fn collect(
        &mut self,
        wait: bool,
        mut receive: impl FnMut(&Geometry, Levels) -> Result<()>,
    ) -> Result<()> {
        let Some(workers) = self.workers.as_mut().filter(|_| !self.waiting.is_empty()) else { return Ok(()) };
        workers.exchange(wait, |job, levels| {
            let done = self.waiting.extract_if(.., |(waiting, _)| *waiting == job).next();
            done.and_then(|(_, geometry)| geometry.upgrade()).map_or(Ok(()), |geometry| receive(&geometry, levels))
        })
    }
}
