//! Working out who a connection is, from its keys, its user name and the pass phrase.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use super::database::{Database, Login};
use super::return_code::split_user_name;
use super::state::ServerState;
use crate::engine::{Seed, lock};
use crate::rooms::{GuestId, RoomCode};

const MOST_LONE_KEYS: usize = 1000;
/// In characters. A name is cut shorter still once it has been tidied.
const LONGEST_USER_NAME: usize = 100;

/// What a user name's code turned out to be.
enum Code {
    None,
    Right(Login),
    /// With the line to tell the visitor.
    Wrong(String),
}

/// Who a connection has been let in as.
pub(super) struct Identity {
    pub guest: GuestId,
    /// The name that they would like.
    pub name: String,
    /// A key to remember as theirs.
    pub key: Option<GuestId>,
    /// Whether they have no key, and so need their code to come back.
    pub is_keyless: bool,
    /// The one room that they may be in, if they came by its link with no pass phrase.
    pub only_room: Option<RoomCode>,
}

/// What one connection has proved so far.
pub(super) struct Credentials {
    state: Arc<ServerState>,
    address: IpAddr,
    user: Option<String>,
    code: Code,
    /// A key that has been here before if the client has one, and otherwise its first.
    key: Option<(GuestId, Option<Login>)>,
    /// Given to a visitor with no key and no code.
    fresh_id: GuestId,
}

impl Credentials {
    pub(super) fn new(state: &Arc<ServerState>, address: IpAddr) -> Self {
        Self {
            state: Arc::clone(state),
            address,
            user: None,
            code: Code::None,
            key: None,
            fresh_id: GuestId::keyless(rand::random()),
        }
    }

    /// Runs a query away from the thread that carries the connections.
    async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let database = Arc::clone(&self.state.data.database);
        tokio::task::spawn_blocking(move || query(&database)).await?
    }

    /// A wrong code counts against the address as a wrong phrase does.
    pub(super) async fn give_user_name(&mut self, user: &str) -> io::Result<()> {
        let user: String = user.chars().take(LONGEST_USER_NAME).collect();
        if self.user.as_ref() == Some(&user) {
            return Ok(());
        }
        let code = split_user_name(&user).1.map(str::to_owned);
        self.user = Some(user);
        self.code = Code::None;
        let Some(code) = code else { return Ok(()) };
        // Counted before the wait for the answer, or many guesses at once would all be heard.
        if !lock(&self.state.wrong_phrases).try_guess(self.address) {
            self.code = Code::Wrong(TOO_MANY_GUESSES.into());
            return Ok(());
        }
        let wrong =
            format!("No guest has the code {code}. Check it, or give just a name to start afresh.");
        self.code = match self
            .ask(move |database| database.login_by_code(&code))
            .await?
        {
            Some(login) => {
                lock(&self.state.wrong_phrases).forgive(self.address);
                Code::Right(login)
            }
            None => Code::Wrong(wrong),
        };
        Ok(())
    }

    /// Takes a key that has been verified. Returns whether to ask the client for any others first.
    ///
    /// A client offers its keys in an order of its own, so a new one may come before the one that
    /// is known. But a script's client may be unable to go on to anything else. So an open server
    /// asks only if the name is a stored guest's, and only once for a client that then gave up.
    pub(super) async fn give_key(&mut self, key: GuestId) -> io::Result<bool> {
        let login = if key == self.state.own_key {
            Some(Login {
                guest: GuestId::host(),
                phrase: self.state.phrase.as_ref().map(Seed::to_string),
            })
        } else {
            let key = key.clone();
            self.ask(move |database| database.login_by_key(&key))
                .await?
        };
        let is_known = login.is_some();
        let is_lone = lock(&self.state.lone_keys).contains(&key);
        if self
            .key
            .as_ref()
            .is_none_or(|(_, earlier)| is_known && earlier.is_none())
        {
            self.key = Some((key, login));
        }
        if is_known || !matches!(self.code, Code::None) {
            return Ok(false);
        }
        let name = self.name().to_owned();
        Ok(self.state.phrase.is_some()
            || !is_lone && self.ask(move |database| database.has_name(&name)).await?)
    }

    /// Called if the connection ends without logging in.
    pub(super) fn note_giving_up(&self) {
        if let Some((key, None)) = &self.key {
            let mut lone_keys = lock(&self.state.lone_keys);
            if lone_keys.len() >= MOST_LONE_KEYS {
                lone_keys.pop_front();
            }
            lone_keys.push_back(key.clone());
        }
    }

    fn name(&self) -> &str {
        split_user_name(self.user.as_deref().unwrap_or_default()).0
    }

    fn logins(&self) -> impl Iterator<Item = &Login> {
        let by_code = match &self.code {
            Code::Right(login) => Some(login),
            Code::None | Code::Wrong(_) => None,
        };
        by_code
            .into_iter()
            .chain(self.key.as_ref().and_then(|(_, login)| login.as_ref()))
    }

    pub(super) fn needs_phrase(&self) -> bool {
        let Some(phrase) = &self.state.phrase else {
            return false;
        };
        !self
            .logins()
            .any(|login| login.phrase == Some(phrase.to_string()))
    }

    /// Whether the phrase is right, or is not needed.
    pub(super) fn give_phrase(&self, given: &str) -> bool {
        !self.needs_phrase() || self.guess(|| self.state.phrase == Some(Seed::new(given)))
    }

    /// Whether the server has a name for this visitor already.
    pub(super) async fn is_stored_guest(&self) -> io::Result<bool> {
        let Some(guest) = self.logins().next().map(|login| login.guest.clone()) else {
            return Ok(false);
        };
        self.ask(move |database| Ok(database.profile(&guest)?.is_some()))
            .await
    }

    /// Hears a guess at a secret, unless the address has had too many wrong ones.
    pub(super) fn guess(&self, is_right: impl FnOnce() -> bool) -> bool {
        let mut wrong_phrases = lock(&self.state.wrong_phrases);
        let is_right = wrong_phrases.try_guess(self.address) && is_right();
        if is_right {
            wrong_phrases.forgive(self.address);
        }
        is_right
    }

    /// A code comes before a key. An error is the line to tell the visitor.
    pub(super) fn identity(&self) -> Result<Identity, String> {
        if let Code::Wrong(line) = &self.code {
            return Err(line.clone());
        }
        let key = self.key.as_ref().map(|(key, _)| key);
        let guest = self
            .logins()
            .next()
            .map(|login| &login.guest)
            .or(key)
            .unwrap_or(&self.fresh_id);
        // A key that is another guest's stays theirs, as on a computer that a class shares.
        let is_anothers = self
            .key
            .as_ref()
            .and_then(|(_, login)| login.as_ref())
            .is_some_and(|login| login.guest != *guest);
        let own_key = if is_anothers || guest.is_host() {
            None
        } else {
            key.cloned()
        };
        Ok(Identity {
            guest: guest.clone(),
            name: self.name().into(),
            is_keyless: own_key.is_none() && !guest.is_host(),
            key: own_key,
            only_room: None,
        })
    }
}

pub(super) const TOO_MANY_GUESSES: &str =
    "There have been too many wrong tries from your address. Wait a minute.";
