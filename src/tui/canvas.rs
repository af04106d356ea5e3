//! Draws text, panels and pixels into a frame. Everything is clipped,
//! so no size of window can cause a panic.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Borders, Clear, Padding, Paragraph, Widget};

use super::command::Action;
use super::look::{Ink, Look, Rgb};
use super::size::Size;
use crate::engine::{Remark, Spot};

/// Layout by cutting strips off a rectangle, for parts whose size depends on what was drawn before
/// them. A cut takes no more than is there. A fixed split uses ratatui's `Layout`.
pub(crate) trait Cut {
    fn take_top(&mut self, rows: u16) -> Rect;
    fn take_bottom(&mut self, rows: u16) -> Rect;
    fn take_left(&mut self, columns: u16) -> Rect;
    fn take_right(&mut self, columns: u16) -> Rect;
    fn row(self, row: u16) -> Rect;
    fn pad(self, columns: u16, rows: u16) -> Rect;
    /// A centred rectangle, at most this large.
    fn middle(self, width: u16, height: u16) -> Rect;
    /// Equal columns.
    fn split(self, columns: usize) -> Vec<Rect>;
    /// Equal columns with a gap between them, centred.
    fn columns_apart(self, columns: usize, gap: u16) -> Vec<Rect>;
}

impl Cut for Rect {
    fn take_top(&mut self, rows: u16) -> Rect {
        let top = Rect {
            height: rows.min(self.height),
            ..*self
        };
        self.y += top.height;
        self.height -= top.height;
        top
    }

    fn take_bottom(&mut self, rows: u16) -> Rect {
        let top = self.take_top(self.height.saturating_sub(rows));
        std::mem::replace(self, top)
    }

    fn take_left(&mut self, columns: u16) -> Rect {
        let left = Rect {
            width: columns.min(self.width),
            ..*self
        };
        self.x += left.width;
        self.width -= left.width;
        left
    }

    fn take_right(&mut self, columns: u16) -> Rect {
        let left = self.take_left(self.width.saturating_sub(columns));
        std::mem::replace(self, left)
    }

    fn row(mut self, row: u16) -> Rect {
        self.take_top(row);
        self.take_top(1)
    }

    fn pad(self, columns: u16, rows: u16) -> Rect {
        self.inner(Margin::new(columns, rows))
    }

    fn middle(mut self, width: u16, height: u16) -> Rect {
        self.take_left(self.width.saturating_sub(width) / 2);
        self.take_top(self.height.saturating_sub(height) / 2);
        self.take_left(width).take_top(height)
    }

    fn split(mut self, columns: usize) -> Vec<Rect> {
        let width = self.width / columns.max(1) as u16;
        (0..columns).map(|_| self.take_left(width)).collect()
    }

    fn columns_apart(self, columns: usize, gap: u16) -> Vec<Rect> {
        let step = (self.width + gap) / columns.max(1) as u16;
        let mut row = self.middle((step * columns as u16).saturating_sub(gap), self.height);
        (0..columns)
            .map(|_| row.take_left(step).take_left(step.saturating_sub(gap)))
            .collect()
    }
}

pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(2)))
        .into_iter()
        .map(String::from)
        .collect()
}

/// Anything that makes one line of styled text.
pub(crate) trait IntoLine<'a> {
    fn into_line(self) -> Line<'a>;
}

impl<'a> IntoLine<'a> for Line<'a> {
    fn into_line(self) -> Self {
        self
    }
}

impl<'a> IntoLine<'a> for Span<'a> {
    fn into_line(self) -> Line<'a> {
        self.into()
    }
}

impl<'a> IntoLine<'a> for Vec<Span<'a>> {
    fn into_line(self) -> Line<'a> {
        self.into()
    }
}

impl<'a, const N: usize> IntoLine<'a> for [Span<'a>; N] {
    fn into_line(self) -> Line<'a> {
        Vec::from(self).into()
    }
}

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
    targets: Vec<(Rect, Action)>,
    focus: Option<Focus>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, look: Look, size: Size) -> Self {
        Self {
            buffer,
            look,
            size,
            accent: Ink::Text,
            lit: Vec::new(),
            targets: Vec::new(),
            focus: None,
        }
    }

    /// Applies the theme, and returns where the frame may be clicked and where its focus is. Unless
    /// a screen has said otherwise, that is at the pointer that marks the highlighted choice.
    pub(super) fn finish(self) -> (Vec<(Rect, Action)>, Focus) {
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
        self.look.apply(self.buffer, self.accent);
        (self.targets, focus)
    }

    pub(crate) fn focus(&mut self, at: Position, is_typing: bool) {
        self.focus = Some(Focus { at, is_typing });
    }

    /// Puts a bright mark on each side of a part of the board, if the coach is speaking of it.
    pub(crate) fn spot(&mut self, spot: Spot, area: Rect) {
        if self.lit.contains(&spot) {
            for row in area.rows() {
                self.line(row, Ink::Yellow.solid("›"));
                self.right(row, Ink::Yellow.solid("‹"));
            }
        }
    }

    pub(crate) fn target(&mut self, area: Rect, action: Action) {
        self.targets.push((area, action));
    }

    /// Draws as for a window of another size.
    pub(crate) fn sized(&mut self, size: Size, draw: impl FnOnce(&mut Self)) {
        let own: Size = std::mem::replace(&mut self.size, size);
        draw(self);
        self.size = own;
    }

    /// Draws a picture of a screen at another size. Nothing in it can be clicked.
    pub(crate) fn inset(&mut self, size: Size, draw: impl FnOnce(&mut Self)) {
        let targets: usize = self.targets.len();
        self.sized(size, draw);
        self.targets.truncate(targets);
    }

    /// Draws one of ratatui's widgets.
    pub(crate) fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws one line, on the first row of the area.
    pub(crate) fn line<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        if !area.is_empty() {
            line.into_line().render(area, self.buffer);
        }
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
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        self.render(area, Clear);
    }

    /// A label in the middle of a block of its own colour.
    pub(crate) fn plate(&mut self, area: Rect, label: Span) {
        self.clear(area);
        self.fill(area, label.style);
        self.centre(area.row(area.height.saturating_sub(1) / 2), label);
    }

    pub(crate) fn centre<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        let line = line.into_line();
        self.line(
            area,
            if line.width() > area.width.into() {
                line
            } else {
                line.centered()
            },
        );
    }

    pub(crate) fn right<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        self.line(area, line.into_line().right_aligned());
    }

    /// Wrapped text, whose rows are taken off the top of the area.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, ink: Ink) {
        let lines = wrap(text, area.width);
        self.lines(area.take_top(lines.len() as u16), lines, ink);
    }

    /// Lines that have been wrapped already, from the top of the area.
    pub(crate) fn lines(&mut self, area: Rect, lines: Vec<String>, ink: Ink) {
        self.render(
            area,
            Paragraph::new(Text::from_iter(
                lines.into_iter().map(|line| ink.span(line)),
            )),
        );
    }

    /// The latest remarks that fit whole, or else the end of the last.
    pub(crate) fn log(&mut self, area: Rect, remarks: &[Remark]) {
        let mut lines = Vec::new();
        let rows = usize::from(area.height);
        for remark in remarks.iter().rev() {
            let wrapped = wrap(&remark.text, area.width);
            let ink = Ink::of_tone(remark.tone);
            if !lines.is_empty() && lines.len() + wrapped.len() > rows {
                break;
            }
            lines.extend(wrapped.into_iter().rev().map(|line| ink.span(line)));
        }
        lines.truncate(rows);
        self.render(
            area,
            Paragraph::new(Text::from_iter(lines.into_iter().rev())),
        );
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(crate) fn tint(&mut self, area: Rect, ink: Ink) {
        self.fill(area, ink.chip("").style);
    }

    /// A frame with a title. Returns the inside, with a margin.
    pub(crate) fn panel(&mut self, area: Rect, title: &str, ink: Ink) -> Rect {
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(ink.span("").style)
            .padding(Padding::horizontal(1));
        if !title.is_empty() {
            block = block.title(Ink::Accent.bold(format!(" {title} ")));
        }

        let inside = block.inner(area);
        self.render(area, block);
        inside
    }

    /// A panel that hides what is under it.
    pub(crate) fn popup(&mut self, area: Rect, title: &str) -> Rect {
        // A wide character just to the left would spill onto the border.
        let cleared = Rect {
            x: area.x.saturating_sub(1),
            width: area.width + 2,
            ..area
        };
        self.clear(cleared);
        self.panel(area, title, Ink::Accent)
    }

    /// A line across a row, with a title.
    pub(crate) fn rule(&mut self, row: Rect, title: &str) {
        let title = if title.is_empty() {
            String::new()
        } else {
            format!(" {title} ")
        };
        let title = Line::from(vec![Ink::Border.span("─"), Ink::Dim.span(title)]);
        self.render(
            row,
            Block::new()
                .borders(Borders::TOP)
                .border_style(Ink::Border.span("").style)
                .title(title),
        );
    }

    /// Dims an area to go behind a popup, and makes all that has been drawn unclickable.
    pub(crate) fn fade(&mut self, area: Rect) {
        self.targets.clear();
        self.focus = None;
        for at in area.positions() {
            let cell = &mut self.buffer[at];
            // Pictures are erased, with the half cells at their edges.
            let is_picture = [cell.fg, cell.bg]
                .iter()
                .any(|ink| matches!(ink, Color::Rgb(..)));
            let symbol = if is_picture || cell.symbol() == "►" {
                " ".into()
            } else {
                cell.symbol().to_owned()
            };
            cell.reset();
            cell.set_symbol(&symbol)
                .set_fg(if symbol.starts_with(['▀', '▄', '█']) {
                    Ink::Panel.shape()
                } else {
                    Ink::Border.colour()
                });
        }
    }
}
