//! Work that is slower than a frame.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::pool::Pool;
use crate::engine::{JobControl, Stopped, TableCache, lock};
use crate::store::Store;

/// Work to be run once, on any thread.
pub(crate) type Task = Box<dyn FnOnce() + Send>;
/// Tells a client that there is something new to look at.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// Where jobs run, and who is woken when one ends.
#[derive(Clone)]
pub(crate) struct Workers {
    run: Arc<dyn Fn(Task) + Send + Sync>,
    pub wake: Wake,
    /// On a server, the threads that all guests share.
    pool: Option<Arc<Pool>>,
    table_cache: Option<Arc<dyn TableCache>>,
    /// Run first in every job, so that a test can put a fault in.
    before_each_job: fn(),
}

impl Workers {
    pub(crate) fn new(run: impl Fn(Task) + Send + Sync + 'static, wake: Wake) -> Self {
        Self {
            run: Arc::new(run),
            wake,
            pool: None,
            table_cache: None,
            before_each_job: || (),
        }
    }

    /// Each job runs at once, in place.
    pub(crate) fn inline() -> Self {
        Self::new(|task| task(), Arc::new(|| ()))
    }

    pub(crate) fn threads(wake: Wake) -> Self {
        Self::new(|task| drop(std::thread::spawn(task)), wake)
    }

    /// A fixed number of threads, which every clone shares.
    pub(crate) fn pool(threads: usize) -> Self {
        let workers = Self {
            pool: Some(Pool::start(threads)),
            ..Self::inline()
        };
        workers.owned_by("")
    }

    /// These workers, with their jobs counted against one owner's share of a pool.
    pub(crate) fn owned_by(&self, owner: &str) -> Self {
        let Some(pool) = self.pool.clone() else {
            return self.clone();
        };
        let owner: Arc<str> = owner.into();
        Self {
            run: Arc::new(move |task| pool.add(Arc::clone(&owner), task)),
            ..self.clone()
        }
    }

    /// With solved tables kept in a store's cache.
    pub(crate) fn caching_in(self, store: &Store) -> Self {
        Self {
            table_cache: Some(store.table_cache()),
            ..self
        }
    }

    pub(crate) fn waking(&self, wake: Wake) -> Self {
        Self {
            wake,
            ..self.clone()
        }
    }

    /// For reading and writing files, which must not wait behind other people's solvers.
    pub(crate) fn for_files(&self) -> Self {
        if self.pool.is_some() {
            Self::inline()
        } else {
            self.clone()
        }
    }

    /// These workers, changed so that starting a job waits for it to end.
    pub(crate) fn blocking(&self) -> Self {
        let run = Arc::clone(&self.run);
        let run_and_wait = move |task: Task| {
            let (done, ended) = channel::<()>();
            run(Box::new(move || {
                task();
                drop(done);
            }));
            _ = ended.recv();
        };
        Self {
            run: Arc::new(run_and_wait),
            ..self.clone()
        }
    }

    /// Runs a job and waits for its result.
    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce(&JobControl) -> Result<T, Stopped> + Send + 'static,
    ) -> Result<T, Stopped> {
        Job::finish(&mut Some(self.blocking().start(work))).unwrap_or(Err(Stopped))
    }

    #[cfg(test)]
    pub(crate) fn failing(self) -> Self {
        Self {
            before_each_job: || panic!("the fault"),
            ..self
        }
    }

    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&JobControl) -> T + Send + 'static,
    ) -> Job<T> {
        let job = Job {
            result: Arc::default(),
            control: Arc::new(JobControl::with(self.table_cache.clone())),
            started: Instant::now(),
        };
        let result = Arc::clone(&job.result);
        let control = Arc::clone(&job.control);
        let wake = Arc::clone(&self.wake);
        let before_each_job = self.before_each_job;
        (self.run)(Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                before_each_job();
                work(&control)
            }));
            *lock(&result) = Some(outcome);
            wake();
        }));
        job
    }
}

/// Work that a worker is doing, and its result when it is done. Dropping it tells the work to stop.
pub(crate) struct Job<T> {
    result: Arc<Mutex<Option<std::thread::Result<T>>>>,
    control: Arc<JobControl>,
    started: Instant,
}

/// How long a job has run, and how far it has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub waited: Duration,
    pub percent: u32,
}

impl<T> Job<T> {
    /// The result, if there is a job in the slot and it has finished. The slot is then empty.
    /// A job's panic unwinds from here, so it ends only whoever was waiting for it.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<T> {
        Some(Self::finish_or_panic(slot)?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Like [`Job::finish`], but a panic is returned as an error.
    pub(crate) fn finish_or_panic(slot: &mut Option<Self>) -> Option<std::thread::Result<T>> {
        let outcome = lock(&slot.as_ref()?.result).take()?;
        *slot = None;
        Some(outcome)
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            waited: self.started.elapsed(),
            percent: self.control.percent(),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// Workers whose jobs wait until a test lets them run.
#[cfg(test)]
#[derive(Clone, Default)]
pub(crate) struct HeldJobs(Arc<Mutex<Vec<Task>>>);

#[cfg(test)]
impl HeldJobs {
    pub(crate) fn workers(&self) -> Workers {
        let tasks = Arc::clone(&self.0);
        Workers::new(move |task| lock(&tasks).push(task), Arc::new(|| ()))
    }

    /// Runs the jobs that are waiting, and returns how many there were.
    pub(crate) fn release(&self) -> usize {
        let tasks = std::mem::take(&mut *lock(&self.0));
        tasks.into_iter().map(|task| task()).count()
    }
}
