//! Help: every command of the screen below, any of which can be run from here, beside the rules.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::catalogue::Guide;
use crate::engine::Tone;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, ScrollingText};

const LARGEST: (u16, u16) = (104, 28);
const WIDEST_LABEL: usize = 16;
const PAGE: isize = 10;
const GENERAL: &str =
    "Everything is saved as you go, and Ctrl-C quits. Where letters are free, h j k l move.";

/// The popup that lists a screen's commands.
pub(crate) struct Help {
    /// Each command's label and keys, and what choosing it does. One with several keys only closes help.
    commands: Vec<(&'static str, String, Option<Action>)>,
    cursor: Cursor,
    rules: ScrollingText,
}

impl Help {
    pub(crate) fn new(guide: Option<&Guide>, commands: &[Command], context: &Context) -> Self {
        let listed = |command: &Command| {
            let action = if let Keys::One(action) = command.keys {
                Some(action)
            } else {
                None
            };
            (
                command.label.split(" (").next().unwrap_or_default(),
                command.name(&context.config),
                action,
            )
        };
        let others = commands
            .iter()
            .filter(|command| command.keys != Keys::One(Action::HELP))
            .map(listed);
        let return_line = context
            .visitor()
            .and_then(|visitor| Some(visitor.account.as_ref()?.return_line()));
        let rules = guide
            .iter()
            .flat_map(|guide| &guide.rules)
            .map(|rule| Tone::Plain.say(rule));
        let paragraphs = return_line
            .map(|line| Tone::Good.say(line))
            .into_iter()
            .chain(rules);
        let text = paragraphs
            .flat_map(|paragraph| [paragraph, Tone::Plain.say("")])
            .chain([Tone::Plain.say(GENERAL)]);
        Self {
            // It comes first, so that Enter after reading the rules makes no move.
            commands: [("close help", String::new(), None)]
                .into_iter()
                .chain(others)
                .collect(),
            cursor: Cursor(0),
            rules: ScrollingText::new(text.collect()),
        }
    }
}

impl Screen for Help {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: "close",
            ..Chrome::titled("Help")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("do it"),
            Keys::UP_DOWN.to("choose"),
            Keys::LEFT_RIGHT.to("scroll the rules"),
            Keys::PAGES.to("page"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Left | Action::PageUp => self.rules.scroll(-PAGE),
            Action::Right | Action::PageDown => self.rules.scroll(PAGE),
            _ => {
                if let Some(place) = self.cursor.act(action, self.commands.len()) {
                    return self.commands[place]
                        .2
                        .map_or(Transition::Close, Transition::Run);
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let labels = self
            .commands
            .iter()
            .map(|(label, ..)| label.width())
            .max()
            .unwrap_or(0)
            .min(WIDEST_LABEL);
        let keys = self
            .commands
            .iter()
            .map(|(_, keys, _)| keys.width())
            .max()
            .unwrap_or(0);
        let list_columns = (labels + keys + 6) as u16;
        let area = area.pad(1, 0).middle(LARGEST.0, LARGEST.1);
        let rows = self
            .rules
            .rows(area.width.saturating_sub(list_columns + 6))
            .max(self.commands.len());
        let mut inside = canvas.popup(area.middle(area.width, rows.min(99) as u16 + 4), "Help");
        inside = inside.pad(
            0,
            u16::from(usize::from(inside.height) >= self.commands.len() + 2),
        );
        self.cursor.draw(
            canvas,
            inside.take_left(list_columns),
            self.commands.len(),
            |place| {
                let (label, keys, _) = &self.commands[place];
                vec![
                    Ink::Text.span(pad(label, labels)),
                    Ink::Accent.bold(format!(" {keys}")),
                ]
            },
        );
        self.rules.draw(canvas, inside);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
