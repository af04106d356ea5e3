//! What is typed for each thing that can be done in a room.

use strum::{IntoEnumIterator, VariantArray};

use super::console::{BACK, HELP, LIST, QUIT};
use crate::menus::RoomCommand;
use crate::rooms::{RoomAction, RoomView, Ruling};

/// A slash command of a room's own.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Typed {
    Action(RoomAction),
    Show(RoomCommand),
    Rule(Ruling),
}

fn action_word(action: RoomAction) -> &'static str {
    match action {
        RoomAction::Start => "start",
        RoomAction::Agree => "yes",
        RoomAction::Refuse => "no",
        RoomAction::StandIn => "standin",
        RoomAction::EndRace => "end",
        RoomAction::Rematch => "rematch",
        RoomAction::RaceHardest => "hardest",
        RoomAction::Lock => "lock",
        RoomAction::GiveUpSeat => "leave",
        RoomAction::Close => "close",
        RoomAction::Say(_) => "say",
    }
}

/// Its word, and what it gives.
fn command_words(command: RoomCommand) -> (&'static str, &'static str) {
    match command {
        RoomCommand::Export => ("results", "The results as CSV"),
        RoomCommand::People => ("people", "Rename or remove someone"),
        RoomCommand::Actions => ("room", "How the room stands"),
        RoomCommand::SeeGame => ("game", "Review or replay the game"),
        RoomCommand::Link => ("link", "The room's link"),
    }
}

fn ruling_word(ruling: &Ruling) -> &'static str {
    match ruling {
        Ruling::Allow => "allow",
        Ruling::Rename(_) => "rename",
        Ruling::Remove => "remove",
        Ruling::Ban => "ban",
    }
}

impl Typed {
    /// From a command's word, without its slash.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let action = || {
            RoomAction::iter()
                .find(|&action| action_word(action) == word)
                .map(Self::Action)
        };
        let command = || {
            RoomCommand::VARIANTS
                .iter()
                .copied()
                .find(|&command| command_words(command).0 == word)
                .map(Self::Show)
        };
        let ruling = || {
            Ruling::iter()
                .find(|ruling| ruling_word(ruling) == word)
                .map(Self::Rule)
        };
        action().or_else(command).or_else(ruling)
    }
}

/// Whether a line that was sent ahead is for the room now, and not for the player's next turn.
pub(super) fn is_for_room(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    [LIST, HELP, BACK, QUIT, "/undo", "no"].contains(&first)
        || super::choosing::is_yes(first)
        || first.strip_prefix('/').and_then(Typed::of_word).is_some()
}

/// A line for each action that is on offer and wanted, besides the phrases.
pub(super) fn action_lines(
    view: &RoomView,
    is_wanted: impl Fn(RoomAction) -> bool,
) -> impl Iterator<Item = String> {
    let actions = view
        .actions
        .iter()
        .filter(move |(action, _)| !matches!(action, RoomAction::Say(_)) && is_wanted(*action));
    actions.map(|(action, label)| {
        let word = action_word(*action);
        // Typing the command is the yes, so its question is put here.
        match view
            .question(*action)
            .filter(|_| *action == RoomAction::StandIn)
        {
            Some(question) => format!("{question} If so: /{word}"),
            None => format!("{label}: /{word}"),
        }
    })
}

pub(super) fn command_line(command: RoomCommand) -> String {
    let (word, label) = command_words(command);
    format!("{label}: /{word}")
}
