//! Telling screens that a class has changed, so that they read it again only then.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use crate::session::{Wake, Wakers};

/// A count of changes, and those who are waiting for the next.
#[derive(Default)]
pub(super) struct Changes {
    count: AtomicU64,
    waiting: Wakers,
}

impl Changes {
    pub(super) fn announce(&self) {
        self.count.fetch_add(1, SeqCst);
        self.waiting.wake_once();
    }
}

/// One screen's interest in some changes.
pub(crate) struct Watch {
    changes: Arc<Changes>,
    wake: Wake,
    seen: Cell<Option<u64>>,
}

impl Watch {
    pub(super) fn new(changes: &Arc<Changes>, wake: &Wake) -> Self {
        Self {
            changes: Arc::clone(changes),
            wake: Arc::clone(wake),
            seen: Cell::new(None),
        }
    }

    /// True the first time, and after each change. Only those who ask are woken by the next
    /// change, so a screen that is covered by another costs nothing.
    pub(crate) fn has_changed(&self) -> bool {
        self.changes.waiting.add(&self.wake);
        let count = Some(self.changes.count.load(SeqCst));
        self.seen.replace(count) != count
    }
}
