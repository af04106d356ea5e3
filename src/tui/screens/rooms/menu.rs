//! Offers a room's phrases and actions in a popup.

use ratatui::layout::Rect;

use crate::rooms::{RoomConnection, RoomView};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const COLUMNS: u16 = 48;

/// The popup that lists a room's actions.
pub(crate) struct RoomMenu {
    connection: RoomConnection,
    /// Fixed when the popup opens, so that the rows do not move while the player chooses.
    view: RoomView,
    cursor: Cursor,
}

impl RoomMenu {
    pub(crate) fn new(connection: RoomConnection) -> Self {
        Self {
            view: connection.view(),
            connection,
            cursor: Cursor(0),
        }
    }
}

impl Screen for RoomMenu {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::titled("")
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("choose"),
            Keys::UP_DOWN.to_move(),
            Keys::Digits(self.view.actions.len().max(1)).to("pick"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(place) = self.cursor.act(action, self.view.actions.len()) else {
            return Transition::Stay;
        };
        match self.view.question(self.view.actions[place].0) {
            Some(text) => Transition::Open(Route::Question {
                about: action,
                text: text.into(),
            }),
            None => self.agreed(action, context),
        }
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        if let Err(why) = self.connection.perform(self.view.actions[self.cursor.0].0) {
            context.refuse(why);
        }
        Transition::Close
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = self.view.actions.len().max(1) * usize::from(canvas.size.tap_rows());
        let inside = canvas.popup(area, "The room", COLUMNS, |_| rows);
        if self.view.actions.is_empty() {
            canvas.line(inside, Ink::Dim.span("Onlookers watch in silence."));
        }
        self.cursor
            .draw(canvas, inside, self.view.actions.len(), |place| {
                vec![Ink::Text.span(format!("{} {}", place + 1, self.view.actions[place].1))]
            });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
