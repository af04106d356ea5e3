//! The buttons beside a page's screen, which stand in for a terminal's row of keys.

use serde::Serialize;

use crate::store::{Binding, Config};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::front_end::FrontEnd;

/// The places besides those of Enter, Esc and help.
const OTHER_PLACES: usize = 4;
/// Help is also the way to the commands that have no button.
const MORE: &str = "more";

/// A command as a page shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Button {
    label: &'static str,
    /// For a page that has a keyboard.
    key: Option<String>,
}

/// What is in each of the page's places for a button. The places never move.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(in crate::tui) struct Buttons {
    main: Option<Button>,
    back: Option<Button>,
    help: Option<Button>,
    others: [Option<Button>; OTHER_PLACES],
}

/// The place that a command has in every game.
fn usual_place(action: Action) -> Option<usize> {
    match action {
        Action::Bound(Binding::Hint) => Some(0),
        Action::Bound(Binding::Undo) | Action::ROOM => Some(1),
        _ => None,
    }
}

/// What the button with a label does, if that is on offer.
pub(in crate::tui) fn button_action(label: &str, commands: &[Command]) -> Option<Action> {
    let mut offered = commands.iter().flat_map(Command::buttons);
    let own = offered.find(|&(_, own)| own == label);
    own.map(|(action, _)| action)
        .or((label == MORE).then_some(Action::HELP))
}

impl Buttons {
    /// The buttons that follow these. A command keeps its place for as long as it is on offer. One
    /// that the screen has `drawn` as a button of its own is not repeated.
    pub(in crate::tui) fn next(
        &self,
        commands: &[Command],
        drawn: &[Action],
        front_end: FrontEnd,
        config: &Config,
    ) -> Self {
        let mut taken: Vec<&str> = commands
            .iter()
            .filter(|command| matches!(command.keys, Keys::One(action) if drawn.contains(&action)))
            .map(Command::short_label)
            .collect();
        let mut next = Self::default();
        let mut waiting: Vec<(Action, Button)> = Vec::new();
        let important = commands.iter().filter(|command| !command.is_minor());
        for (action, label) in important.flat_map(Command::buttons) {
            if taken.contains(&label) {
                continue;
            }
            taken.push(label);
            let key = front_end.key_for(action, config).map(|key| key.to_string());
            let button = Button { label, key };
            match action {
                Action::Confirm | Action::FastForward => next.main = Some(button),
                Action::Back => next.back = Some(button),
                Action::HELP => next.help = Some(button),
                _ => match self.place_of(label) {
                    Some(place) => next.others[place] = Some(button),
                    None => waiting.push((action, button)),
                },
            }
        }
        waiting.sort_by_key(|&(action, _)| usual_place(action).is_none());
        for (action, button) in waiting {
            let mut places = usual_place(action)
                .into_iter()
                .chain((0..OTHER_PLACES).rev());
            match places.find(|&place| next.others[place].is_none()) {
                Some(place) => next.others[place] = Some(button),
                None => next.help.iter_mut().for_each(|help| help.label = MORE),
            }
        }
        next
    }

    fn place_of(&self, label: &str) -> Option<usize> {
        let has_label =
            |button: &Option<Button>| button.as_ref().is_some_and(|own| own.label == label);
        self.others.iter().position(has_label)
    }
}
