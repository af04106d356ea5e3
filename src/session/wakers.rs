//! Waking the clients that are waiting for a change.

use std::sync::{Arc, Mutex};

use super::Wake;
use crate::engine::lock;

/// A set of clients to wake. It has its own lock, so that it can be used from any thread.
#[derive(Clone, Default)]
pub(crate) struct Wakers(Arc<Mutex<Vec<Wake>>>);

impl Wakers {
    pub(crate) fn add(&self, wake: &Wake) {
        let mut all = lock(&self.0);
        if !all.iter().any(|other| Arc::ptr_eq(other, wake)) {
            all.push(Arc::clone(wake));
        }
    }

    pub(crate) fn remove(&self, wake: &Wake) {
        lock(&self.0).retain(|other| !Arc::ptr_eq(other, wake));
    }

    pub(crate) fn wake_all(&self) {
        for wake in lock(&self.0).iter() {
            wake();
        }
    }

    /// Wakes every client and forgets it. Each has to add itself again to be woken next time.
    pub(crate) fn wake_once(&self) {
        for wake in std::mem::take(&mut *lock(&self.0)) {
            wake();
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }
}
