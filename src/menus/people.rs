//! The opener's list of the people in their room, and what can be done about each.

use super::page::{Item, Menu, Outcome, Page, Question, TextQuestion};
use crate::rooms::{Denied, RoomConnection, RoomKind, RoomPerson, RoomState, Ruling};

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    Person(RoomPerson),
    Rule(RoomPerson, Ruling),
}

/// The page on which people are renamed, removed and let back.
pub(crate) struct PeoplePage(pub RoomConnection);

impl PeoplePage {
    fn rulings(&self, person: &RoomPerson) -> Menu<Choice> {
        let mut rulings = if person.is_removed {
            vec![(Ruling::Allow, "Let them back")]
        } else {
            vec![
                (Ruling::Rename(String::new()), "Rename"),
                (Ruling::Remove, "Remove from the room"),
            ]
        };
        if self.0.is_host() {
            rulings.push((Ruling::Ban, "Remove from the server"));
        }
        let item = |(ruling, label): (Ruling, &str)| {
            Item::new(Choice::Rule(person.clone(), ruling), label)
        };
        Menu::new(&person.name, rulings.into_iter().map(item))
    }

    fn removal(&self, name: &str, place: &str, way_back: &str) -> Question {
        let room = self.0.view();
        let seat = match (room.kind, room.state) {
            (RoomKind::Table, RoomState::Playing) => {
                " The computer then plays their seat, and its moves stand."
            }
            _ => "",
        };
        Question::YesOrNo(format!(
            "Remove {name} from {place}?{seat} You can let them back {way_back}."
        ))
    }
}

impl Page for PeoplePage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let mut people = self.0.view().people;
        people.sort_by_key(|person| person.is_removed);
        let item =
            |person: &RoomPerson| {
                Item::new(Choice::Person(person.clone()), &person.name)
                    .detail(if person.is_removed { "removed" } else { "" })
            };
        Ok(Menu::new("People", people.iter().map(item)))
    }

    fn has_changed(&mut self) -> bool {
        true
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        let Choice::Rule(RoomPerson { name, .. }, ruling) = choice else {
            return None;
        };
        match ruling {
            Ruling::Allow => None,
            Ruling::Remove => Some(self.removal(name, "the room", "from here")),
            Ruling::Ban => Some(self.removal(name, "the server", "from here, or from the desk")),
            Ruling::Rename(_) => {
                let help = if self.0.is_host() {
                    "It becomes their name on this server."
                } else {
                    "It is what they are called in this room."
                };
                Some(Question::Text(
                    TextQuestion::new("Rename", help).with("New name", "", ""),
                ))
            }
        }
    }

    fn take(&mut self, choice: Choice, typed: &str) -> Result<Outcome<Choice>, Denied> {
        match choice {
            Choice::Person(person) => return Ok(Outcome::Menu(self.rulings(&person))),
            Choice::Rule(person, Ruling::Rename(_)) => {
                self.0.rule(person.id, Ruling::Rename(typed.into()))?
            }
            Choice::Rule(person, ruling) => self.0.rule(person.id, ruling)?,
        }
        Ok(Outcome::Changed)
    }
}
