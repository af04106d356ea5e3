//! Work that is slower than a frame.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::screen::Context;
use crate::engine::{Remark, Tone, Watch};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(200);

/// Runs jobs on threads that wake the loop or, by default, at once and in place.
#[derive(Clone, Default)]
pub(crate) struct Workers(Option<Arc<dyn Fn() + Send + Sync>>);

impl Workers {
    pub(crate) fn threads(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }
}

/// Dropping a job tells it to stop.
pub(crate) struct Job<T> {
    result: Arc<Mutex<Option<T>>>,
    watch: Arc<Watch>,
    started: Duration,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(
        context: &Context,
        work: impl FnOnce(&Watch) -> T + Send + 'static,
    ) -> Self {
        let job = Self { result: Arc::default(), watch: Arc::default(), started: context.now };
        let result = Arc::clone(&job.result);
        let watch = Arc::clone(&job.watch);
        let run = move || {
            let value = work(&watch);
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        };
        match context.workers.0.clone() {
            None => run(),
            Some(wake) => drop(std::thread::spawn(move || {
                run();
                wake();
            })),
        }
        job
    }

    /// The result, if there is a job in the slot and it has finished. The slot is then empty.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<T> {
        let value = slot.as_ref()?.result.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        *slot = None;
        Some(value)
    }

    /// What to tell a player who has been waiting for a while.
    pub(crate) fn progress(slot: &Option<Self>, doing: &str, context: &Context) -> Option<Remark> {
        let job = slot.as_ref()?;
        let waited = context.now.saturating_sub(job.started);
        let spinner = ['|', '/', '-', '\\'][waited.as_millis() as usize / 120 % 4];
        let percent = Some(job.watch.percent())
            .filter(|&percent| percent > 0)
            .map(|percent| format!(" {percent}%"));
        (waited >= PATIENCE)
            .then(|| Tone::Plain.say(format!("{spinner} {doing}{}", percent.unwrap_or_default())))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.watch.stop();
    }
}
