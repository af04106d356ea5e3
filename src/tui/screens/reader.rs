//! An overlay for reading: help, a game's log, or a long report.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::catalogue::Guide;
use crate::engine::{Remark, Tone};

use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::scroll_marks;

const KEY_COLUMN: u16 = 24;

/// A popup of scrolling text, with a table of keys when it shows help.
pub(crate) struct Reader {
    title: &'static str,
    keys: Vec<(String, &'static str)>,
    text: Vec<Remark>,
    /// The first line shown. `draw` clamps it, because only `draw` knows the height.
    top: Cell<usize>,
}

impl Reader {
    pub(crate) fn help(guide: Option<&Guide>, commands: &[Command], context: &Context) -> Self {
        let config = &context.config;
        let return_line = context
            .visitor()
            .and_then(|visitor| visitor.return_line.as_ref());
        let return_lines = return_line
            .into_iter()
            .flat_map(|line| [Tone::Good.say(line), Tone::Plain.say("")]);
        let keys = commands
            .iter()
            .map(|command| (command.name(config), command.label))
            .chain([("Ctrl-C".into(), "quit")])
            .collect();
        let rules = guide
            .iter()
            .flat_map(|guide| &guide.rules)
            .flat_map(|rule| [Tone::Plain.say(rule), Tone::Plain.say("")]);
        let general = Tone::Plain.say(
            "Everything is saved as you go. Where letters are free, h j k l move and ? opens help.",
        );
        Self {
            title: "Help",
            keys,
            text: return_lines.chain(rules).chain([general]).collect(),
            top: Cell::new(0),
        }
    }

    /// Opens at the end, where the latest lines are.
    pub(crate) fn log(text: Vec<Remark>) -> Self {
        Self {
            top: Cell::new(usize::MAX),
            ..Self::titled("Log", text)
        }
    }

    pub(crate) fn titled(title: &'static str, text: Vec<Remark>) -> Self {
        Self {
            title,
            keys: Vec::new(),
            text,
            top: Cell::new(0),
        }
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let key = |(name, label): &(String, &str)| {
            [
                Ink::Accent.bold(format!("{name:>9} ")),
                Ink::Text.span(format!("{label:14}")),
            ]
        };
        let mut lines: Vec<Line> = self
            .keys
            .chunks(usize::from(width / KEY_COLUMN).max(1))
            .map(|row| row.iter().flat_map(key).collect())
            .collect();
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        let text = self.text.iter().flat_map(|remark| {
            wrap(&remark.text, width)
                .into_iter()
                .map(|line| Ink::of_tone(remark.tone).span(line))
        });
        lines.extend(text.map(|line: Span| line.into()));
        lines
    }
}

impl Screen for Reader {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: "close",
            ..Chrome::titled(self.title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("close"),
            Keys::UP_DOWN.to("scroll"),
            Keys::PAGES.to("page"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let by = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::PageUp => -12,
            Action::PageDown => 12,
            _ => return Transition::Close,
        };
        self.top.set(self.top.get().saturating_add_signed(by));
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let width = area.width.min(102);
        let lines = self.lines(width - 5);
        let inside = canvas.popup(
            area.middle(width, lines.len().min(200) as u16 + 2),
            self.title,
        );
        let last_top = lines.len().saturating_sub(inside.height.into());
        self.top.set(self.top.get().min(last_top));
        for (row, line) in inside.rows().zip(lines.into_iter().skip(self.top.get())) {
            canvas.line(row, line);
        }
        scroll_marks(
            canvas,
            inside,
            self.top.get() > 0,
            self.top.get() < last_top,
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
