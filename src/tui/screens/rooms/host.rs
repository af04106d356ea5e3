//! The question before a server starts.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::metrics::Metrics;
use crate::assets::Picture;
use crate::menus::{ABOUT_HOSTING, Destination, Host, ListenOffer, Multiplayer};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const COLUMNS: u16 = 72;

/// The screen that asks where a server is to listen. Nothing listens until it is answered.
pub(crate) struct HostSetup {
    host: &'static dyn Host,
    /// Where to go once the server is running.
    destination: Destination,
    offers: Vec<ListenOffer>,
    cursor: Cursor,
}

impl HostSetup {
    pub(in crate::tui) fn new(
        host: &'static dyn Host,
        destination: Destination,
        context: &Context,
    ) -> Self {
        Self {
            host,
            destination,
            offers: host.offers(&context.config),
            cursor: Cursor(0),
        }
    }
}

impl Screen for HostSetup {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::titled("Together")
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Action::Confirm.to("start hosting"), Keys::UP_DOWN.to_move()]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(chosen) = self.cursor.browse(action, self.offers.len()) else {
            return Transition::Stay;
        };
        let wake = context.workers.wake.clone();
        match self.host.start(
            &context.store,
            &context.config,
            &self.offers[chosen].listen,
            wake,
        ) {
            Ok((visitor, _server)) => {
                context.multiplayer = Multiplayer::Hosting { visitor, _server };
                Transition::Replace(self.destination.into())
            }
            Err(why) => context.refuse(why),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let picture_rows = Constraint::Length(Metrics::of(canvas.size).lobby_picture_rows);
        let [text, picture] = area.layout(&Layout::vertical([Constraint::Fill(1), picture_rows]));
        art(canvas, picture, Picture::Playground);
        let area = text.pad(1, 0).middle(COLUMNS, text.height);
        let question = self.destination.question();
        let lines = [Ink::Accent.bold(question), Ink::Dim.span(ABOUT_HOSTING)]
            .map(|text| wrapped(text, area.width))
            .join(&Line::default());
        let rows = [
            Length(lines.len() as u16),
            Max(self.offers.len() as u16 * canvas.size.tap_rows()),
            Length(2),
        ];
        let [mut words, list, mut foot] =
            area.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
        canvas.lines(&mut words, lines);
        self.cursor.draw(canvas, list, self.offers.len(), |place| {
            vec![Ink::Text.span(&self.offers[place].about)]
        });
        canvas.paragraph(
            &mut foot,
            &format!("Its address: {}", self.offers[self.cursor.0].listen),
            Ink::Dim,
        );
    }
}
