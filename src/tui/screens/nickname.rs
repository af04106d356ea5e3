//! Asks for a name, and gives it a random nickname.

use ratatui::layout::Rect;

use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::games::nickname::Nickname;
use crate::store::fresh_seed;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::TextForm;

fn blank() -> TextForm {
    TextForm::default()
        .with("First name", "", "or exit")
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
        let large = canvas.size >= Size::Large;
        let mut area = if large {
            area.middle(112, 32)
        } else {
            area.pad(1, 0).middle(80, 21)
        };
        let mut top = area.take_top(canvas.size.pick([5, 10, 20, 20]));
        if canvas.size > Size::Compact {
            art(
                canvas,
                top.take_left(if large { 60 } else { 31 }),
                Picture::Nickname,
            );
        }
        self.form.draw(canvas, top.middle(top.width, 4));
        let mut badge = canvas.panel(
            area.take_top(6).middle(76, 6),
            "Hello, my name is",
            Ink::Accent,
        );
        let Some((latest, earlier)) = self.drawn.split_last() else {
            return canvas.centre(badge.row(1), Ink::Dim.span("Type a name and press Enter."));
        };
        let lines: Vec<String> = wrap(&latest.sentence(), badge.width);
        badge.take_top(u16::from(
            lines.len() + 2 * usize::from(latest.note.is_some()) < 4,
        ));
        for line in lines {
            canvas.centre(badge.take_top(1), Ink::Accent.bold(line));
        }
        for line in wrap(latest.note.unwrap_or_default(), badge.width) {
            canvas.centre(badge.take_top(1), Ink::Dim.span(line));
        }
        for (row, nickname) in area.rows().zip(earlier.iter().rev()) {
            canvas.centre(row, Ink::Dim.span(nickname.full_name()));
        }
    }
}
