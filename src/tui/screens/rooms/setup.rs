//! The form that opens a room.

use ratatui::layout::Rect;

use crate::catalogue::GameId;
use crate::engine::Row;
use crate::rooms::{RoomKind, RoomOptions, Visitor};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::kit::{Sky, cover, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

pub(crate) struct RoomSetup {
    visitor: Visitor,
    options: RoomOptions,
    rows: Vec<Row>,
    fields: Fields,
}

impl RoomSetup {
    pub(crate) fn new(visitor: Visitor) -> Self {
        let options = RoomOptions::new(GameId::Lion, RoomKind::Table, visitor.server_dir());
        Self {
            rows: options.rows(visitor.server_dir()),
            options,
            visitor,
            fields: Fields::default(),
        }
    }
}

impl Screen for RoomSetup {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { title: "Open a room".into(), ..Chrome::of(self.options.game.guide()) }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        [vec![Action::Confirm.to("open it")], self.fields.commands(&self.rows)].concat()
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
            self.options.change(self.fields.at(), change, self.visitor.server_dir());
            self.rows = self.options.rows(self.visitor.server_dir());
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: &Context) {
        let sky = Sky::of(canvas.shade(Ink::Accent));
        let picture = area.take_left(canvas.size.pick([0, 30, 58, 104]));
        figures_on_sky(canvas, picture, sky, &[cover(self.options.game.guide().art)]);
        let mut area = area.pad(1, 0);
        let mut note = area.take_bottom(canvas.size.pick([2, 3, 4, 5])).pad(2, 0);
        canvas.paragraph(
            &mut note,
            self.rows.get(self.fields.at()).map_or("", |row| row.note),
            Ink::Dim,
        );
        self.fields.draw(canvas, &mut area.middle(54, 2 * self.rows.len() as u16), &self.rows);
    }
}
