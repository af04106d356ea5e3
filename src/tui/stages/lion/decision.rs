//! How a choice or a riddle is put to the player.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Choice, Layer, Track};
use crate::engine::Game;
use crate::games::lion::{Lion, Move, Page, Phase, Theme, Trait};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::look::Ink;
use crate::tui::stages::{SEATS, Scene};

/// The columns of a row besides its name and its terms: the cursor, the number and the gaps.
const MARGINS: usize = 6;
/// The least width that the log is given beside a list.
const LOG: usize = 28;

impl Track {
    /// A riddle too long for its area opens over the rest of the `stage`.
    pub(super) fn draw_riddle(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        mut stage: Rect,
        game: &Lion,
    ) {
        let title = format!("A riddle for {}", game.name(game.race.seat));
        let question = game.question();
        let rows = |width: u16| wrap(&question, width).len().min(stage.height.into()) as u16;
        // The title, the answer, and a row for a message that grows up from the foot.
        if rows(area.width) + 3 <= area.height {
            canvas.line(area.take_top(1), SEATS[game.race.seat.0].bold(title));
        } else {
            let height = rows(stage.width - 4) + 4;
            area = canvas.popup(stage.take_bottom(height), &title);
        }
        let mut text = area.take_top(
            wrap(&question, area.width).len().min(usize::from(area.height.saturating_sub(1)))
                as u16,
        );
        canvas.paragraph(&mut text, &question, Ink::Text);
        area.take_top(u16::from(area.height > 2));
        self.answer.draw(canvas, area.take_left((area.width / 2).min(30)), false);
        if game.race.options(&game.course).contains(&Move::Clue) {
            let price = game.terms(&Move::Clue);
            canvas.line(area, Ink::Dim.span(format!("  A clue: {price}")));
        }
    }

    fn heading(&self, game: &Lion) -> String {
        match self.layer {
            Layer::Menu => game.question(),
            Layer::More(Page::Progress) => game.more(Page::Progress).join(" "),
            Layer::More(page) => game.more(page).into_iter().take(1).collect(),
        }
    }

    /// The list, with the log or the highlighted page wherever there is room.
    pub(super) fn draw_choices(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Lion>) {
        let game = scene.game;
        let choices = self.choices(game);
        let heading = self.heading(game);
        let in_menu = game.race.phase == Phase::Menu && self.layer == Layer::Menu;
        let names = choices.iter().map(|choice| choice.name.width()).max().unwrap_or(0).min(18);
        let widest = choices
            .iter()
            .map(|choice| names + choice.terms.width() + MARGINS + 1)
            .fold(heading.width() + 2, usize::max);
        let mut list = area.take_left(if usize::from(area.width) >= widest + LOG {
            widest.max(17) as u16 + 2
        } else if in_menu {
            24
        } else {
            area.width
        });

        if !in_menu || usize::from(list.height) > choices.len() {
            let lines = if in_menu {
                vec![clip(&heading, list.width.into())]
            } else {
                wrap(&heading, list.width)
            };
            for line in lines.into_iter().take(usize::from(list.height).saturating_sub(2).max(1)) {
                canvas.line(list.take_top(1), SEATS[game.race.seat.0].bold(line));
            }
        }
        let room = usize::from(list.width).saturating_sub(names + MARGINS);
        self.cursor.draw(canvas, list.take_top(choices.len() as u16), choices.len(), |place| {
            choices[place].row(place, names, room, game.theme())
        });
        // Terms that the row cuts short are given whole below the list.
        if let Some(choice) =
            choices.get(self.cursor.0).filter(|choice| choice.terms.width() > room)
        {
            list.take_top(u16::from(list.height > 2));
            canvas.paragraph(&mut list, &choice.terms, Ink::Text);
        }

        match Page::ALL.get(self.cursor.0).filter(|_| in_menu) {
            Some(&page) => {
                for line in game.page(page).iter() {
                    canvas.paragraph(&mut area, line, Ink::Text);
                }
            }
            None if area.is_empty() => {
                canvas.log(list.take_bottom(list.height.saturating_sub(1)), scene.log)
            }
            None => canvas.log(area, scene.log),
        }
    }
}

impl Choice {
    /// With so many columns for the name, and so many for the terms.
    fn row(&self, place: usize, names: usize, room: usize, theme: &Theme) -> Vec<Span<'static>> {
        let mut terms = self.terms.clone();
        // Where the row is too long, the traits go by their first three letters.
        if terms.width() > room {
            for name in Trait::ALL.map(|which| theme.trait_name(which)) {
                terms = terms.replace(name, &name.chars().take(3).collect::<String>());
            }
        }
        let lead = match place {
            _ if self.name.is_empty() => String::new(),
            ..9 => format!("{} {}", place + 1, pad(&self.name, names)),
            _ => format!("  {}", pad(&self.name, names)),
        };
        vec![Ink::Text.span(lead), Ink::Dim.span(format!(" {}", clip(&terms, room)))]
    }
}
