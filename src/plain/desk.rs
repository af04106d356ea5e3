//! The teacher's desk in plain text.

use super::console::{Told, until_back};
use super::forms::FormAnswer;
use super::{Console, PlainExit, line_editor, pages};
use crate::menus::Page;
use crate::menus::desk::{
    ClassPage, DeskPage, GuestsPage, LessonPage, ListDraft, ListsPage, MarksPage, PupilsPage,
    SetListForm, TypedNamesPage, roster,
};
use crate::rooms::classes::Teacher;
use crate::rooms::{Denied, SavedList, Visitor};
use crate::store::Store;
use crate::text::{self, count};

/// So many of a list's first words, or of a roster's first names, are read back.
const MOST_TOLD: usize = 40;

/// The host, at the desk.
struct Desk<'a, 'io> {
    console: &'a mut Console<'io>,
    store: &'a Store,
    visitor: &'a Visitor,
}

pub(super) fn run(
    console: &mut Console,
    store: &Store,
    visitor: &Visitor,
) -> Result<(), PlainExit> {
    match ClassPage::new(visitor.clone(), store, &console.workers.wake) {
        Ok(page) => Desk {
            console,
            store,
            visitor,
        }
        .stay_on(page),
        Err(why) => console.say(why),
    }
}

/// Such as `Read as 2 words: cat and dog.`
fn read_back(all: &[String], noun: &str) -> String {
    let more = all.len().saturating_sub(MOST_TOLD);
    let told = all
        .iter()
        .take(MOST_TOLD)
        .cloned()
        .chain((more > 0).then(|| format!("{more} more")));
    format!("Read as {}: {}.", count(all.len(), noun), text::list(told))
}

impl Desk<'_, '_> {
    fn stay_on(&mut self, mut page: impl Page) -> Result<(), PlainExit> {
        while let Some((teacher, next)) = pages::browse(self.console, self.store, &mut page)? {
            until_back(self.open(*teacher, next))?;
        }
        Ok(())
    }

    fn open(&mut self, teacher: Teacher, page: DeskPage) -> Result<(), PlainExit> {
        let (visitor, store) = (self.visitor.clone(), self.store);
        let wake = &self.console.workers.wake.clone();
        match page {
            DeskPage::StartLesson => self.set_list(SetListForm::lesson(visitor, teacher)),
            DeskPage::SetHomework => self.set_list(SetListForm::homework(visitor, teacher)),
            DeskPage::Lesson(lesson) => {
                self.stay_on(LessonPage::new(visitor, teacher, lesson, wake))
            }
            DeskPage::Marks(_) => self.stay_on(MarksPage::new(teacher, store, wake)),
            DeskPage::Pupils => self.stay_on(PupilsPage::new(visitor, teacher, store)),
            DeskPage::AddPupils => self.add_pupils(&teacher),
            DeskPage::TypedNames => self.stay_on(TypedNamesPage::new(teacher, wake)),
            DeskPage::Lists => self.stay_on(ListsPage::new(visitor, teacher)),
            DeskPage::EditList(list) => self.edit_list(list),
            DeskPage::Guests => self.stay_on(GuestsPage::new(visitor, store)),
        }
    }

    fn set_list(&mut self, form: Result<SetListForm, Denied>) -> Result<(), PlainExit> {
        let mut form = match form.and_then(|mut form| form.read_lists().map(|()| form)) {
            Ok(form) => form,
            Err(why) => return self.console.say(why),
        };
        let verb = if form.is_lesson() { "start" } else { "set it" };
        let question = format!(
            "Press Enter to {verb}, or type a number to change that, or new for a new list"
        );
        let (mut told_rows, mut told_words) = (Told::default(), Told::default());
        loop {
            let answer = if form.has_list() {
                told_words.say_changes(
                    self.console,
                    vec![format!("\n{}", form.title()), form.explanation()],
                )?;
                self.console
                    .ask_about(&form.rows(), &mut told_rows, &question, Some("new"))?
            } else {
                FormAnswer::Word
            };
            match answer {
                FormAnswer::Change(row, change) => form.change(row, change),
                FormAnswer::Word => {
                    self.edit_list(None)?;
                    if let Err(why) = form.read_lists() {
                        return self.console.say(why);
                    }
                }
                FormAnswer::Done => match form.set() {
                    Ok(lesson) if form.is_lesson() => {
                        return self.open(form.teacher, DeskPage::Lesson(lesson));
                    }
                    Ok(_) => return self.console.say(SetListForm::HOMEWORK_IS_SET),
                    Err(why) => self.console.say(why)?,
                },
            }
        }
    }

    fn add_pupils(&mut self, teacher: &Teacher) -> Result<(), PlainExit> {
        self.console
            .say(format!("\nAdd pupils\n{}", roster::HELP))?;
        let mut lines: Vec<String> = Vec::new();
        loop {
            line_editor::edit(self.console, &mut lines)?;
            match roster::read(&lines.join("\n")) {
                _ if lines.is_empty() => return Ok(()),
                Err(why) => self.console.say(why)?,
                Ok(names) => {
                    self.console.say_all(&names.notices)?;
                    self.console.say(read_back(&names.value, "name"))?;
                    if self.console.confirm("Add them?")? {
                        match roster::add(teacher, &names.value) {
                            Ok(line) => return self.console.say(line),
                            Err(why) => self.console.say(why)?,
                        }
                    }
                    lines = names.value;
                }
            }
        }
    }

    /// A list with no lines is left unsaved, as by going back.
    fn edit_list(&mut self, original: Option<SavedList>) -> Result<(), PlainExit> {
        let (mut draft, mut lines) = ListDraft::new(self.visitor.clone(), original);
        self.console
            .say(format!("\n{}\n{}", draft.title(), ListDraft::HELP))?;
        loop {
            line_editor::edit(self.console, &mut lines)?;
            if lines.is_empty() {
                return Err(PlainExit::Back);
            }
            draft.read_lines(&lines.join("\n"));
            match &draft.read {
                Err(why) => self.console.say(why)?,
                Ok(list) => {
                    let words: Vec<String> = list
                        .value
                        .iter()
                        .map(|entry| entry.as_written().into())
                        .collect();
                    self.console.say_all(&list.notices)?;
                    self.console
                        .say(read_back(&words, "word") + " To correct them, type /back.")?;
                    match self
                        .console
                        .ask_text(&draft.name_question(self.store.clock.today()), |name| {
                            draft.save(name)
                        }) {
                        Err(PlainExit::Back) => {}
                        saved => {
                            return saved.and_then(|()| self.console.say("The list is saved."));
                        }
                    }
                }
            }
            lines = draft.file_lines.take().unwrap_or(lines);
        }
    }
}
