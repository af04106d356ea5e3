//! One person's stay on a server, on one device.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::database::{DeviceUse, Dismiss};
use super::dismissal::Dismissal;
use super::sign_in::SignIn;
use crate::engine::{PersonId, lock};
use crate::rooms::{Account, Denied, Guest, Leaving, Visitor};
use crate::session::Wake;
use crate::store::Store;

/// A guest who has been let in. Dropping it counts them out.
pub(crate) struct Visit {
    sign_in: SignIn,
    pub guest: Guest,
    dismiss: Dismiss,
    has_phrase: Arc<AtomicBool>,
    leaving: Mutex<Option<Leaving>>,
}

impl Visit {
    /// Has the device remember the person. `dismiss` is called if the host sends them away.
    pub(crate) fn begin(
        sign_in: &SignIn,
        person: PersonId,
        dismiss: Dismiss,
    ) -> Result<Arc<Self>, Denied> {
        let (gate, database) = (&sign_in.gate, sign_in.database());
        // First, so that a ban which comes meanwhile finds them.
        lock(&database.presence).arrive(person, &dismiss);
        let mut visit = Self {
            sign_in: sign_in.clone(),
            guest: Guest {
                id: person,
                name: String::new(),
            },
            dismiss,
            has_phrase: Arc::default(),
            leaving: Mutex::default(),
        };
        let profile = database
            .profile(person)?
            .filter(|profile| !profile.is_banned);
        let profile = profile.ok_or_else(|| Denied(Dismissal::Banned.to_string()))?;
        let device = sign_in.remembered()?;
        visit.has_phrase.store(
            sign_in.has_phrase(&device) || gate.accepts(profile.phrase.as_ref()),
            Relaxed,
        );
        visit.guest = profile.guest;
        let before = device
            .people
            .into_iter()
            .find(|(known, _)| known.guest.id == person)
            .map(|(_, used)| used);
        let first_login = before.as_ref().and_then(|used| used.login.clone());
        // An empty one is from `me+CODE`, which says nothing of the name that they usually give.
        let login = first_login
            .or(sign_in.login.clone())
            .filter(|login| !login.is_empty());
        let used = DeviceUse {
            phrase: gate.phrase.clone(),
            login,
        };
        // A failure has been logged, and means only that the phrase or the code is asked for again.
        if let Some(key) = sign_in
            .device
            .as_ref()
            .filter(|_| before.as_ref() != Some(&used))
        {
            _ = database.remember_use(key, person, &used);
        }
        if sign_in.has_typed_phrase {
            _ = visit.remember_phrase();
        }
        Ok(Arc::new(visit))
    }

    fn remember_phrase(&self) -> std::io::Result<()> {
        let sign_in = &self.sign_in;
        sign_in.gate.phrase.as_ref().map_or(Ok(()), |phrase| {
            sign_in
                .database()
                .remember_phrase(self.guest.id, sign_in.device.as_ref(), phrase)
        })
    }

    pub(crate) fn visitor(self: &Arc<Self>, wake: Wake) -> Visitor {
        let mut visitor = Visitor::new(&self.sign_in.gate.data.rooms, self.guest.clone(), wake);
        visitor.account = Some(Arc::clone(self) as Arc<dyn Account>);
        visitor.invited_to.clone_from(&self.sign_in.invited_to);
        visitor
    }

    /// The guest's own settings and games.
    pub(crate) fn store(&self, wake: Wake) -> Store {
        self.sign_in
            .gate
            .data
            .guest_store(&self.guest, &self.has_phrase, wake)
    }

    /// Whether the guest has asked to hand the device on, and how.
    pub(super) fn leaving(&self) -> Option<Leaving> {
        *lock(&self.leaving)
    }
}

impl Account for Visit {
    fn code(&self) -> Result<String, Denied> {
        Ok(self.sign_in.database().shown_code(self.guest.id)?)
    }

    fn replace_code(&self) -> Result<String, Denied> {
        self.sign_in.database().replace_code(self.guest.id)?;
        self.code()
    }

    fn return_line(&self) -> String {
        // A failure has been logged.
        let Ok(Some(profile)) = self.sign_in.database().profile(self.guest.id) else {
            return "Your code cannot be read just now.".into();
        };
        let (name, code) = (profile.guest.name, profile.code);
        match self.sign_in.login {
            Some(_) => format!(
                "To come back as {name} from any computer, give this as your user name: me+{code}"
            ),
            None => format!(
                "To come back as {name} on any device, give this code in place of a name: {code}"
            ),
        }
    }

    fn has_phrase(&self) -> bool {
        self.has_phrase.load(Relaxed)
    }

    fn give_phrase(&self, typed: &str) -> Result<(), Denied> {
        let SignIn { gate, address, .. } = &self.sign_in;
        if !gate.is_phrase(*address, typed) {
            return Err(Denied(
                gate.why_not(*address, "That is not the pass phrase.")
                    .into(),
            ));
        }
        self.has_phrase.store(true, Relaxed);
        Ok(self.remember_phrase()?)
    }

    fn leave(&self, how: Leaving) -> Result<(), Denied> {
        if let (Leaving::SigningOut, Some(key)) = (how, &self.sign_in.device) {
            self.sign_in.database().forget_on(key, self.guest.id)?;
        }
        *lock(&self.leaving) = Some(how);
        Ok(())
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let data = &self.sign_in.gate.data;
        let mut presence = lock(&data.database.presence);
        presence.depart(self.guest.id, &self.dismiss);
        // A page comes back by itself after a reload or a lost network.
        if self.sign_in.login.is_none() {
            presence.expect(self.guest.id);
        }
        drop(presence);
        data.forget_absent_newcomers();
    }
}
