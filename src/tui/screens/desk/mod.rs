//! The screens of the teacher's desk that are more than a list.

mod class;
mod list_editor;
mod marks;
mod projector;
mod roster_editor;
mod set_list;

pub(crate) use self::class::class_screen;
pub(crate) use self::list_editor::ListEditor;
pub(crate) use self::marks::MarksScreen;
pub(crate) use self::projector::ProjectorScreen;
pub(crate) use self::roster_editor::RosterEditor;
pub(crate) use self::set_list::SetList;
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Transition};

pub(crate) const DESK_INK: Ink = Ink::Green;

fn desk_chrome(title: impl Into<String>) -> Chrome {
    Chrome {
        accent: DESK_INK,
        ..Chrome::titled(title)
    }
}

/// Asks before typed lines are thrown away.
fn ask_to_leave(text: &str) -> Transition {
    Transition::Open(Route::Question {
        about: Action::Back,
        text: text.into(),
    })
}
