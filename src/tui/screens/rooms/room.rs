//! Shows a room outside its game: the wait for players, the standings, and the podium.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};

use super::metrics::Metrics;

use crate::engine::Tone;
use crate::rooms::{RoomAction, RoomConnection, RoomKind, RoomState, RoomView};
use crate::store::Binding;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{Sky, cover, figures_on_sky, headline};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{clock_tick, podium, standings};

const SEE_GAME: Action = Action::Bound(Binding::SeeGame);

/// The width of the standings when they have no column for each word.
const STANDINGS_COLUMNS: u16 = 46;
/// More players than this may not fit in the smallest window.
const ALWAYS_VISIBLE: usize = 5;

/// The screen of a room. Its game opens over it.
pub(crate) struct RoomScreen {
    connection: RoomConnection,
    view: RoomView,
    /// The last round whose game opened by itself.
    opened: u32,
    /// The first row of the standings that is shown.
    scrolled: usize,
}

impl RoomScreen {
    pub(crate) fn new(connection: RoomConnection) -> Self {
        Self {
            view: connection.view(),
            connection,
            opened: 0,
            scrolled: 0,
        }
    }

    /// What Enter does when no game is on. It never restarts a race, which would wipe the results.
    fn next_action(&self) -> Option<(RoomAction, &'static str)> {
        [
            (RoomAction::Start, "start now"),
            (RoomAction::Rematch, "rematch"),
        ]
        .into_iter()
        .find(|&(room_action, _)| {
            self.view.offers(room_action)
                && (room_action == RoomAction::Start || self.view.kind == RoomKind::Table)
        })
    }

    fn draw_wait(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let metrics = Metrics::of(canvas.size);
        let [picture, area] = area.layout(&Layout::horizontal([
            Constraint::Length(metrics.waiting_cover_columns),
            Constraint::Fill(1),
        ]));
        let view = &self.view;
        let sky = Sky::of(canvas.shade(Ink::Accent));
        figures_on_sky(canvas, picture, sky, &[cover(view.game.guide().art)]);
        let mut area = area.pad(1, 0);
        headline(
            canvas,
            area.take_top(metrics.code_rows),
            &view.code.to_string(),
            Ink::Accent,
        );
        let join = format!(
            "Friends choose Together, or use ssh -t and add: join {}",
            view.code
        );
        canvas.paragraph(&mut area, &join, Ink::Text);
        for note in context
            .visitor()
            .iter()
            .flat_map(|visitor| &visitor.notes)
            .take(2)
        {
            canvas.paragraph(&mut area, note, Ink::Good);
        }
        canvas.paragraph(&mut area, &view.conditions, Ink::Dim);
        canvas.rule(
            area.take_top(1),
            &count(view.standings.places.len(), "player"),
        );
        standings(canvas, area, view, self.connection.name(), self.scrolled);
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
        if !self.view.actions.is_empty() {
            commands.push(Action::ROOM.to("say and do"));
        }
        if self.view.state == RoomState::Over && self.connection.has_game(self.view.round) {
            commands.push(SEE_GAME.to("the game"));
        }
        if self.view.standings.places.len() > ALWAYS_VISIBLE {
            commands.push(Keys::UP_DOWN.to("scroll"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let connection = self.connection.clone();
        match (action, self.next_action()) {
            (Action::ROOM, _) => return Transition::Open(Route::RoomMenu(connection)),
            (SEE_GAME, _) => return Transition::Open(Route::RoomEnding(connection)),
            (Action::Up, _) => self.scrolled = self.scrolled.saturating_sub(1),
            (Action::Down, _) => {
                self.scrolled =
                    (self.scrolled + 1).min(self.view.standings.places.len().saturating_sub(1))
            }
            _ if connection.has_live_game() => {
                return Transition::Open(Route::RoomGame(connection));
            }
            (_, Some((room_action, _))) => {
                if let Err(why) = connection.perform(room_action) {
                    context.refuse(why);
                }
            }
            (_, None) => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.view = self.connection.view();

        if self.view.state == RoomState::Closed {
            context.say(Tone::Plain, &self.view.status);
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

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let view = &self.view;
        if view.state == RoomState::Lobby {
            return self.draw_wait(canvas, area, context);
        }
        let places = &view.standings.places;
        let has_words = places.iter().any(|place| !place.marks.is_empty());
        let foot = view
            .export
            .clone()
            .or(has_words.then(|| "★ no misses   a number: its misses   x lost".into()));
        if let Some(foot) = foot {
            let rows = wrap(&foot, area.width - 2).len() as u16;
            canvas.paragraph(&mut area.take_bottom(rows).pad(1, 0), &foot, Ink::Dim);
        }
        let spare = area.height.saturating_sub(2 * places.len() as u16 + 2);
        if view.state == RoomState::Over {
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
                area.take_top(spare.min(area.height / 2)),
                title,
                Ink::Accent,
            );
        }
        area.take_top(1);
        let width = if has_words {
            area.width - 2
        } else {
            STANDINGS_COLUMNS
        };
        standings(
            canvas,
            area.middle(width, area.height),
            view,
            self.connection.name(),
            self.scrolled,
        );
    }
}
