//! Makes or changes a word list, by typing or pasting it, or by naming its file.

use ratatui::layout::Rect;

use crate::catalogue::HostFile;
use crate::content::{self, Columns, FileError, Loaded, Source};
use crate::engine::Tone;
use crate::games::hangman::ListEntry;
use crate::rooms::{Denied, SavedList, Visitor};
use crate::text::{self, clip, count};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, Dialog, TextField, TextForm};

const MOST_LINES: usize = 2000;
const HELP: &str = "Type or paste a word on each line. A clue may follow a colon. Or type the path of a file, such as a workbook.";

/// The screen on which a list is written.
pub(crate) struct ListEditor {
    visitor: Visitor,
    /// The list that is being changed, if it is not new.
    original: Option<SavedList>,
    /// Never empty. The line that is being edited is kept up to date from `field`.
    lines: Vec<String>,
    at: usize,
    field: TextField,
    /// How the lines read, which is what will be saved.
    read: Result<Loaded<Vec<ListEntry>>, String>,
    naming: Option<Dialog>,
}

impl ListEditor {
    pub(crate) fn new(visitor: Visitor, original: Option<SavedList>) -> Self {
        let line = |entry: &ListEntry| {
            entry.clue.as_ref().map_or_else(
                || entry.as_written().into(),
                |clue| format!("{}: {clue}", entry.as_written()),
            )
        };
        let mut lines: Vec<String> = original
            .iter()
            .flat_map(|list| list.file.words())
            .map(line)
            .collect();
        lines.push(String::new());
        let mut editor = Self {
            visitor,
            original,
            at: lines.len() - 1,
            lines,
            field: TextField::default(),
            read: Err(String::new()),
            naming: None,
        };
        editor.read_lines();
        editor
    }

    fn read_lines(&mut self) {
        let typed = self.lines.join("\n");
        let read = || -> Result<Loaded<Vec<ListEntry>>, FileError> {
            let path = content::typed_path(typed.trim())
                .ok()
                .filter(|path| !typed.trim().contains('\n') && path.is_file());
            let source = match path {
                Some(path) => Source::read(&path)?,
                None => Source {
                    path: "The list".into(),
                    text: typed.clone(),
                    ..Source::default()
                },
            };
            content::words(&source, &Columns::default()).loaded
        };
        self.read = if typed.trim().is_empty() {
            Err(HELP.into())
        } else {
            read().map_err(|error| error.to_string())
        };
    }

    fn go_to(&mut self, line: usize) {
        self.at = line.min(self.lines.len() - 1);
        self.field = TextField::with(self.lines[self.at].replace('\t', " "));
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
            accent: Ink::Green,
            exit: "cancel",
            ..Chrome::titled(self.original.as_ref().map_or("New list", |list| &list.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.naming {
            Some(dialog) => dialog.commands(),
            None => vec![
                Action::Next.to("save"),
                Action::Confirm.to("new line"),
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
            (None, Action::Back) => {
                return Transition::Open(crate::tui::route::Route::Question {
                    about: action,
                    text: "Leave without saving the list?".into(),
                });
            }
            (None, Action::Next) => {
                if let Err(why) = &self.read {
                    return context.refuse(why);
                }
                let name = self.original.as_ref().map_or_else(
                    || context.store.clock.today().strftime("%-d %B").to_string(),
                    |list| list.name.clone(),
                );
                self.naming = Some(Dialog::new(
                    "Save the list",
                    "It is private to its races.",
                    TextForm::default().with("Name", name, ""),
                ));
            }
            (None, Action::Confirm) if self.lines.len() < MOST_LINES => {
                self.lines.insert(self.at + 1, String::new());
                self.go_to(self.at + 1);
            }
            (None, Action::Up) => self.go_to(self.at.saturating_sub(1)),
            (None, Action::Down) => self.go_to(self.at + 1),
            (None, Action::Pick(line)) => self.go_to(line),
            (None, Action::Edit(tui_input::InputRequest::DeletePrevChar))
                if self.field.text().is_empty() && self.at > 0 =>
            {
                self.lines.remove(self.at);
                self.go_to(self.at - 1);
            }
            (None, Action::Edit(request)) => {
                self.field.edit(request);
                self.lines[self.at] = self.field.text().into();
                self.read_lines();
            }
            (None, _) => {}
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, _: &mut Context) -> Transition {
        Transition::Close
    }

    fn paste_lines(&mut self, pasted: &str, context: &mut Context) -> bool {
        let lines: Vec<String> = pasted
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .map(String::from)
            .collect();
        if self.naming.is_some() || lines.len() < 2 {
            return false;
        }
        if self.lines.len() + lines.len() > MOST_LINES {
            context.refuse(format!(
                "That is more than {MOST_LINES} lines. Name its file instead."
            ));
            return true;
        }
        let start = self.at + usize::from(!self.lines[self.at].is_empty());
        let end = start + lines.len() - 1;
        self.lines.splice(start..self.at + 1, lines);
        self.go_to(end);
        self.read_lines();
        true
    }

    fn keeps_esc(&self) -> bool {
        self.naming.is_some() || self.lines.iter().any(|line| !line.is_empty())
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let halves = whole.pad(1, 0).columns_apart(2, 1);
        let written = canvas.panel(halves[0], "Words", Ink::Border);
        for (line, row) in Cursor(self.at)
            .window(self.lines.len(), written.height)
            .zip(written.rows())
        {
            canvas.target(row, Action::Pick(line));
            if line == self.at {
                self.field.draw(canvas, row, false);
            } else {
                canvas.line(row, Ink::Text.span(text::clean(&self.lines[line])));
            }
        }
        let title = self.read.as_ref().map_or(String::new(), |read| {
            format!("Read as {}", count(read.value.len(), "word"))
        });
        let mut read = canvas.panel(halves[1], &title, Ink::Border);
        match &self.read {
            Err(why) => canvas.paragraph(&mut read, why, Ink::Dim),
            Ok(words) => {
                for (row, entry) in read.rows().zip(&words.value) {
                    canvas.line(
                        row,
                        [
                            Ink::Good.span(format!("{}  ", entry.as_written())),
                            Ink::Dim.span(entry.clue.as_deref().unwrap_or_default().to_owned()),
                        ],
                    );
                }
            }
        }
        if let Some(dialog) = &self.naming {
            dialog.draw(canvas, whole);
        }
    }
}
