//! Makes or changes a word list, by typing or pasting it, or by naming its file.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{ask_to_leave, desk_chrome};
use crate::engine::Tone;
use crate::games::hangman::ListEntry;
use crate::menus::desk::ListDraft;
use crate::rooms::{SavedList, Visitor};
use crate::text::clip;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Dialog, LineEditor};

/// The screen on which a list is written.
pub(crate) struct ListEditor {
    draft: ListDraft,
    editor: LineEditor,
    naming: Option<Dialog>,
}

impl ListEditor {
    pub(crate) fn new(visitor: Visitor, original: Option<SavedList>) -> Self {
        let (draft, lines) = ListDraft::new(visitor, original);
        Self {
            draft,
            editor: LineEditor::new(lines),
            naming: None,
        }
    }

    fn read_lines(&mut self) {
        self.draft.read_lines(&self.editor.text());
    }
}

impl Screen for ListEditor {
    fn chrome(&self, _: &Context) -> Chrome {
        let notice = self
            .draft
            .read
            .as_ref()
            .ok()
            .and_then(|read| read.notices.first());
        Chrome {
            note: notice.map(|notice| Tone::Heading.say(notice)),
            exit: "cancel",
            ..desk_chrome(self.draft.title())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.naming {
            Some(dialog) => dialog.commands(),
            None => vec![
                Action::Next.to("save"),
                Action::Confirm.to(if self.draft.file_lines.is_some() {
                    "correct its lines"
                } else {
                    "new line"
                }),
                Keys::Text.to("a word"),
                Keys::UP_DOWN.to_move(),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (&mut self.naming, action) {
            (Some(_), Action::Back) => self.naming = None,
            (Some(dialog), _) => {
                if let Some(texts) = dialog.act(action) {
                    return self
                        .draft
                        .save(&texts[0])
                        .map_or_else(|why| context.refuse(why), |()| Transition::Close);
                }
            }
            (None, Action::Back) => return ask_to_leave("Leave without saving the list?"),
            (None, Action::Next) => {
                if let Err(why) = &self.draft.read {
                    return context.refuse(why);
                }
                self.naming = Some(self.draft.name_question(context.store.clock.today()).into());
            }
            (None, Action::Confirm) if let Some(lines) = self.draft.file_lines.take() => {
                self.editor = LineEditor::new(lines);
                self.read_lines();
            }
            (None, _) if self.editor.act(action) => self.read_lines(),
            (None, _) => {}
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, _: &mut Context) -> Transition {
        Transition::Close
    }

    fn paste_lines(&mut self, pasted: &str, context: &mut Context) -> bool {
        if self.naming.is_some() {
            return false;
        }
        match self.editor.paste(pasted) {
            Some(Ok(())) => self.read_lines(),
            Some(Err(why)) => _ = context.refuse(why),
            None => return false,
        }
        true
    }

    fn keeps_esc(&self) -> bool {
        self.naming.is_some() || !self.editor.is_blank()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let read = self.draft.read.as_ref().map(|read| &read.value[..]);
        let notices = self
            .draft
            .read
            .as_ref()
            .map_or(&[][..], |read| &read.notices);
        let row = |entry: &ListEntry, width: usize| {
            let word = clip(entry.as_written(), width);
            let room = width.saturating_sub(word.width() + 2);
            let clue = clip(entry.clue.as_deref().unwrap_or_default(), room);
            vec![Ink::Good.span(word), Ink::Dim.span(format!("  {clue}"))]
        };
        self.editor
            .draw_beside(canvas, whole, ["Words", "word"], read, notices, row);
        if let Some(dialog) = &self.naming {
            dialog.draw(canvas, whole);
        }
    }
}
