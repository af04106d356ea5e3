//! A pupil's own marks, and their missed words to practise.

use ratatui::layout::Rect;

use crate::rooms::{Denied, Visitor, WordMark, week_total, words_to_learn};
use crate::session::Start;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};

const WEEKS_SHOWN: usize = 8;

/// The screen that shows one pupil how they are doing.
pub(crate) struct OwnWords {
    visitor: Visitor,
    marks: Vec<WordMark>,
}

impl OwnWords {
    pub(crate) fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            marks: Vec::new(),
        }
    }
}

impl Screen for OwnWords {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            accent: Ink::Green,
            ..Chrome::titled("My words")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        Vec::from_iter(
            (!words_to_learn(&self.marks).is_empty()).then(|| Action::Confirm.to("practise them")),
        )
    }

    fn act(&mut self, _: Action, context: &mut Context) -> Transition {
        match self.visitor.practice() {
            Ok(options) => Transition::Open(Route::Play(Start::New(Box::new(options)))),
            Err(why) => context.refuse(why),
        }
    }

    fn appear(&mut self, context: &mut Context) {
        match self.visitor.own_marks() {
            Ok(marks) => self.marks = marks,
            Err(error) => drop(context.refuse(Denied::from(error))),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut weeks: Vec<jiff::civil::Date> = self.marks.iter().map(|mark| mark.week).collect();
        weeks.dedup();
        let weeks = &weeks[weeks.len().saturating_sub(WEEKS_SHOWN)..];
        let mut area = area.middle(48, weeks.len() as u16 + 3);
        for &week in weeks {
            let (found, played) = week_total(&self.marks, week).unwrap_or_default();
            canvas.line(
                area.take_top(1),
                [
                    Ink::Dim.span(week.strftime("Week of %e %b  ").to_string()),
                    Ink::Text.bold(format!("{found} of {played} found")),
                ],
            );
        }
        area.take_top(1);
        let line: String = match words_to_learn(&self.marks).len() {
            _ if weeks.is_empty() => "Your marks come here after a race in class.".into(),
            0 => "You have no words left to learn.".into(),
            left => format!("You have {} to practise.", count(left, "word")),
        };
        canvas.paragraph(&mut area, &line, Ink::Good);
    }
}
