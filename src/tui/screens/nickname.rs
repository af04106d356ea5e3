//! Asks for a name, and gives it a random nickname.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::games::nickname::Nickname;
use crate::store::fresh_seed;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Fields, TextForm};

const FORM_COLUMNS: u16 = 50;
const BADGE_COLUMNS: u16 = 76;
const EARLIER_ROWS: u16 = 4;

struct Metrics {
    picture_columns: u16,
    top_rows: u16,
    badge_rows: u16,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (picture_columns, top_rows, badge_rows) = match size.scale() {
            Scale::Narrow => (0, 7, 10),
            Scale::Compact => (0, 5, 7),
            Scale::Regular => (30, 11, 6),
            Scale::Large | Scale::Huge => (58, 19, 6),
        };
        Self {
            picture_columns,
            top_rows,
            badge_rows,
        }
    }
}

fn blank() -> TextForm {
    TextForm::default()
        .with("First name", "", "such as Sam")
        .with("Last name", "", "")
}

/// The screen of the Nicknames tool.
pub(crate) struct NicknameScreen {
    form: TextForm,
    /// The names that the latest nickname was drawn for.
    asked: Vec<String>,
    drawn: Vec<Nickname>,
}

impl NicknameScreen {
    pub(crate) fn new(context: &mut Context) -> Self {
        context.first_tip(Guide::nickname());
        Self {
            form: blank(),
            asked: Vec::new(),
            drawn: Vec::new(),
        }
    }

    fn wants_another(&self) -> bool {
        !self.drawn.is_empty() && self.form.texts().iter().all(String::is_empty)
    }
}

impl Screen for NicknameScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::of(Guide::nickname())
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        self.form
            .commands(match (self.wants_another(), self.form.is_on_last()) {
                (true, _) => "draw another",
                (false, true) => "draw",
                (false, false) => "next",
            })
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm if self.form.texts()[0].trim().eq_ignore_ascii_case("exit") => {
                return Transition::Close;
            }
            Action::Confirm if !self.form.is_on_last() && !self.wants_another() => self.form.next(),
            Action::Confirm => {
                let names = if self.wants_another() {
                    self.asked.clone()
                } else {
                    self.form.texts()
                };
                match Nickname::draw(
                    &names[0],
                    &names[1],
                    self.drawn.last().map(|last| last.word),
                    &fresh_seed(),
                ) {
                    Ok(nickname) => self.drawn.push(nickname),
                    Err(why) => return context.refuse(why),
                }
                self.asked = names;
                self.form = blank();
            }
            _ => self.form.edit(action),
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let metrics = Metrics::of(canvas.size);
        let rows = [
            Length(metrics.top_rows),
            Length(metrics.badge_rows),
            Max(EARLIER_ROWS),
        ];
        let [top, badge, mut below] = area
            .pad(1, 0)
            .layout(&Layout::vertical(rows).flex(Flex::Center));
        let columns = [Length(metrics.picture_columns), Max(FORM_COLUMNS)];
        let [picture, form] = top.layout(&Layout::horizontal(columns).flex(Flex::Center));
        art(canvas, picture, Picture::Nickname);
        self.form.draw(
            canvas,
            form.middle(form.width, Fields::roomy_rows(canvas.size, 2)),
        );

        let badge = canvas.panel(
            badge.middle(BADGE_COLUMNS, badge.height),
            "Hello!",
            Ink::Accent,
        );
        let Some((latest, earlier)) = self.drawn.split_last() else {
            return canvas.notice(badge, Ink::Dim.span("Type a first and a last name."));
        };
        let texts = [
            Ink::Accent.bold(latest.sentence()),
            Ink::Dim.span(latest.note.unwrap_or_default()),
        ];
        let lines = |width: u16| texts.clone().map(|text| centred(text, width)).concat();
        canvas.pages(
            badge.middle(badge.width, lines(badge.width).len() as u16),
            lines,
        );
        for nickname in earlier.iter().rev() {
            let lines = centred(Ink::Dim.span(nickname.full_name()), below.width);
            if lines.len() > below.height.into() {
                break;
            }
            canvas.lines(&mut below, lines);
        }
    }
}
