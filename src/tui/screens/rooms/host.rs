//! The question before a server starts.

use ratatui::layout::{Constraint, Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::metrics::Metrics;
use crate::assets::Picture;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::hosting::{Destination, Host, ListenOffer};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Multiplayer, Screen, Transition};
use crate::tui::widgets::Cursor;

const COLUMNS: u16 = 72;
/// The rows of the question and the explanation, with a gap after each.
const TEXT_ROWS: u16 = 6;
const EXPLANATION: &str = "This opens two ports on this computer until you leave Recess. Whoever can reach it still needs the pass phrase, a link or a code.";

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
        vec![
            Action::Confirm.to("start hosting"),
            Keys::UP_DOWN.to("move"),
        ]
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
        let mut area = text
            .pad(1, 0)
            .middle(COLUMNS, TEXT_ROWS + self.offers.len() as u16);
        let question = match self.destination {
            Destination::Rooms => "Where will your friends join from?",
            Destination::Desk => "Where will your pupils join from?",
        };
        canvas.line(area.take_top(2), Ink::Accent.bold(question));
        canvas.paragraph(&mut area, EXPLANATION, Ink::Dim);
        area.take_top(1);
        let widest = self
            .offers
            .iter()
            .map(|offer| offer.about.width())
            .max()
            .unwrap_or(0);
        self.cursor.draw(canvas, area, self.offers.len(), |place| {
            let ListenOffer { listen, about } = &self.offers[place];
            vec![
                Ink::Text.span(pad(about, widest)),
                Ink::Dim.span(format!(" {listen}")),
            ]
        });
    }
}
