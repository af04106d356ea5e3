//! The pass phrase, and the count of wrong guesses that every way in shares.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use super::ServerData;
use super::limits::WrongPhrases;
use crate::engine::{Seed, lock};

pub(super) const TOO_MANY_GUESSES: &str =
    "There have been too many wrong tries from your address. Wait a minute.";

/// What decides who gets into a server.
pub(crate) struct Gate {
    pub data: Arc<ServerData>,
    /// `None` lets everyone in.
    pub(super) phrase: Option<String>,
    wrong_guesses: Mutex<WrongPhrases>,
}

impl Gate {
    pub(crate) fn new(data: &Arc<ServerData>, phrase: Option<&Seed>) -> Arc<Self> {
        Arc::new(Self {
            data: Arc::clone(data),
            phrase: phrase.map(Seed::to_string),
            wrong_guesses: Mutex::default(),
        })
    }

    /// Whether a phrase that was stored is still good.
    pub(super) fn accepts(&self, stored: Option<&String>) -> bool {
        self.phrase.is_none() || self.phrase.as_ref() == stored
    }

    /// Hears a guess at a secret, unless the address has had too many wrong ones.
    pub(super) fn guess<T>(&self, address: IpAddr, check: impl FnOnce() -> Option<T>) -> Option<T> {
        // Counted before the answer is known, or many guesses at once would all be heard.
        let is_heard = lock(&self.wrong_guesses).try_guess(address);
        is_heard
            .then(check)
            .flatten()
            .inspect(|_| lock(&self.wrong_guesses).forgive(address))
    }

    pub(super) fn is_phrase(&self, address: IpAddr, typed: &str) -> bool {
        self.guess(address, || {
            self.accepts(Some(&Seed::new(typed).to_string()))
                .then_some(())
        })
        .is_some()
    }

    pub(super) fn is_slowed(&self, address: IpAddr) -> bool {
        lock(&self.wrong_guesses).are_used_up(address)
    }

    /// What to say to a guess that failed, which may not have been heard at all.
    pub(super) fn why_not<'a>(&self, address: IpAddr, if_wrong: &'a str) -> &'a str {
        if self.is_slowed(address) {
            TOO_MANY_GUESSES
        } else {
            if_wrong
        }
    }
}
