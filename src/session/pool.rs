//! A server's worker threads, shared out so that no one guest can take them all.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::job::Task;
use crate::engine::lock;

/// The most jobs of one owner that run at once. A second lets a hint pass a long review.
const MOST_EACH: usize = 2;

/// The jobs that are waiting, and the owners of those that are running.
#[derive(Default)]
struct Queue {
    waiting: VecDeque<(Arc<str>, Task)>,
    running: Vec<Arc<str>>,
}

impl Queue {
    /// Takes the oldest job whose owner has a thread to spare.
    fn start_next(&mut self) -> Option<(Arc<str>, Task)> {
        let may_run = |owner: &Arc<str>| {
            self.running.iter().filter(|other| *other == owner).count() < MOST_EACH
        };
        let place = self.waiting.iter().position(|(owner, _)| may_run(owner))?;
        let (owner, task) = self.waiting.remove(place)?;
        self.running.push(Arc::clone(&owner));
        Some((owner, task))
    }
}

/// A fixed number of threads, which last as long as the process.
#[derive(Default)]
pub(super) struct Pool {
    queue: Mutex<Queue>,
    has_changed: Condvar,
}

impl Pool {
    pub(super) fn start(threads: usize) -> Arc<Self> {
        let pool: Arc<Self> = Arc::default();
        for _ in 0..threads {
            let pool = Arc::clone(&pool);
            std::thread::spawn(move || pool.work());
        }
        pool
    }

    pub(super) fn add(&self, owner: Arc<str>, task: Task) {
        lock(&self.queue).waiting.push_back((owner, task));
        self.has_changed.notify_one();
    }

    fn work(&self) -> ! {
        // Each job's parallel parts stay on this thread. In rayon's shared pool, a quick job would wait
        // behind another guest's slow one, as it still does if this fails.
        let _own_pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build();
        let mut queue = lock(&self.queue);
        loop {
            let Some((owner, task)) = queue.start_next() else {
                queue = self
                    .has_changed
                    .wait(queue)
                    .unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(queue);
            task();
            queue = lock(&self.queue);
            if let Some(place) = queue.running.iter().position(|other| *other == owner) {
                queue.running.swap_remove(place);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn one_owners_jobs_leave_a_thread_for_another_and_all_run_in_the_end() {
        let pool = Pool::start(MOST_EACH + 1);
        let (done, finished) = channel();
        let gates: Vec<_> = (0..8)
            .map(|_| {
                let (open, gate) = channel::<()>();
                let done = done.clone();
                pool.add(
                    "hog".into(),
                    Box::new(move || {
                        _ = gate.recv();
                        done.send("hog").unwrap();
                    }),
                );
                open
            })
            .collect();
        pool.add("ana".into(), Box::new(move || done.send("ana").unwrap()));
        assert_eq!(finished.recv(), Ok("ana"));
        drop(gates);
        assert_eq!(finished.iter().count(), 8);
    }
}
