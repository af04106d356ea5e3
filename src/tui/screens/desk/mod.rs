//! The teacher's desk. It opens on a class, and each of its other pages does one job.

mod class;
mod guests;
mod list_editor;
mod lists;
mod marks;
mod overview;
mod projector;
mod pupils;
mod roster_editor;
mod set_list;
mod typed_names;

pub(crate) use self::class::DeskScreen;
pub(crate) use self::guests::GuestsScreen;
pub(crate) use self::list_editor::ListEditor;
pub(crate) use self::lists::ListsScreen;
pub(crate) use self::marks::MarksScreen;
pub(crate) use self::projector::ProjectorScreen;
pub(crate) use self::pupils::PupilsScreen;
pub(crate) use self::roster_editor::RosterEditor;
pub(crate) use self::set_list::SetList;
pub(crate) use self::typed_names::TypedNames;
use crate::engine::PersonId;
use crate::rooms::Guest;
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Transition};

fn desk_chrome(title: impl Into<String>) -> Chrome {
    Chrome {
        accent: Ink::Green,
        ..Chrome::titled(title)
    }
}

/// Asks before something that cannot be taken back.
fn ask(text: String) -> Transition {
    Transition::Open(Route::Question {
        about: Action::DELETE,
        text,
    })
}

/// The same before deleting people, with all that a deletion cannot reach.
fn ask_to_delete(question: &str, context: &Context) -> Transition {
    let old: Vec<&str> = ["serve/guests", "serve/rooms"]
        .into_iter()
        .filter(|folder| context.store.path(folder).exists())
        .collect();
    let old: String = match old[..] {
        [] => String::new(),
        _ => format!(
            ", or what an older Recess left in {}",
            crate::text::list(old)
        ),
    };
    ask(format!(
        "{question} Recess cannot reach your exports, saved cards or backups{old}. Delete those yourself."
    ))
}

/// The rows of a popup that chooses a pupil.
fn pupil_rows(roster: &[Guest]) -> impl Iterator<Item = (PersonId, String)> {
    roster.iter().map(|pupil| (pupil.id, pupil.name.clone()))
}
