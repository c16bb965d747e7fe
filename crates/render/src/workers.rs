//! Makes things off the frame's thread, the most urgent first.

use std::{
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use crate::Result;

/// Threads that make a value for each key that is wanted. They end when this is dropped.
pub(crate) struct Workers<K, V> {
    shared: Arc<Shared<K, V>>,
    wanted: Vec<(f32, K)>,
    done: Vec<(K, V)>,
}

struct Shared<K, V> {
    board: Mutex<Board<K, V>>,
    changed: Condvar,
    make: Box<dyn Fn(K) -> V + Send + Sync>,
}

struct Board<K, V> {
    /// The most urgent is last.
    wanted: Vec<(f32, K)>,
    running: Vec<K>,
    done: Vec<(K, V)>,
    closed: bool,
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + 'static> Workers<K, V> {
    /// Starts up to `most_threads`, leaving a core for the frame.
    pub(crate) fn new(name: &str, most_threads: usize, make: impl Fn(K) -> V + Send + Sync + 'static) -> Self {
        let board = Board { wanted: Vec::new(), running: Vec::new(), done: Vec::new(), closed: false };
        let shared = Arc::new(Shared { board: Mutex::new(board), changed: Condvar::new(), make: Box::new(make) });
        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        for _ in 0..spare_cores.clamp(1, most_threads) {
            let shared = shared.clone();
            let work = move || {
                // On Linux this lowers one thread alone, so that on few cores a burst of work does not stretch a frame.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::nice(5);
                shared.work_until(|board| board.closed);
            };
            if let Err(error) = thread::Builder::new().name(name.into()).spawn(work) {
                tracing::warn!("no thread for {name}, so they will be late: {error}");
            }
        }
        Self { shared, wanted: Vec::new(), done: Vec::new() }
    }

    /// Drops the work that has not begun. Each frame starts so, and asks anew for what it still lacks.
    pub(crate) fn forget(&self) {
        self.shared.lock().wanted.clear();
    }

    /// Asks for a key at the next [`exchange`](Self::exchange). Lower ranks are made first.
    pub(crate) fn want(&mut self, key: K, rank: f32) {
        self.wanted.push((rank, key));
    }

    /// Hands over the work, and gives `receive` what is done. With `wait`, that is all that was asked for.
    pub(crate) fn exchange(&mut self, wait: bool, mut receive: impl FnMut(K, V) -> Result<()>) -> Result<()> {
        let mut board = self.shared.lock();
        self.wanted.retain(|(_, key)| !board.knows(key));
        board.wanted.append(&mut self.wanted);
        board.wanted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        if !board.wanted.is_empty() {
            self.shared.changed.notify_all();
        }
        if wait {
            drop(board);
            self.shared.work_until(|board| board.wanted.is_empty() && board.running.is_empty());
            board = self.shared.lock();
        }
        mem::swap(&mut board.done, &mut self.done);
        drop(board);
        self.done.drain(..).try_for_each(|(key, value)| receive(key, value))
    }
}

impl<K, V> Drop for Workers<K, V> {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_all();
    }
}

impl<K: PartialEq, V> Board<K, V> {
    fn knows(&self, key: &K) -> bool {
        self.running.contains(key)
            || self.wanted.iter().any(|it| it.1 == *key)
            || self.done.iter().any(|it| it.0 == *key)
    }
}

impl<K, V> Shared<K, V> {
    fn lock(&self) -> MutexGuard<'_, Board<K, V>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Clone + PartialEq, V> Shared<K, V> {
    fn work_until(&self, finished: impl Fn(&Board<K, V>) -> bool) {
        let mut board = self.lock();
        while !finished(&board) {
            let Some((_, key)) = board.wanted.pop() else {
                board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            board.running.push(key.clone());
            drop(board);
            // A panic has been printed by now, and must not leave a frame waiting for ever.
            let value = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| (self.make)(key.clone())));
            board = self.lock();
            board.running.retain(|running| *running != key);
            board.done.extend(value.ok().map(|value| (key, value)));
            self.changed.notify_all();
        }
    }
}
