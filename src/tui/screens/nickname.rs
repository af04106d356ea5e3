//! The Nicknames screen.

use ratatui::layout::Rect;

use super::dialog::text_rows;
use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::engine::{ChanceKey, Dealer, Seed};
use crate::games::nickname::Nickname;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Change, Form, art};

const LABELS: [(&str, &str); 2] = [("First name", "or exit"), ("Last name", "")];

pub(crate) struct Nicknames {
    form: Form,
    texts: [String; 2],
    /// The names that the latest nickname was drawn for.
    asked: [String; 2],
    drawn: Vec<Nickname>,
    dealer: Dealer,
}

impl Nicknames {
    pub(crate) fn new(context: &mut Context) -> Self {
        context.first_tip(Guide::nickname());
        let dealer = Seed::sayable(rand::random()).dealer(ChanceKey::new("nickname", &[]));
        Self {
            form: Form::default(),
            texts: Default::default(),
            asked: Default::default(),
            drawn: Vec::new(),
            dealer,
        }
    }

    fn wants_another(&self) -> bool {
        !self.drawn.is_empty() && self.texts.iter().all(String::is_empty)
    }
}

impl Screen for Nicknames {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::of(Guide::nickname())
    }

    fn commands(&self) -> Vec<Command> {
        let enter =
            if self.wants_another() { "draw another" } else { ["next", "draw"][self.form.at()] };
        [vec![Action::Confirm.to(enter)], self.form.commands(&text_rows(&LABELS, &self.texts))]
            .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm if self.texts[0].trim().eq_ignore_ascii_case("exit") => {
                return Transition::Pop;
            }
            Action::Confirm if self.form.at() == 0 && !self.wants_another() => self.form.go_to(1),
            Action::Confirm => {
                let names =
                    if self.wants_another() { self.asked.clone() } else { self.texts.clone() };
                match Nickname::draw(
                    &names[0],
                    &names[1],
                    self.drawn.last().map(|last| last.word),
                    &mut self.dealer,
                ) {
                    Ok(nickname) => self.drawn.push(nickname),
                    Err(why) => return context.refuse(why),
                }
                (self.asked, self.texts) = (names, Default::default());
                self.form.go_to(0);
            }
            _ => {
                if let Some(Change::Text(text)) =
                    self.form.act(action, &text_rows(&LABELS, &self.texts))
                {
                    self.texts[self.form.at()] = text;
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let large = area.width >= 118 && area.height >= 34;
        let mut area = if large { area.middle(112, 32) } else { area.pad(1, 0).middle(80, 21) };
        let mut top = area.take_top(if large {
            20
        } else if area.width >= 74 {
            10
        } else {
            5
        });
        if top.width >= 74 {
            art(canvas, top.take_left(if large { 60 } else { 31 }), Picture::Nickname);
        }
        self.form.draw(canvas, &mut top.middle(top.width, 4), &text_rows(&LABELS, &self.texts));
        let mut badge =
            canvas.panel(area.take_top(6).middle(76, 6), "Hello, my name is", Ink::Accent);
        let Some((latest, earlier)) = self.drawn.split_last() else {
            return canvas.centre(badge.row(1), Ink::Dim.span("Type a name and press Enter."));
        };
        let lines: Vec<String> = wrap(&latest.sentence(), badge.width);
        badge.take_top(u16::from(lines.len() + 2 * usize::from(latest.note.is_some()) < 4));
        lines.into_iter().for_each(|line| canvas.centre(badge.take_top(1), Ink::Accent.bold(line)));
        wrap(latest.note.unwrap_or_default(), badge.width)
            .into_iter()
            .for_each(|line| canvas.centre(badge.take_top(1), Ink::Dim.span(line)));
        area.rows()
            .zip(earlier.iter().rev())
            .for_each(|(row, nickname)| canvas.centre(row, Ink::Dim.span(nickname.full_name())));
    }
}
