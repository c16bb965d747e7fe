//! One asset in the cache: loading, loaded, or being loaded again.

use std::{
    any::Any,
    path::{Path, PathBuf},
    sync::{
        Weak,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use anyhow::{Result, anyhow};

use super::{
    Asset, AssetFile, Live,
    files::{Sources, Stamp},
    live::Version,
    workers::Workers,
};

/// The outcome of one try, and the files whose edit would call for another.
type Attempt<T> = (Result<T>, Vec<Stamp>);

pub(super) struct Entry<T> {
    name: PathBuf,
    current: Weak<Version<T>>,
    /// Holds a preloaded asset, or its error, until somebody asks for it.
    unclaimed: Option<Result<Live<T>>>,
    loading: Option<Receiver<Attempt<T>>>,
    stamps: Vec<Stamp>,
    broken_edit: Option<String>,
}

/// What the cache does with an entry of any type.
pub(super) trait AnyEntry: Any {
    /// Takes in a finished load. Returns whether the entry is still wanted.
    fn poll(&mut self) -> bool;
    fn reload_if_edited(&mut self, sources: &Sources, workers: &mut Workers);
    fn is_preloading(&self) -> bool;
    fn broken_edit(&self) -> Option<&str>;
}

impl<T: Asset> Entry<T> {
    pub(super) fn new(name: &Path) -> Self {
        let name = name.to_owned();
        Self { name, current: Weak::new(), unclaimed: None, loading: None, stamps: Vec::new(), broken_edit: None }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.loading.is_none() && self.unclaimed.is_none() && self.current.strong_count() == 0
    }

    pub(super) fn start(&mut self, sources: &Sources, workers: &mut Workers) {
        let (name, sources, (done, loading)) = (self.name.clone(), sources.clone(), mpsc::channel());
        workers.run(move || drop(done.send(attempt(&name, &sources))));
        self.loading = Some(loading);
    }

    pub(super) fn claim(&mut self, sources: &Sources) -> Result<Live<T>> {
        if let Some(live) = Live::upgrade(&self.current) {
            self.unclaimed = None;
            return Ok(live);
        }
        self.unclaimed.take().unwrap_or_else(|| {
            let preloaded = self.loading.take().and_then(|loading| loading.recv().ok());
            self.accept(preloaded.unwrap_or_else(|| attempt(&self.name, sources)))
        })
    }

    fn accept(&mut self, (result, stamps): Attempt<T>) -> Result<Live<T>> {
        // While an editor replaces a file it may be missing, and must still be watched.
        if !stamps.is_empty() {
            self.stamps = stamps;
        }
        let live = Live::new(result?);
        Live::upgrade(&self.current).inspect(|older| older.replace(&live));
        (self.current, self.broken_edit) = (live.downgrade(), None);
        Ok(live)
    }
}

impl<T: Asset> AnyEntry for Entry<T> {
    fn poll(&mut self) -> bool {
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

    fn reload_if_edited(&mut self, sources: &Sources, workers: &mut Workers) {
        if self.loading.is_none() && self.stamps.iter().any(Stamp::is_stale) {
            self.start(sources, workers);
        }
    }

    fn is_preloading(&self) -> bool {
        self.loading.is_some() && self.current.strong_count() == 0
    }

    fn broken_edit(&self) -> Option<&str> {
        self.broken_edit.as_deref()
    }
}

fn attempt<T: Asset>(name: &Path, sources: &Sources) -> Attempt<T> {
    let _span = tracing::debug_span!("load", name = %name.display()).entered();
    match AssetFile::find(name, sources) {
        Ok(file) => (T::load(&file), file.stamps.into_inner().unwrap_or_default()),
        Err(error) => (Err(error), Vec::new()),
    }
}
