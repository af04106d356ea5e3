//! The game select.

use ratatui::layout::Rect;

use super::history::HistoryList;
use super::{nickname::Nicknames, setup::Setup, tip::Tables};
use crate::catalogue::{GameId, Guide};
use crate::content;
use crate::games::tip::Table;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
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

pub(crate) struct Select {
    cursor: Cursor,
    in_progress: Vec<GameId>,
}

impl Select {
    pub(crate) fn new(context: &Context) -> Self {
        Self { cursor: Cursor(0), in_progress: context.store.in_progress() }
    }

    fn unfinished(&self, place: usize) -> usize {
        self.in_progress.iter().filter(|&game| GameId::ALL.get(place) == Some(game)).count()
    }
}

impl Screen for Select {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { title: "Choose a game".into(), ..Chrome::of(guide(self.cursor.0)) }
    }

    fn commands(&self) -> Vec<Command> {
        let resume = (self.unfinished(self.cursor.0) > 0).then(|| CONTINUE.to("continue"));
        [Action::Confirm.to("choose")]
            .into_iter()
            .chain(resume)
            .chain([Keys::UP_DOWN.to("move"), Keys::Digits(ENTRIES).to("jump")])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == CONTINUE {
            return Transition::push(HistoryList::unfinished(
                GameId::ALL.get(self.cursor.0).copied(),
                context,
            ));
        }
        match self.cursor.browse(action, ENTRIES).map(|place| (place, GameId::ALL.get(place))) {
            None => Transition::Stay,
            Some((_, Some(&game))) => {
                Transition::push(Setup::new(context.store.options(game, &context.config), context))
            }
            Some((place, None)) if place + 1 < ENTRIES => Transition::push(Nicknames::new(context)),
            Some(_) => Transition::push(Tables::new(
                content::built_in_menu(),
                Table::new(String::new(), context.config.tax),
                context,
            )),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let large = area.width >= 110 && area.height >= 32;
        let mut area = if large { area.middle(110, 32) } else { area.pad(1, 0).middle(84, 21) };
        let step = (area.height / ENTRIES as u16).clamp(2, 4);
        let mut list = area
            .take_left(if area.width < 70 { 22 } else { 26 })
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
            if self.unfinished(place) > 0 {
                canvas.line(
                    item.row(1 + u16::from(step > 2)),
                    ink.span(format!("    {} in progress", self.unfinished(place))),
                );
            }
            canvas.target(item, Action::Pick(place));
        }
        let guide = guide(self.cursor.0);
        let mut card = canvas.panel(area, &guide.name, Ink::Accent);
        canvas.target(area, Action::Confirm);
        art(
            canvas,
            card.take_top(if large {
                22
            } else if card.height >= 18 {
                11
            } else {
                9
            }),
            guide.art,
        );
        let mut card = card.pad(u16::from(card.width > 40), 0);
        canvas.line(
            card.take_top(if card.height > 6 { 2 } else { 1 }),
            Ink::Accent.bold(&guide.players),
        );
        canvas.paragraph(&mut card, &guide.pitch, Ink::Text);
        if guide.modes.len() > 1 && card.height > 1 {
            card.take_top(1);
            canvas.paragraph(
                &mut card,
                &guide.modes.iter().map(|mode| mode.name.as_str()).collect::<Vec<_>>().join(" · "),
                Ink::Dim,
            );
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.in_progress = context.store.in_progress();
    }
}
