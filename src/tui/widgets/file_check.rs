//! A player's file as it was understood, for them to accept or correct.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::Fields;
use super::corrector::{Corrector, ReadLines};
use crate::content::{Columns, Loaded, Preview, Reading};
use crate::engine::{Change, Row};
use crate::menus::file_form;
use crate::session::{Job, Workers};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::screen::Context;

const COLUMN_GAP: usize = 2;
/// The most that the inside of the popup takes.
const MOST_COLUMNS: u16 = 106;
const MOST_ROWS: usize = 28;

/// A function that reads the file, using the player's choice of columns if there is one.
type Read<T> = Arc<dyn Fn(Option<Columns>) -> Reading<T> + Send + Sync>;

/// A popup that previews a player's file, and lets them choose its columns or correct its lines.
pub(crate) struct FileCheck<T> {
    title: &'static str,
    read: Read<T>,
    workers: Workers,
    job: Option<Job<Reading<T>>>,
    reading: Option<Reading<T>>,
    fields: Fields,
    read_lines: ReadLines<T>,
    /// It outlasts a look at the preview, so that Esc loses no corrections.
    corrector: Option<Corrector<T>>,
    is_correcting: bool,
}

impl<T: Send + 'static> FileCheck<T> {
    pub(crate) fn new(
        title: &'static str,
        workers: &Workers,
        read: impl Fn(Option<Columns>) -> Reading<T> + Send + Sync + 'static,
        read_lines: impl Fn(String) -> Reading<T> + 'static,
    ) -> Self {
        let mut check = Self {
            title,
            read: Arc::new(read),
            workers: workers.clone(),
            job: None,
            reading: None,
            fields: Fields::default(),
            read_lines: Arc::new(read_lines),
            corrector: None,
            is_correcting: false,
        };
        check.start(None);
        check
    }

    fn lines(&self) -> Option<&[String]> {
        self.reading.as_ref()?.preview.correction.lines()
    }

    fn correct(&mut self) {
        if self.corrector.is_none() {
            self.corrector = self
                .lines()
                .map(|lines| Corrector::new(lines, Arc::clone(&self.read_lines)));
        }
        self.is_correcting = self.corrector.is_some();
    }

    fn open_corrector(&mut self) -> Option<&mut Corrector<T>> {
        self.corrector.as_mut().filter(|_| self.is_correcting)
    }

    /// Whether Esc goes back to the preview, and does not close it.
    pub(crate) fn keeps_esc(&self) -> bool {
        self.is_correcting
    }

    /// Returns whether the paste was taken. If not, it is left to be typed in.
    pub(crate) fn paste(&mut self, pasted: &str, context: &mut Context) -> bool {
        let outcome = self
            .open_corrector()
            .and_then(|corrector| corrector.paste(pasted));
        if let Some(Err(why)) = &outcome {
            context.refuse(why);
        }
        outcome.is_some()
    }

    fn start(&mut self, columns: Option<Columns>) {
        let read = Arc::clone(&self.read);
        self.job = Some(self.workers.start(move |_| read(columns)));
    }

    /// Collects a finished reading. Returns its error, if nothing can be done about it here.
    pub(crate) fn poll(&mut self) -> Option<String> {
        let is_first = self.reading.is_none();
        let reading = self.reading.insert(Job::finish(&mut self.job)?);
        let error = reading.loaded.as_ref().err().map(ToString::to_string);
        let is_in_doubt = reading.preview.correction.is_needed;
        self.corrector = None;
        if is_first && is_in_doubt {
            self.correct();
        }
        error.filter(|_| !is_in_doubt && self.rows().is_empty())
    }

    fn rows(&self) -> Vec<Row> {
        self.reading
            .as_ref()
            .map(|reading| file_form::rows(&reading.preview))
            .unwrap_or_default()
    }

    /// `enter` is the label of the key that accepts the file.
    pub(crate) fn commands(&self, enter: &'static str) -> Vec<Command> {
        if let (true, Some(corrector)) = (self.is_correcting, &self.corrector) {
            return corrector.commands();
        }
        let rows = self.rows();
        let is_refused = self
            .reading
            .as_ref()
            .is_some_and(|reading| reading.loaded.is_err());
        let (enter, correct) = match self.corrector {
            Some(_) => ("use it uncorrected", "back to your corrections"),
            None => (enter, "correct its lines"),
        };
        let mut commands = Vec::from_iter((!is_refused).then(|| Action::Confirm.to(enter)));
        if self.lines().is_some() {
            commands.push(Action::Next.to(correct));
        }
        if !rows.is_empty() {
            commands.extend(self.fields.commands(&rows));
        }
        commands
    }

    /// What was read, once the player accepts it.
    pub(crate) fn act(&mut self, action: Action) -> Option<Loaded<T>> {
        if action == Action::Back {
            self.is_correcting = false;
        } else if let Some(corrector) = self.open_corrector() {
            return corrector.act(action);
        }
        let is_ready = self.job.is_none();
        if action == Action::Next && is_ready {
            self.correct();
            return None;
        }
        if action == Action::Confirm {
            return self
                .reading
                .take_if(|reading| is_ready && reading.loaded.is_ok())?
                .loaded
                .ok();
        }
        let Change::Choice(chosen) = self.fields.act(action, &self.rows())? else {
            return None;
        };
        let preview = &self.reading.as_ref()?.preview;
        self.start(Some(file_form::choose(preview, self.fields.at(), chosen)));
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if let (true, Some(corrector)) = (self.is_correcting, &self.corrector) {
            return corrector.draw(canvas, area);
        }
        let mut inside = canvas.popup(area, self.title, MOST_COLUMNS, |_| MOST_ROWS);
        let Some(Reading { preview, loaded }) = &self.reading else {
            return canvas.notice(inside, Ink::Dim.span("Reading"));
        };
        let rows = self.rows();
        let mut form = inside.take_bottom(rows.len() as u16 * canvas.size.tap_rows());
        self.fields.draw(canvas, &mut form, &rows);
        let said = match loaded {
            Ok(loaded) => Ink::Yellow.span(loaded.notices.join("\n")),
            Err(error) => Ink::Bad.span(error.to_string()),
        };
        let lines = |width: u16| wrapped(said.clone(), width);
        if preview.rows.is_empty() {
            return canvas.pages(inside, lines);
        }
        let said_rows = (lines(inside.width).len() as u16).min(inside.height / 2);
        let layout = Layout::vertical([Fill(1), Length(said_rows), Length(1)]);
        let [table, remarks, _] = inside.layout(&layout);
        draw_rows(canvas, table, preview);
        canvas.pages(remarks, lines);
    }
}

/// Draws the preview as a table, narrowing the widest column until all of them fit.
fn draw_rows(canvas: &mut Canvas, mut area: Rect, preview: &Preview) {
    let rows = usize::from(area.height).saturating_sub(1);
    let shown = || preview.rows.iter().take(rows);
    let all = || [&preview.headings].into_iter().chain(shown());
    let mut widths: Vec<usize> = (0..preview.headings.len())
        .map(|column| all().map(|row| row[column].width()).max().unwrap_or(0) + COLUMN_GAP)
        .collect();
    while widths.iter().sum::<usize>() > area.width.into()
        && let Some(widest) = widths.iter_mut().max()
    {
        *widest -= (*widest / 16).max(1);
    }
    let row = |cells: &Vec<String>| -> String {
        let cell = |(cell, &width): (&String, &usize)| {
            pad(&clip(cell, width.saturating_sub(COLUMN_GAP)), width)
        };
        cells.iter().zip(&widths).map(cell).collect()
    };
    canvas.line(area.take_top(1), Ink::Accent.bold(row(&preview.headings)));
    canvas.lines(
        &mut area,
        shown().map(|cells| Ink::Text.span(row(cells)).into()),
    );
}
