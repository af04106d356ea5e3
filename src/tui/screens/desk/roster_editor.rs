//! Adds pupils to a class, by typing or pasting their names, or by naming a file.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{ask_to_leave, desk_chrome};
use crate::content::Loaded;
use crate::engine::Tone;
use crate::menus::desk::roster;
use crate::rooms::classes::Teacher;
use crate::text::clip;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::LineEditor;

/// The screen on which names are added to a roster.
pub(crate) struct RosterEditor {
    teacher: Teacher,
    editor: LineEditor,
    /// How the lines read, which is what will be added.
    read: Result<Loaded<Vec<String>>, String>,
}

impl RosterEditor {
    pub(crate) fn new(teacher: Teacher) -> Self {
        Self {
            teacher,
            editor: LineEditor::new(Vec::new()),
            read: roster::read(""),
        }
    }

    fn read_lines(&mut self) {
        self.read = roster::read(&self.editor.text());
    }

    fn add(&self, context: &mut Context) -> Result<Transition, String> {
        let names = &self.read.as_ref()?.value;
        context.say(
            Tone::Good,
            roster::add(&self.teacher, names).map_err(|why| why.0)?,
        );
        Ok(Transition::Close)
    }
}

impl Screen for RosterEditor {
    fn chrome(&self, _: &Context) -> Chrome {
        let notice = self
            .read
            .as_ref()
            .ok()
            .and_then(|read| read.notices.first());
        Chrome {
            note: notice.map(|notice| Tone::Heading.say(notice)),
            exit: "cancel",
            ..desk_chrome(format!("Add pupils · {}", self.teacher.class.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Next.to("add them"),
            Action::Confirm.to("new line"),
            Keys::Text.to("a name"),
            Keys::UP_DOWN.to_move(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Back => return ask_to_leave("Leave without adding these names?"),
            Action::Next => return self.add(context).unwrap_or_else(|why| context.refuse(why)),
            _ if self.editor.act(action) => self.read_lines(),
            _ => {}
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, _: &mut Context) -> Transition {
        Transition::Close
    }

    fn paste_lines(&mut self, pasted: &str, context: &mut Context) -> bool {
        match self.editor.paste(pasted) {
            Some(Ok(())) => self.read_lines(),
            Some(Err(why)) => _ = context.refuse(why),
            None => return false,
        }
        true
    }

    fn keeps_esc(&self) -> bool {
        !self.editor.is_blank()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let read = self.read.as_ref().map(|read| &read.value[..]);
        let notices = self.read.as_ref().map_or(&[][..], |read| &read.notices);
        let row =
            |name: &String, width: usize| -> Vec<Span> { vec![Ink::Good.span(clip(name, width))] };
        self.editor
            .draw_beside(canvas, area, ["Names", "name"], read, notices, row);
    }
}
