//! A form whose rows are all text, and which holds that text itself.

use ratatui::layout::Rect;

use super::Fields;
use crate::engine::{Change, Entry, Holds, Row};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};

/// Each field's label, and what it shows while empty.
pub(crate) type Labels = &'static [(&'static str, &'static str)];

pub(crate) struct TextForm {
    labels: Labels,
    texts: Vec<String>,
    form: Fields,
}

impl TextForm {
    pub(crate) fn new(labels: Labels, texts: Vec<String>) -> Self {
        Self { labels, texts, form: Fields::default() }
    }

    pub(crate) fn blank(labels: Labels) -> Self {
        Self::new(labels, vec![String::new(); labels.len()])
    }

    pub(crate) fn texts(&self) -> &[String] {
        &self.texts
    }

    pub(crate) fn is_on_last(&self) -> bool {
        self.form.at() + 1 == self.labels.len()
    }

    pub(crate) fn go_to(&mut self, field: usize) {
        self.form.go_to(field);
    }

    pub(crate) fn next(&mut self) {
        self.form.go_to(self.form.at() + 1);
    }

    /// `enter` says what Enter does, which is for the owner to carry out.
    pub(crate) fn commands(&self, enter: &'static str) -> Vec<Command> {
        [vec![Action::Confirm.to(enter)], self.form.commands(&rows(self.labels, &self.texts))]
            .concat()
    }

    pub(crate) fn edit(&mut self, action: Action) {
        if let Some(Change::Text(text)) = self.form.act(action, &rows(self.labels, &self.texts)) {
            self.texts[self.form.at()] = text;
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        self.form.draw(canvas, &mut area, &rows(self.labels, &self.texts));
    }
}

fn rows(labels: Labels, texts: &[String]) -> Vec<Row> {
    labels
        .iter()
        .zip(texts)
        .map(|(&(label, if_empty), text)| Row {
            label: label.into(),
            note: "",
            entry: Entry::Text {
                text: text.clone(),
                if_empty: if_empty.into(),
                holds: Holds::Other,
            },
        })
        .collect()
}

/// A text form that opens over its owner's screen.
pub(crate) struct Dialog {
    title: &'static str,
    pub form: TextForm,
}

impl Dialog {
    pub(crate) fn new(title: &'static str, labels: Labels, texts: Vec<String>) -> Self {
        Self { title, form: TextForm::new(labels, texts) }
    }

    pub(crate) fn commands(&self) -> Vec<Command> {
        self.form.commands(if self.form.is_on_last() { "done" } else { "next" })
    }

    /// The texts, once Enter is pressed on the last.
    pub(crate) fn act(&mut self, action: Action) -> Option<Vec<String>> {
        match action {
            Action::Confirm if self.form.is_on_last() => return Some(self.form.texts().to_vec()),
            Action::Confirm => self.form.next(),
            _ => self.form.edit(action),
        }
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fade(area);
        let height = 2 * self.form.texts().len() as u16 + 3;
        let mut inside = canvas.popup(area.middle(56, height), self.title);
        inside.take_top(1);
        self.form.draw(canvas, inside);
    }
}
