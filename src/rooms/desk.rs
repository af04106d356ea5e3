//! The teacher's desk: word lists, classes and their marks.

use std::collections::BTreeMap;
use std::io;

use jiff::civil::Date;

use super::Guest;
use crate::catalogue::HostFile;
use crate::engine::PersonId;
use crate::text::spreadsheet_text;

/// Stores what a teacher keeps, and changes guests at the host's word.
pub(crate) trait Desk: Send + Sync {
    /// The latest first.
    fn lists(&self) -> io::Result<Vec<SavedList>>;
    /// A list that is shared takes the place of any other that was.
    fn save_list(&self, list: &SavedList) -> io::Result<()>;
    fn delete_list(&self, name: &str) -> io::Result<()>;

    /// The latest first.
    fn classes(&self) -> io::Result<Vec<String>>;
    fn add_class(&self, name: &str) -> io::Result<()>;
    /// In the order of their names.
    fn roster(&self, class: &str) -> io::Result<Vec<Guest>>;
    fn class_marks(&self, class: &str) -> io::Result<ClassMarks>;
    /// One guest's marks in every class, the oldest first.
    fn marks_of(&self, guest: PersonId) -> io::Result<Vec<WordMark>>;
    /// Deletes a class, with its roster and its marks.
    fn delete_class(&self, class: &str) -> io::Result<()>;
    /// Deletes all that is stored of some guests, and their names from other people's records.
    fn delete_guests(&self, guests: &[PersonId]) -> io::Result<()>;

    fn rename_guest(&self, guest: PersonId, name: &str) -> io::Result<()>;
    /// The code that lets a guest in on another device.
    fn code_of(&self, guest: PersonId) -> io::Result<String>;
    /// A ban also ends the guest's visits.
    fn set_banned(&self, guest: PersonId, is_banned: bool) -> io::Result<()>;
    fn banned(&self) -> io::Result<Vec<Guest>>;
    /// A guest as they are now called, unless they are banned or have been deleted.
    fn admitted(&self, guest: PersonId) -> io::Result<Option<Guest>>;
}

/// A word list that is kept by name.
#[derive(Clone)]
pub(crate) struct SavedList {
    pub name: String,
    pub file: HostFile,
    /// Whether guests may play it outside its races.
    pub is_shared: bool,
}

/// One pupil's first go at one word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WordMark {
    /// The Monday of its week.
    pub week: Date,
    pub word: String,
    pub clue: Option<String>,
    pub found: bool,
}

/// The words that were found and played in one week, if any were played.
pub(crate) fn week_total(marks: &[WordMark], week: Date) -> Option<(usize, usize)> {
    let played: Vec<&WordMark> = marks.iter().filter(|mark| mark.week == week).collect();
    (!played.is_empty()).then(|| {
        (
            played.iter().filter(|mark| mark.found).count(),
            played.len(),
        )
    })
}

/// The words that were missed the last time that they were played.
pub(crate) fn words_to_learn(marks: &[WordMark]) -> Vec<&WordMark> {
    let latest: BTreeMap<&str, &WordMark> = marks
        .iter()
        .map(|mark| (mark.word.as_str(), mark))
        .collect();
    latest.into_values().filter(|mark| !mark.found).collect()
}

/// A class's roster in the order of their names, each pupil with their marks, the oldest first.
#[derive(Default)]
pub(crate) struct ClassMarks(pub Vec<(Guest, Vec<WordMark>)>);

impl ClassMarks {
    pub(crate) fn weeks(&self) -> Vec<Date> {
        let mut weeks: Vec<Date> = self
            .0
            .iter()
            .flat_map(|(_, marks)| marks)
            .map(|mark| mark.week)
            .collect();
        weeks.sort_unstable();
        weeks.dedup();
        weeks
    }

    /// A row for each pupil and week. Someone who did not play has played 0.
    pub(crate) fn csv(classes: &[(String, Self)]) -> io::Result<String> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        sheet.write_record(["class", "pupil", "week", "found", "played", "missed"])?;
        for (class, marks) in classes {
            let weeks = marks.weeks();
            for ((pupil, own), &week) in marks
                .0
                .iter()
                .flat_map(|row| weeks.iter().map(move |week| (row, week)))
            {
                let (found, played) = week_total(own, week).unwrap_or_default();
                let missed: Vec<&str> = own
                    .iter()
                    .filter(|mark| mark.week == week && !mark.found)
                    .map(|mark| mark.word.as_str())
                    .collect();
                sheet.write_record([
                    spreadsheet_text(class),
                    spreadsheet_text(&pupil.name),
                    week.to_string(),
                    found.to_string(),
                    played.to_string(),
                    spreadsheet_text(&missed.join("; ")),
                ])?;
            }
        }
        String::from_utf8(sheet.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
    }
}
