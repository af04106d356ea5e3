//! Notes what is wrong with a frame while it is drawn, for the gallery and the tests.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::Color;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// Something in a frame that a player should never see.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// Text that is wider than its area.
    Cut(String),
    /// Text that got no area at all.
    LeftOut(String),
    DrawnOver(String),
    /// The text before a `…`. It is no flaw if it ends in a player's own long text.
    Shortened(String),
    /// Text that touches the side of the window or of its card.
    AtEdge(String),
    /// A picture that has a place, and does not fit in it.
    EmptyPicture,
    /// Too small for a finger, in a window that is made for one.
    SmallTarget(Action),
}

/// What was written in a frame, and what is wrong with it.
#[derive(Default)]
pub(crate) struct Inspection {
    pub flaws: Vec<Flaw>,
    /// In the order of writing. Large type is among them.
    texts: Vec<String>,
    /// For each cell that shows text, its place in `texts`.
    cells: HashMap<Position, usize>,
}

/// Frames, bars and pictures are made of characters too, and are no text.
pub(super) fn is_text(symbol: &str) -> bool {
    !symbol.starts_with(|c: char| c == ' ' || ('─'..='▟').contains(&c))
}

impl Inspection {
    /// All that was written, with one space between words wherever it was wrapped.
    pub(crate) fn words(&self) -> String {
        let words = self.texts.iter().flat_map(|text| text.split_whitespace());
        words.collect::<Vec<&str>>().join(" ")
    }

    pub(super) fn note_large_type(&mut self, text: &str) {
        self.texts.push(text.into());
    }

    /// Notes a line that has just been drawn on the first row of an area.
    pub(super) fn note_line(&mut self, area: Rect, line: &Line, buffer: &Buffer) {
        let text: String = line.to_string();
        let has_text = text.chars().any(|c| is_text(c.encode_utf8(&mut [0; 4])));
        if area.is_empty() {
            self.flaws.extend(has_text.then_some(Flaw::LeftOut(text)));
            return;
        }
        if text.trim_end().width() > area.width.into() {
            self.flaws.push(Flaw::Cut(text.clone()));
        }
        let shortened = text.match_indices('…');
        self.flaws
            .extend(shortened.map(|(end, _)| Flaw::Shortened(text[..end].into())));

        let width = area.width.min(line.width() as u16);
        let indent = match line.alignment {
            Some(Alignment::Center) => (area.width - width) / 2,
            Some(Alignment::Right) => area.width - width,
            _ => 0,
        };
        let covered = Rect::new(area.x + indent, area.y, width, 1).intersection(buffer.area);
        self.note_cover(covered);
        let written = covered
            .positions()
            .filter(|&at| is_text(buffer[at].symbol()));
        self.cells.extend(written.map(|at| (at, self.texts.len())));
        self.texts.push(text);
    }

    /// Notes that something has been drawn over an area.
    pub(super) fn note_cover(&mut self, area: Rect) {
        for text in area.positions().filter_map(|at| self.cells.remove(&at)) {
            self.flaws.push(Flaw::DrawnOver(self.texts[text].clone()));
        }
    }

    /// Notes that the text in an area has been put out of sight on purpose.
    pub(super) fn note_hidden(&mut self, area: Rect) {
        self.cells.retain(|&at, _| !area.contains(at));
    }

    /// Looks over the whole frame, while it is still drawn in inks.
    pub(super) fn finish(&mut self, buffer: &Buffer, targets: &[(Rect, Action)], size: Size) {
        for at in buffer.area.positions() {
            let Some(&text) = self.cells.get(&at) else {
                continue;
            };
            let is_on_card = buffer[at].bg == Ink::Panel.colour();
            // The cell that a wide character hides has no colour of its own.
            let is_wide = |x: u16| buffer[(x, at.y)].symbol().width() > 1;
            let left =
                at.x.checked_sub(if at.x > 1 && is_wide(at.x - 2) { 2 } else { 1 });
            let right = at.x.checked_add(1 + u16::from(is_wide(at.x)));
            let is_edge = |x: Option<u16>| match x.and_then(|x| buffer.cell((x, at.y))) {
                Some(beside) => is_on_card && matches!(beside.bg, Color::Reset | Color::Rgb(..)),
                None => true,
            };
            if is_edge(left) || is_edge(right) {
                self.flaws.push(Flaw::AtEdge(self.texts[text].clone()));
            }
        }
        if size.is_for_fingers() {
            let small = targets.iter().filter(|(area, _)| {
                area.width < Size::FINGER.width || area.height < Size::FINGER.height
            });
            self.flaws
                .extend(small.map(|&(_, action)| Flaw::SmallTarget(action)));
        }
        self.flaws.dedup();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Config;
    use crate::tui::canvas::{Canvas, Cut};
    use crate::tui::look::{Abilities, Look};
    use crate::tui::size::Scale;

    fn flaws(draw: impl FnOnce(&mut Canvas, Rect)) -> Vec<Flaw> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 12, 4));
        let area = buffer.area.pad(1, 0);
        let look = Look::new(&Config::default(), Abilities::ALL);
        let mut inspection = Inspection::default();
        let size = Size::both(Scale::Narrow);
        let mut canvas = Canvas::new(&mut buffer, look, size, 0, Some(&mut inspection));
        draw(&mut canvas, area);
        canvas.finish();
        inspection.flaws
    }

    fn word(text: &str) -> ratatui::text::Span<'_> {
        Ink::Text.span(text)
    }

    #[test]
    fn text_that_is_cut_left_out_or_shortened_is_noted() {
        let found = flaws(|canvas, mut area| {
            canvas.line(area.take_top(1), word("eleven wide"));
            canvas.line(area.take_top(1), word("Failed St…"));
            canvas.paragraph(&mut area, "first row second row third row", Ink::Text);
        });
        assert_eq!(
            found,
            [
                Flaw::Cut("eleven wide".into()),
                Flaw::Shortened("Failed St".into()),
                Flaw::LeftOut("third row".into())
            ]
        );
    }

    #[test]
    fn text_may_be_covered_only_once_it_has_faded() {
        let cover = |fades: bool| {
            flaws(|canvas, area| {
                canvas.line(area, word("beneath"));
                if fades {
                    canvas.fade(area);
                }
                canvas.right(area, word("above"));
            })
        };
        assert_eq!(cover(false), [Flaw::DrawnOver("beneath".into())]);
        assert_eq!(cover(true), []);
    }

    #[test]
    fn edges_and_small_targets_are_noted() {
        let found = flaws(|canvas, area| {
            canvas.line(Rect::new(0, 0, 12, 1), word("window"));
            canvas.tint(area.row(1), Ink::Panel);
            canvas.line(area.row(1), word("card"));
            canvas.target(area.row(2), Action::Confirm);
            canvas.target(area, Action::Back);
        });
        assert_eq!(
            found,
            [
                Flaw::AtEdge("window".into()),
                Flaw::AtEdge("card".into()),
                Flaw::SmallTarget(Action::Confirm)
            ]
        );
    }
}
