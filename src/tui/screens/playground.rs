//! The whole playground: what has been earned, and how to earn the rest.

use ratatui::layout::{Layout, Rect};

use crate::session::{Home, Job, Playground, Thing};
use crate::store::History;
use crate::text::capital;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{THING_ROWS, playground_strip};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, scroll_marks};

/// The most that fit across the smallest window.
const THINGS_IN_A_ROW: usize = 4;

/// The screen that shows every thing of the playground.
#[derive(Default)]
pub(crate) struct PlaygroundScreen {
    playground: Option<Playground>,
    cursor: Cursor,
    reading: Option<Job<Home>>,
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
            Action::Up => self.cursor.0 + things - THINGS_IN_A_ROW,
            Action::Down => self.cursor.0 + THINGS_IN_A_ROW,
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
            self.cursor = Cursor(
                Thing::all()
                    .iter()
                    .position(|thing| !playground.has(thing))
                    .unwrap_or(0),
            );
            self.playground = Some(playground);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(playground) = &self.playground else {
            return;
        };
        let thing_rows = if canvas.size == Size::Huge {
            2 * THING_ROWS
        } else {
            THING_ROWS
        };
        let things: Vec<(&Thing, bool)> = Thing::all()
            .iter()
            .map(|thing| (thing, playground.has(thing)))
            .collect();
        let strips: Vec<&[(&Thing, bool)]> = things.chunks(THINGS_IN_A_ROW).collect();
        let window = Cursor(self.cursor.0 / THINGS_IN_A_ROW).window(
            strips.len(),
            area.height.saturating_sub(3) / (thing_rows + 1),
        );
        let rows = [window.len() as u16 * (thing_rows + 1), 1, 2];
        let area = area.middle(14 * thing_rows, rows.iter().sum());
        let [mut field, name, mut goal] = area.layout(&Layout::vertical(rows));
        scroll_marks(canvas, field, window.start > 0, window.end < strips.len());
        for strip in window {
            let places =
                playground_strip(canvas, field.take_top(thing_rows).pad(1, 0), strips[strip]);
            let below = field.take_top(1);
            for (thing, place) in (strip * THINGS_IN_A_ROW..).zip(places) {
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
        let (thing, is_earned) = things[self.cursor.0];
        let mut letters = thing.name.chars();
        let title: String = letters
            .next()
            .map(capital)
            .into_iter()
            .chain(letters)
            .collect();
        canvas.centre(
            name,
            if is_earned {
                Ink::Good.bold(format!("★ {title} is yours"))
            } else {
                Ink::Text.bold(format!("{title} is still to come"))
            },
        );
        for line in wrap(&format!("{}.", thing.goal()), goal.width - 2) {
            canvas.centre(goal.take_top(1), Ink::Dim.span(line));
        }
    }
}
