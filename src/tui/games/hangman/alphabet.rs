//! Draws Hangman's alphabet as keys.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use crate::games::hangman::Round;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// How the keys are set out.
#[derive(Clone, Copy)]
pub(super) struct KeyGrid {
    pub across: usize,
    /// The rows from one key to the next.
    pub step: u16,
}

impl KeyGrid {
    pub(super) const fn new(across: usize, step: u16) -> Self {
        Self { across, step }
    }

    pub(super) fn rows(self, letters: usize) -> u16 {
        letters.div_ceil(self.across) as u16 * self.step
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    grid: KeyGrid,
    round: &Round,
    cursor: Option<usize>,
    untried: Ink,
) {
    let masked = &round.masked;
    let pitch = (area.width + 1) / grid.across as u16;
    let gap = u16::from(pitch >= Size::FINGER.width);
    for (first, letters) in (0..)
        .step_by(grid.across)
        .zip(masked.alphabet.chunks(grid.across))
    {
        let mut row = area
            .take_top(grid.step)
            .middle(pitch * letters.len() as u16, grid.step);
        for (place, &letter) in (first..).zip(letters) {
            let whole = row.take_left(pitch);
            let cell = Rect {
                width: whole.width.saturating_sub(gap),
                ..whole
            };
            let name = round.case.letter(letter).to_string();
            let is_roomy = usize::from(cell.width) >= name.width() + 2;
            let face = |left: char, right: char| {
                if is_roomy {
                    format!("{left}{name}{right}")
                } else {
                    name.clone()
                }
            };
            let key = match (masked.tried.contains(&letter), masked.is_hit(letter)) {
                _ if cursor == Some(place) => Ink::Text
                    .solid(face('►', ' '))
                    .patch_style(Modifier::UNDERLINED),
                (true, true) => Ink::Good.solid(face(' ', ' ')),
                (true, false) => Ink::Bad.span(face('-', '-')),
                (false, _) => untried.chip(face(' ', ' ')),
            };
            canvas.key(cell, key);
            canvas.target(whole, Action::Letter(letter));
        }
    }
}
