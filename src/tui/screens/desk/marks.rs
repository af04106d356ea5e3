//! A class's marks: a row for each pupil, and a column for each lesson and homework.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{ask, desk_chrome, pupil_rows};
use crate::engine::{PersonId, Tone};
use crate::rooms::classes::{
    AssignmentId, AssignmentKind, Attempt, AttemptId, ClassMarks, CsvRows, Progress, Results,
    Teacher, Watch, marks_csv,
};
use crate::rooms::{Denied, Guest};
use crate::store::Binding;
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::naming;
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Choices, Cursor};

const CHECK_NAMES: Action = Action::Bound(Binding::People);
const MOST_COLUMNS: u16 = 130;
const MOST_ROWS: u16 = 38;
const CELL_COLUMNS: usize = 10;
/// The rows that tell of the highlighted mark.
const DETAIL_ROWS: u16 = 4;
const NARROW_DETAIL_ROWS: u16 = 7;

/// What can be done about a mark, or about its column.
#[derive(Clone)]
enum Choice {
    Extend(AssignmentId, i32),
    Close(AssignmentId),
    Delete(AssignmentId),
    Give(Attempt),
    GiveTo(Attempt, PersonId),
    Swap([AttemptId; 2]),
    Clear(Attempt),
    Export(CsvRows),
}

/// The screen that shows every mark of a class.
pub(crate) struct MarksScreen {
    teacher: Teacher,
    watch: Watch,
    marks: ClassMarks,
    pupil: Cursor,
    /// `None` stands for the latest.
    column: Option<AssignmentId>,
    menu: Option<Choices<Choice>>,
    /// What the open question is about.
    asked: Option<Choice>,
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
    pub(crate) fn new(teacher: Teacher, column: Option<AssignmentId>, context: &Context) -> Self {
        Self {
            watch: teacher.watch(&context.workers.wake),
            teacher,
            marks: ClassMarks::default(),
            pupil: Cursor(0),
            column,
            menu: None,
            asked: None,
        }
    }

    fn column(&self) -> usize {
        let all = &self.marks.results;
        let chosen = all
            .iter()
            .position(|results| Some(results.assignment.id) == self.column);
        chosen.unwrap_or(all.len().saturating_sub(1))
    }

    fn results(&self) -> Option<&Results> {
        self.marks.results.get(self.column())
    }

    fn pupil(&self) -> Option<&Guest> {
        self.marks.roster.get(self.pupil.0)
    }

    fn menu_of(&self, results: &Results) -> Choices<Choice> {
        let assignment = &results.assignment;
        let (id, noun) = (assignment.id, assignment.noun());
        let is_open = assignment.is_open(self.teacher.today());
        let mut items: Vec<(Choice, String)> = Vec::new();
        if !assignment.is_lesson() {
            let [day, week] = if is_open {
                ["Give everyone another day", "Give everyone another week"]
            } else {
                ["Open it again until tomorrow", "Open it again for a week"]
            };
            items.extend([
                (Choice::Extend(id, 1), day.into()),
                (Choice::Extend(id, 7), week.into()),
            ]);
            items.extend(is_open.then(|| (Choice::Close(id), "Close it now".into())));
        }
        if let Some(attempt) = self.pupil().and_then(|pupil| results.attempt_of(pupil.id)) {
            let name = attempt.author.name();
            items.push((
                Choice::Give(attempt.clone()),
                format!("Someone else played as {name}"),
            ));
            items.push((
                Choice::Clear(attempt.clone()),
                format!("Clear {name}'s mark"),
            ));
        }
        items.push((Choice::Delete(id), format!("Delete this {noun}")));
        Choices::new(assignment.title(), items)
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        self.asked = Some(choice.clone());
        match choice {
            Choice::Extend(id, days) => {
                context.report(self.teacher.extend(id, days), "Its last day has moved.")
            }
            Choice::Close(id) => context.report(
                self.teacher.close(id),
                "It is closed. You can open it again.",
            ),
            Choice::Delete(_) => {
                ask("Delete this whole column, with everyone's marks in it?".into())
            }
            Choice::Give(attempt) => {
                let others = pupil_rows(&self.marks.roster)
                    .filter(|&(id, _)| attempt.author.pupil() != Some(id));
                let others = others.map(|(id, name)| {
                    let theirs = self.results().and_then(|results| results.attempt_of(id));
                    match theirs.filter(|theirs| !theirs.marks.is_empty()) {
                        Some(theirs) => (
                            Choice::Swap([attempt.id, theirs.id]),
                            format!("{name} (swap their marks)"),
                        ),
                        None => (Choice::GiveTo(attempt.clone(), id), name),
                    }
                });
                self.menu = Some(Choices::new("Whose mark is it?", others));
                Transition::Stay
            }
            Choice::GiveTo(attempt, pupil) => context.report(
                self.teacher.give_attempt(&attempt, pupil),
                "The mark has moved.",
            ),
            Choice::Swap(attempts) => context.report(
                self.teacher.swap_attempts(attempts),
                "The two marks have changed places.",
            ),
            Choice::Clear(attempt) => ask(format!(
                "Delete this mark of {}'s? While it is open, they can start again.",
                attempt.author.name()
            )),
            Choice::Export(rows) => match marks_csv(std::slice::from_ref(&self.marks), rows) {
                Ok(csv) => {
                    context.export(&format!("marks-{}.csv", context.store.clock.new_id()), &csv)
                }
                Err(error) => context.refuse(error),
            },
        }
    }

    /// Tells which column is highlighted, and what its pupil did there.
    fn draw_detail(&self, canvas: &mut Canvas, mut area: Rect, results: &Results, pupil: &Guest) {
        let assignment = &results.assignment;
        let state: String = match assignment.kind {
            _ if !assignment.is_open(self.teacher.today()) => String::new(),
            AssignmentKind::Homework(homework) => homework
                .last_day
                .strftime("open until %a %-d %b")
                .to_string(),
            AssignmentKind::Lesson(_) => "still on".into(),
        };
        let mut parts = vec![assignment.title(), state, assignment.list_name.clone()];
        parts.retain(|part| !part.is_empty());
        let heading = parts.join(" · ");
        if heading.width() + 3 <= area.width.into() {
            canvas.rule(area.take_top(1), &heading);
        } else {
            canvas.rule(area.take_top(1), "");
            canvas.paragraph(&mut area, &heading, Ink::Dim);
        }
        let (name, score) = (&pupil.name, results.score_of(pupil.id));
        let did: String = match results.progress_of(pupil.id) {
            Progress::NotStarted => format!("{name} has not started."),
            Progress::Unfinished => format!(
                "{name} has played {} of {}, and found {}.",
                score.played, score.words, score.found
            ),
            Progress::Finished => format!("{name} found {} of {}.", score.found, score.words),
        };
        let missed = results
            .attempt_of(pupil.id)
            .into_iter()
            .flat_map(Attempt::missed);
        let missed: Vec<String> = missed.map(String::from).collect();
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
            .marks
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
        let (roster, all) = (&self.marks.roster, &self.marks.results);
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
    fn chrome(&self, _: &Context) -> Chrome {
        let note = match self.marks.typed_names().len() {
            0 => Tone::Plain.say("2/3 is finished, (2/3) is not, and - is not started."),
            typed => Tone::Heading.say(format!(
                "This leaves out {}, until you check them.",
                count(typed, "typed name")
            )),
        };
        Chrome {
            corner: count(self.marks.roster.len(), "pupil"),
            note: Some(note),
            ..desk_chrome(format!("Marks · {}", self.marks.class))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if self.menu.is_some() {
            return Choices::<Choice>::commands();
        }
        let mut commands = Vec::from_iter(
            (!self.marks.typed_names().is_empty()).then(|| CHECK_NAMES.to("check names")),
        );
        if !self.marks.results.is_empty() {
            commands.extend([
                Action::Confirm.to("change"),
                Action::EXPORT.to("export"),
                Keys::ARROWS.to("move"),
                Keys::PAGES.to("page"),
            ]);
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.menu.is_some() {
            let choice = Choices::act(&mut self.menu, action);
            return choice.map_or(Transition::Stay, |choice| self.choose(choice, context));
        }
        match action {
            CHECK_NAMES => {
                return Transition::Open(Route::desk_page(&self.teacher, DeskPage::TypedNames));
            }
            Action::Confirm => self.menu = self.results().map(|results| self.menu_of(results)),
            Action::EXPORT => {
                let items = [
                    (
                        Choice::Export(CsvRows::Each),
                        "A row for each lesson and homework".into(),
                    ),
                    (Choice::Export(CsvRows::Weeks), "A row for each week".into()),
                ];
                self.menu = Some(Choices::new("Export as CSV", items));
            }
            Action::Left | Action::Right => {
                let column = self
                    .column()
                    .saturating_add_signed(if action == Action::Left { -1 } else { 1 });
                self.column = self
                    .marks
                    .results
                    .get(column)
                    .map(|results| results.assignment.id);
            }
            _ => _ = self.pupil.act(action, self.marks.roster.len()),
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        match self.asked.take() {
            Some(Choice::Delete(id)) => {
                context.report(self.teacher.delete_assignment(id), "It is deleted.")
            }
            Some(Choice::Clear(attempt)) => context.report(
                self.teacher.clear_attempt(attempt.id),
                "The mark is cleared.",
            ),
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.watch.has_changed() {
            match self.teacher.marks() {
                Ok(marks) => self.marks = marks,
                Err(error) => _ = context.refuse(Denied::from(error)),
            }
            self.pupil.0 = self.pupil.0.min(self.marks.roster.len().saturating_sub(1));
        }
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.menu.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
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
            None if self.marks.roster.is_empty() => {
                canvas.notice(area, Ink::Dim.span("The roster has no pupils yet."));
            }
            None => canvas.notice(
                area,
                Ink::Dim.span("No lesson or homework has been set yet."),
            ),
        }
        if let Some(menu) = &self.menu {
            menu.draw(canvas, whole);
        }
    }
}
