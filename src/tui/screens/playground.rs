//! The whole playground: what has been earned, and how to earn the rest.

use std::cell::Cell;

use ratatui::layout::{Flex, Layout, Rect};

use crate::session::{Home, Job, Playground, Thing, ThingState};
use crate::store::History;
use crate::text::capital;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{THING_ROWS, playground_strip};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Cursor, scroll_window};

const GOAL_ROWS: u16 = 3;

struct Metrics {
    things_across: usize,
    thing_rows: u16,
    columns: u16,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (things_across, thing_rows, columns) = match size.scale() {
            Scale::Narrow => (2, THING_ROWS, 38),
            Scale::Compact => (3, THING_ROWS, 54),
            Scale::Regular => (4, THING_ROWS, 70),
            Scale::Large => (6, THING_ROWS, 100),
            Scale::Huge => (6, 2 * THING_ROWS, 184),
        };
        Self {
            things_across,
            thing_rows,
            columns,
        }
    }
}

/// The screen that shows every thing of the playground.
#[derive(Default)]
pub(crate) struct PlaygroundScreen {
    playground: Option<Playground>,
    cursor: Cursor,
    reading: Option<Job<Home>>,
    /// The things in each row, as they were last drawn.
    across: Cell<usize>,
}

impl Screen for PlaygroundScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let earned = self
            .playground
            .as_ref()
            .map(|playground| format!("{} of {}", playground.earned().count(), Thing::all().len()));
        Chrome {
            corner: earned.unwrap_or_default(),
            accent: Ink::Green,
            ..Chrome::titled(format!(
                "Playground · {}",
                context.store.players.present().name
            ))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Keys::ARROWS.to("look around")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let things = Thing::all().len();
        self.cursor.0 = match action {
            Action::Left => self.cursor.0 + things - 1,
            Action::Right => self.cursor.0 + 1,
            Action::Up => self.cursor.0 + things - self.across.get(),
            Action::Down => self.cursor.0 + self.across.get(),
            Action::Highlight(strip) => strip * self.across.get(),
            Action::Look(thing) => thing,
            _ => self.cursor.0,
        } % things;
        Transition::Stay
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.reading = Some(context.read_home(history));
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if let Some(Home { playground, .. }) = Job::finish(&mut self.reading) {
            let place = |next: &Thing| Thing::all().iter().position(|thing| thing.id == next.id);
            self.cursor = Cursor(playground.next().and_then(place).unwrap_or(0));
            self.playground = Some(playground);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(playground) = &self.playground else {
            return;
        };
        let Metrics {
            things_across,
            thing_rows,
            columns,
        } = Metrics::of(canvas.size);
        self.across.set(things_across);
        let things: Vec<(&Thing, bool)> = Thing::all()
            .iter()
            .map(|thing| (thing, playground.has(thing)))
            .collect();
        let strips: Vec<&[(&Thing, bool)]> = things.chunks(things_across).collect();
        let step = thing_rows + 1;
        let fitting = area.height.saturating_sub(GOAL_ROWS) / step;
        let rows = [fitting.min(strips.len() as u16) * step, 1, GOAL_ROWS - 1];
        let area = area.middle(columns, area.height);
        let [mut field, name, goal] = area.layout(&Layout::vertical(rows).flex(Flex::Center));
        let chosen = Cursor(self.cursor.0 / things_across);
        let window = scroll_window(canvas, &mut field, chosen, strips.len(), step);
        for strip in window {
            let places =
                playground_strip(canvas, field.take_top(thing_rows).pad(1, 0), strips[strip]);
            let below = field.take_top(1);
            for (thing, place) in (strip * things_across..).zip(places) {
                canvas.target(place, Action::Look(thing));
                if thing == self.cursor.0 {
                    let mark = Rect {
                        x: place.x,
                        width: place.width,
                        ..below
                    }
                    .middle(1, 1);
                    canvas.line(mark, Ink::Yellow.bold("▲"));
                    canvas.focus(mark.as_position(), false);
                }
            }
        }
        let (thing, _) = things[self.cursor.0];
        let mut letters = thing.name.chars();
        let title: String = letters
            .next()
            .map(capital)
            .into_iter()
            .chain(letters)
            .collect();
        let state = playground.state(thing);
        canvas.centre(
            name,
            match state {
                ThingState::Arrived => Ink::Good.bold(format!("★ {title} is yours")),
                ThingState::OnItsWay => Ink::Yellow.bold(format!("{title} is on its way")),
                ThingState::ToEarn => Ink::Text.bold(format!("{title} is still to come")),
            },
        );
        let words: String = match state {
            ThingState::OnItsWay => {
                "You have earned it. Things arrive one at a time, after each game.".into()
            }
            _ => format!("{}.", thing.goal()),
        };
        canvas.pages(goal, |width| centred(Ink::Dim.span(&words), width));
    }
}
