//! A loaded asset that follows edits to its file.

use std::{
    any::Any,
    marker::PhantomData,
    ops::Deref,
    sync::{Arc, OnceLock},
};

/// An asset of any type. The cache works on these, so that it is compiled once and not again in every game.
pub(super) type Value = Arc<dyn Any + Send + Sync>;

/// Versions form a chain that only grows, which is what lets a plain reference stay valid across a reload.
pub(super) struct Version {
    value: Value,
    next: OnceLock<Arc<Self>>,
}

impl Version {
    pub(super) fn new(value: Value) -> Arc<Self> {
        Arc::new(Self { value, next: OnceLock::new() })
    }

    pub(super) fn replace(self: &Arc<Self>, newer: &Arc<Self>) {
        self.newest().next.get_or_init(|| newer.clone());
    }

    fn newest(self: &Arc<Self>) -> &Arc<Self> {
        std::iter::successors(Some(self), |version| version.next.get()).last().unwrap_or(self)
    }
}

/// A shared asset. It dereferences to the newest version that loaded without an error.
///
/// The asset is freed when the last clone is dropped.
pub struct Live<T>(Arc<Version>, PhantomData<Arc<T>>);

const SAME_TYPE: &str = "every version of an asset has its type";

impl<T: Any + Send + Sync> Live<T> {
    /// A value that has no file.
    pub fn new(value: impl Into<Arc<T>>) -> Self {
        Self::of(Version::new(value.into()))
    }

    /// Whether it has been reloaded since this handle last asked. Use it to rebuild what was made from the asset.
    pub fn changed(&mut self) -> bool {
        self.take_change().is_some()
    }

    /// The newest version, which stays as it is.
    pub fn snapshot(&self) -> Arc<T> {
        self.0.newest().value.clone().downcast().expect(SAME_TYPE)
    }

    /// Like [`changed`](Self::changed), but gives the version that this handle last saw.
    pub(crate) fn take_change(&mut self) -> Option<Arc<T>> {
        let newest = self.0.next.get()?.newest().clone();
        std::mem::replace(&mut self.0, newest).value.clone().downcast().ok()
    }

    pub(super) fn of(version: Arc<Version>) -> Self {
        Self(version, PhantomData)
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Any> Deref for Live<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.newest().value.downcast_ref().expect(SAME_TYPE)
    }
}
