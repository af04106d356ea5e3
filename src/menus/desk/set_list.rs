//! The form that starts a lesson, or sets homework.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::engine::{Change, Form, Row};
use crate::games::hangman::LONGEST_LIST;
use crate::rooms::classes::{AssignmentId, Due, Teacher};
use crate::rooms::{Denied, SavedList, Visitor};
use crate::store::HangmanArt;
use crate::text::count;

const USUAL_DAYS: i32 = 7;
const MOST_DAYS: i32 = 28;

/// What is chosen on the form.
#[derive(Clone, Copy)]
struct Chosen {
    /// Its place among the lists.
    list: usize,
    due: Due,
    picture: HangmanArt,
}

impl Chosen {
    fn form(&mut self, form: &mut Form, lists: &[SavedList], today: Date) {
        form.choice(
            "List",
            &mut self.list,
            lists.iter().map(|list| &list.name).enumerate(),
        );
        if let Due::By(last_day) = &mut self.due {
            let days = (0..=MOST_DAYS).map(|days| today.saturating_add(days.days()));
            form.choice(
                "Last day",
                last_day,
                days.map(|day| (day, day.strftime("%A %-d %B"))),
            );
        }
        let pictures = [
            (HangmanArt::Balloons, "Balloons"),
            (HangmanArt::Gallows, "Gallows"),
        ];
        form.choice("Picture", &mut self.picture, pictures);
    }
}

/// The form on which a list is chosen for a class.
pub(crate) struct SetListForm {
    visitor: Visitor,
    pub teacher: Teacher,
    lists: Vec<SavedList>,
    has_roster: bool,
    chosen: Chosen,
}

impl SetListForm {
    pub(crate) const HOMEWORK_IS_SET: &str =
        "The homework is set. It can be done only while Recess is serving.";

    pub(crate) fn lesson(visitor: Visitor, teacher: Teacher) -> Result<Self, Denied> {
        // A teacher who has chosen the gallows for a class need not do so each week.
        let picture = teacher.assignments()?.last().map(|last| last.picture);
        Ok(Self {
            has_roster: !teacher.roster()?.is_empty(),
            visitor,
            teacher,
            lists: Vec::new(),
            chosen: Chosen {
                list: 0,
                due: Due::Now,
                picture: picture.unwrap_or(HangmanArt::Balloons),
            },
        })
    }

    pub(crate) fn homework(visitor: Visitor, teacher: Teacher) -> Result<Self, Denied> {
        let mut form = Self::lesson(visitor, teacher)?;
        form.chosen.due = Due::By(form.teacher.today().saturating_add(USUAL_DAYS.days()));
        Ok(form)
    }

    /// The latest list comes first, and is chosen.
    pub(crate) fn read_lists(&mut self) -> Result<(), Denied> {
        (self.lists, self.chosen.list) = (self.visitor.lists()?, 0);
        Ok(())
    }

    /// Without one, there is nothing to show or to set.
    pub(crate) fn has_list(&self) -> bool {
        !self.lists.is_empty()
    }

    pub(crate) fn is_lesson(&self) -> bool {
        self.chosen.due == Due::Now
    }

    pub(crate) fn title(&self) -> String {
        let title = if self.is_lesson() {
            "Start a lesson"
        } else {
            "Set homework"
        };
        format!("{title} · {}", self.teacher.class.name)
    }

    pub(crate) fn change(&mut self, row: usize, change: Change) {
        let today = self.teacher.today();
        Form::change(row, change, |form| {
            self.chosen.form(form, &self.lists, today)
        });
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        Form::rows(|form| {
            self.chosen
                .clone()
                .form(form, &self.lists, self.teacher.today())
        })
    }

    pub(crate) fn explanation(&self) -> String {
        let words: String = match self.lists[self.chosen.list].file.words().len() {
            all if all > LONGEST_LIST => format!("{LONGEST_LIST} of its {all} words are drawn."),
            all => format!("It has {}.", count(all, "word")),
        };
        let how = match self.chosen.due {
            Due::Now => {
                "The next screen is for the projector. It shows how to join, and no word or mark."
            }
            Due::By(_) if self.has_roster => {
                "Pupils open it with their sign-in cards, whenever this server is running."
            }
            Due::By(_) => {
                "Pupils open it with their sign-in cards, so add them under Pupils and cards."
            }
        };
        format!("{words} {how}")
    }

    pub(crate) fn set(&self) -> Result<AssignmentId, Denied> {
        let Chosen { list, due, picture } = self.chosen;
        self.teacher.set(&self.lists[list], picture, due)
    }
}
