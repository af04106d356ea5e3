//! Marks as CSV.

use std::io;

use super::attempt::Attempt;
use super::marks::{ClassMarks, Results, Score};
use crate::rooms::Guest;
use crate::text::spreadsheet_text;

const COLUMNS: [&str; 7] = [
    "class", "pupil", "week", "found", "played", "missed", "words",
];
const COLUMNS_OF_EACH: [&str; 4] = ["kind", "date", "list", "progress"];

/// What each pupil gets a row for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CsvRows {
    Weeks,
    /// Each lesson and homework.
    Each,
}

/// The cells that both kinds of row have, for some results of one week.
fn cells(class: &str, pupil: &Guest, week: &[&Results]) -> [String; 7] {
    let score: Score = week.iter().map(|results| results.score_of(pupil.id)).sum();
    let missed: Vec<&str> = week
        .iter()
        .filter_map(|results| results.attempt_of(pupil.id))
        .flat_map(Attempt::missed)
        .collect();
    [
        spreadsheet_text(class),
        spreadsheet_text(&pupil.name),
        week[0].assignment.week().to_string(),
        score.found.to_string(),
        score.played.to_string(),
        spreadsheet_text(&missed.join("; ")),
        score.words.to_string(),
    ]
}

pub(crate) fn marks_csv(classes: &[ClassMarks], rows: CsvRows) -> io::Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    match rows {
        CsvRows::Weeks => sheet.write_record(COLUMNS)?,
        CsvRows::Each => sheet.write_record(COLUMNS.iter().chain(&COLUMNS_OF_EACH))?,
    }
    for marks in classes {
        let set: Vec<&Results> = marks.results.iter().filter(|all| all.counts()).collect();
        for pupil in &marks.roster {
            match rows {
                CsvRows::Weeks => {
                    for week in set.chunk_by(|a, b| a.assignment.week() == b.assignment.week()) {
                        sheet.write_record(cells(&marks.class, pupil, week))?;
                    }
                }
                CsvRows::Each => {
                    for &results in &set {
                        let assignment = &results.assignment;
                        let own: [String; 4] = [
                            assignment.noun().into(),
                            assignment.set_on.to_string(),
                            spreadsheet_text(&assignment.list_name),
                            <&str>::from(results.progress_of(pupil.id)).into(),
                        ];
                        let shared = cells(&marks.class, pupil, &[results]);
                        sheet.write_record(shared.iter().chain(&own))?;
                    }
                }
            }
        }
    }
    String::from_utf8(sheet.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
}
