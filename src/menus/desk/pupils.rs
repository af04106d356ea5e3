//! A class's roster, its cards and its link.

use super::{DeskPage, deletion_question};
use crate::menus::{Item, ItemKind, Menu, Outcome, Page, Question};
use crate::rooms::classes::Teacher;
use crate::rooms::{Denied, Guest, Visitor};
use crate::store::Store;
use crate::text::count;

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    Add,
    Cards,
    Link(String),
    CopyLink(String),
    ReplaceLink,
    Pupil(Guest),
    ShowCode(Guest),
    Rename(Guest),
    NewCard(Guest),
    Delete(Guest),
}

/// The page on which the roster is kept.
pub(crate) struct PupilsPage {
    visitor: Visitor,
    teacher: Teacher,
    store: Store,
}

impl PupilsPage {
    pub(crate) fn new(visitor: Visitor, teacher: Teacher, store: &Store) -> Self {
        Self {
            visitor,
            teacher,
            store: store.clone(),
        }
    }
}

impl Page for PupilsPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let (class, roster) = (&self.teacher.class, self.teacher.roster()?);
        let command = |choice: Choice, label: &str, about: &str| {
            Item::new(choice, label)
                .about(about)
                .kind(ItemKind::Command)
        };
        let mut items = vec![command(
            Choice::Add,
            "Add pupils",
            "Type or paste their names, or name a file.",
        )];
        if !roster.is_empty() {
            items.push(command(
                Choice::Cards,
                "Save the cards, to print",
                "One page to open in a browser. A card lets a pupil do homework.",
            ));
        }
        if let Some(links) = &self.visitor.links {
            let link = links.to_class(&class.link);
            let about = format!("It opens whatever lesson is on: {link}");
            items.push(command(Choice::Link(link), "The class's link", &about));
        }
        items.extend(
            roster
                .iter()
                .map(|pupil| Item::new(Choice::Pupil(pupil.clone()), &pupil.name)),
        );
        Ok(Menu {
            count: count(roster.len(), "pupil"),
            ..Menu::new(format!("Pupils and cards · {}", class.name), items)
        })
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        Some(match choice {
            Choice::ReplaceLink => Question::YesOrNo(
                "Make a new link for the class? The old one stops working.".into(),
            ),
            Choice::Rename(pupil) => Question::name(
                "Rename",
                "Their marks and their card stay theirs.",
                &pupil.name,
            ),
            Choice::NewCard(Guest { name, .. }) => Question::YesOrNo(format!(
                "Give {name} a new code? The old card stops working, and every device that used it forgets them."
            )),
            Choice::Delete(Guest { name, .. }) => deletion_question(
                &format!("Delete {name} for good, with all their marks and games?"),
                &self.store,
            ),
            _ => return None,
        })
    }

    fn take(&mut self, choice: Choice, typed: &str) -> Result<Outcome<Choice>, Denied> {
        let Self {
            visitor, teacher, ..
        } = self;
        Ok(match choice {
            Choice::Add => Outcome::open(teacher, DeskPage::AddPupils),
            Choice::Cards => {
                let class = teacher
                    .class
                    .name
                    .replace(|c: char| !c.is_alphanumeric(), "-");
                Outcome::Export {
                    name: format!("cards-{class}.html"),
                    text: visitor.cards(teacher)?,
                }
            }
            Choice::Link(link) => {
                let items = [
                    Item::new(Choice::CopyLink(link), "Copy it"),
                    Item::new(Choice::ReplaceLink, "Make a new one"),
                ];
                Outcome::Menu(Menu::new("The class's link", items))
            }
            Choice::CopyLink(text) => Outcome::Copy { text, warning: "" },
            Choice::ReplaceLink => {
                teacher.replace_link()?;
                Outcome::done("The class has a new link.")
            }
            Choice::Pupil(pupil) => {
                let items = [
                    Item::new(Choice::ShowCode(pupil.clone()), "Show their code"),
                    Item::new(Choice::Rename(pupil.clone()), "Rename"),
                    Item::new(Choice::NewCard(pupil.clone()), "Replace a lost card"),
                    Item::new(Choice::Delete(pupil.clone()), "Delete for good"),
                ];
                Outcome::Menu(Menu::new(pupil.name, items))
            }
            Choice::ShowCode(Guest { id, name }) => {
                Outcome::Done(format!("{name}'s code is {}", visitor.desk().code_of(id)?))
            }
            Choice::Rename(pupil) => {
                visitor.rename_pupil(teacher, pupil.id, typed)?;
                Outcome::Changed
            }
            Choice::NewCard(Guest { id, name }) => {
                visitor.desk().revoke_code(id)?;
                Outcome::Done(format!(
                    "{name} has a new code. Save the cards again to print it."
                ))
            }
            Choice::Delete(Guest { id, name }) => {
                visitor.delete_guest(id)?;
                Outcome::Done(format!("{name} is deleted."))
            }
        })
    }
}
