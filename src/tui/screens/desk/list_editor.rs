//! Makes or changes a word list, by typing or pasting it, or by naming its file.

use jiff::civil::Date;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{ask, desk_chrome};
use crate::catalogue::HostFile;
use crate::content::{self, Columns, Loaded};
use crate::engine::Tone;
use crate::games::hangman::ListEntry;
use crate::rooms::{Denied, SavedList, Visitor};
use crate::text::{self, clip};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Dialog, LineEditor, TextForm};

const HELP: &str = "Type or paste a word on each line. A clue may follow a colon. Or type the path of a file, such as a workbook.";

/// The screen on which a list is written.
pub(crate) struct ListEditor {
    visitor: Visitor,
    /// The list that is being changed, if it is not new.
    original: Option<SavedList>,
    editor: LineEditor,
    /// How the lines read, which is what will be saved.
    read: Result<Loaded<Vec<ListEntry>>, String>,
    /// What was made out of the file that is named, to be opened and corrected.
    file_lines: Option<Vec<String>>,
    naming: Option<Dialog>,
}

impl ListEditor {
    pub(crate) fn new(visitor: Visitor, original: Option<SavedList>) -> Self {
        let lines = original
            .as_ref()
            .map(|list| content::word_lines(list.file.words()));
        let mut editor = Self {
            visitor,
            original,
            editor: LineEditor::new(lines.unwrap_or_default()),
            file_lines: None,
            read: Err(String::new()),
            naming: None,
        };
        editor.read_lines();
        editor
    }

    fn read_lines(&mut self) {
        let reading = self
            .editor
            .source("The list")
            .map(|source| content::words(&source, &Columns::default()));
        let of_file = reading
            .as_ref()
            .ok()
            .filter(|_| self.editor.named_file().is_some());
        self.file_lines =
            of_file.and_then(|reading| reading.preview.correction.lines().map(Vec::from));
        self.read = if self.editor.is_blank() {
            Err(HELP.into())
        } else {
            reading
                .and_then(|reading| reading.loaded)
                .map_err(|error| error.to_string())
        };
    }

    fn save(&self, name: &str) -> Result<(), Denied> {
        let words = self
            .read
            .as_ref()
            .map_err(|why| Denied(why.clone()))?
            .value
            .clone();
        let name = clip(&text::clean(name), 24);
        let is_own = self.original.as_ref().is_some_and(|list| list.name == name);
        if name.is_empty() || !is_own && self.visitor.lists()?.iter().any(|list| list.name == name)
        {
            return Err(Denied("Give it a name that no other list has.".into()));
        }
        let is_shared = is_own && self.original.as_ref().is_some_and(|list| list.is_shared);
        Ok(self.visitor.desk().save_list(&SavedList {
            name,
            file: HostFile::of_words(words),
            is_shared,
        })?)
    }

    /// The date, with a number if the day has a list already.
    fn unused_name(&self, today: Date) -> String {
        let date = today.strftime("%-d %B").to_string();
        // A failure to read is told when the list is saved.
        let lists = self.visitor.lists().unwrap_or_default();
        let numbered = (2..).map(|number: usize| format!("{date} ({number})"));
        std::iter::once(date.clone())
            .chain(numbered)
            .find(|name| lists.iter().all(|list| list.name != *name))
            .unwrap_or_default()
    }
}

impl Screen for ListEditor {
    fn chrome(&self, _: &Context) -> Chrome {
        let notice = self
            .read
            .as_ref()
            .ok()
            .and_then(|read| read.notices.first());
        Chrome {
            note: notice.map(|notice| Tone::Heading.say(notice)),
            exit: "cancel",
            ..desk_chrome(self.original.as_ref().map_or("New list", |list| &list.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.naming {
            Some(dialog) => dialog.commands(),
            None => vec![
                Action::Next.to("save"),
                Action::Confirm.to(if self.file_lines.is_some() {
                    "correct its lines"
                } else {
                    "new line"
                }),
                Keys::Text.to("a word"),
                Keys::UP_DOWN.to("move"),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (&mut self.naming, action) {
            (Some(_), Action::Back) => self.naming = None,
            (Some(dialog), _) => {
                if let Some(texts) = dialog.act(action) {
                    return self
                        .save(&texts[0])
                        .map_or_else(|why| context.refuse(why), |()| Transition::Close);
                }
            }
            (None, Action::Back) => return ask("Leave without saving the list?".into()),
            (None, Action::Next) => {
                if let Err(why) = &self.read {
                    return context.refuse(why);
                }
                let name = self.original.as_ref().map_or_else(
                    || self.unused_name(context.store.clock.today()),
                    |list| list.name.clone(),
                );
                self.naming = Some(Dialog::new(
                    "Save the list",
                    "Pupils meet it only in a lesson or homework.",
                    TextForm::default().with("Name", name, ""),
                ));
            }
            (None, Action::Confirm) if let Some(lines) = self.file_lines.take() => {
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
        let read = self.read.as_ref().map(|read| &read.value[..]);
        let notices = self.read.as_ref().map_or(&[][..], |read| &read.notices);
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
