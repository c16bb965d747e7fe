//! The threads that load in the background.

use std::{
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex,
        mpsc::{self, Sender},
    },
    thread,
};

type Job = Box<dyn FnOnce() + Send>;

/// They start with the first job and end when this is dropped.
#[derive(Default)]
pub(super) struct Workers(Option<Sender<Job>>);

impl Workers {
    pub(super) fn run(&mut self, job: impl FnOnce() + Send + 'static) {
        self.0.get_or_insert_with(start).send(Box::new(job)).ok();
    }
}

fn start() -> Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(8) {
        let queue = queue.clone();
        let next = move || queue.lock().ok()?.recv().ok();
        thread::spawn(move || std::iter::from_fn(next).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job)))));
    }
    jobs
}
