//! Changing who is playing.

use super::page::{Item, ItemKind, Menu, Outcome, Page, Question};
use crate::engine::seat_name;
use crate::rooms::Denied;
use crate::store::{Person, Store};

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    HandTo(Person),
    Add,
}

/// The page that lists the other people who play here.
pub(crate) struct PlayersPage {
    store: Store,
    others: Vec<Person>,
}

impl PlayersPage {
    pub(crate) fn new(store: &Store, others: Vec<Person>) -> Self {
        Self {
            store: store.clone(),
            others,
        }
    }
}

impl Page for PlayersPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let others = self
            .others
            .iter()
            .map(|other| Item::new(Choice::HandTo(other.clone()), &other.name));
        let add = Item::new(Choice::Add, "A new player").kind(ItemKind::Command);
        Ok(Menu::new("Who is playing?", others.chain([add])))
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        (*choice == Choice::Add)
            .then(|| Question::name("A new player", "They have their own games and records.", ""))
    }

    fn take(&mut self, choice: Choice, typed: &str) -> Result<Outcome<Choice>, Denied> {
        let Store { players, games, .. } = &self.store;
        let changed = match choice {
            Choice::HandTo(other) => players.hand_to(&other),
            Choice::Add if typed.trim().is_empty() => Err("Type a name.".into()),
            Choice::Add => players.add(&seat_name(typed, 0), &games.history()),
        };
        changed.map(|()| Outcome::Close).map_err(Denied)
    }
}
