//! The buttons beside a page's screen, which stand in for a terminal's row of keys.

use serde::Serialize;

use crate::menus::FrontEnd;
use crate::store::{Binding, Config};
use crate::tui::command::{Action, Command, Keys};

/// The places besides those of Enter, Esc and help.
const OTHER_PLACES: usize = 4;
/// The order in which they are given to commands with no usual place.
const FREE_PLACES: [usize; OTHER_PLACES] = [2, 3, 0, 1];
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

/// The place that a command has on every screen. If that is taken, the command has no button.
fn usual_place(action: Action) -> Option<usize> {
    match action {
        Action::Bound(Binding::Hint) | Action::COPY => Some(0),
        Action::Bound(Binding::Undo) | Action::ROOM | Action::REVIEW => Some(1),
        Action::ROLL => Some(2),
        Action::Next | Action::REPLAY => Some(3),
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
    /// A command that the screen has `drawn` as a button of its own is not repeated, unless it is
    /// the main one, which belongs under the thumb.
    pub(in crate::tui) fn of(
        commands: &[Command],
        drawn: &[Action],
        front_end: FrontEnd,
        config: &Config,
    ) -> Self {
        let button = |(action, label): (Action, &'static str)| {
            let key = front_end.key_for(action, config).map(|key| key.to_string());
            Some(Button { label, key })
        };
        let is_enter = |command: &&Command| {
            matches!(
                command.keys,
                Keys::One(Action::Confirm | Action::FastForward)
            )
        };
        let main = commands
            .iter()
            .find(|command| command.is_main_button)
            .or(commands.iter().find(is_enter));
        let mut buttons = Self {
            main: main.and_then(|main| button(main.buttons()[0])),
            ..Self::default()
        };
        let mut labels = Vec::from_iter(main.map(|main| main.label));
        let mut unplaced: Vec<Option<Button>> = Vec::new();
        let mut is_any_left_out = false;
        let rest = commands
            .iter()
            .filter(|command| !command.is_minor() && !is_enter(command));
        for (action, label) in rest.flat_map(Command::buttons) {
            if drawn.contains(&action) || labels.contains(&label) {
                continue;
            }
            labels.push(label);
            let own = button((action, label));
            match (action, usual_place(action)) {
                (Action::Back, _) => buttons.back = own,
                (Action::HELP, _) => buttons.help = own,
                (_, Some(place)) if buttons.others[place].is_none() => buttons.others[place] = own,
                (_, Some(_)) => is_any_left_out = true,
                (_, None) => unplaced.push(own),
            }
        }
        for own in unplaced {
            match FREE_PLACES
                .into_iter()
                .find(|&place| buttons.others[place].is_none())
            {
                Some(place) => buttons.others[place] = own,
                None => is_any_left_out = true,
            }
        }
        if let Some(help) = buttons.help.as_mut().filter(|_| is_any_left_out) {
            help.label = MORE;
        }
        buttons
    }
}
