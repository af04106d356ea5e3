//! A class's marks: a row for each pupil, and a column for each lesson and homework.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::DESK_INK;
use crate::engine::{PersonId, Tone};
use crate::menus::desk::MarksPage;
use crate::rooms::Guest;
use crate::rooms::classes::{AssignmentId, ClassMarks, Progress, Results};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::naming;
use crate::tui::look::Ink;
use crate::tui::page_screen::PageScreen;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const MOST_COLUMNS: u16 = 130;
const MOST_ROWS: u16 = 38;
const CELL_COLUMNS: usize = 10;
/// The rows that tell of the highlighted mark.
const DETAIL_ROWS: u16 = 4;
const NARROW_DETAIL_ROWS: u16 = 7;

/// The screen that shows every mark of a class.
pub(crate) struct MarksScreen {
    screen: PageScreen<MarksPage>,
    pupil: Cursor,
    /// `None` stands for the latest.
    column: Option<AssignmentId>,
}

/// A mark. Only one that is finished is coloured by how good it is.
fn cell(results: &Results, pupil: PersonId) -> Span<'static> {
    let score = results.score_of(pupil);
    match results.progress_of(pupil) {
        Progress::NotStarted => Ink::Dim.span("-"),
        Progress::Unfinished => Ink::Yellow.span(format!("({score})")),
        Progress::Finished if score.is_low() => Ink::Bad.span(score.to_string()),
        Progress::Finished if score.found == score.words => Ink::Good.span(score.to_string()),
        Progress::Finished => Ink::Text.span(score.to_string()),
    }
}

impl MarksScreen {
    pub(crate) fn new(page: MarksPage, column: Option<AssignmentId>) -> Self {
        // The table takes the place of the list.
        let screen = PageScreen::new(page, DESK_INK).drawn_by(|_, _, _| {});
        Self {
            screen,
            pupil: Cursor(0),
            column,
        }
    }

    fn marks(&self) -> &ClassMarks {
        &self.screen.page.marks
    }

    fn column(&self) -> usize {
        let all = &self.marks().results;
        let chosen = all
            .iter()
            .position(|results| Some(results.assignment.id) == self.column);
        chosen.unwrap_or(all.len().saturating_sub(1))
    }

    fn results(&self) -> Option<&Results> {
        self.marks().results.get(self.column())
    }

    fn pupil(&self) -> Option<&Guest> {
        self.marks().roster.get(self.pupil.0)
    }

    /// Tells which column is highlighted, and what its pupil did there.
    fn draw_detail(&self, canvas: &mut Canvas, mut area: Rect, results: &Results, pupil: &Guest) {
        let heading = self.screen.page.heading(results);
        if heading.width() + 3 <= area.width.into() {
            canvas.rule(area.take_top(1), &heading);
        } else {
            canvas.rule(area.take_top(1), "");
            canvas.paragraph(&mut area, &heading, Ink::Dim);
        }
        let (did, missed) = MarksPage::result(results, pupil);
        let lines = if missed.is_empty() {
            wrapped(Ink::Text.span(did), area.width)
        } else {
            naming(
                Ink::Text.span(format!("{did} Missed: ")),
                &missed,
                area.width,
                area.height.saturating_sub(1),
            )
        };
        canvas.lines(&mut area, lines);
        let to_learn: Vec<String> = self
            .marks()
            .words_to_learn(pupil.id)
            .into_iter()
            .map(String::from)
            .collect();
        if !to_learn.is_empty() {
            let lines = naming(
                Ink::Yellow.span("Still to learn: "),
                &to_learn,
                area.width,
                area.height,
            );
            canvas.lines(&mut area, lines);
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, mut area: Rect) {
        let (roster, all) = (&self.marks().roster, &self.marks().results);
        let names = roster
            .iter()
            .map(|pupil| pupil.name.width())
            .max()
            .unwrap_or(0);
        let fitting = Cursor::text_columns(canvas, area.width).saturating_sub(names) / CELL_COLUMNS;
        let shown = Cursor(self.column()).window(all.len(), fitting as u16);
        let centred = |span: Span<'static>| {
            Span::styled(format!("{:^CELL_COLUMNS$}", span.content), span.style)
        };
        let kind = |results: &Results| {
            if results.assignment.is_lesson() {
                "Lesson"
            } else {
                "Homework"
            }
            .into()
        };
        let day = |results: &Results| results.assignment.set_on.strftime("%-d %b").to_string();
        for heading in [&kind as &dyn Fn(&Results) -> String, &day] {
            let ink = |column: usize| {
                if column == self.column() {
                    Ink::Accent
                } else {
                    Ink::Dim
                }
            };
            let headings = shown
                .clone()
                .map(|column| centred(ink(column).span(heading(&all[column]))));
            let lead = format!("{:>1$}", if shown.start > 0 { "‹" } else { "" }, names + 3);
            let mut line: Vec<Span> = [Ink::Dim.span(lead)].into_iter().chain(headings).collect();
            line.extend((shown.end < all.len()).then(|| Ink::Dim.span("›")));
            canvas.line(area.take_top(1), line);
        }
        self.pupil.draw(canvas, area, roster.len(), |place| {
            let cells = shown
                .clone()
                .map(|column| match cell(&all[column], roster[place].id) {
                    mark if (place, column) == (self.pupil.0, self.column()) => {
                        centred(Ink::Accent.solid(mark.content))
                    }
                    mark => centred(mark),
                });
            [Ink::Text.span(pad(&roster[place].name, names))]
                .into_iter()
                .chain(cells)
                .collect()
        });
    }
}

impl Screen for MarksScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let note = match self.screen.page.left_out() {
            Some(line) => Tone::Heading.say(line),
            None => Tone::Plain.say("2/3 is finished, (2/3) is not, and - is not started."),
        };
        Chrome {
            note: Some(note),
            ..self.screen.chrome(context)
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        if self.keeps_esc() || self.results().is_none() {
            return self.screen.commands(context);
        }
        let mut commands = vec![Action::Confirm.to("change")];
        commands.extend(self.screen.keyed_commands());
        commands.extend([Keys::ARROWS.to_move(), Keys::PAGES.to("page")]);
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            _ if self.screen.claims(action) => return self.screen.act(action, context),
            Action::Confirm if let Some(results) = self.results() => {
                let menu = self.screen.page.cell_menu(results, self.pupil());
                return self.screen.offer(menu.title, menu.items);
            }
            Action::Left | Action::Right => {
                let column = self
                    .column()
                    .saturating_add_signed(if action == Action::Left { -1 } else { 1 });
                self.column = self
                    .marks()
                    .results
                    .get(column)
                    .map(|results| results.assignment.id);
            }
            _ => _ = self.pupil.act(action, self.marks().roster.len()),
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.screen.update(context);
        self.pupil.0 = self
            .pupil
            .0
            .min(self.marks().roster.len().saturating_sub(1));
        Transition::Stay
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        self.screen.agreed(action, context)
    }

    fn keeps_esc(&self) -> bool {
        self.screen.keeps_esc()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, context: &Context) {
        let mut area = whole
            .pad(canvas.size.margin(), 0)
            .middle(MOST_COLUMNS, MOST_ROWS);
        let detail_rows = if canvas.size.is_narrow() {
            NARROW_DETAIL_ROWS
        } else {
            DETAIL_ROWS
        };
        match self.results().zip(self.pupil()) {
            Some((results, pupil)) => {
                self.draw_detail(canvas, area.take_bottom(detail_rows), results, pupil);
                self.draw_table(canvas, area);
            }
            None => canvas.notice(area, Ink::Dim.span(self.screen.menu.if_empty)),
        }
        self.screen.draw(canvas, whole, context);
    }
}
