//! Lists a server's rooms, to join or watch.

use ratatui::layout::{Constraint, Layout, Rect};

use super::metrics::Metrics;
use crate::assets::Picture;
use crate::engine::Tone;
use crate::menus::{PHRASE_IS_RIGHT, phrase_question};
use crate::rooms::{Listing, Visitor};
use crate::store::Binding;
use crate::text::{clip, count};
use crate::tui::canvas::{Canvas, Cut, FRAME, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{COPIED, Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::{Cursor, Dialog, qr_code, scroll_window};

const WATCH: Action = Action::Bound(Binding::Watch);
const COPY: Action = Action::Bound(Binding::Copy);

const NARROWEST_LIST: u16 = 44;
const WIDEST_LIST: u16 = 76;

/// The screen that lists the rooms.
pub(crate) struct Lobby {
    visitor: Visitor,
    rooms: Vec<Listing>,
    /// Row 0 is "Open a room", and the rooms follow it.
    cursor: Cursor,
    /// Asks a guest who came by a link or a code for the pass phrase.
    phrase: Option<Dialog>,
}

impl Lobby {
    pub(crate) fn new(visitor: Visitor) -> Self {
        let rooms = visitor.rooms();
        let cursor = Cursor(usize::from(rooms.first().is_some_and(|room| room.can_sit)));
        Self {
            visitor,
            rooms,
            cursor,
            phrase: None,
        }
    }

    /// How friends get in, which only the host is told.
    fn invitation(&self) -> &[String] {
        if self.visitor.guest.id.is_host() {
            &self.visitor.notes
        } else {
            &[]
        }
    }

    fn give_phrase(&mut self, action: Action, context: &mut Context) -> Transition {
        let typed = self.phrase.as_mut().and_then(|dialog| dialog.act(action));
        match typed
            .zip(self.visitor.account.as_ref())
            .map(|(typed, account)| account.give_phrase(&typed[0]))
        {
            Some(Err(why)) => return context.refuse(why),
            Some(Ok(())) => {
                self.phrase = None;
                context.say(Tone::Good, PHRASE_IS_RIGHT);
            }
            None if action == Action::Back => self.phrase = None,
            None => {}
        }
        Transition::Stay
    }

    fn draw_rooms(&self, canvas: &mut Canvas, mut area: Rect) {
        // The people take a row of their own where they may not fit beside the game.
        let rows: u16 = if area.width < Scale::Compact.least().width {
            3
        } else {
            2
        };
        for place in scroll_window(
            canvas,
            &mut area,
            self.cursor,
            self.rooms.len() + 1,
            rows + 1,
        ) {
            let mut card = area.take_top(rows + 1).take_top(rows);
            canvas.target(card, Action::Pick(place));
            let label = |text: &str| {
                if place == self.cursor.0 {
                    Ink::Accent.solid(format!("► {text} "))
                } else {
                    Ink::Panel.chip(format!("  {text} "))
                }
            };
            let Some(room) = place.checked_sub(1).map(|place| &self.rooms[place]) else {
                canvas.key(card, label("Open a room"));
                continue;
            };
            canvas.tint(card, Ink::Panel);
            card.take_right(1);
            let state = if room.can_sit { Ink::Good } else { Ink::Dim };
            let game = Ink::of_picture(room.game.guide().art).span(format!("  {}", room.title));
            canvas.line(
                card.take_top(1),
                [
                    label(&room.code.to_string()),
                    state.span(format!(" {}", room.status)),
                ],
            );
            if rows > 2 {
                canvas.line(card.take_top(1), game);
            } else {
                canvas.line(card.take_left(game.width() as u16), game);
            }
            canvas.line(
                card,
                Ink::Dim.span(clip(&format!("  with {}", room.people), card.width.into())),
            );
        }
    }

    fn chosen(&self) -> Option<&Listing> {
        self.rooms.get(self.cursor.0.checked_sub(1)?)
    }
}

impl Screen for Lobby {
    fn chrome(&self, _: &Context) -> Chrome {
        let corner = format!(
            "{} · {}",
            self.visitor.guest.name,
            count(self.rooms.len(), "room")
        );
        Chrome {
            corner,
            ..Chrome::titled("Together")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(dialog) = &self.phrase {
            return dialog.commands();
        }
        let enter =
            self.chosen().map_or(
                "open a room",
                |room| if room.can_sit { "join" } else { "go in" },
            );
        let mut commands = vec![Action::Confirm.to(enter), Keys::UP_DOWN.to_move()];
        if self.chosen().is_some() {
            commands.push(WATCH.to("watch"));
        }
        if self.visitor.guest.id.is_host() {
            commands.push(Action::Next.to("teacher's desk"));
        }
        if !self.invitation().is_empty() {
            commands.push(COPY.to("copy the lines"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.phrase.is_some() {
            return self.give_phrase(action, context);
        }
        let is_chosen = self.cursor.act(action, self.rooms.len() + 1).is_some();
        let entered = match (action, self.chosen()) {
            (Action::Next, _) => return Transition::Open(Route::Desk),
            (COPY, _) => return context.copy(self.visitor.notes.join("\n"), COPIED),
            (WATCH, Some(room)) => self.visitor.watch(&room.code),
            _ if !is_chosen => return Transition::Stay,
            (_, Some(room)) => self.visitor.enter(room),
            (_, None) if self.visitor.has_phrase() => return Transition::Open(Route::RoomSetup),
            (_, None) => {
                self.phrase = Some(phrase_question().into());
                return Transition::Stay;
            }
        };
        entered.map_or_else(
            |why| context.refuse(why),
            |connection| Transition::Open(Route::Room(connection)),
        )
    }

    /// The highlight stays on its room, wherever that moves to in the list.
    fn update(&mut self, _: &mut Context) -> Transition {
        let chosen = self.chosen().map(|room| room.code.clone());
        self.rooms = self.visitor.rooms();
        let place = self
            .rooms
            .iter()
            .position(|room| Some(&room.code) == chosen.as_ref());
        self.cursor = Cursor(place.map_or(0, |place| place + 1));
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.phrase.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let picture_rows = Constraint::Length(Metrics::of(canvas.size).lobby_picture_rows);
        let mut area = whole.pad(1, 0);
        let link = self.visitor.links.as_ref().map(|links| links.to_server());
        if let Some(link) = link.as_ref().filter(|_| self.visitor.guest.id.is_host()) {
            qr_code(canvas, &mut area, link, NARROWEST_LIST);
        } else {
            let [list, picture] =
                area.layout(&Layout::vertical([Constraint::Fill(1), picture_rows]));
            art(canvas, picture, Picture::Playground);
            area = list;
        }
        let mut area = area.middle(WIDEST_LIST, area.height);
        let notes = Ink::Text.span(self.invitation().join("\n"));
        let lines = |width: u16| wrapped(notes.clone(), width);
        if !self.invitation().is_empty() {
            let rows = lines(area.width - FRAME.width).len() as u16 + FRAME.height;
            let place = area.take_top(rows.min(area.height * 2 / 3));
            let inside = canvas.panel(place, "Send this to your friends", Ink::Border);
            canvas.pages(inside, lines);
        }
        canvas.centre(area.take_top(3).row(1), Ink::Text.bold("Which room?"));
        self.draw_rooms(canvas, area);
        if let Some(dialog) = &self.phrase {
            dialog.draw(canvas, whole);
        }
    }
}
