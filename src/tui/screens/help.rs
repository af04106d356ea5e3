//! Help: every command of the screen below, any of which can be run from here, beside the rules.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use crate::engine::Tone;
use crate::menus::FrontEnd;
use crate::text::pad;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, ScrollingText};

const MOST_COLUMNS: u16 = 100;
const MOST_ROWS: usize = 28;
/// Rules that would have fewer columns than this beside the commands go below them.
const LEAST_RULES_COLUMNS: u16 = 28;
const SAVING: &str = "Everything is saved as you go.";
const TERMINAL_KEYS: &str = "Ctrl-C quits. h, j, k and l work as arrows, unless you are typing.";

/// The popup that lists a screen's commands.
pub(crate) struct Help {
    /// Each command's label and keys, and what choosing it does. One with several keys only closes help.
    commands: Vec<(&'static str, String, Option<Action>)>,
    cursor: Cursor,
    rules: ScrollingText,
}

impl Help {
    pub(crate) fn new(rules: &[String], commands: &[Command], context: &Context) -> Self {
        let (front_end, config) = (context.front_end, &context.config);
        let listed = |command: &Command| match command.keys {
            Keys::One(action) => {
                let key = front_end.key_for(action, config).map(|key| key.to_string());
                vec![(command.label, key.unwrap_or_default(), Some(action))]
            }
            _ if front_end == FrontEnd::TouchPage => {
                let row =
                    |(action, label): (Action, &'static str)| (label, String::new(), Some(action));
                command.buttons().into_iter().map(row).collect()
            }
            _ => vec![(command.label, command.name(config), None)],
        };
        let mut others: Vec<_> = commands
            .iter()
            .filter(|command| command.keys != Keys::One(Action::HELP))
            .flat_map(listed)
            .collect();
        if front_end == FrontEnd::TouchPage {
            // The last commands are those with no button, which the player came here for.
            others.retain(|&(.., action)| !matches!(action, Some(Action::Confirm | Action::Back)));
            others.reverse();
        }
        let general = if front_end.is_page() {
            SAVING.into()
        } else {
            format!("{SAVING} {TERMINAL_KEYS}")
        };
        // A phone is shown to friends, and has the code under Me.
        let return_line = context
            .visitor()
            .filter(|_| !front_end.is_page())
            .and_then(|visitor| Some(visitor.account.as_ref()?.return_line()));
        let rules = rules.iter().map(|rule| Tone::Plain.say(rule));
        let paragraphs = return_line
            .map(|line| Tone::Good.say(line))
            .into_iter()
            .chain(rules);
        let text = paragraphs
            .flat_map(|paragraph| [paragraph, Tone::Plain.say("")])
            .chain([Tone::Plain.say(general)]);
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
            Action::Confirm.to(if self.cursor.0 == 0 { "close" } else { "do it" }),
            Keys::UP_DOWN.to("choose"),
            Keys::LEFT_RIGHT.to("scroll the rules"),
            Keys::PAGES.to("page"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Left | Action::PageUp => self.rules.turn(-1),
            Action::Right | Action::PageDown => self.rules.turn(1),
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
            .unwrap_or(0);
        let keys = self
            .commands
            .iter()
            .map(|(_, keys, _)| keys.width())
            .max()
            .unwrap_or(0);
        let list_columns = (labels + keys) as u16
            + 4
            + canvas.gutter_columns()
            + u16::from(canvas.size.is_for_fingers());
        let list_rows = self.commands.len() as u16 * canvas.size.tap_rows();
        let is_beside = |width: u16| width >= list_columns + LEAST_RULES_COLUMNS;
        let rows = |width: u16| {
            if is_beside(width) {
                self.rules
                    .rows(width - list_columns - 1)
                    .max(list_rows.into())
            } else {
                self.rules.rows(width) + 1 + usize::from(list_rows)
            }
        };
        let title = if canvas.size.front_end.is_page() {
            "Help and more"
        } else {
            "Help"
        };
        let inside = canvas.popup(area, title, MOST_COLUMNS, |width| {
            rows(width).min(MOST_ROWS)
        });
        let layout = if is_beside(inside.width) {
            Layout::horizontal([Length(list_columns), Fill(1)])
        } else {
            let rule_rows = (self.rules.rows(inside.width) as u16).min(inside.height / 2);
            Layout::vertical([
                Length(list_rows.min(inside.height.saturating_sub(rule_rows + 1))),
                Fill(1),
            ])
        };
        let [list, inside] = inside.layout(&layout.spacing(1));
        self.cursor
            .draw(canvas, list, self.commands.len(), |place| {
                let (label, keys, _) = &self.commands[place];
                vec![
                    Ink::Text.span(pad(label, labels)),
                    Ink::Accent.bold(format!(" {keys}")),
                ]
            });
        self.rules.draw(canvas, inside);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
