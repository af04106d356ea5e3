//! What can be asked of a room, besides moves.

use strum::VariantArray;

use super::page::TextQuestion;
use crate::rooms::{RoomConnection, RoomState, RoomView};

pub(crate) const PHRASE_IS_RIGHT: &str = "Now you can open a room, and see the others.";

/// Asked of a guest who came by a link or a code, before they open a room.
pub(crate) fn phrase_question() -> TextQuestion {
    let help =
        "It lets you open rooms, and see other people's and the leaderboards. The host has it.";
    TextQuestion::new("The pass phrase", help).with("Pass phrase", "", "")
}

/// Something that a room shows or gives.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub(crate) enum RoomCommand {
    /// A race's results, as CSV.
    Export,
    People,
    /// The list of what may be said and done.
    Actions,
    /// The ending of the game, with its review and its replay.
    SeeGame,
    Link,
}

impl RoomCommand {
    pub(crate) fn on_offer(connection: &RoomConnection, view: &RoomView) -> Vec<Self> {
        let is_offered = |command: &Self| match command {
            Self::Export => view.export.is_some(),
            Self::People => !view.people.is_empty(),
            Self::Actions => !view.actions.is_empty(),
            Self::SeeGame => view.state == RoomState::Over && connection.has_game(view.round),
            Self::Link => view.state == RoomState::Lobby && connection.link().is_some(),
        };
        Self::VARIANTS.iter().copied().filter(is_offered).collect()
    }
}
