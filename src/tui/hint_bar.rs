//! The row of keys at the foot of every screen.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Cut, Flaw};
use super::command::{Action, Command, Keys, resolve};
use super::look::Ink;
use super::size::{Scale, Size};
use crate::store::{Config, Key};

/// The most commands on show, with help and Esc.
const MOST_HINTS: usize = 6;

/// A command as the bar shows it. In a narrow window its label is below its key.
struct Hint {
    command: Command,
    key: String,
    width: u16,
}

impl Hint {
    fn new(command: Command, key: String, size: Size) -> Self {
        let label = command.label.width() as u16;
        let width = match command.keys {
            _ if !size.is_narrow() => key.width() as u16 + 1 + label,
            Keys::Several(actions) => label.max(actions.len() as u16 * Size::FINGER.width),
            _ => label.max(key.width() as u16).max(Size::FINGER.width),
        };
        Self {
            command,
            key,
            width,
        }
    }

    fn is_always_shown(&self) -> bool {
        matches!(self.command.keys, Keys::One(Action::HELP | Action::Back))
    }

    /// Anyone would try the arrows, and a narrow screen has its letters and numbers to tap.
    fn is_obvious(&self, size: Size) -> bool {
        let is_typed = !matches!(self.command.keys, Keys::One(_) | Keys::Several(_));
        self.command.only_moves || is_typed && size.is_narrow()
    }

    fn draw(&self, canvas: &mut Canvas, place: Rect, config: &Config) {
        let (key, label) = (Ink::Accent.bold(&self.key), self.command.label);
        let actions: &[Action] = match &self.command.keys {
            Keys::One(action) => std::slice::from_ref(action),
            Keys::Several(actions) => actions,
            _ => &[],
        };
        let parts = place.split(actions.len());
        for (&part, &action) in parts.iter().zip(actions) {
            canvas.target(part, action);
        }
        if !canvas.size.is_narrow() {
            return canvas.line(place, [key, Ink::Dim.span(format!(" {label}"))]);
        }
        if actions.len() > 1 {
            for (&part, action) in parts.iter().zip(actions) {
                canvas.centre(part, Ink::Accent.bold(action.to("").name(config)));
            }
        } else {
            canvas.centre(place, key);
        }
        canvas.centre(place.row(1), Ink::Dim.span(label));
    }
}

/// Draws the few commands that matter most, and then help and Esc.
pub(super) fn draw(canvas: &mut Canvas, bar: Rect, commands: &[Command], config: &Config) {
    let size = canvas.size;
    let gap: u16 = if size.width >= Scale::Regular { 3 } else { 2 };
    let mut bar = bar.pad(size.margin(), 0);
    // Some editors and browsers keep F1 for themselves.
    let asks_for_help = resolve(commands, Key::Char('?'), config) == Some(Action::HELP);
    let key = |command: &Command| match command.keys {
        Keys::One(Action::HELP) if asks_for_help => format!("?/{}", command.name(config)),
        _ => command.name(config),
    };
    let mut hints: Vec<Hint> = Vec::new();
    for command in commands.iter().filter(|command| !command.is_minor()) {
        // Of two keys that do one thing, the first is enough.
        if command.keys == Keys::One(Action::Back)
            || hints.iter().all(|hint| hint.command.label != command.label)
        {
            hints.push(Hint::new(*command, key(command), size));
        }
    }
    let width = |hints: &[Hint]| hints.iter().map(|hint| hint.width + gap).sum::<u16>() - gap;
    while hints.len() > MOST_HINTS || !hints.is_empty() && width(&hints) > bar.width {
        let obvious = hints.iter().rposition(|hint| hint.is_obvious(size));
        let Some(least) = obvious.or(hints.iter().rposition(|hint| !hint.is_always_shown())) else {
            break;
        };
        let dropped = hints.remove(least);
        if least == 0 && obvious.is_none() {
            canvas.report(Flaw::LeftOut(dropped.command.label.into()));
        }
    }
    // Help and Esc keep their places under a finger, whatever else comes and goes.
    while size.is_narrow()
        && let Some(hint) = hints.pop_if(|hint| hint.is_always_shown())
    {
        hint.draw(canvas, bar.take_right(hint.width), config);
        bar.take_right(gap);
    }
    for hint in hints {
        hint.draw(canvas, bar.take_left(hint.width), config);
        bar.take_left(gap);
    }
}
