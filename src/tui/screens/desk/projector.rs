//! Draws a lesson for the whole class to see: how to join it, and who has.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::{DESK_INK, desk_chrome};
use crate::menus::desk::LessonPage;
use crate::rooms::Guest;
use crate::rooms::classes::{Assignment, Digits, Progress, Results};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command};
use crate::tui::kit::{flow, headline};
use crate::tui::look::Ink;
use crate::tui::page_screen::PageScreen;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::qr_code;

/// The columns that the QR code leaves for the address beside it.
const BESIDE_CODE: u16 = 28;

const MISSED_COLUMNS: usize = 19;
const LARGE_WORD_ROWS: u16 = 4;
const HARDEST_COLUMNS: u16 = 46;

/// The screen for the projector. Its menu is out of sight until the teacher asks for it.
pub(crate) struct ProjectorScreen {
    screen: PageScreen<LessonPage>,
}

impl ProjectorScreen {
    pub(crate) fn new(page: LessonPage) -> Self {
        Self {
            screen: PageScreen::new(page, DESK_INK).drawn_by(draw),
        }
    }

    fn lesson(&self) -> Option<&Assignment> {
        Some(&self.screen.page.results.as_ref()?.assignment)
    }
}

impl Screen for ProjectorScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let is_locked = self.lesson().is_some_and(Assignment::is_locked);
        Chrome {
            corner: if is_locked { "Locked" } else { "" }.into(),
            exit: "desk",
            ..desk_chrome(&self.screen.page.teacher.class.name)
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        match self.lesson().and_then(Assignment::digits) {
            _ if self.keeps_esc() => self.screen.commands(context),
            Some(_) => vec![Action::Confirm.to("lock, end or more")],
            None => vec![Action::Confirm.to("more")],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.screen.claims(action) {
            return self.screen.act(action, context);
        }
        let menu = &self.screen.menu;
        self.screen.offer(menu.title.clone(), menu.items.clone())
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.screen.update(context);
        self.lesson()
            .map_or(Transition::Close, |_| Transition::Stay)
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        self.screen.agreed(action, context)
    }

    fn keeps_esc(&self) -> bool {
        self.screen.keeps_esc()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.screen.draw(canvas, area, context);
    }
}

fn draw(screen: &PageScreen<LessonPage>, canvas: &mut Canvas, whole: Rect) {
    let page = &screen.page;
    let Some(results) = &page.results else { return };
    let mut area = whole.pad(1, 0);
    match results.assignment.digits() {
        Some(digits) => {
            draw_invitation(page, canvas, &mut area, digits);
            draw_names(page, canvas, area, results);
        }
        None => draw_end(page, canvas, area, results),
    }
}

/// Draws how to join, and takes its room off the area.
fn draw_invitation(page: &LessonPage, canvas: &mut Canvas, area: &mut Rect, digits: Digits) {
    let links = page.visitor.links.as_ref();
    let keep = BESIDE_CODE.max(area.width * 2 / 5);
    let has_code = links.is_some_and(|links| qr_code(canvas, area, &links.to_lesson(digits), keep));
    area.take_top(1);
    let (lead, address, then) = page.way_in();
    let lead = if has_code {
        "Scan the code, or go to"
    } else {
        lead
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
fn draw_names(page: &LessonPage, canvas: &mut Canvas, mut area: Rect, results: &Results) {
    let mut heading = format!(
        "{} joined · ★ {} done",
        results.attempts.len(),
        results.finished()
    );
    let is_out = |pupil: &Guest| results.attempt_of(pupil.id).is_none();
    if page.roster.iter().any(is_out) {
        heading += " · ( ) not yet";
    }
    canvas.rule(area.take_top(1), &heading);
    let name = |pupil: &Guest| match results.attempt_of(pupil.id) {
        _ if results.progress_of(pupil.id) == Progress::Finished => {
            Ink::Good.bold(format!("★ {}", pupil.name))
        }
        Some(_) => Ink::Text.bold(pupil.name.clone()),
        None => Ink::Dim.span(format!("({})", pupil.name)),
    };
    let names: Vec<Span> = page.roster.iter().map(name).collect();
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

fn draw_end(page: &LessonPage, canvas: &mut Canvas, area: Rect, results: &Results) {
    if !page.shows_hardest {
        let mut area = area.middle(area.width, area.height / 2);
        canvas.centre(
            area.take_bottom(1),
            Ink::Text.span(format!("{} finished the list.", results.finished())),
        );
        return headline(canvas, area.pad(1, 0), "Lesson over", Ink::Accent);
    }
    let hardest = page.hardest_words();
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
        LessonPage::NOTHING_MISSED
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
