//! A lesson as the whole class may see it. Until the teacher asks, it shows no word, mark, typed
//! name or pass phrase.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::{ask, desk_chrome};
use crate::engine::Tone;
use crate::rooms::classes::{AssignmentId, AttemptId, Digits, Progress, Results, Teacher, Watch};
use crate::rooms::{Denied, Guest, Visitor};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command};
use crate::tui::kit::{flow, headline};
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::{Choices, qr_code};

/// The columns that the QR code leaves for the address beside it.
const BESIDE_CODE: u16 = 28;

const HARDEST_SHOWN: usize = 8;
const MISSED_COLUMNS: usize = 19;
const LARGE_WORD_ROWS: u16 = 4;
const HARDEST_COLUMNS: u16 = 46;

/// What the teacher can ask for.
#[derive(Clone, Copy)]
enum Choice {
    FreeAName,
    Free(AttemptId),
    Lock(bool),
    HardestWords,
    TypedNames,
    Marks,
    End,
}

/// The screen that says how to join a lesson, and who has.
pub(crate) struct ProjectorScreen {
    visitor: Visitor,
    teacher: Teacher,
    lesson: AssignmentId,
    watch: Watch,
    roster: Vec<Guest>,
    /// `None` if the lesson has been deleted.
    results: Option<Results>,
    menu: Option<Choices<Choice>>,
    shows_hardest: bool,
}

impl ProjectorScreen {
    pub(crate) fn new(
        visitor: Visitor,
        teacher: Teacher,
        lesson: AssignmentId,
        context: &Context,
    ) -> Self {
        Self {
            watch: teacher.watch(&context.workers.wake),
            visitor,
            teacher,
            lesson,
            roster: Vec::new(),
            results: None,
            menu: None,
            shows_hardest: false,
        }
    }

    fn read(&mut self) -> Result<(), Denied> {
        self.roster = self.teacher.roster()?;
        self.results = self.teacher.results(self.lesson)?;
        Ok(())
    }

    /// The pupils whose names are on devices, and who have yet to finish.
    fn names_in(results: &Results) -> Vec<(Choice, String)> {
        let playing = results.attempts.iter().filter(|attempt| {
            attempt.device.is_some() && attempt.progress(&results.assignment) != Progress::Finished
        });
        let mut names: Vec<(Choice, String)> = playing
            .filter(|attempt| attempt.author.pupil().is_some())
            .map(|attempt| (Choice::Free(attempt.id), attempt.author.name().into()))
            .collect();
        names.sort_by(|a, b| a.1.cmp(&b.1));
        if results.typed() > 0 {
            names.push((Choice::TypedNames, "A typed name (projector off)".into()));
        }
        names
    }

    /// What a hasty Enter would take comes first, and is harmless.
    fn menu_of(results: &Results) -> Choices<Choice> {
        let (lesson, typed) = (&results.assignment, results.typed());
        let is_on = lesson.digits().is_some();
        let lock = if lesson.is_locked() {
            "Let new people in again"
        } else {
            "Lock: let nobody new in"
        };
        let items = [
            is_on.then(|| (Choice::FreeAName, "Free a name for another device".into())),
            is_on.then(|| (Choice::Lock(!lesson.is_locked()), lock.into())),
            (!is_on).then(|| (Choice::HardestWords, "Show the hardest words".into())),
            (typed > 0).then(|| {
                (
                    Choice::TypedNames,
                    format!("Check {} (projector off)", count(typed, "typed name")),
                )
            }),
            Some((Choice::Marks, "See the marks (projector off)".into())),
            is_on.then(|| (Choice::End, "End the lesson".into())),
        ];
        Choices::new("The lesson", items.into_iter().flatten())
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        let page = |page: DeskPage| Transition::Open(Route::desk_page(&self.teacher, page));
        match choice {
            Choice::FreeAName => match self.results.as_ref().map(Self::names_in) {
                Some(names) if !names.is_empty() => {
                    self.menu = Some(Choices::new("Free whose name?", names))
                }
                _ => _ = context.say(Tone::Plain, "Nobody is in the middle of the list."),
            },
            Choice::Free(attempt) => {
                let freed = self.teacher.free_name(attempt);
                context.report(
                    freed,
                    "That name can be tapped again, and goes on where it was.",
                );
            }
            Choice::Lock(locks) => {
                let line = if locks {
                    "The lesson is locked."
                } else {
                    "The lesson is open again."
                };
                context.report(self.teacher.lock_lesson(self.lesson, locks), line);
            }
            Choice::HardestWords => self.shows_hardest = true,
            Choice::TypedNames => return page(DeskPage::TypedNames),
            Choice::Marks => return page(DeskPage::Marks(Some(self.lesson))),
            Choice::End => {
                return ask(
                    "End the lesson for everyone? Words that are not played count as not found."
                        .into(),
                );
            }
        }
        Transition::Stay
    }

    /// Draws how to join, and takes its room off the area.
    fn draw_invitation(&self, canvas: &mut Canvas, area: &mut Rect, digits: Digits) {
        let links = self.visitor.links.as_ref();
        let keep = BESIDE_CODE.max(area.width * 2 / 5);
        let has_code =
            links.is_some_and(|links| qr_code(canvas, area, &links.to_lesson(digits), keep));
        area.take_top(1);
        let (lead, address, then) = match links {
            Some(links) if has_code => ("Scan the code, or go to", links.to_server(), "and type"),
            Some(links) => ("Go to", links.to_server(), "and type"),
            None => (
                "In a terminal, run",
                self.visitor.ssh_line.replacen("ssh", "ssh -t", 1),
                "followed by join and",
            ),
        };
        for text in [
            Ink::Dim.span(lead),
            Ink::Text.bold(address),
            Ink::Dim.span(then),
        ] {
            let lines = centred(text, area.width);
            canvas.lines(area, lines);
        }
        headline(
            canvas,
            area.take_top(area.height / 3),
            &digits.spaced(),
            Ink::Accent,
        );
    }

    /// Draws the roster, with a star on each who has finished. Those who are not in are dim.
    fn draw_names(&self, canvas: &mut Canvas, mut area: Rect, results: &Results) {
        let mut heading = format!(
            "{} in · {} finished",
            results.attempts.len(),
            results.finished()
        );
        let is_out = |pupil: &Guest| results.attempt_of(pupil.id).is_none();
        if self.roster.iter().any(is_out) {
            heading += " · (name) not in";
        }
        canvas.rule(area.take_top(1), &heading);
        let name = |pupil: &Guest| match results.attempt_of(pupil.id) {
            _ if results.progress_of(pupil.id) == Progress::Finished => {
                Ink::Good.bold(format!("★ {}", pupil.name))
            }
            Some(_) => Ink::Text.bold(pupil.name.clone()),
            None => Ink::Dim.span(format!("({})", pupil.name)),
        };
        let names: Vec<Span> = self.roster.iter().map(name).collect();
        let with = |shown: usize| {
            let more = names.len() - shown + results.typed();
            let word = if shown == 0 {
                count(more, "typed name")
            } else if shown == names.len() {
                format!("and {}", count(more, "typed name"))
            } else {
                format!("and {more} more")
            };
            let rest = Vec::from_iter((more > 0).then(|| Ink::Dim.span(word)));
            flow(&[&names[..shown], &rest].concat(), area.width)
        };
        let lines = (0..=names.len())
            .rev()
            .map(with)
            .find(|lines| lines.len() <= area.height.into())
            .unwrap_or_default();
        let step: u16 = if 2 * lines.len() < area.height.into() {
            2
        } else {
            1
        };
        for line in lines {
            canvas.line(area.take_top(step).row(step - 1), line);
        }
    }

    fn draw_end(&self, canvas: &mut Canvas, area: Rect, results: &Results) {
        if !self.shows_hardest {
            let mut area = area.middle(area.width, area.height / 2);
            canvas.centre(
                area.take_bottom(1),
                Ink::Text.span(format!("{} finished the list.", results.finished())),
            );
            return headline(canvas, area.pad(1, 0), "Lesson over", Ink::Accent);
        }
        let mut hardest = results.hardest_words();
        hardest.truncate(HARDEST_SHOWN);
        if !hardest.is_empty()
            && canvas.size.scale() >= Scale::Large
            && usize::from(area.height) > 1 + hardest.len() * usize::from(LARGE_WORD_ROWS)
        {
            return draw_hardest_large(canvas, area, &hardest);
        }
        let step: u16 = if usize::from(area.height) > 2 * hardest.len() {
            2
        } else {
            1
        };
        let mut area = area.middle(HARDEST_COLUMNS, step * hardest.len() as u16 + 1);
        let heading = if hardest.is_empty() {
            "Nobody missed a word."
        } else {
            "The hardest words"
        };
        canvas.line(area.take_top(step), Ink::Dim.span(heading));
        for (word, missed, played) in hardest {
            let line = [
                Ink::Yellow.bold(pad(
                    word,
                    usize::from(area.width).saturating_sub(MISSED_COLUMNS),
                )),
                Ink::Text.span(format!("missed by {missed} of {played}")),
            ];
            canvas.line(area.take_top(step), line);
        }
    }
}

/// Draws each word in large type, beside how many missed it and how many played it.
fn draw_hardest_large(canvas: &mut Canvas, area: Rect, hardest: &[(&str, usize, usize)]) {
    let mut area = area.middle(
        Scale::Large.least().width,
        hardest.len() as u16 * LARGE_WORD_ROWS + 2,
    );
    canvas.centre(area.take_top(2), Ink::Dim.span("The hardest words"));
    for (word, missed, played) in hardest {
        let columns = [Fill(1), Length(MISSED_COLUMNS as u16)];
        let [large, figure] = area
            .take_top(LARGE_WORD_ROWS)
            .layout(&Layout::horizontal(columns));
        headline(canvas, large, word, Ink::Yellow);
        canvas.line(
            figure.row(1),
            Ink::Text.span(format!("missed by {missed} of {played}")),
        );
    }
}

impl Screen for ProjectorScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let is_locked = self
            .results
            .as_ref()
            .is_some_and(|all| all.assignment.is_locked());
        Chrome {
            corner: if is_locked { "Locked" } else { "" }.into(),
            exit: "desk",
            ..desk_chrome(&self.teacher.class.name)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let is_on = self
            .results
            .as_ref()
            .is_some_and(|all| all.assignment.digits().is_some());
        match self.menu {
            Some(_) => Choices::<Choice>::commands(),
            None if is_on => vec![Action::Confirm.to("lock, end or more")],
            None => vec![Action::Confirm.to("words and marks")],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.menu.is_none() {
            self.menu = self.results.as_ref().map(Self::menu_of);
            return Transition::Stay;
        }
        Choices::act(&mut self.menu, action)
            .map_or(Transition::Stay, |choice| self.choose(choice, context))
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        if let Err(why) = self.teacher.close(self.lesson) {
            context.refuse(why);
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.watch.has_changed()
            && let Err(why) = self.read()
        {
            context.refuse(why);
        }
        if self.results.is_some() {
            Transition::Stay
        } else {
            Transition::Close
        }
    }

    fn keeps_esc(&self) -> bool {
        self.menu.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let Some(results) = &self.results else { return };
        let mut area = whole.pad(1, 0);
        match results.assignment.digits() {
            Some(digits) => {
                self.draw_invitation(canvas, &mut area, digits);
                self.draw_names(canvas, area, results);
            }
            None => self.draw_end(canvas, area, results),
        }
        if let Some(menu) = &self.menu {
            menu.draw(canvas, whole);
        }
    }
}
