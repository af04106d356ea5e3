//! The form before every game.

use ratatui::layout::Rect;

use crate::catalogue::Options;
use crate::engine::{Holds, Row, Tone};
use crate::session::Start;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::{Fields, art};

pub(crate) struct Setup {
    options: Box<Options>,
    rows: Vec<Row>,
    fields: Fields,
}

impl Setup {
    pub(crate) fn new(options: Box<Options>, context: &mut Context) -> Self {
        if !options.notices.is_empty() {
            context.say(Tone::Plain, options.notices.join(" "));
        }
        Self { rows: options.rows(), options, fields: Fields::default() }
    }

    /// Whether Enter would end a name that has just been typed, with another still to come.
    fn is_between_names(&self) -> bool {
        let later = &self.rows[self.fields.at() + 1..];
        self.fields.is_typing() && later.iter().any(|row| row.holds() == Some(Holds::Name))
    }

    /// A seat's first name is offered from then on. A guest's name does not replace it.
    fn remember_names(&mut self, context: &mut Context) {
        let mut names: Vec<String> = (self.options.seating().names.iter().enumerate())
            .map(|(seat, typed)| {
                let known = context.config.names.get(seat).filter(|known| !known.is_empty());
                crate::text::clean(known.unwrap_or(typed))
            })
            .collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        // Any mistake in the settings was reported at the start, and a name is no great loss.
        _ = context.configure(|config| config.names = names);
    }
}

impl Screen for Setup {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { corner: "new game".into(), ..Chrome::of(self.options.game().guide()) }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let enter = Action::Confirm.to(if self.is_between_names() { "next" } else { "start" });
        [vec![enter], self.fields.commands(&self.rows)].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm if self.is_between_names() => self.fields.go_to(self.fields.at() + 1),
            Action::Confirm | Action::Start => {
                self.remember_names(context);
                return Transition::Replace(Route::Play(Start::New(self.options.clone())));
            }
            _ => {
                if let Some(change) = self.fields.act(action, &self.rows) {
                    self.options.change(self.fields.at(), change);
                    self.rows = self.options.rows();
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let large = canvas.size >= Size::Large;
        let mut area = if large {
            area.middle(116, 28)
        } else {
            area.pad(1, u16::from(canvas.size > Size::Compact)).middle(84, 22)
        };
        let mut note = area.take_bottom(3);
        note.take_top(1);
        canvas.paragraph(&mut note.pad(2, 0), self.rows[self.fields.at()].note, Ink::Dim);
        if canvas.size > Size::Compact {
            art(
                canvas,
                area.take_left(if large { 62 } else { 31 }),
                self.options.game().guide().art,
            );
        }
        let rows = &self.rows;
        let spread = rows.len() as u16 * 2 + 1;
        let mut area = area
            .middle(area.width, if spread <= area.height { spread } else { rows.len() as u16 + 2 });
        let button = area.take_bottom(1).pad(2, 0).take_left(11);
        self.fields.draw(canvas, &mut area, rows);
        canvas.line(button, Ink::Accent.solid("   Start   "));
        canvas.target(button, Action::Start);
    }
}
