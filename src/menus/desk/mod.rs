//! The teacher's desk. It opens on a class, and each of its other pages does one job.

mod class;
mod guests;
mod lesson;
mod list_draft;
mod lists;
mod marks;
mod pupils;
pub(crate) mod roster;
mod set_list;
mod typed_names;

pub(crate) use self::class::{ClassPage, Standing};
pub(crate) use self::guests::GuestsPage;
pub(crate) use self::lesson::LessonPage;
pub(crate) use self::list_draft::ListDraft;
pub(crate) use self::lists::ListsPage;
pub(crate) use self::marks::MarksPage;
pub(crate) use self::pupils::PupilsPage;
pub(crate) use self::set_list::SetListForm;
pub(crate) use self::typed_names::TypedNamesPage;
use super::Question;
use crate::rooms::SavedList;
use crate::rooms::classes::AssignmentId;
use crate::store::Store;

/// A page of the teacher's desk, besides its first.
pub(crate) enum DeskPage {
    StartLesson,
    SetHomework,
    /// A lesson, as the whole class may see it.
    Lesson(AssignmentId),
    /// With the column to begin on, if that is not the latest.
    Marks(Option<AssignmentId>),
    Pupils,
    AddPupils,
    TypedNames,
    Lists,
    /// With `None`, a new list.
    EditList(Option<SavedList>),
    Guests,
}

/// Asks before people are deleted, and names all that a deletion cannot reach.
fn deletion_question(question: &str, store: &Store) -> Question {
    let old: Vec<&str> = ["serve/guests", "serve/rooms"]
        .into_iter()
        .filter(|folder| store.path(folder).exists())
        .collect();
    let old: String = match old[..] {
        [] => String::new(),
        _ => format!(
            ", or what an older Recess left in {}",
            crate::text::list(old)
        ),
    };
    Question::YesOrNo(format!(
        "{question} Recess cannot reach your exports, saved cards or backups{old}. Delete those yourself."
    ))
}
