//! One line of text being typed.

use ratatui::layout::Rect;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::{clip, is_unsafe};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;

const LONGEST: usize = 1000;

/// An editable line of text with a cursor.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextField {
    input: Input,
    /// The text is a default that the player has not edited, so typing replaces it.
    is_offered: bool,
}

impl TextField {
    pub(crate) fn offering(text: &str) -> Self {
        Self {
            input: Input::new(text.into()),
            is_offered: !text.is_empty(),
        }
    }

    /// With the cursor after the text.
    pub(crate) fn with(text: String) -> Self {
        let mut field = Self::offering(&text);
        field.edit(InputRequest::GoToEnd);
        field
    }

    pub(crate) fn text(&self) -> &str {
        self.input.value()
    }

    pub(crate) fn edit(&mut self, request: InputRequest) {
        if let InputRequest::InsertChar(c) = request {
            if is_unsafe(c) || self.text().len() >= LONGEST && !self.is_offered {
                return;
            }
            if self.is_offered {
                self.input.reset();
            }
        }
        self.is_offered = false;
        self.input.handle(request);
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, masked: bool) {
        canvas.tint(area.row(0), Ink::Panel);
        canvas.text_field(area.row(0));
        let area = area.row(0).pad(1, 0);
        let at = self
            .text()
            .char_indices()
            .nth(self.input.cursor())
            .map_or(self.text().len(), |(at, _)| at);
        let [before, after] = [&self.text()[..at], &self.text()[at..]].map(|part| {
            part.graphemes(true)
                .map(|cell| if masked { "*" } else { cell })
                .collect::<Vec<_>>()
        });
        // Show as much text before the cursor as leaves room for the cursor itself.
        let mut used = 1;
        let fitting = before.iter().rev().take_while(|cell| {
            used += cell.width();
            used <= area.width.into()
        });
        let before = before[before.len() - fitting.count()..].concat();
        canvas.focus((area.x + before.width() as u16, area.y).into(), true);
        let (under, after) = after
            .split_first()
            .map_or((" ", String::new()), |(under, after)| {
                (under, after.concat())
            });
        let room = usize::from(area.width).saturating_sub(before.width() + under.width());
        canvas.line(
            area,
            [
                if self.is_offered {
                    Ink::Border.solid(before)
                } else {
                    Ink::Panel.chip(before)
                },
                Ink::Accent.solid(under),
                Ink::Panel.chip(clip(&after, room)),
            ],
        );
    }
}
