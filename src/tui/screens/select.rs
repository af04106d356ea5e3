//! The game select.

use ratatui::layout::Rect;

use crate::catalogue::{GameId, Guide};
use crate::content;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, art};

const CONTINUE: Action = Action::Letter('c');
const ENTRIES: usize = GameId::ALL.len() + 2;

/// The games, and then the two tools.
fn guide(place: usize) -> &'static Guide {
    match GameId::ALL.get(place) {
        Some(game) => game.guide(),
        None if place + 1 < ENTRIES => Guide::nickname(),
        None => Guide::tip(),
    }
}

fn unfinished(place: usize, context: &Context) -> usize {
    context.library.in_progress.iter().filter(|&game| GameId::ALL.get(place) == Some(game)).count()
}

#[derive(Default)]
pub(crate) struct Select {
    cursor: Cursor,
}

impl Screen for Select {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { title: "Choose a game".into(), ..Chrome::of(guide(self.cursor.0)) }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        let resume = (unfinished(self.cursor.0, context) > 0).then(|| CONTINUE.to("continue"));
        [Action::Confirm.to("choose")]
            .into_iter()
            .chain(resume)
            .chain([Keys::UP_DOWN.to("move"), Keys::Digits(ENTRIES).to("jump")])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let (CONTINUE, Some(&game)) = (action, GameId::ALL.get(self.cursor.0)) {
            return Transition::Open(Route::Unfinished(game));
        }
        let Some(place) = self.cursor.browse(action, ENTRIES) else { return Transition::Stay };
        Transition::Open(match GameId::ALL.get(place) {
            Some(&game) => Route::Setup(Box::new(context.store.options(game, &context.config))),
            None if place + 1 < ENTRIES => Route::Nicknames,
            None => {
                Route::Tip { menu: content::built_in_menu(), blank: context.config.blank_table() }
            }
        })
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let size = canvas.size;
        let large = size >= Size::Large;
        let mut area = if large { area.middle(110, 32) } else { area.pad(1, 0).middle(84, 21) };
        let step = (area.height / ENTRIES as u16).clamp(2, 4);
        let mut list = area
            .take_left(size.pick([22, 26, 26, 26]))
            .middle(u16::MAX, step * ENTRIES as u16 - u16::from(step == 2));
        for place in 0..ENTRIES {
            let guide = guide(place);
            let mut item = list.take_top(step);
            item.take_right(2);
            let ink = Ink::of_picture(guide.art);
            let name = format!("{} {:24}", place + 1, guide.name);
            let row = item.row(u16::from(step > 2));
            canvas.line(
                row,
                if place == self.cursor.0 {
                    vec![ink.solid(format!("► {name}"))]
                } else {
                    vec![ink.blocks("▌ "), Ink::Text.span(name)]
                },
            );
            if unfinished(place, context) > 0 {
                canvas.line(
                    item.row(1 + u16::from(step > 2)),
                    ink.span(format!("    {} in progress", unfinished(place, context))),
                );
            }
            canvas.target(item, Action::Pick(place));
        }
        let guide = guide(self.cursor.0);
        let mut card = canvas.panel(area, &guide.name, Ink::Accent);
        canvas.target(area, Action::Confirm);
        art(canvas, card.take_top(size.pick([9, 11, 22, 22])), guide.art);
        let mut card = card.pad(size.pick([0, 1, 1, 1]), 0);
        canvas.line(card.take_top(size.pick([1, 2, 2, 2])), Ink::Accent.bold(&guide.players));
        canvas.paragraph(&mut card, &guide.pitch, Ink::Text);
        if guide.modes.len() > 1 {
            card.take_top(1);
            canvas.paragraph(
                &mut card,
                &guide.modes.iter().map(|mode| mode.name.as_str()).collect::<Vec<_>>().join(" · "),
                Ink::Dim,
            );
        }
    }
}
