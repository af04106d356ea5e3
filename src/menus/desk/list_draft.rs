//! Making or changing a word list, from lines that are typed or pasted, or from a file.

use jiff::civil::Date;

use crate::catalogue::HostFile;
use crate::content::{self, Columns, Loaded};
use crate::games::hangman::ListEntry;
use crate::menus::{TextQuestion, typed_lines};
use crate::rooms::{Denied, SavedList, Visitor};
use crate::text::{self, clip};

/// A list that is being written.
pub(crate) struct ListDraft {
    visitor: Visitor,
    /// The list that is being changed, if it is not new.
    original: Option<SavedList>,
    /// How the lines read, which is what will be saved.
    pub read: Result<Loaded<Vec<ListEntry>>, String>,
    /// What was made out of the file that is named, to be opened and corrected.
    pub file_lines: Option<Vec<String>>,
}

impl ListDraft {
    pub(crate) const HELP: &str = "Type or paste a word on each line. For a clue, type otter: it swims. Or type the path of a file, such as an Excel or Word file.";

    /// With the lines to begin from.
    pub(crate) fn new(visitor: Visitor, original: Option<SavedList>) -> (Self, Vec<String>) {
        let lines = original
            .as_ref()
            .map_or(Vec::new(), |list| content::word_lines(list.file.words()));
        let mut draft = Self {
            visitor,
            original,
            file_lines: None,
            read: Err(String::new()),
        };
        draft.read_lines(&lines.join("\n"));
        (draft, lines)
    }

    pub(crate) fn title(&self) -> &str {
        self.original.as_ref().map_or("New list", |list| &list.name)
    }

    pub(crate) fn read_lines(&mut self, typed: &str) {
        let reading = typed_lines::source(typed, "The list")
            .map(|source| content::words(&source, &Columns::default()));
        let of_file = reading
            .as_ref()
            .ok()
            .filter(|_| typed_lines::named_file(typed).is_some());
        self.file_lines =
            of_file.and_then(|reading| reading.preview.correction.lines().map(Vec::from));
        self.read = if typed.trim().is_empty() {
            Err(Self::HELP.into())
        } else {
            reading
                .and_then(|reading| reading.loaded)
                .map_err(|error| error.to_string())
        };
    }

    pub(crate) fn name_question(&self, today: Date) -> TextQuestion {
        let name = self
            .original
            .as_ref()
            .map_or_else(|| self.unused_name(today), |list| list.name.clone());
        TextQuestion::new(
            "Save the list",
            "Pupils meet it only in a lesson or homework.",
        )
        .with("Name", name, "")
    }

    pub(crate) fn save(&self, name: &str) -> Result<(), Denied> {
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
