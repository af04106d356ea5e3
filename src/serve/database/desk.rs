//! Lists, classes and marks, and the changes that a host can make to a guest.

use std::io;
use std::path::Path;

use jiff::civil::Date;
use rusqlite::{Connection, OpenFlags, Params, params};

use super::file::{self, FILE};
use super::people::rename_person;
use super::{Database, Parsed, column, execute, io_error, rows};
use crate::catalogue::HostFile;
use crate::engine::{PersonId, WordAttempt, lock};
use crate::rooms::storage::{Assignment, week_of};
use crate::rooms::{ClassMarks, Desk, Guest, SavedList, WordMark};
use crate::serve::dismissal::Dismissal;

pub(super) fn write_host_file(database: &Connection, file: &HostFile) -> rusqlite::Result<()> {
    execute(
        database,
        "INSERT OR IGNORE INTO host_files VALUES (?, ?)",
        [&*file.id, &*file.json],
    )
}

pub(super) fn drop_unused_files(database: &Connection) -> rusqlite::Result<()> {
    execute(
        database,
        "DELETE FROM host_files WHERE id IN (
            SELECT id FROM host_files EXCEPT SELECT host_file FROM lists
            EXCEPT SELECT host_file FROM rooms EXCEPT SELECT host_file FROM assignments
        )",
        [],
    )
}

/// It keeps the list that it was first stored with. Nothing is stored for a class that has been deleted.
pub(super) fn write_assignment(
    database: &Connection,
    assignment: &Assignment,
    host_file: Option<&str>,
) -> rusqlite::Result<()> {
    let text = |day: Option<Date>| day.map(|day| day.to_string());
    execute(
        database,
        "INSERT INTO assignments (id, class, host_file, began_on, last_day, is_ended)
         SELECT ?1, name, ?3, ?4, ?5, ?6 FROM classes WHERE name = ?2
         ON CONFLICT (id) DO UPDATE SET began_on = ?4, is_ended = ?6",
        params![
            assignment.id,
            assignment.class,
            host_file,
            text(assignment.began_on),
            text(assignment.last_day),
            assignment.is_ended
        ],
    )
}

/// Stores a pupil's marks so far, and puts them on the roster. Someone who has been removed has no
/// attempts, and stays on the roster only for the sake of other marks.
pub(super) fn write_marks(
    database: &Connection,
    assignment: i64,
    pupil: PersonId,
    attempts: Option<&[WordAttempt]>,
    list: Option<&HostFile>,
) -> rusqlite::Result<()> {
    let both = params![assignment, pupil];
    execute(
        database,
        "DELETE FROM marks WHERE assignment = ? AND person = ?",
        both,
    )?;
    let Some(attempts) = attempts else {
        return execute(
            database,
            "DELETE FROM pupils WHERE class = (SELECT class FROM assignments WHERE id = ?1) AND person = ?2
             AND NOT EXISTS (
                SELECT 1 FROM marks JOIN assignments ON id = assignment
                WHERE marks.person = ?2 AND assignments.class = pupils.class
             )",
            both,
        );
    };
    execute(
        database,
        "INSERT OR IGNORE INTO pupils SELECT class, ?2 FROM assignments WHERE id = ?1",
        both,
    )?;

    for attempt in attempts.iter().filter(|attempt| attempt.pass == 1) {
        execute(
            database,
            "INSERT INTO marks SELECT id, ?2, ?3, ?4, ?5 FROM assignments WHERE id = ?1",
            params![
                assignment,
                pupil,
                attempt.word,
                list.and_then(|list| list.clue_of(&attempt.word)),
                attempt.found
            ],
        )?;
    }
    Ok(())
}

/// `class` is `None` for every class.
fn marks(
    database: &Connection,
    pupil: PersonId,
    class: Option<&str>,
) -> rusqlite::Result<Vec<WordMark>> {
    let found: Vec<(Parsed<Date>, String, Option<String>, bool)> = rows(
        database,
        "SELECT began_on, word, clue, found FROM marks JOIN assignments ON id = assignment
         WHERE person = ?1 AND class = coalesce(?2, class) ORDER BY began_on, assignments.rowid, marks.rowid",
        params![pupil, class],
    )?;
    Ok(found
        .into_iter()
        .map(|(Parsed(day), word, clue, found)| WordMark {
            week: week_of(day),
            word,
            clue,
            found,
        })
        .collect())
}

fn classes(database: &Connection) -> rusqlite::Result<Vec<String>> {
    column(
        database,
        "SELECT name FROM classes ORDER BY last_used DESC",
        [],
    )
}

/// The rows of a query for ids and names.
fn guests(database: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<Vec<Guest>> {
    let found: Vec<(PersonId, String)> = rows(database, sql, values)?;
    Ok(found
        .into_iter()
        .map(|(id, name)| Guest { id, name })
        .collect())
}

fn roster(database: &Connection, class: &str) -> rusqlite::Result<Vec<Guest>> {
    guests(
        database,
        "SELECT id, name FROM pupils JOIN people ON id = person WHERE class = ? ORDER BY name COLLATE NOCASE",
        [class],
    )
}

fn class_marks(database: &Connection, class: &str) -> rusqlite::Result<ClassMarks> {
    let with_marks = |pupil: Guest| marks(database, pupil.id, Some(class)).map(|own| (pupil, own));
    roster(database, class)?
        .into_iter()
        .map(with_marks)
        .collect::<rusqlite::Result<_>>()
        .map(ClassMarks)
}

/// Every class with its marks, whether or not the server is running.
pub(in crate::serve) fn read_marks(folder: &Path) -> io::Result<Vec<(String, ClassMarks)>> {
    let (database, _) = file::open(&folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let with_marks = |class: String| Ok((class.clone(), class_marks(&database, &class)?));
    classes(&database)
        .and_then(|classes| classes.into_iter().map(with_marks).collect())
        .map_err(io_error)
}

impl Desk for Database {
    fn lists(&self) -> io::Result<Vec<SavedList>> {
        let found: Vec<(String, String, String, bool)> = self.read(|database| {
            rows(
                database,
                "SELECT name, id, content, is_shared FROM lists JOIN host_files ON id = host_file
                 ORDER BY lists.rowid DESC",
                [],
            )
        })?;
        let list = |(name, id, json, is_shared): (String, String, String, bool)| {
            Ok(SavedList {
                name,
                file: HostFile::from_json(&id, &json)?,
                is_shared,
            })
        };
        found.into_iter().map(list).collect()
    }

    fn save_list(&self, list: &SavedList) -> io::Result<()> {
        self.write(|database| {
            write_host_file(database, &list.file)?;
            execute(
                database,
                "UPDATE lists SET is_shared = 0 WHERE ?",
                [list.is_shared],
            )?;
            execute(
                database,
                "REPLACE INTO lists VALUES (?, ?, ?)",
                params![list.name, list.file.id, list.is_shared],
            )?;
            drop_unused_files(database)
        })
    }

    fn delete_list(&self, name: &str) -> io::Result<()> {
        self.write(|database| {
            execute(database, "DELETE FROM lists WHERE name = ?", [name])?;
            drop_unused_files(database)
        })
    }

    fn classes(&self) -> io::Result<Vec<String>> {
        self.read(classes)
    }

    fn add_class(&self, name: &str) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "INSERT INTO classes (name, last_used) VALUES (?, (SELECT coalesce(max(last_used), 0) + 1 FROM classes))
                 ON CONFLICT (name) DO UPDATE SET last_used = excluded.last_used",
                [name],
            )
        })
    }

    fn roster(&self, class: &str) -> io::Result<Vec<Guest>> {
        self.read(|database| roster(database, class))
    }

    fn class_marks(&self, class: &str) -> io::Result<ClassMarks> {
        self.read(|database| class_marks(database, class))
    }

    fn marks_of(&self, guest: PersonId) -> io::Result<Vec<WordMark>> {
        self.read(|database| marks(database, guest, None))
    }

    fn delete_class(&self, class: &str) -> io::Result<()> {
        self.write(|database| {
            execute(database, "DELETE FROM classes WHERE name = ?", [class])?;
            drop_unused_files(database)
        })
    }

    fn delete_guests(&self, guests: &[PersonId]) -> io::Result<()> {
        self.delete_people(guests)
    }

    fn rename_guest(&self, guest: PersonId, name: &str) -> io::Result<()> {
        self.write(|database| rename_person(database, guest, name))
    }

    fn code_of(&self, guest: PersonId) -> io::Result<String> {
        self.shown_code(guest)
    }

    fn set_banned(&self, guest: PersonId, is_banned: bool) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "UPDATE people SET is_banned = ?, is_kept = 1 WHERE id = ?",
                params![is_banned, guest],
            )
        })?;
        if is_banned {
            lock(&self.presence).dismiss(guest, Dismissal::Banned);
        }
        Ok(())
    }

    fn banned(&self) -> io::Result<Vec<Guest>> {
        self.read(|database| {
            guests(
                database,
                "SELECT id, name FROM people WHERE is_banned ORDER BY name COLLATE NOCASE",
                [],
            )
        })
    }

    fn admitted(&self, guest: PersonId) -> io::Result<Option<Guest>> {
        let profile = self.profile(guest)?.filter(|profile| !profile.is_banned);
        Ok(profile.map(|profile| profile.guest))
    }
}
