//! Draws text, panels and pixels into a frame. Everything is clipped,
//! so no size of window can cause a panic.

mod controls;
mod cut;
mod inspection;
mod lines;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use self::controls::Scroller;
pub(super) use self::controls::{Controls, ListTops};
pub(crate) use self::cut::Cut;
use self::inspection::is_text;
pub(crate) use self::inspection::{Flaw, Inspection};
pub(crate) use self::lines::{IntoLine, centred, wrap, wrapped};
use super::command::Action;
use super::look::{Ink, Look, Rgb};
use super::size::Size;
use crate::engine::Spot;
use crate::text::clip;

/// The columns and rows that a panel's frame and margin take.
pub(crate) const FRAME: ratatui::layout::Size = ratatui::layout::Size::new(4, 2);

/// Where the terminal's own cursor rests, for braille displays and input methods.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Focus {
    pub at: Position,
    /// It shows only in a text field.
    pub is_typing: bool,
}

/// One frame as it is being drawn, with the areas in it that can be clicked.
pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    pub size: Size,
    /// What [`Ink::Accent`] stands for.
    pub(super) accent: Ink,
    /// What the coach is speaking of.
    pub lit: Vec<Spot>,
    /// Whether the rival's card has been drawn, so that the heading need not stand in for it.
    pub has_rival_card: bool,
    controls: Controls,
    /// Where lists stay, so that an item that was just tapped does not slide away.
    pub(super) held_tops: ListTops,
    focus: Option<Focus>,
    /// How many times the player has asked to read on.
    page: usize,
    /// Beside each text that takes several pages.
    page_gutters: Vec<(Rect, Action)>,
    inspection: Option<&'a mut Inspection>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        look: Look,
        size: Size,
        page: usize,
        inspection: Option<&'a mut Inspection>,
    ) -> Self {
        Self {
            buffer,
            look,
            size,
            accent: Ink::Text,
            lit: Vec::new(),
            has_rival_card: false,
            controls: Controls::default(),
            held_tops: ListTops::new(),
            focus: None,
            page,
            page_gutters: Vec::new(),
            inspection,
        }
    }

    /// Whether any text so far takes more than one page.
    pub(super) fn has_pages(&self) -> bool {
        !self.page_gutters.is_empty()
    }

    /// Tells an inspection of a flaw that only the caller can see.
    pub(crate) fn report(&mut self, flaw: Flaw) {
        if let Some(inspection) = &mut self.inspection {
            inspection.flaws.push(flaw);
        }
    }

    /// Tells an inspection of words that have been drawn in pixels.
    pub(crate) fn report_large_type(&mut self, text: &str) {
        if let Some(inspection) = &mut self.inspection {
            inspection.note_large_type(text);
        }
    }

    fn cover(&mut self, area: Rect) {
        if let Some(inspection) = &mut self.inspection {
            inspection.note_cover(area);
        }
    }

    /// Applies the theme, and returns where the frame may be clicked and where its focus is. Unless
    /// a screen has said otherwise, that is at the pointer that marks the highlighted choice.
    pub(super) fn finish(mut self) -> (Controls, Focus) {
        let area = self.buffer.area;
        let pointer = || {
            area.positions()
                .filter(|&at| self.buffer[at].symbol() == "►")
                .last()
        };
        let hint_bar = Position::new(0, area.bottom().saturating_sub(1));
        let focus = self.focus.unwrap_or_else(|| Focus {
            at: pointer().unwrap_or(hint_bar),
            is_typing: false,
        });
        self.controls.targets.append(&mut self.page_gutters);
        if let Some(inspection) = self.inspection {
            inspection.finish(self.buffer, &self.controls.targets, self.size);
        }
        self.look.apply(self.buffer, self.accent);
        (self.controls, focus)
    }

    pub(crate) fn focus(&mut self, at: Position, is_typing: bool) {
        self.focus = Some(Focus { at, is_typing });
    }

    /// Puts a bright mark on each side of a part of the board, if the coach is speaking of it.
    /// A mark covers no text.
    pub(crate) fn spot(&mut self, spot: Spot, area: Rect) {
        if self.lit.contains(&spot) {
            for mut row in area.rows() {
                for (end, mark) in [(row.take_left(1), "›"), (row.take_right(1), "‹")] {
                    let is_free = self
                        .buffer
                        .cell(end.as_position())
                        .is_some_and(|cell| !is_text(cell.symbol()));
                    if is_free && !end.is_empty() {
                        self.line(end, Ink::Yellow.solid(mark));
                    }
                }
            }
        }
    }

    pub(crate) fn target(&mut self, area: Rect, action: Action) {
        self.controls.targets.push((area, action));
    }

    /// Makes unclickable whatever has been drawn and is not wanted.
    pub(crate) fn keep_targets(&mut self, is_wanted: impl Fn(Action) -> bool) {
        self.controls
            .targets
            .retain(|&(_, action)| is_wanted(action));
    }

    /// Notes what a swipe does to something that scrolls.
    pub(crate) fn scroller(&mut self, area: Rect, above: Option<Action>, below: Option<Action>) {
        self.controls
            .scrollers
            .push(Scroller { area, above, below });
    }

    /// Notes where a tap raises a phone's keyboard.
    pub(crate) fn text_field(&mut self, area: Rect) {
        self.controls.text_fields.push(area);
    }

    /// The first item to show of the list at a corner. That is the `usual` one, unless the list is held
    /// where it was, and that still `suits` it.
    pub(crate) fn list_top(
        &mut self,
        corner: Position,
        usual: usize,
        suits: impl Fn(usize) -> bool,
    ) -> usize {
        let held = self
            .held_tops
            .iter()
            .find(|&&(own, top)| own == corner && suits(top));
        let top = held.map_or(usual, |&(_, top)| top);
        self.controls.list_tops.push((corner, top));
        top
    }

    /// Draws a picture of a screen at another size. Nothing in it can be clicked.
    pub(crate) fn inset(&mut self, size: Size, draw: impl FnOnce(&mut Self)) {
        let controls = std::mem::take(&mut self.controls);
        let own: Size = std::mem::replace(&mut self.size, size);
        draw(self);
        self.size = own;
        self.controls = controls;
    }

    /// An ink as the colour of a picture's pixels.
    pub(crate) fn shade(&self, ink: Ink) -> Rgb {
        self.look
            .fill(if ink == Ink::Accent { self.accent } else { ink })
    }

    /// An ink as the colour of large type on the page.
    pub(crate) fn text_shade(&self, ink: Ink) -> Rgb {
        self.look
            .text(if ink == Ink::Accent { self.accent } else { ink })
    }

    /// The two pixels of a cell. What is behind shows through where one is missing.
    pub(crate) fn pixels(&mut self, at: Position, top: Option<Rgb>, bottom: Option<Rgb>) {
        let look = self.look;
        let Some(cell) = self.buffer.cell_mut(at) else {
            return;
        };
        let colour = |Rgb(shade): Rgb| Color::from_u32(shade);
        match [top, bottom] {
            [None, None] => return,
            [Some(_), Some(_)] if !look.has_colour() => cell.set_char('█'),
            [Some(only), None] | [None, Some(only)] if look.is_ascii() && look.has_colour() => {
                cell.set_char(' ').set_bg(colour(only))
            }
            [Some(top), Some(bottom)] if top == bottom || look.is_ascii() => {
                cell.set_char(' ').set_bg(colour(top))
            }
            [Some(top), Some(bottom)] => cell
                .set_char('▀')
                .set_fg(colour(top))
                .set_bg(colour(bottom)),
            [Some(top), None] => cell.set_char('▀').set_fg(colour(top)),
            [None, Some(bottom)] => cell.set_char('▄').set_fg(colour(bottom)),
        };
        self.cover(Rect::new(at.x, at.y, 1, 1));
    }

    /// Erases what has been drawn in an area.
    pub(crate) fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        if let Some(inspection) = &mut self.inspection {
            inspection.note_hidden(area);
        }
    }

    /// A label in the middle of a block of its own colour.
    pub(crate) fn plate(&mut self, area: Rect, label: Span) {
        self.cover(area);
        self.clear(area);
        self.fill(area, label.style);
        self.centre(area.row(area.height.saturating_sub(1) / 2), label);
    }

    /// A key that can be clicked.
    pub(crate) fn button(&mut self, area: Rect, label: Span, action: Action) {
        self.key(area, label);
        self.target(area, action);
        self.controls.buttons.push(action);
    }

    /// A plate whose outer rows are half filled, which keeps its label in the middle and stacked
    /// keys apart.
    pub(crate) fn key(&mut self, area: Rect, label: Span) {
        let mut face = area;
        let bottom = face.take_bottom(u16::from(area.height > 1));
        let top = face.take_top(u16::from(area.height > 2));
        if let Some(ink) = label.style.bg.and_then(Ink::of_colour)
            && self.look.has_colour()
            && !self.look.is_ascii()
        {
            for (row, half) in [(top, "▄"), (bottom, "▀")] {
                self.line(row, ink.blocks(half.repeat(row.width.into())));
            }
        }
        self.plate(face, label);
        if area.height == 2 && self.look.has_colour() {
            self.controls.two_row_keys.push(area);
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(crate) fn tint(&mut self, area: Rect, ink: Ink) {
        self.fill(area, ink.chip("").style);
    }

    /// A frame with a title. Returns the inside, with a margin.
    pub(crate) fn panel(&mut self, area: Rect, title: &str, ink: Ink) -> Rect {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(ink.span("").style)
            .render(area.intersection(self.buffer.area), self.buffer);
        if !title.is_empty() {
            let title = clip(title, area.width.saturating_sub(FRAME.width).into());
            self.line(area.pad(1, 0), Ink::Accent.bold(format!(" {title} ")));
        }
        area.pad(FRAME.width / 2, FRAME.height / 2)
    }

    /// Fades an area, and opens a panel in its middle. Its inside is `columns` wide if there is
    /// room, and `rows` says how tall it must be at the width that it gets.
    pub(crate) fn popup(
        &mut self,
        area: Rect,
        title: &str,
        columns: u16,
        rows: impl FnOnce(u16) -> usize,
    ) -> Rect {
        self.fade(area);
        let margin = self.size.margin() - 1;
        let columns = columns.min(area.pad(margin, 0).width.saturating_sub(FRAME.width));
        let rows = rows(columns).min(area.height.into()) as u16;
        let frame = area.middle(columns + FRAME.width, rows + FRAME.height);
        // Faded words on either side would be cut in two.
        self.clear(Rect {
            x: area.x,
            width: area.width,
            ..frame
        });
        self.panel(frame, title, Ink::Accent)
    }

    /// A line across a row, with a title.
    pub(crate) fn rule(&mut self, row: Rect, title: &str) {
        self.line(row, Ink::Border.span("─".repeat(row.width.into())));
        if !title.is_empty() {
            let title = clip(title, row.width.saturating_sub(3).into());
            self.line(
                row,
                [Ink::Border.span("─"), Ink::Dim.span(format!(" {title} "))],
            );
        }
    }

    /// Dims an area to go behind a popup, and makes all that has been drawn unclickable.
    pub(crate) fn fade(&mut self, area: Rect) {
        self.controls = Controls::default();
        self.page_gutters.clear();
        self.focus = None;
        if let Some(inspection) = &mut self.inspection {
            inspection.note_hidden(area);
        }
        for at in area.positions() {
            let cell = &mut self.buffer[at];
            // Pictures are erased, with the half cells at their edges.
            let is_picture = [cell.fg, cell.bg]
                .iter()
                .any(|ink| matches!(ink, Color::Rgb(..)));
            let is_block = cell.symbol().starts_with(|c| ('▀'..='▟').contains(&c));
            let symbol: String = if is_picture || is_block || cell.symbol() == "►" {
                " ".into()
            } else {
                cell.symbol().into()
            };
            cell.reset();
            cell.set_symbol(&symbol).set_fg(Ink::Border.colour());
            if !self.look.has_colour() {
                cell.modifier = Modifier::DIM;
            }
        }
    }
}
