//! Who is connected, and forgetting those who left without storing anything.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Database, column, execute};
use crate::engine::{PersonId, lock};
use crate::rooms::names;
use crate::serve::dismissal::Dismissal;

/// How long a newcomer's page has to come back, after a reload or a lost network.
const TIME_TO_RETURN: Duration = Duration::from_mins(10);

/// Ends one visit.
pub(crate) type Dismiss = Arc<dyn Fn(Dismissal) + Send + Sync>;

/// The visits that are going on, and the people who are expected back.
#[derive(Default)]
pub(in crate::serve) struct Presence {
    visits: HashMap<PersonId, Vec<Dismiss>>,
    expected_until: HashMap<PersonId, Instant>,
}

impl Presence {
    pub(in crate::serve) fn arrive(&mut self, person: PersonId, visit: &Dismiss) {
        self.expected_until.remove(&person);
        self.visits
            .entry(person)
            .or_default()
            .push(Arc::clone(visit));
    }

    pub(in crate::serve) fn depart(&mut self, person: PersonId, visit: &Dismiss) {
        let visits = self.visits.entry(person).or_default();
        visits.retain(|other| !Arc::ptr_eq(other, visit));
        if visits.is_empty() {
            self.visits.remove(&person);
        }
    }

    /// Keeps someone for a while, although they are not connected.
    pub(in crate::serve) fn expect(&mut self, person: PersonId) {
        self.expected_until
            .insert(person, Instant::now() + TIME_TO_RETURN);
    }

    pub(super) fn dismiss(&self, person: PersonId, why: Dismissal) {
        for dismiss in self.visits.get(&person).into_iter().flatten() {
            dismiss(why);
        }
    }
}

impl Database {
    fn newcomers(&self) -> io::Result<Vec<PersonId>> {
        self.read(|database| column(database, "SELECT id FROM people WHERE NOT is_kept", []))
    }

    /// Their pages may have outlasted the last server.
    pub(super) fn expect_newcomers_back(&self) -> io::Result<()> {
        let newcomers = self.newcomers()?;
        let mut presence = lock(&self.presence);
        newcomers
            .into_iter()
            .for_each(|person| presence.expect(person));
        Ok(())
    }

    /// It must wait until all that they did has been stored.
    pub(in crate::serve) fn forget_absent_newcomers(&self) -> io::Result<()> {
        let mut absent = self.newcomers()?;
        let mut presence = lock(&self.presence);
        presence
            .expected_until
            .retain(|_, until| Instant::now() < *until);
        absent.retain(|person| !presence.expected_until.contains_key(person));
        self.forget_unless_here(absent, &presence)
    }

    /// Someone who has left and stored nothing has no more right to a name than the next to ask.
    pub(super) fn release_name(&self, wish: &str) -> io::Result<()> {
        let likeness = names::likeness(&names::tidy(wish));
        let holders = self.read(|database| {
            column(
                database,
                "SELECT id FROM people WHERE likeness = ? AND NOT is_kept",
                [likeness],
            )
        })?;
        // While saves are failing, they may have played something that is still to be stored.
        if lock(&self.problem).is_some() {
            return Ok(());
        }
        self.forget_unless_here(holders, &lock(&self.presence))
    }

    fn forget_unless_here(
        &self,
        mut newcomers: Vec<PersonId>,
        presence: &Presence,
    ) -> io::Result<()> {
        newcomers.retain(|person| !presence.visits.contains_key(person));
        if newcomers.is_empty() {
            return Ok(());
        }
        self.write(|database| {
            let forget = |person: &PersonId| {
                execute(
                    database,
                    "DELETE FROM people WHERE id = ? AND NOT is_kept",
                    [person],
                )
            };
            newcomers.iter().try_for_each(forget)
        })
    }
}
