//! The people on a server who are in no class, or who are banned.

use ratatui::layout::Rect;

use super::{ask_to_delete, desk_chrome};
use crate::engine::LONGEST_NAME;
use crate::rooms::{Denied, Guest, Visitor};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const COLUMNS: u16 = 32;

/// The screen on which a ban is lifted, or a guest is deleted.
pub(crate) struct GuestsScreen {
    visitor: Visitor,
    guests: Vec<Guest>,
    /// How many are banned. They come first.
    banned: usize,
    cursor: Cursor,
}

impl GuestsScreen {
    pub(crate) fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            guests: Vec::new(),
            banned: 0,
            cursor: Cursor(0),
        }
    }

    fn read(&mut self) -> Result<(), Denied> {
        let (banned, mut others) = (self.visitor.desk().banned()?, self.visitor.desk().guests()?);
        others.retain(|guest| !banned.contains(guest));
        self.banned = banned.len();
        self.guests = [banned, others].concat();
        self.cursor.0 = self.cursor.0.min(self.guests.len().saturating_sub(1));
        Ok(())
    }
}

impl Screen for GuestsScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            corner: count(self.guests.len(), "guest"),
            ..desk_chrome("Other guests")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = Vec::from_iter(
            (self.cursor.0 < self.banned).then(|| Action::Confirm.to("let them back")),
        );
        if !self.guests.is_empty() {
            commands.extend([
                Action::DELETE.to("delete"),
                Keys::UP_DOWN.to("move"),
                Keys::PAGES.to("page"),
            ]);
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.cursor.act(action, self.guests.len());
        match (action, self.guests.get(self.cursor.0).cloned()) {
            (Action::DELETE, Some(Guest { name, .. })) => ask_to_delete(
                &format!("Delete {name} for good, with all their games?"),
                context,
            ),
            (Action::Confirm, Some(Guest { id, name })) => {
                let lifted = self.visitor.lift_ban(id).and_then(|()| self.read());
                context.report(lifted, format!("{name} may come back."))
            }
            _ => Transition::Stay,
        }
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        let Guest { id, name } = &self.guests[self.cursor.0];
        context.report(
            self.visitor.delete_guest(*id),
            format!("{name} is deleted."),
        )
    }

    fn appear(&mut self, context: &mut Context) {
        if let Err(why) = self.read() {
            context.refuse(why);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        if self.guests.is_empty() {
            canvas.notice(area, Ink::Dim.span("Nobody else has played here."));
        }
        self.cursor.draw_centred(
            canvas,
            area.pad(1, 1),
            COLUMNS,
            self.guests.len(),
            |place| {
                vec![
                    Ink::Text.span(pad(&self.guests[place].name, LONGEST_NAME)),
                    Ink::Bad.span(if place < self.banned { " banned" } else { "" }),
                ]
            },
        );
    }
}
