//! A class's marks: pupils by weeks.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::engine::{LONGEST_NAME, Tone};
use crate::rooms::{ClassMarks, Denied, Visitor, week_total, words_to_learn};
use crate::text::{self, count, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const WEEK_COLUMNS: usize = 9;

/// The screen that shows who needs help.
pub(crate) struct MarksScreen {
    visitor: Visitor,
    class: String,
    marks: ClassMarks,
    cursor: Cursor,
}

impl MarksScreen {
    pub(crate) fn new(visitor: Visitor, class: String) -> Self {
        Self {
            visitor,
            class,
            marks: ClassMarks::default(),
            cursor: Cursor(0),
        }
    }

    fn csv(&self) -> std::io::Result<String> {
        ClassMarks::csv(&[(
            self.class.clone(),
            self.visitor.desk().class_marks(&self.class)?,
        )])
    }
}

/// A week's mark, with an arrow for the change from the last week that was played.
fn cell(total: Option<(usize, usize)>, before: Option<(usize, usize)>) -> Span<'static> {
    let Some((found, played)) = total else {
        return Ink::Dim.span(pad("    -", WEEK_COLUMNS));
    };
    let arrow = match before.map(|(earlier, of)| (found * of).cmp(&(earlier * played))) {
        Some(std::cmp::Ordering::Greater) => '▲',
        Some(std::cmp::Ordering::Less) => '▼',
        _ => ' ',
    };
    let ink = if 5 * found >= 4 * played {
        Ink::Good
    } else if 2 * found >= played {
        Ink::Text
    } else {
        Ink::Bad
    };
    ink.span(pad(&format!("{found:>3}/{played} {arrow}"), WEEK_COLUMNS))
}

impl Screen for MarksScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let absent: Vec<&str> = self.marks.weeks().last().map_or(Vec::new(), |&week| {
            self.marks
                .0
                .iter()
                .filter(|(_, marks)| week_total(marks, week).is_none())
                .map(|(pupil, _)| pupil.name.as_str())
                .collect()
        });
        Chrome {
            corner: count(self.marks.0.len(), "pupil"),
            note: (!absent.is_empty()).then(|| {
                Tone::Plain.say(text::clip(
                    &format!("Not played in the latest week: {}.", text::list(absent)),
                    110,
                ))
            }),
            accent: Ink::Green,
            ..Chrome::titled(format!("Marks · {}", self.class))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if self.marks.0.is_empty() {
            return Vec::new();
        }
        vec![
            Action::EXPORT.to("export"),
            Keys::UP_DOWN.to("move"),
            Action::Confirm.to("their code"),
            Action::DELETE.to("delete the pupil"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.cursor.act(action, self.marks.0.len());
        match (action, self.marks.0.get(self.cursor.0)) {
            (Action::EXPORT, _) => match self.csv() {
                Ok(csv) => {
                    context.export(&format!("marks-{}.csv", context.store.clock.new_id()), &csv)
                }
                Err(error) => context.refuse(Denied::from(error)),
            },
            (Action::Confirm, Some((pupil, _))) => match self.visitor.desk().code_of(pupil.id) {
                Ok(code) => context.say(
                    Tone::Good,
                    format!(
                        "On another device, {} types {code} in place of a name.",
                        pupil.name
                    ),
                ),
                Err(error) => context.refuse(Denied::from(error)),
            },
            (Action::DELETE, Some((pupil, _))) => Transition::Open(Route::Question {
                about: action,
                text: format!(
                    "Delete {} for good, with their marks and their games?",
                    pupil.name
                ),
            }),
            _ => Transition::Stay,
        }
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        self.visitor
            .delete_guests(&[self.marks.0[self.cursor.0].0.id])
            .map_or_else(|why| context.refuse(why), |()| Transition::Stay)
    }

    fn appear(&mut self, context: &mut Context) {
        match self.visitor.desk().class_marks(&self.class) {
            Ok(marks) => self.marks = marks,
            Err(error) => drop(context.refuse(Denied::from(error))),
        }
        self.cursor.0 = self.cursor.0.min(self.marks.0.len().saturating_sub(1));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area.pad(1, 1);
        let Some((pupil, own)) = self.marks.0.get(self.cursor.0) else {
            return canvas.centre(
                area.middle(area.width, 1),
                Ink::Dim.span("Marks come here as the words are played."),
            );
        };
        let missed: Vec<&str> = words_to_learn(own)
            .into_iter()
            .map(|mark| mark.word.as_str())
            .collect();
        let line: String = if missed.is_empty() {
            format!("{} has no words left to learn.", pupil.name)
        } else {
            format!("{} has still to learn: {}.", pupil.name, missed.join(", "))
        };
        canvas.paragraph(&mut area.take_bottom(2), &line, Ink::Yellow);
        area.take_bottom(1);
        let weeks = self.marks.weeks();
        let first = weeks
            .len()
            .saturating_sub((usize::from(area.width) - LONGEST_NAME - 4) / WEEK_COLUMNS);
        let headings: String = weeks[first..]
            .iter()
            .map(|week| pad(&week.strftime("%e %b").to_string(), WEEK_COLUMNS))
            .collect();
        canvas.line(
            area.take_top(1),
            Ink::Dim.span(pad("  Week of", LONGEST_NAME + 4) + &headings),
        );
        self.cursor.draw(canvas, area, self.marks.0.len(), |place| {
            let (pupil, marks) = &self.marks.0[place];
            let cells = (first..weeks.len()).map(|week| {
                cell(
                    week_total(marks, weeks[week]),
                    weeks[..week]
                        .iter()
                        .rev()
                        .find_map(|&earlier| week_total(marks, earlier)),
                )
            });
            [Ink::Text.span(pad(&pupil.name, LONGEST_NAME))]
                .into_iter()
                .chain(cells)
                .collect()
        });
    }
}
