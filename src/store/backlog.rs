//! Saves that failed, kept after their game or table is left so that they can be tried again.

use std::io;
use std::sync::{Arc, Mutex};

use super::{Claim, Store};
use crate::engine::lock;

/// One save, which can be tried any number of times.
pub(super) type Save = Box<dyn Fn() -> io::Result<()> + Send>;

struct Postponed {
    what: &'static str,
    save: Save,
    /// Held, so that no other copy goes on from the older file meanwhile.
    _claim: Option<Claim>,
}

#[derive(Clone, Default)]
pub(super) struct Backlog(Arc<Mutex<Vec<Postponed>>>);

impl Backlog {
    /// Tries a save again, and keeps it if it still fails.
    pub(super) fn retry(&self, what: &'static str, save: Save, claim: Option<Claim>) {
        if save().is_err() {
            lock(&self.0).push(Postponed { what, save, _claim: claim });
        }
    }
}

impl Store {
    /// Tries every failed save again. Returns what to tell the player if any still fails.
    pub(crate) fn retry_failed_saves(&self) -> Option<String> {
        let mut save_error = None;
        lock(&self.backlog.0).retain(|postponed| {
            let Err(error) = (postponed.save)() else { return false };
            save_error =
                Some(format!("The latest changes to a {} are not saved: {error}.", postponed.what));
            true
        });
        save_error
    }
}
