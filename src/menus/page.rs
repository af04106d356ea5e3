//! A page of choices, and what follows from each. It knows nothing of how it is shown.

use super::desk::DeskPage;
use crate::rooms::Denied;
use crate::rooms::classes::Teacher;
use crate::store::Binding;

/// A menu that carries out its own choices.
pub(crate) trait Page {
    /// The id of a choice, in the page's menu or in any that opens from it.
    type Choice: Clone + PartialEq;

    /// Reads how things stand, and lists what can be done.
    fn read(&mut self) -> Result<Menu<Self::Choice>, Denied>;

    /// Carries out a choice. `typed` is the answer to its question, if that asked for a text.
    fn take(&mut self, choice: Self::Choice, typed: &str) -> Result<Outcome<Self::Choice>, Denied>;

    /// What must be asked before a choice is carried out.
    fn question(&self, _: &Self::Choice) -> Option<Question> {
        None
    }

    /// What the full screen draws beside the menu, as sentences.
    fn summary(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether someone else may have changed what was last read.
    fn has_changed(&mut self) -> bool {
        false
    }
}

/// A titled list of choices.
pub(crate) struct Menu<C> {
    pub title: String,
    /// How many things it is about, such as "30 pupils".
    pub count: String,
    /// A line that holds for every item.
    pub note: &'static str,
    /// What to say in place of items.
    pub if_empty: &'static str,
    pub items: Vec<Item<C>>,
    /// Choices that the full screen gives a key, and not a row. Plain text lists them last.
    pub keyed: Vec<KeyedItem<C>>,
}

/// One row of a menu.
#[derive(Clone)]
pub(crate) struct Item<C> {
    pub choice: C,
    pub label: String,
    /// A few words after the label, such as "12 words".
    pub detail: String,
    /// A line of help.
    pub about: String,
    pub kind: ItemKind,
}

/// How an item stands out from its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ItemKind {
    Ordinary,
    /// Something to do, in a list of people or things.
    Command,
    /// Something that is going on now. A new one takes the highlight.
    Open,
    /// Something that is waiting to be looked over.
    ToCheck,
}

/// A choice that has a key of its own.
pub(crate) struct KeyedItem<C> {
    pub item: Item<C>,
    pub shortcut: Shortcut,
    /// A word or two for the row of keys.
    pub brief: &'static str,
}

/// The key of a [`KeyedItem`].
#[derive(Clone, Copy)]
pub(crate) enum Shortcut {
    Bound(Binding),
    Tab,
}

/// What is asked before a choice is carried out.
pub(crate) enum Question {
    /// Anything but a yes leaves things as they are.
    YesOrNo(String),
    Text(TextQuestion),
}

/// A question whose answers are typed.
pub(crate) struct TextQuestion {
    pub title: &'static str,
    pub help: &'static str,
    pub fields: Vec<Field>,
}

/// One answer of a [`TextQuestion`].
pub(crate) struct Field {
    pub label: String,
    /// The answer that is offered.
    pub text: String,
    /// What an empty answer stands for, or an example.
    pub if_empty: String,
}

/// What follows from a choice.
pub(crate) enum Outcome<C> {
    /// The page itself shows what has changed.
    Changed,
    Done(String),
    /// There is more to choose.
    Menu(Menu<C>),
    /// A text to pass on, with anything that the player should know before they do.
    Copy {
        text: String,
        warning: &'static str,
    },
    /// A file's name and text.
    Export {
        name: String,
        text: String,
    },
    Open(Box<Teacher>, DeskPage),
    /// The page has done its job.
    Close,
    /// The visit is over.
    Quit,
}

impl<C> Menu<C> {
    pub(super) fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item<C>>) -> Self {
        Self {
            title: title.into(),
            items: items.into_iter().collect(),
            ..Self::default()
        }
    }

    pub(super) fn add_keyed(&mut self, item: Item<C>, shortcut: Shortcut, brief: &'static str) {
        self.keyed.push(KeyedItem {
            item,
            shortcut,
            brief,
        });
    }

    /// The rows, and then the choices that have keys.
    pub(crate) fn all_items(&self) -> impl Iterator<Item = &Item<C>> {
        self.items
            .iter()
            .chain(self.keyed.iter().map(|keyed| &keyed.item))
    }
}

impl<C> Default for Menu<C> {
    fn default() -> Self {
        Self {
            title: String::new(),
            count: String::new(),
            note: "",
            if_empty: "",
            items: Vec::new(),
            keyed: Vec::new(),
        }
    }
}

impl<C> Item<C> {
    pub(crate) fn new(choice: C, label: impl Into<String>) -> Self {
        Self {
            choice,
            label: label.into(),
            detail: String::new(),
            about: String::new(),
            kind: ItemKind::Ordinary,
        }
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub(crate) fn about(self, about: impl Into<String>) -> Self {
        Self {
            about: about.into(),
            ..self
        }
    }

    pub(super) fn kind(self, kind: ItemKind) -> Self {
        Self { kind, ..self }
    }
}

impl TextQuestion {
    pub(crate) fn new(title: &'static str, help: &'static str) -> Self {
        Self {
            title,
            help,
            fields: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, label: &str, text: impl Into<String>, if_empty: &str) -> Self {
        self.fields.push(Field {
            label: label.into(),
            text: text.into(),
            if_empty: if_empty.into(),
        });
        self
    }
}

impl Question {
    /// Asks for a name, and offers one.
    pub(super) fn name(title: &'static str, help: &'static str, offered: &str) -> Self {
        Self::Text(TextQuestion::new(title, help).with("Name", offered, ""))
    }
}

impl<C> Outcome<C> {
    pub(super) fn done(line: impl Into<String>) -> Self {
        Self::Done(line.into())
    }

    pub(super) fn open(teacher: &Teacher, page: DeskPage) -> Self {
        Self::Open(Box::new(teacher.clone()), page)
    }
}
