//! The people on a server who are in no class, or who are banned.

use super::deletion_question;
use crate::menus::{Item, Menu, Outcome, Page, Question};
use crate::rooms::{Denied, Guest, Visitor};
use crate::store::Store;
use crate::text::count;

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    Guest(Guest),
    LiftBan(Guest),
    Delete(Guest),
}

/// The page on which a ban is lifted, or a guest is deleted.
pub(crate) struct GuestsPage {
    visitor: Visitor,
    store: Store,
}

impl GuestsPage {
    pub(crate) fn new(visitor: Visitor, store: &Store) -> Self {
        Self {
            visitor,
            store: store.clone(),
        }
    }
}

impl Page for GuestsPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let desk = self.visitor.desk();
        let (banned, mut others) = (desk.banned()?, desk.guests()?);
        others.retain(|guest| !banned.contains(guest));
        let item = |guest: &Guest| Item::new(Choice::Guest(guest.clone()), &guest.name);
        let items = banned
            .iter()
            .map(|guest| item(guest).detail("banned"))
            .chain(others.iter().map(item));
        Ok(Menu {
            count: count(banned.len() + others.len(), "guest"),
            if_empty: "Nobody else has played here.",
            ..Menu::new("Other guests", items)
        })
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        let Choice::Delete(Guest { name, .. }) = choice else {
            return None;
        };
        Some(deletion_question(
            &format!("Delete {name} for good, with all their games?"),
            &self.store,
        ))
    }

    fn take(&mut self, choice: Choice, _: &str) -> Result<Outcome<Choice>, Denied> {
        Ok(match choice {
            Choice::Guest(guest) => {
                let is_banned = self.visitor.desk().banned()?.contains(&guest);
                let lift =
                    is_banned.then(|| Item::new(Choice::LiftBan(guest.clone()), "Let them back"));
                let delete = Item::new(Choice::Delete(guest.clone()), "Delete for good");
                Outcome::Menu(Menu::new(guest.name, lift.into_iter().chain([delete])))
            }
            Choice::LiftBan(Guest { id, name }) => {
                self.visitor.lift_ban(id)?;
                Outcome::Done(format!("{name} may come back."))
            }
            Choice::Delete(Guest { id, name }) => {
                self.visitor.delete_guest(id)?;
                Outcome::Done(format!("{name} is deleted."))
            }
        })
    }
}
