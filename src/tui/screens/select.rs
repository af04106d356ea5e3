//! Lists the games and tools, beside a card about the highlighted one.

use ratatui::layout::Rect;

use crate::catalogue::{GameId, Guide};

use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{Card, Sky, cover, headline};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::Cursor;

const CONTINUE: Action = Action::Letter('c');
const ENTRIES: usize = GameId::ALL.len() + 2;

/// The guide for a place in the list, which has the games and then the two tools.
fn guide(place: usize) -> &'static Guide {
    match GameId::ALL.get(place) {
        Some(game) => game.guide(),
        None if place + 1 < ENTRIES => Guide::nickname(),
        None => Guide::tip(),
    }
}

fn unfinished(place: usize, context: &Context) -> usize {
    context
        .history_loader
        .in_progress
        .iter()
        .filter(|&game| GameId::ALL.get(place) == Some(game))
        .count()
}

/// The screen on which a game or a tool is chosen.
#[derive(Default)]
pub(crate) struct GameSelect {
    cursor: Cursor,
}

impl Screen for GameSelect {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            title: "Choose a game".into(),
            ..Chrome::of(guide(self.cursor.0))
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = vec![Action::Confirm.to("choose")];
        if unfinished(self.cursor.0, context) > 0 {
            commands.push(CONTINUE.to("continue"));
        }
        commands.extend([Keys::UP_DOWN.to("move"), Keys::Digits(ENTRIES).to("jump")]);
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let (CONTINUE, Some(&game)) = (action, GameId::ALL.get(self.cursor.0)) {
            return Transition::Open(Route::Unfinished(game));
        }
        let Some(place) = self.cursor.browse(action, ENTRIES) else {
            return Transition::Stay;
        };
        Transition::Open(match GameId::ALL.get(place) {
            Some(&game) => Route::Setup(Box::new(context.store.options(game, &context.config))),
            None if place + 1 < ENTRIES => Route::Nicknames,
            None => Route::Tip(context.config.blank_table()),
        })
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let mut list = area.take_left(canvas.size.pick([22, 25, 36, 66]));
        list.take_right(1);
        let step = list.height / ENTRIES as u16;
        let mut list = list.middle(list.width, step * ENTRIES as u16);
        for place in 0..ENTRIES {
            self.draw_entry(canvas, list.take_top(step), place, context);
        }
        let guide = guide(self.cursor.0);
        let modes: Vec<&str> = guide.modes.iter().map(|mode| mode.name.as_str()).collect();
        let card = Card {
            figures: vec![cover(guide.art)],
            sky: Sky::of(canvas.shade(Ink::Accent)),
            headline: Ink::Accent.bold(format!("{} · {}", guide.name, guide.players)),
            text: guide.pitch.clone(),
            effects: if modes.len() > 1 {
                modes
                    .iter()
                    .map(|mode| Ink::Dim.span(mode.to_string()))
                    .collect()
            } else {
                Vec::new()
            },
        };
        card.draw_tall(canvas, area, canvas.size.pick([8, 7, 8, 10]));
        canvas.target(area, Action::Confirm);
    }
}

impl GameSelect {
    fn draw_entry(&self, canvas: &mut Canvas, mut area: Rect, place: usize, context: &Context) {
        let guide = guide(place);
        let ink = Ink::of_picture(guide.art);
        let is_chosen = place == self.cursor.0;
        canvas.target(area, Action::Pick(place));
        let foot = area.take_bottom(1);
        let games = unfinished(place, context);
        let note = (games > 0).then(|| format!("    {games} in progress"));
        let lead = format!("{} {}", if is_chosen { '►' } else { ' ' }, place + 1);
        let style = |text: String| {
            if is_chosen {
                ink.solid(text)
            } else {
                Ink::Panel.chip(text)
            }
        };
        // The note goes inside the entry if that has a spare row, and otherwise in the gap below.
        let has_room = canvas.size < Size::Huge && area.height > 1;
        if let Some(note) = &note
            && !has_room
        {
            canvas.line(foot, ink.span(note));
        }
        if canvas.size < Size::Huge {
            canvas.plate(
                area,
                style(pad(&format!("{lead} {}", guide.name), area.width.into())),
            );
            if let Some(note) = note
                && has_room
            {
                canvas.line(area.row(area.height - 1), style(note));
            }
            return;
        }
        canvas.plate(area.take_left(6), style(lead));
        canvas.tint(area, Ink::Panel);
        headline(
            canvas,
            area.middle(area.width, 3),
            &guide.name,
            if is_chosen { ink } else { Ink::Dim },
        );
    }
}
