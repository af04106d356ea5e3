//! A form whose rows are all text, and which holds that text itself.

use ratatui::layout::Rect;

use super::{Change, Form, Row};
use crate::catalogue::Entry;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command};

/// Each field's label, and what it shows while empty.
pub(crate) type Labels = &'static [(&'static str, &'static str)];

pub(crate) struct TextForm {
    labels: Labels,
    texts: Vec<String>,
    form: Form,
}

impl TextForm {
    pub(crate) fn new(labels: Labels, texts: Vec<String>) -> Self {
        Self { labels, texts, form: Form::default() }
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

fn rows(labels: Labels, texts: &[String]) -> Vec<Row<'_>> {
    labels
        .iter()
        .zip(texts)
        .map(|(&(label, if_empty), text)| (label.into(), Entry::Text { text, if_empty }))
        .collect()
}
