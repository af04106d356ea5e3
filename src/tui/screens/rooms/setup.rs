//! The form that opens a room.

use ratatui::layout::{Constraint, Layout, Rect};

use super::metrics::Metrics;
use crate::catalogue::GameId;
use crate::engine::Row;
use crate::rooms::{RoomKind, RoomOptions, Visitor};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::kit::{Sky, cover, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

const FORM_COLUMNS: u16 = 54;

/// The screen on which a room's options are chosen.
pub(crate) struct RoomSetup {
    visitor: Visitor,
    options: RoomOptions,
    rows: Vec<Row>,
    fields: Fields,
}

impl RoomSetup {
    pub(crate) fn new(visitor: Visitor) -> Self {
        let options = RoomOptions::new(GameId::Lion, RoomKind::Table, visitor.host_files());
        Self {
            rows: options.rows(&visitor.files_for_rooms()),
            options,
            visitor,
            fields: Fields::default(),
        }
    }
}

impl Screen for RoomSetup {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            title: "Open a room".into(),
            ..Chrome::of(self.options.game.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        [
            vec![Action::Confirm.to("open it")],
            self.fields.commands(&self.rows),
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Confirm {
            let opened = self.visitor.open(self.options.clone());
            return opened.map_or_else(
                |why| context.refuse(why),
                |connection| Transition::Replace(Route::Room(connection)),
            );
        }
        if let Some(change) = self.fields.act(action, &self.rows) {
            let files = self.visitor.files_for_rooms();
            self.options.change(self.fields.at(), change, &files);
            self.rows = self.options.rows(&files);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let metrics = Metrics::of(canvas.size);
        let sky = Sky::of(canvas.shade(Ink::Accent));
        let [picture, form] = area
            .pad(canvas.size.margin() - 1, 0)
            .layout(&Layout::horizontal([
                Constraint::Length(metrics.form_cover_columns),
                Constraint::Fill(1),
            ]));
        figures_on_sky(
            canvas,
            picture.pad(0, 1),
            sky,
            &[cover(self.options.game.guide().art)],
        );
        let [area, note] = form.pad(1, 0).layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(metrics.form_note_rows),
        ]));
        let about = self.rows.get(self.fields.at()).map_or("", |row| row.note);
        canvas.pages(note.middle(FORM_COLUMNS, note.height).pad(2, 0), |width| {
            wrapped(Ink::Dim.span(about), width)
        });
        let rows = Fields::rows_within(canvas.size, self.rows.len(), area.height);
        let [area] = area.layout(&Layout::vertical([rows]).flex(Fields::alignment(canvas.size)));
        self.fields
            .draw(canvas, &mut area.middle(FORM_COLUMNS, rows), &self.rows);
    }
}
