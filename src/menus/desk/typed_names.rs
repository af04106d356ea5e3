//! The names that were typed in lessons, for the teacher to add, match or delete.

use crate::engine::PersonId;
use crate::menus::{Item, Menu, Outcome, Page, Question, Shortcut};
use crate::rooms::Denied;
use crate::rooms::classes::{Attempt, Teacher, Watch};
use crate::session::Wake;
use crate::store::Binding;
use crate::text::count;

/// Each carries the names that the teacher has read, since more may be typed at any time.
#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    Name(String),
    Add(String),
    AddAsAnother(String),
    Match(String),
    MatchTo(String, PersonId),
    Free(String),
    Delete(String),
    AddAll(Vec<String>),
}

/// The one page that shows typed names.
pub(crate) struct TypedNamesPage {
    teacher: Teacher,
    watch: Watch,
}

impl TypedNamesPage {
    pub(crate) fn new(teacher: Teacher, wake: &Wake) -> Self {
        Self {
            watch: teacher.watch(wake),
            teacher,
        }
    }

    fn attempts_of(&self, name: &str) -> Result<Vec<Attempt>, Denied> {
        let mut attempts = self.teacher.typed_attempts()?;
        attempts.retain(|attempt| attempt.author.name() == name);
        Ok(attempts)
    }

    fn menu_of(&self, name: &str) -> Result<Menu<Choice>, Denied> {
        let has_roster = !self.teacher.roster()?.is_empty();
        let is_in = self
            .attempts_of(name)?
            .iter()
            .any(|attempt| attempt.device.is_some());
        let item =
            |choice: fn(String) -> Choice, label: &str| Item::new(choice(name.into()), label);
        let items = [
            Some(item(Choice::Add, "Add to the roster")),
            Some(item(Choice::AddAsAnother, "Add under another name")),
            has_roster.then(|| item(Choice::Match, "Match it to a pupil on the roster")),
            is_in.then(|| item(Choice::Free, "Let them change device")),
            Some(item(Choice::Delete, "Delete it, with its marks")),
        ];
        Ok(Menu::new(name, items.into_iter().flatten()))
    }
}

impl Page for TypedNamesPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        let attempts = self.teacher.typed_attempts()?;
        let mut names: Vec<&[Attempt]> = attempts.chunk_by(|a, b| a.author == b.author).collect();
        // In the order in which they came, so that a new one moves no row.
        names.sort_by_key(|attempts| attempts[0].id.0);
        let item = |attempts: &[Attempt]| {
            let name = attempts[0].author.name();
            let played: usize = attempts.iter().map(|attempt| attempt.marks.len()).sum();
            Item::new(Choice::Name(name.into()), name).detail(count(played, "word") + " played")
        };
        let mut menu = Menu {
            note: "The class sees a name only once it is on the roster.",
            if_empty: "No name is left to check.",
            ..Menu::new(
                format!("Typed names · {}", self.teacher.class.name),
                names.iter().copied().map(item),
            )
        };
        if !names.is_empty() {
            let all = names
                .iter()
                .map(|attempts| attempts[0].author.name().into());
            menu.add_keyed(
                Item::new(Choice::AddAll(all.collect()), "Add them all to the roster"),
                Shortcut::Bound(Binding::Add),
                "add them all",
            );
        }
        Ok(menu)
    }

    fn has_changed(&mut self) -> bool {
        self.watch.has_changed()
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        Some(match choice {
            Choice::AddAsAnother(name) => {
                Question::name("Add to the roster", "The class will see this name.", name)
            }
            Choice::Delete(name) => Question::YesOrNo(format!(
                "Delete {name}, and all that was played under that name?"
            )),
            Choice::AddAll(names) => Question::YesOrNo(format!(
                "Add {} to the roster? The whole class will see them, so read them first.",
                count(names.len(), "name")
            )),
            _ => return None,
        })
    }

    fn take(&mut self, choice: Choice, typed: &str) -> Result<Outcome<Choice>, Denied> {
        let teacher = &self.teacher;
        Ok(match choice {
            Choice::Name(name) => Outcome::Menu(self.menu_of(&name)?),
            Choice::Add(name) => {
                teacher.add_typed_name(&name, &name)?;
                Outcome::Done(format!("{name} is on the roster."))
            }
            Choice::AddAsAnother(name) => {
                teacher.add_typed_name(&name, typed)?;
                Outcome::done("They are on the roster.")
            }
            Choice::Match(name) => {
                let pupils = teacher
                    .roster()?
                    .into_iter()
                    .map(|pupil| Item::new(Choice::MatchTo(name.clone(), pupil.id), pupil.name));
                Outcome::Menu(Menu::new(format!("Who is {name}?"), pupils))
            }
            Choice::MatchTo(name, pupil) => {
                teacher.match_name(&name, pupil)?;
                Outcome::done("The marks have moved to that pupil.")
            }
            Choice::Free(name) => {
                for attempt in self.attempts_of(&name)? {
                    teacher.free_name(attempt.id)?;
                }
                Outcome::done("It can be typed on another device, and goes on where it was.")
            }
            Choice::Delete(name) => {
                teacher.delete_typed_name(&name)?;
                Outcome::done("It is deleted.")
            }
            Choice::AddAll(names) => {
                teacher.add_pupils(&names)?;
                Outcome::done("They are on the roster.")
            }
        })
    }
}
