//! One asset in the cache: loading, loaded, or being loaded again.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use anyhow::{Result, anyhow};

use super::{
    AssetFile,
    files::{Sources, Stamp},
    live::{Value, Version},
    workers::Workers,
};

pub(super) type Loader = fn(&AssetFile) -> Result<Value>;

/// The outcome of one try, and the files whose edit would call for another.
type Attempt = (Result<Value>, Vec<Stamp>);

pub(super) struct Entry {
    name: PathBuf,
    load: Loader,
    current: Weak<Version>,
    /// Holds a preloaded asset, or its error, until somebody asks for it.
    unclaimed: Option<Result<Arc<Version>>>,
    loading: Option<Receiver<Attempt>>,
    stamps: Vec<Stamp>,
    broken_edit: Option<String>,
}

impl Entry {
    pub(super) fn new(name: &Path, load: Loader) -> Self {
        let name = name.to_owned();
        Self { name, load, current: Weak::new(), unclaimed: None, loading: None, stamps: Vec::new(), broken_edit: None }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.loading.is_none() && self.unclaimed.is_none() && self.current.strong_count() == 0
    }

    pub(super) fn start(&mut self, sources: &Sources, workers: &mut Workers) {
        let (name, sources, (done, loading)) = (self.name.clone(), sources.clone(), mpsc::channel());
        let load = self.load;
        workers.run(move || drop(done.send(attempt(&name, load, &sources))));
        self.loading = Some(loading);
    }

    pub(super) fn claim(&mut self, sources: &Sources) -> Result<Arc<Version>> {
        if let Some(live) = self.current.upgrade() {
            self.unclaimed = None;
            return Ok(live);
        }
        self.unclaimed.take().unwrap_or_else(|| {
            let preloaded = self.loading.take().and_then(|loading| loading.recv().ok());
            self.accept(preloaded.unwrap_or_else(|| attempt(&self.name, self.load, sources)))
        })
    }

    fn accept(&mut self, (result, stamps): Attempt) -> Result<Arc<Version>> {
        // While an editor replaces a file it may be missing, and must still be watched.
        if !stamps.is_empty() {
            self.stamps = stamps;
        }
        let live = Version::new(result?);
        self.current.upgrade().inspect(|older| older.replace(&live));
        (self.current, self.broken_edit) = (Arc::downgrade(&live), None);
        Ok(live)
    }

    /// Takes in a finished load. Returns whether the entry is still wanted.
    pub(super) fn poll(&mut self) -> bool {
        let attempt = match self.loading.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return !self.is_idle(),
            Some(Ok(attempt)) => attempt,
            Some(Err(_)) => (Err(anyhow!("the loader of {} panicked", self.name.display())), Vec::new()),
        };
        let is_preload = self.is_preloading();
        self.loading = None;
        match self.accept(attempt) {
            result if is_preload => self.unclaimed = Some(result),
            Ok(_) => tracing::info!("reloaded {}", self.name.display()),
            Err(error) => {
                let message = format!("{error:#}");
                if self.broken_edit.as_ref() != Some(&message) {
                    tracing::warn!("{message}");
                }
                self.broken_edit = Some(message);
            }
        }
        true
    }

    pub(super) fn reload_if_edited(&mut self, sources: &Sources, workers: &mut Workers) {
        if self.loading.is_none() && self.stamps.iter().any(Stamp::is_stale) {
            self.start(sources, workers);
        }
    }

    pub(super) fn is_preloading(&self) -> bool {
        self.loading.is_some() && self.current.strong_count() == 0
    }

    pub(super) fn broken_edit(&self) -> Option<&str> {
        self.broken_edit.as_deref()
    }
}

fn attempt(name: &Path, load: Loader, sources: &Sources) -> Attempt {
    let _span = tracing::debug_span!("load", name = %name.display()).entered();
    match AssetFile::find(name, sources) {
        Ok(file) => (load(&file), file.stamps.into_inner().unwrap_or_default()),
        Err(error) => (Err(error), Vec::new()),
    }
}
