//! The teacher's word lists.

use super::DeskPage;
use crate::menus::{Item, ItemKind, Menu, Outcome, Page, Question};
use crate::rooms::classes::Teacher;
use crate::rooms::{Denied, SavedList, Visitor};
use crate::text::count;

/// Each list is known by its name.
#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    New,
    List(String),
    Change(String),
    Share(String),
    Delete(String),
}

/// The page that has a row for each list.
pub(crate) struct ListsPage {
    visitor: Visitor,
    teacher: Teacher,
}

impl ListsPage {
    pub(crate) fn new(visitor: Visitor, teacher: Teacher) -> Self {
        Self { visitor, teacher }
    }

    fn list(&self, name: &str) -> Result<SavedList, Denied> {
        let found = self
            .visitor
            .lists()?
            .into_iter()
            .find(|list| list.name == name);
        found.ok_or_else(|| Denied("That list has been deleted.".into()))
    }
}

impl Page for ListsPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let item = |list: SavedList| {
            let shared = if list.is_shared { ", shared" } else { "" };
            Item::new(Choice::List(list.name.clone()), list.name)
                .detail(count(list.file.words().len(), "word") + shared)
        };
        let mut items = vec![Item::new(Choice::New, "New list").kind(ItemKind::Command)];
        items.extend(self.visitor.lists()?.into_iter().map(item));
        Ok(Menu {
            note: "A lesson or homework keeps the words that it was set with.",
            ..Menu::new("Word lists", items)
        })
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        let Choice::Delete(name) = choice else {
            return None;
        };
        Some(Question::YesOrNo(format!(
            "Delete the list \"{name}\"? Lessons and homework that used it keep their words and marks."
        )))
    }

    fn take(&mut self, choice: Choice, _: &str) -> Result<Outcome<Choice>, Denied> {
        Ok(match choice {
            Choice::New => Outcome::open(&self.teacher, DeskPage::EditList(None)),
            Choice::List(name) => {
                let share = if self.list(&name)?.is_shared {
                    "Stop sharing it"
                } else {
                    "Share it for practice"
                };
                let items = [
                    Item::new(Choice::Change(name.clone()), "See or change its words"),
                    Item::new(Choice::Share(name.clone()), share),
                    Item::new(Choice::Delete(name.clone()), "Delete it"),
                ];
                Outcome::Menu(Menu::new(name, items))
            }
            Choice::Change(name) => {
                Outcome::open(&self.teacher, DeskPage::EditList(Some(self.list(&name)?)))
            }
            Choice::Share(name) => {
                let mut list = self.list(&name)?;
                list.is_shared = !list.is_shared;
                self.visitor.desk().save_list(&list)?;
                Outcome::done(if list.is_shared {
                    "Guests can now play it as they like, in place of any other list."
                } else {
                    "It is private again."
                })
            }
            Choice::Delete(name) => {
                self.visitor.delete_list(&name)?;
                Outcome::done("The list is deleted.")
            }
        })
    }
}
