//! Support for long computations: reporting progress, stopping them and caching their results.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Locks a mutex even if it is poisoned. No panic leaves the data behind one half-changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The error of a computation that ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The search was stopped, or is too large, so it has no answer.")]
pub(crate) struct Stopped;

/// A computation's stop flag, progress and cache, shared with whoever waits for it.
#[derive(Default)]
pub(crate) struct JobControl {
    stopped: AtomicBool,
    percent: AtomicU32,
    table_cache: Option<Arc<dyn TableCache>>,
}

/// Storage that keeps slow results from one launch to the next. It may lose any of them.
pub(crate) trait TableCache: Send + Sync {
    /// Exactly the bytes that were kept under this name, or `None`.
    fn fetch(&self, name: &str) -> Option<Vec<u8>>;
    fn keep(&self, name: &str, bytes: &[u8]);
}

impl JobControl {
    pub(crate) fn with(table_cache: Option<Arc<dyn TableCache>>) -> Self {
        Self {
            table_cache,
            ..Self::default()
        }
    }

    /// Fetches a result from the table cache, or else computes it and stores it there.
    pub(crate) fn cached<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        work: impl FnOnce() -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let Some(table_cache) = &self.table_cache else {
            return work();
        };
        if let Some(known) = table_cache
            .fetch(name)
            .and_then(|bytes| postcard::from_bytes(&bytes).ok())
        {
            return Ok(known);
        }
        let result = work()?;
        if let Ok(bytes) = postcard::to_stdvec(&result) {
            table_cache.keep(name, &bytes);
        }
        Ok(result)
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.stopped.load(Relaxed) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Records progress, and fails if the job has been told to stop.
    pub(crate) fn report(&self, done: usize, total: usize) -> Result<(), Stopped> {
        self.percent
            .store((done * 100 / total.max(1)).min(100) as u32, Relaxed);
        self.check()
    }

    pub(crate) fn percent(&self) -> u32 {
        self.percent.load(Relaxed)
    }
}

/// A result that is worked out once and shared by every clone. It is not part of a game's
/// state, so all memos are equal.
pub(crate) struct Memo<T>(Arc<Slot<T>>);

/// The storage that the clones of a [`Memo`] share. It is empty until the result is known.
type Slot<T> = Mutex<Option<Arc<T>>>;

impl<T> Memo<T> {
    pub(crate) fn get_or_try<E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let mut slot = lock(&self.0);
        if let Some(known) = &*slot {
            return Ok(Arc::clone(known));
        }
        Ok(Arc::clone(slot.insert(Arc::new(work()?))))
    }

    pub(crate) fn get_or(&self, work: impl FnOnce() -> T) -> Arc<T> {
        let Ok(known) = self.get_or_try(|| Ok::<T, std::convert::Infallible>(work()));
        known
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memo")
    }
}

/// An in-memory cache of solver results that many games share. Each result is kept for as long as
/// some game holds its [`Memo`].
pub(crate) struct SolverCache<K, T>(Mutex<Vec<(K, Weak<Slot<T>>)>>);

impl<K: PartialEq, T> SolverCache<K, T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(crate) fn memo(&self, key: K) -> Memo<T> {
        let mut memos = lock(&self.0);
        memos.retain(|(_, slot)| slot.strong_count() > 0);
        if let Some(slot) = memos
            .iter()
            .find(|(other, _)| *other == key)
            .and_then(|(_, slot)| slot.upgrade())
        {
            return Memo(slot);
        }
        let memo = Memo::default();
        memos.push((key, Arc::downgrade(&memo.0)));
        memo
    }
}
