//! A loaded asset that follows edits to its file.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock, Weak},
};

/// A shared asset. It dereferences to the newest version that loaded without an error.
///
/// The asset is freed when the last clone is dropped.
pub struct Live<T>(Arc<Version<T>>);

/// Versions form a chain that only grows, which is what lets a plain reference stay valid across a reload.
pub(super) struct Version<T> {
    value: Arc<T>,
    next: OnceLock<Arc<Version<T>>>,
}

impl<T> Live<T> {
    /// A value that has no file.
    pub fn new(value: impl Into<Arc<T>>) -> Self {
        Self(Arc::new(Version { value: value.into(), next: OnceLock::new() }))
    }

    /// Whether it has been reloaded since this handle last asked. Use it to rebuild what was made from the asset.
    pub fn changed(&mut self) -> bool {
        self.take_change().is_some()
    }

    /// Like [`changed`](Self::changed), but gives the version that this handle last saw.
    pub(crate) fn take_change(&mut self) -> Option<Arc<T>> {
        let newest = self.0.next.get().map(|_| self.newest().clone())?;
        Some(std::mem::replace(&mut self.0, newest).value.clone())
    }

    /// The newest version, which stays as it is.
    pub fn snapshot(&self) -> Arc<T> {
        self.newest().value.clone()
    }

    fn newest(&self) -> &Arc<Version<T>> {
        std::iter::successors(Some(&self.0), |version| version.next.get()).last().unwrap_or(&self.0)
    }

    pub(super) fn replace(&self, newer: &Self) {
        self.newest().next.get_or_init(|| newer.0.clone());
    }

    pub(super) fn downgrade(&self) -> Weak<Version<T>> {
        Arc::downgrade(&self.0)
    }

    pub(super) fn upgrade(weak: &Weak<Version<T>>) -> Option<Self> {
        weak.upgrade().map(Self)
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Live<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.newest().value
    }
}
