//! Undoing and redoing changes to a table, and opening again one that has just been closed.

use super::{TipScreen, UNDO};
use crate::engine::Tone;
use crate::games::tip::Table;
use crate::store::SavedTable;
use crate::tui::command::Action;
use crate::tui::screen::Context;

pub(super) fn offer_undo(done: &str, context: &mut Context) {
    let undo = context.how_to(UNDO.to("undo"));
    context.say(Tone::Plain, format!("{done} {undo} to take that back."));
}

impl TipScreen {
    pub(super) fn undo_or_redo(&mut self, action: Action, context: &mut Context) {
        if let Some(table) = self.closed.pop_if(|_| action == UNDO) {
            return self.reopen(table, context);
        }
        let before = self.table().clone();
        if !self.with_table(|saved, _| {
            if action == UNDO {
                saved.undo()
            } else {
                saved.redo()
            }
        }) {
            return;
        }
        let last_guest = self.table().guests.len().saturating_sub(1);
        self.cursor.0 = self.cursor.0.min(last_guest);
        let done = if action == UNDO { "Undone." } else { "Redone." };
        let [was, now] =
            [&before, self.table()].map(|table| table.currency.show(table.bill().total_cents));
        if was == now {
            context.say(Tone::Good, done);
        } else {
            context.say(
                Tone::Good,
                format!("{done} The bill was {was}, and is now {now}."),
            );
        }
        self.keep_rates(before, context);
    }

    fn reopen(&mut self, table: Table, context: &mut Context) {
        context.say(Tone::Good, format!("{} is open again.", table.name));
        // An empty table may have been opened in its place.
        self.open
            .retain(|saved| !saved.table().guests.is_empty() || saved.can_undo());
        self.open
            .push(SavedTable::reopened(&context.store.tables, table));
        self.turn_to(self.open.len() - 1);
    }
}
