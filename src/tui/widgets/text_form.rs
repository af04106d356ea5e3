//! A form whose rows are all text, and which holds that text itself.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::Fields;
use crate::engine::{Change, Entry, Row, TextKind};
use crate::menus::{Field, TextQuestion};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;

/// A form of text fields that owns their values.
#[derive(Default)]
pub(crate) struct TextForm {
    rows: Vec<Row>,
    fields: Fields,
}

impl TextForm {
    pub(crate) fn with(mut self, label: &str, text: impl Into<String>, if_empty: &str) -> Self {
        let entry = Entry::Text {
            text: text.into(),
            if_empty: if_empty.into(),
            kind: TextKind::Other,
        };
        self.rows.push(Row {
            ids: None,
            label: crate::text::clip(label, 16),
            note: "",
            entry,
        });
        self
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |row: &Row| match &row.entry {
            Entry::Text { text, .. } => text.clone(),
            Entry::Choice { .. } => String::new(),
        };
        self.rows.iter().map(text).collect()
    }

    pub(crate) fn is_on_last(&self) -> bool {
        self.fields.at() + 1 == self.rows.len()
    }

    pub(crate) fn go_to(&mut self, field: usize) {
        self.fields.go_to(field);
    }

    pub(crate) fn next(&mut self) {
        self.fields.go_to(self.fields.at() + 1);
    }

    /// `enter` says what Enter does, which is for the owner to carry out.
    pub(crate) fn commands(&self, enter: &'static str) -> Vec<Command> {
        [
            vec![Action::Confirm.to(enter)],
            self.fields.commands(&self.rows),
        ]
        .concat()
    }

    pub(crate) fn edit(&mut self, action: Action) {
        if let Some(Change::Text(new)) = self.fields.act(action, &self.rows)
            && let Entry::Text { text, .. } = &mut self.rows[self.fields.at()].entry
        {
            *text = new;
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        self.fields.draw(canvas, &mut area, &self.rows);
    }
}

/// A text form that opens over its owner's screen.
pub(crate) struct Dialog {
    title: &'static str,
    help: &'static str,
    pub form: TextForm,
}

impl From<TextQuestion> for Dialog {
    fn from(
        TextQuestion {
            title,
            help,
            fields,
        }: TextQuestion,
    ) -> Self {
        let with =
            |form: TextForm, field: Field| form.with(&field.label, field.text, &field.if_empty);
        Self {
            title,
            help,
            form: fields.into_iter().fold(TextForm::default(), with),
        }
    }
}

impl Dialog {
    const COLUMNS: u16 = 52;

    pub(crate) fn commands(&self) -> Vec<Command> {
        self.form.commands(if self.form.is_on_last() {
            "done"
        } else {
            "next"
        })
    }

    /// The texts, once Enter is pressed on the last field.
    pub(crate) fn act(&mut self, action: Action) -> Option<Vec<String>> {
        match action {
            Action::Confirm if self.form.is_on_last() => return Some(self.form.texts()),
            Action::Confirm => self.form.next(),
            _ => self.form.edit(action),
        }
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let form_rows = Fields::roomy_rows(canvas.size, self.form.rows.len());
        let help = |width: u16| wrapped(Ink::Dim.span(self.help), width);
        let rows = |width: u16| 1 + usize::from(form_rows) + help(width).len();
        let inside = canvas.popup(area, self.title, Self::COLUMNS, rows);
        let help = help(inside.width);
        let layout = Layout::vertical([Length(1), Fill(1), Length(help.len() as u16)]);
        let [_, form, mut foot] = inside.layout(&layout);
        self.form.draw(canvas, form);
        canvas.lines(&mut foot, help);
    }
}
