//! What an SSH client proves while it logs in, by its keys, its user name and the pass phrase.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use super::database::{Device, DeviceKey};
use super::guest::Arrival;
use super::sign_in::SignIn;
use super::state::ServerState;
use crate::engine::{PersonId, lock};
use crate::rooms::classes::{AssignmentId, Digits};
use crate::rooms::names;
use crate::rooms::return_code::{code_in, split_user_name};

const MOST_LONE_KEYS: usize = 1000;
/// In characters. A name is cut shorter still once it has been tidied.
const LONGEST_USER_NAME: usize = 100;

/// What one SSH connection has proved so far.
pub(super) struct Credentials {
    state: Arc<ServerState>,
    /// Its device is a key that has been here before if the client has one, and otherwise its first.
    sign_in: SignIn,
    device: Device,
    user: Option<String>,
    /// Whose the code that was given is, or else what to tell the visitor. `None` if there was none.
    code: Option<Result<PersonId, String>>,
    /// The lesson whose digits were given in place of the pass phrase.
    lesson: Option<AssignmentId>,
    is_host: bool,
}

impl Credentials {
    pub(super) fn new(state: &Arc<ServerState>, address: IpAddr) -> Self {
        Self {
            state: Arc::clone(state),
            sign_in: SignIn::new(&state.gate, address, None),
            device: Device::default(),
            user: None,
            code: None,
            lesson: None,
            is_host: false,
        }
    }

    /// Runs a query away from the thread that carries the connections.
    async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&SignIn) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let sign_in = self.sign_in.clone();
        tokio::task::spawn_blocking(move || query(&sign_in)).await?
    }

    /// A wrong code counts against the address as a wrong phrase does.
    pub(super) async fn give_user_name(&mut self, user: &str) -> io::Result<()> {
        let user: String = user.chars().take(LONGEST_USER_NAME).collect();
        if self.user.as_ref() == Some(&user) {
            return Ok(());
        }
        let (name, code) = split_user_name(&user);
        self.sign_in.login = Some(if code.is_some() {
            String::new()
        } else {
            names::likeness(&names::tidy(name))
        });
        self.code = match code.map(str::to_owned) {
            Some(code) => Some(self.ask(move |sign_in| sign_in.give_code(&code)).await?),
            None => None,
        };
        self.user = Some(user);
        Ok(())
    }

    /// Takes a key that has been verified. Returns whether to ask the client for any others first.
    ///
    /// A client offers its keys in an order of its own, so a new one may come before the one that
    /// is known. But a script's client may be unable to go on to anything else. So an open server
    /// asks only if the name is a stored guest's, and only once for a client that then gave up.
    pub(super) async fn give_key(&mut self, key: DeviceKey) -> io::Result<bool> {
        if key == self.state.own_key {
            self.is_host = true;
            return Ok(false);
        }
        let asked = key.clone();
        let device = self
            .ask(move |sign_in| sign_in.database().device(&asked))
            .await?;
        let is_known = device.is_known();
        let is_lone = lock(&self.state.lone_keys).contains(&key);
        if self.sign_in.device.is_none() || is_known && !self.device.is_known() {
            (self.sign_in.device, self.device) = (Some(key), device);
        }
        if is_known || self.code.is_some() {
            return Ok(false);
        }
        let name = self.user.clone().unwrap_or_default();
        Ok(self.state.gate.phrase.is_some()
            || !is_lone
                && self
                    .ask(move |sign_in| sign_in.database().taken_name(&name))
                    .await?
                    .is_some())
    }

    /// Called if the connection ends without logging in.
    pub(super) fn note_giving_up(&self) {
        if let Some(key) = self
            .sign_in
            .device
            .as_ref()
            .filter(|_| !self.device.is_known())
        {
            let mut lone_keys = lock(&self.state.lone_keys);
            if lone_keys.len() >= MOST_LONE_KEYS {
                lone_keys.pop_front();
            }
            lone_keys.push_back(key.clone());
        }
    }

    pub(super) fn needs_phrase(&self) -> bool {
        let (sign_in, device) = (&self.sign_in, &self.device);
        !(self.is_host
            || matches!(self.code, Some(Ok(_)))
            || sign_in.has_phrase(device)
            || device
                .people
                .iter()
                .any(|known| sign_in.may_carry_on(device, known)))
    }

    /// Whether the phrase is right, or is not needed. As on the page, a code will do, and so will
    /// a lesson's digits for that lesson.
    pub(super) async fn give_phrase(&mut self, given: &str) -> io::Result<bool> {
        if !self.needs_phrase() {
            return Ok(true);
        }
        if let Some(digits) = Digits::typed(given) {
            let lesson = self.ask(move |sign_in| sign_in.give_digits(digits)).await?;
            self.lesson = lesson.ok();
            return Ok(self.lesson.is_some());
        }
        // A code is tried first, or a right one would count as a wrong phrase.
        if let Some(code) = code_in(given).map(str::to_owned)
            && let Ok(owner) = self.ask(move |sign_in| sign_in.give_code(&code)).await?
        {
            self.code = Some(Ok(owner));
            return Ok(true);
        }
        Ok(self.sign_in.give_phrase(given))
    }

    pub(super) fn is_slowed(&self) -> bool {
        self.state.gate.is_slowed(self.sign_in.address)
    }

    /// A code comes before a key.
    pub(super) fn arrival(&self) -> Arrival {
        let (sign_in, user) = (self.sign_in.clone(), self.user.clone().unwrap_or_default());
        match self.code.clone() {
            _ if self.is_host => Arrival::Host(user),
            _ if let Some(lesson) = self.lesson => Arrival::InLesson(sign_in, lesson),
            Some(Ok(person)) => Arrival::Known(sign_in, person),
            Some(Err(why)) => Arrival::Refused(why),
            None => Arrival::Named(sign_in, user),
        }
    }
}
