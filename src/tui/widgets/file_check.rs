//! A player's file as it was understood, with a choice of which column is what.

use std::sync::Arc;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Fields;
use crate::content::{Columns, Loaded, Preview, Reading};
use crate::engine::{Change, Entry, Row};
use crate::session::{Job, Workers};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;

/// Reads the file, by the player's choice of columns if there is one.
type Read<T> = Arc<dyn Fn(Option<Columns>) -> Reading<T> + Send + Sync>;

pub(crate) struct FileCheck<T> {
    title: &'static str,
    read: Read<T>,
    workers: Workers,
    job: Option<Job<Reading<T>>>,
    reading: Option<Reading<T>>,
    fields: Fields,
}

/// A row for each role, where there are columns to choose between.
fn rows(preview: &Preview) -> Vec<Row> {
    let roles = preview.roles.iter().filter(|_| preview.columns.len() > 1);
    let row = |role_columns: &crate::content::RoleColumns| {
        let none = (!role_columns.is_required).then(|| "none".to_owned());
        let choices: Vec<String> = preview.columns.iter().cloned().chain(none).collect();
        let chosen = role_columns.column.unwrap_or(usize::MAX).min(choices.len() - 1);
        Row {
            ids: None,
            label: format!("The {}", role_columns.role),
            note: "",
            entry: Entry::Choice { choices, chosen },
        }
    };
    roles.map(row).collect()
}

impl<T: Send + 'static> FileCheck<T> {
    pub(crate) fn new(
        title: &'static str,
        workers: &Workers,
        read: impl Fn(Option<Columns>) -> Reading<T> + Send + Sync + 'static,
    ) -> Self {
        let mut check = Self {
            title,
            read: Arc::new(read),
            workers: workers.clone(),
            job: None,
            reading: None,
            fields: Fields::default(),
        };
        check.start(None);
        check
    }

    fn start(&mut self, columns: Option<Columns>) {
        let read = Arc::clone(&self.read);
        self.job = Some(self.workers.start(move |_| read(columns)));
    }

    /// Takes in a reading. Returns its error, if it shows no columns that could mend it.
    pub(crate) fn poll(&mut self) -> Option<String> {
        let reading = self.reading.insert(Job::finish(&mut self.job)?);
        let error = reading.loaded.as_ref().err().filter(|_| rows(&reading.preview).is_empty());
        error.map(ToString::to_string)
    }

    fn rows(&self) -> Vec<Row> {
        self.reading.as_ref().map(|reading| rows(&reading.preview)).unwrap_or_default()
    }

    /// `enter` says what taking the file leads to.
    pub(crate) fn commands(&self, enter: &'static str) -> Vec<Command> {
        let rows = self.rows();
        let choosing = if rows.is_empty() { Vec::new() } else { self.fields.commands(&rows) };
        [vec![Action::Confirm.to(enter)], choosing].concat()
    }

    /// What was read, once the player takes it.
    pub(crate) fn act(&mut self, action: Action) -> Option<Loaded<T>> {
        let is_ready = self.job.is_none();
        if action == Action::Confirm {
            return self.reading.take_if(|reading| is_ready && reading.loaded.is_ok())?.loaded.ok();
        }
        let Change::Choice(chosen) = self.fields.act(action, &self.rows())? else { return None };
        let preview = &self.reading.as_ref()?.preview;
        let column = Some(chosen).filter(|&chosen| chosen < preview.columns.len());
        self.start(Some(preview.recast(self.fields.at(), column)));
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fade(area);
        let mut inside = canvas.popup(area.middle(110, 30), self.title);
        let Some(Reading { preview, loaded }) = &self.reading else {
            return canvas.centre(inside.middle(inside.width, 1), Ink::Dim.span("Reading"));
        };
        let rows = self.rows();
        self.fields.draw(canvas, &mut inside.take_bottom(rows.len() as u16), &rows);
        let (ink, text) = match loaded {
            Ok(loaded) => (Ink::Yellow, loaded.notices.join("\n")),
            Err(error) => (Ink::Bad, error.to_string()),
        };
        let mut lines = wrap(&text, inside.width);
        let room = usize::from(inside.height / 2).max(2);
        if lines.len() > room {
            lines.truncate(room - 1);
            lines.push("There is more, which recess check shows.".into());
        }
        for (row, line) in inside.take_bottom(lines.len() as u16 + 1).rows().zip(lines) {
            canvas.line(row, ink.span(line));
        }
        draw_rows(canvas, inside, preview);
    }
}

fn draw_rows(canvas: &mut Canvas, mut area: Rect, preview: &Preview) {
    let all = || [&preview.headings].into_iter().chain(&preview.rows);
    let mut widths: Vec<usize> = (0..preview.headings.len())
        .map(|column| all().map(|row| row[column].width()).max().unwrap_or(0) + 2)
        .collect();
    while widths.iter().sum::<usize>() > area.width.into()
        && let Some(widest) = widths.iter_mut().max()
    {
        *widest -= (*widest / 16).max(1);
    }
    for (place, row) in all().enumerate() {
        let text: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad(cell, width.saturating_sub(2)) + "  ")
            .collect();
        canvas.line(
            area.take_top(1),
            if place == 0 { Ink::Accent.bold(text) } else { Ink::Text.span(text) },
        );
    }
}
