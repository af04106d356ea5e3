//! A form, described once by the code that owns its values.
//!
//! The owner lists its rows, passing each a reference to its value. The same listing serves to
//! show the form and to make a change.

use std::ops::RangeInclusive;

/// One labelled line of a form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// `None` unless the row's choice may be stored.
    pub ids: Option<RowIds>,
    pub label: String,
    /// A line of help.
    pub note: &'static str,
    pub entry: Entry,
}

/// What a row and its choices are called when they are stored. Unlike labels, they never change.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RowIds {
    pub row: &'static str,
    pub choices: Vec<String>,
}

/// A value of a row that may be stored.
pub(crate) trait ChoiceId {
    /// Its name in storage, which must never change.
    fn choice_id(&self) -> String;
}

impl ChoiceId for usize {
    fn choice_id(&self) -> String {
        self.to_string()
    }
}

impl ChoiceId for bool {
    fn choice_id(&self) -> String {
        self.to_string()
    }
}

impl<T: ChoiceId> ChoiceId for Option<T> {
    fn choice_id(&self) -> String {
        self.as_ref().map_or("none".into(), T::choice_id)
    }
}

/// What a row holds: one of several choices, or a text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Choice {
        choices: Vec<String>,
        chosen: usize,
    },
    Text {
        text: String,
        if_empty: String,
        kind: TextKind,
    },
}

/// What a text field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    Name,
    Path,
    Other,
}

/// A new value for a row: the index of a choice, or a text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Choice(usize),
    Text(String),
}

/// Collects rows as their owner lists them, and applies a change to one on the way.
pub(crate) struct Form {
    rows: Vec<Row>,
    change: Option<(usize, Change)>,
}

impl Form {
    /// The rows that `list` lists.
    pub(crate) fn rows(list: impl FnOnce(&mut Self)) -> Vec<Row> {
        let mut form = Self {
            rows: Vec::new(),
            change: None,
        };
        list(&mut form);
        form.rows
    }

    /// Changes the value behind one of the rows that `list` lists.
    pub(crate) fn change(row: usize, change: Change, list: impl FnOnce(&mut Self)) {
        list(&mut Self {
            rows: Vec::new(),
            change: Some((row, change)),
        });
    }

    fn add(&mut self, label: impl Into<String>, entry: Entry) -> Option<Change> {
        let place = self.rows.len();
        self.rows.push(Row {
            ids: None,
            label: label.into(),
            note: "",
            entry,
        });
        self.change
            .take_if(|(row, _)| *row == place)
            .map(|(_, change)| change)
    }

    /// Gives the last row its line of help.
    pub(crate) fn note(&mut self, note: &'static str) {
        if let Some(row) = self.rows.last_mut() {
            row.note = note;
        }
    }

    pub(crate) fn choice<T: PartialEq>(
        &mut self,
        label: impl Into<String>,
        value: &mut T,
        choices: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> &mut Self {
        let (values, choices): (Vec<T>, Vec<String>) = choices
            .into_iter()
            .map(|(value, name)| (value, name.to_string()))
            .unzip();
        let chosen = values.iter().position(|other| other == value).unwrap_or(0);
        if let Some(Change::Choice(place)) = self.add(label, Entry::Choice { choices, chosen })
            && let Some(new) = values.into_iter().nth(place)
        {
            *value = new;
        }
        self
    }

    /// A choice that a room may store, under the row's id.
    pub(crate) fn stored_choice<T: PartialEq + ChoiceId>(
        &mut self,
        id: &'static str,
        label: &str,
        value: &mut T,
        choices: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> &mut Self {
        let choices: Vec<_> = choices.into_iter().collect();
        let ids = RowIds {
            row: id,
            choices: choices.iter().map(|(value, _)| value.choice_id()).collect(),
        };
        self.choice(label, value, choices);
        if let Some(row) = self.rows.last_mut() {
            row.ids = Some(ids);
        }
        self
    }

    pub(crate) fn number(
        &mut self,
        id: &'static str,
        label: &str,
        value: &mut usize,
        range: RangeInclusive<usize>,
    ) -> &mut Self {
        self.stored_choice(id, label, value, range.map(|number| (number, number)))
    }

    pub(crate) fn text(
        &mut self,
        label: impl Into<String>,
        value: &mut String,
        if_empty: &str,
        kind: TextKind,
    ) -> &mut Self {
        let entry = Entry::Text {
            text: value.clone(),
            if_empty: if_empty.into(),
            kind,
        };
        if let Some(Change::Text(text)) = self.add(label, entry) {
            *value = text;
        }
        self
    }
}

impl Row {
    pub(crate) fn text_kind(&self) -> Option<TextKind> {
        match self.entry {
            Entry::Text { kind, .. } => Some(kind),
            Entry::Choice { .. } => None,
        }
    }

    /// The ids of the row and of what is chosen in it, if it may be stored.
    pub(crate) fn chosen_id(&self) -> Option<(&'static str, &str)> {
        let (Some(ids), Entry::Choice { chosen, .. }) = (&self.ids, &self.entry) else {
            return None;
        };
        Some((ids.row, ids.choices.get(*chosen)?))
    }

    /// The value as a player reads it.
    pub(crate) fn value(&self) -> &str {
        match &self.entry {
            Entry::Choice { choices, chosen } => &choices[*chosen],
            Entry::Text { text, if_empty, .. } if text.is_empty() => if_empty,
            Entry::Text { text, .. } => text,
        }
    }
}
