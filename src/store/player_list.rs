//! The players of a home, as `players.toml` holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Config, Person};
use crate::engine::{BadSetup, FORMAT, PersonId, Player, Seat, SeatOwners, is_unnamed, seat_name};

/// What the settings say of the players.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct NamedInSettings {
    names: Vec<String>,
    faces: BTreeMap<String, i64>,
}

/// Everyone who plays at one computer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerList {
    format: u32,
    /// The first is playing. There is always one, once the settings have been taken in.
    pub players: Vec<Person>,
    /// As they were last taken in, so that only a change to them overrules the list.
    #[serde(default)]
    settings: NamedInSettings,
}

impl PlayerList {
    pub(super) fn of(players: Vec<Person>) -> Self {
        Self {
            format: FORMAT,
            players,
            settings: NamedInSettings::default(),
        }
    }

    /// Adds those whom the settings name, in that order. Nobody is taken off.
    pub(super) fn take_in(&mut self, config: &Config) {
        let now = NamedInSettings {
            names: config.names.clone(),
            faces: config.faces.clone(),
        };
        let before = std::mem::replace(&mut self.settings, now);
        if before.names != config.names {
            let named = config
                .names
                .iter()
                .enumerate()
                .filter(|(seat, name)| *seat == 0 || !name.is_empty());
            for name in named.rev().map(|(_, name)| seat_name(name, 0)) {
                let id = self.answering_to(&name).unwrap_or_else(|| self.add(&name));
                self.put_first(id);
            }
        }
        if self.players.is_empty() {
            self.add(&seat_name("", 0));
        }
        for (name, face) in &config.faces {
            if before.faces.get(name) != Some(face)
                && let Some(id) = self.answering_to(name)
            {
                self.change(id, |person| {
                    person.chosen_face = usize::try_from(*face).ok()
                });
            }
        }
    }

    pub(super) fn get(&self, id: PersonId) -> Option<&Person> {
        self.players.iter().find(|person| person.id == id)
    }

    pub(super) fn change(&mut self, id: PersonId, change: impl FnOnce(&mut Person)) {
        if let Some(person) = self.players.iter_mut().find(|person| person.id == id) {
            change(person);
        }
    }

    /// Whoever has exactly this name, or else once had it.
    fn answering_to(&self, name: &str) -> Option<PersonId> {
        let now = self.players.iter().find(|person| person.name == name);
        let once = || {
            self.players
                .iter()
                .find(|person| person.former_names.iter().any(|former| former == name))
        };
        now.or_else(once).map(|person| person.id)
    }

    /// Whose a stored thing is. One with an id that is nobody's here goes by its name.
    pub(super) fn recognise(&self, id: PersonId, name: &str) -> PersonId {
        match self.get(id) {
            Some(_) => id,
            None => self.answering_to(name).unwrap_or(id),
        }
    }

    pub(super) fn add(&mut self, name: &str) -> PersonId {
        let mut id = PersonId::of_first_named(name);
        while self.get(id).is_some() {
            id = PersonId(rand::random());
        }
        self.players.push(Person::new(id, name));
        id
    }

    /// Adds someone whom only the records have known.
    pub(super) fn include(&mut self, person: &Person) {
        if self.get(person.id).is_none() {
            self.players.push(person.clone());
        }
    }

    pub(super) fn put_first(&mut self, id: PersonId) {
        self.players.sort_by_key(|person| person.id != id);
    }

    /// Makes someone the player. Whoever was goes last, so that changing again comes to everyone.
    pub(super) fn hand_to(&mut self, id: PersonId) {
        if self.players[0].id != id {
            self.players.rotate_left(1);
            self.put_first(id);
        }
    }

    pub(super) fn rename(&mut self, id: PersonId, name: &str) {
        self.change(id, |person| {
            let former: String = std::mem::replace(&mut person.name, name.into());
            if former != name && !person.former_names.contains(&former) {
                person.former_names.push(former);
            }
        });
    }

    /// The player of a name that was typed, who is added if need be.
    pub(super) fn find_or_add(&mut self, name: &str, unlisted: &[Person]) -> PersonId {
        let Some(known) = called(name, self.players.iter().chain(unlisted)).cloned() else {
            return self.add(name);
        };
        self.include(&known);
        known.id
    }

    /// Gives each named seat of a new game to a player. The first person's seat is the present
    /// player's, unless it has another's name, who then becomes the player.
    pub(super) fn seat(
        &mut self,
        seats: &mut [Player],
        unlisted: &[Person],
    ) -> Result<SeatOwners, BadSetup> {
        let present: Person = self.players[0].clone();
        let people: Vec<usize> = (0..seats.len())
            .filter(|&seat| seats[seat].is_person())
            .collect();
        let is_seated = people.iter().any(|&seat| {
            called(&seats[seat].name, &self.players).is_some_and(|person| person.id == present.id)
        });
        if let Some(&first) = people.first().filter(|_| !is_seated) {
            let name: &mut String = &mut seats[first].name;
            if is_unnamed(name) {
                name.clone_from(&present.name);
            } else if present.is_nameless()
                && called(name, self.players.iter().chain(unlisted)).is_none()
            {
                self.rename(present.id, name);
            } else {
                let id = self.find_or_add(name, unlisted);
                self.hand_to(id);
            }
        }
        let mut owners = SeatOwners::default();
        for seat in people {
            let name: &mut String = &mut seats[seat].name;
            if is_unnamed(name) && *name != self.players[0].name {
                continue;
            }
            let id = self.find_or_add(name, unlisted);
            self.change(id, |person| name.clone_from(&person.name));
            if owners.iter().any(|(_, other)| other == id) {
                return Err(BadSetup(format!("Two players are called {name}.")));
            }
            owners.set(Seat(seat), Some(id));
        }
        Ok(owners)
    }
}

/// Whoever has a name, in any case. An older home may have both Ben and ben.
pub(super) fn called<'a>(
    name: &str,
    people: impl IntoIterator<Item = &'a Person>,
) -> Option<&'a Person> {
    let alike = people
        .into_iter()
        .filter(|person| person.name.to_lowercase() == name.to_lowercase());
    alike.min_by_key(|person| person.name != name)
}
