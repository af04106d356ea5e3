//! Shows a room outside its game: the wait for players, the standings, and the podium.

use std::time::Duration;

use ratatui::layout::Rect;

use super::metrics::Metrics;
use super::projected;
use crate::engine::Tone;
use crate::menus::RoomCommand;
use crate::rooms::{RoomAction, RoomConnection, RoomKind, RoomState, RoomView};
use crate::store::Binding;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command};
use crate::tui::kit::{Sky, cover, figures_on_sky, headline};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{COPIED, Chrome, Context, Screen, Transition};
use crate::tui::widgets::{clock_tick, podium, qr_code, standings};

const PEOPLE: Action = Action::Bound(Binding::People);
/// Shows or hides what a projector should not.
const REVEAL: Action = Action::Next;
/// The columns that a QR code leaves for the words beside it.
const BESIDE_CODE: u16 = 26;
const SEE_GAME: Action = Action::Bound(Binding::SeeGame);

fn key_for(command: RoomCommand) -> Command {
    match command {
        RoomCommand::Export => Action::EXPORT.to("export"),
        RoomCommand::People => PEOPLE.to("people"),
        RoomCommand::Actions => Action::ROOM.to("room menu"),
        RoomCommand::SeeGame => SEE_GAME.to("the game"),
        RoomCommand::Link => Action::COPY.to("copy the link"),
    }
}

/// The screen of a room. Its game opens over it.
pub(crate) struct RoomScreen {
    connection: RoomConnection,
    view: RoomView,
    /// The last round whose game opened by itself.
    opened: u32,

    /// Whether a race's referee has asked to see every word and mark.
    is_revealed: bool,
}

impl RoomScreen {
    pub(crate) fn new(connection: RoomConnection) -> Self {
        Self {
            view: connection.view(),
            connection,
            opened: 0,

            is_revealed: false,
        }
    }

    /// What Enter does when no game is on. It never repeats a whole race, which is rarely meant.
    fn next_action(&self) -> Option<(RoomAction, &'static str)> {
        [
            (RoomAction::Start, "start now"),
            (RoomAction::RaceHardest, "race the hardest words"),
            (RoomAction::Rematch, "rematch"),
        ]
        .into_iter()
        .find(|&(room_action, _)| {
            self.view.offers(room_action)
                && (room_action != RoomAction::Rematch
                    || self.view.kind == RoomKind::Table
                    || self.view.offers(RoomAction::GiveUpSeat))
        })
    }

    fn perform(&self, action: RoomAction, context: &mut Context) {
        if let Err(why) = self.connection.perform(action) {
            context.refuse(why);
        }
    }

    fn is_projected(&self) -> bool {
        self.view.is_referee && self.view.kind == RoomKind::Race && !self.is_revealed
    }

    /// Draws what is above the names, and returns the area that is left for them.
    fn draw_lobby(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) -> Rect {
        let view = &self.view;
        let (_, is_seated) = self.connection.whereabouts();
        // Someone who was invited is in already. An onlooker's screen may be a projector.
        if is_seated && !view.is_opener {
            let rows = Metrics::of(canvas.size).code_rows + 1;
            headline(canvas, area.take_top(rows), "You are in!", Ink::Accent);
        } else {
            self.draw_invitation(canvas, &mut area, context);
        }
        canvas.paragraph(&mut area, &view.conditions, Ink::Dim);
        area.take_top(u16::from(area.height > 8));
        canvas.rule(
            area.take_top(1),
            &count(view.standings.places.len(), "player"),
        );
        area
    }

    /// Draws how to get in, and takes its place off the area.
    fn draw_invitation(&self, canvas: &mut Canvas, area: &mut Rect, context: &Context) {
        let view = &self.view;
        let visitor = context.visitor();
        let link = self.connection.link();
        let metrics = Metrics::of(canvas.size);
        if let Some(link) = &link {
            let keep = BESIDE_CODE.max(area.width * 2 / 5);
            qr_code(canvas, area, link, keep);
        } else {
            let sky = Sky::of(canvas.shade(Ink::Accent));
            figures_on_sky(
                canvas,
                area.take_right(metrics.waiting_cover_columns),
                sky,
                &[cover(view.game.guide().art)],
            );
        }
        headline(
            canvas,
            area.take_top(metrics.code_rows),
            &view.code.to_string(),
            Ink::Accent,
        );
        if let Some(link) = &link {
            // It is parted where it is easiest to copy from a board.
            let (server, room) = link.split_at(link.find("/r/").unwrap_or(link.len()));
            let parts: Vec<&str> = if link.len() <= area.width.into() {
                vec![link]
            } else {
                vec![server, room]
            };
            for part in parts {
                canvas.paragraph(area, part, Ink::Good);
            }
        }
        if !context.front_end.is_page() {
            canvas.paragraph(
                area,
                &format!("Over SSH, add the words: join {}", view.code),
                Ink::Dim,
            );
        }
        for note in visitor
            .iter()
            .filter(|visitor| visitor.guest.id.is_host())
            .flat_map(|visitor| &visitor.notes)
            .take(3)
            .filter(|_| link.is_none())
        {
            canvas.paragraph(area, note, Ink::Good);
        }
    }
}

impl Screen for RoomScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let view = &self.view;
        let onlookers = if view.onlookers > 0 {
            format!("{} watching · ", view.onlookers)
        } else {
            String::new()
        };
        Chrome {
            title: view.title.clone(),
            corner: format!("{onlookers}Room {}", view.code),
            note: Some(Tone::Heading.say(&view.status)),
            exit: "leave",
            ..Chrome::of(view.game.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.connection.has_live_game() {
            commands.push(Action::Confirm.to("back to the game"));
        } else {
            commands.extend(
                self.next_action()
                    .map(|(_, label)| Action::Confirm.to(label)),
            );
        }
        if self.view.is_referee
            && self.view.kind == RoomKind::Race
            && self.view.state != RoomState::Lobby
        {
            commands.push(REVEAL.to(if self.is_revealed {
                "hide the marks"
            } else {
                "show the marks"
            }));
        }

        commands.extend(
            RoomCommand::on_offer(&self.connection, &self.view)
                .into_iter()
                .map(key_for),
        );
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let connection = self.connection.clone();
        match (action, self.next_action()) {
            (Action::ROOM, _) => return Transition::Open(Route::RoomMenu(connection)),
            (PEOPLE, _) => return Transition::Open(Route::People(connection)),
            (Action::COPY, _) if let Some(link) = connection.link() => {
                return context.copy(link, COPIED);
            }
            (REVEAL, _) => self.is_revealed = !self.is_revealed,
            (Action::EXPORT, _) => {
                return match connection.results() {
                    Ok(csv) => context.export(&self.view.results_name(), &csv),
                    Err(why) => context.refuse(why),
                };
            }
            (SEE_GAME, _) => return Transition::Open(Route::RoomEnding(connection)),
            _ if connection.has_live_game() => {
                return Transition::Open(Route::RoomGame(connection));
            }
            (_, Some((room_action, _))) => match self.view.question(room_action) {
                Some(text) => {
                    return Transition::Open(Route::Question {
                        about: Action::Start,
                        text: text.into(),
                    });
                }
                None => self.perform(room_action, context),
            },
            (_, None) => {}
        }
        Transition::Stay
    }

    /// Only starting alone is asked about here.
    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        if self.connection.view().state == RoomState::Lobby {
            self.perform(RoomAction::Start, context);
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let view = self.connection.view();
        self.is_revealed &= view.round == self.view.round;
        self.view = view;
        if self.view.state == RoomState::Closed {
            context.say(Tone::Heading, &self.view.status);
            return Transition::Close;
        }
        if self.opened != self.view.round && self.connection.has_live_game() {
            self.opened = self.view.round;
            return Transition::Open(Route::RoomGame(self.connection.clone()));
        }
        Transition::Stay
    }

    fn connection(&self) -> Option<&RoomConnection> {
        Some(&self.connection)
    }

    fn next_change(&self) -> Option<Duration> {
        clock_tick(&self.view)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut area = area.pad(1, 0);
        let view = &self.view;
        match view.state {
            RoomState::Over if self.is_projected() => {
                return projected::draw_result(canvas, area, view);
            }
            _ if self.is_projected()
                || view.state == RoomState::Lobby && view.kind == RoomKind::Race =>
            {
                let rest = self.draw_lobby(canvas, area, context);
                return projected::draw_names(canvas, rest, view);
            }
            RoomState::Lobby => {
                let rest = self.draw_lobby(canvas, area, context);
                return standings(canvas, rest, view);
            }
            _ => {}
        }
        let places = &view.standings.places;
        let has_words = places.iter().any(|place| !place.marks.is_empty());
        let foot = view
            .export
            .clone()
            .or(has_words.then(|| "★ no misses   a number: its misses   x lost".into()));
        if let Some(foot) = foot {
            let lines = centred(Ink::Dim.span(foot), area.width);
            canvas.lines_at_foot(&mut area, lines);
        }
        let spare = area.height.saturating_sub(2 * places.len() as u16 + 2);
        if view.is_referee && !view.hardest.is_empty() {
            projected::draw_hardest(canvas, &mut area, &view.hardest);
        } else if view.state == RoomState::Over {
            podium(
                canvas,
                area.take_top(spare.clamp(area.height / 3 + 1, area.height * 2 / 3)),
                places,
            );
        } else if spare >= 4 {
            let title = if view.kind == RoomKind::Race {
                "The race is on"
            } else {
                "The game is on"
            };
            headline(
                canvas,
                area.take_top(spare.min(Metrics::of(canvas.size).code_rows + 2)),
                title,
                Ink::Accent,
            );
        }
        area.take_top(1);
        standings(canvas, area, view);
    }
}
