//! Classes, their rosters, and their lessons and homework.

use std::io;
use std::path::Path;

use jiff::civil::Date;
use rusqlite::{Connection, OpenFlags, Row, params};

use super::attempts::{self, attempts_where};
use super::deletion::delete_person;
use super::file::{self, FILE};
use super::people::{fresh_id, insert_person, keep_person};
use super::{Database, Parsed, column, execute, guests, io_error, rows, unstorable};
use crate::engine::{PersonId, RulesVersion};
use crate::rooms::Guest;
use crate::rooms::classes::{
    Assignment, AssignmentId, AssignmentKind, Attempt, AttemptId, Author, Class, ClassId,
    ClassMarks, ClassStorage, Digits, Homework, Lesson, Mark, Outcome, Results,
};
use crate::rooms::return_code::ReturnCode;

fn classes(database: &Connection) -> rusqlite::Result<Vec<Class>> {
    let found: Vec<(i64, String, String)> = rows(
        database,
        "SELECT id, name, link FROM classes ORDER BY last_used DESC",
        [],
    )?;
    let class = |(id, name, link): (i64, String, String)| Class {
        id: ClassId(id),
        name,
        link,
    };
    Ok(found.into_iter().map(class).collect())
}

fn roster(database: &Connection, class: ClassId) -> rusqlite::Result<Vec<Guest>> {
    let mut pupils = guests(
        database,
        "SELECT id, name FROM pupils JOIN people ON id = person WHERE class = ?",
        [class.0],
    )?;
    // Émile belongs among the Es, and SQLite would put him last.
    pupils.sort_by_cached_key(|pupil| {
        let plain: String = pupil.name.chars().map(crate::text::base_letter).collect();
        (plain, pupil.name.clone())
    });
    Ok(pupils)
}

pub(super) fn enrol(
    database: &Connection,
    class: ClassId,
    pupil: PersonId,
) -> rusqlite::Result<()> {
    execute(
        database,
        "INSERT OR IGNORE INTO pupils VALUES (?, ?)",
        params![class.0, pupil],
    )
}

fn assignment_of(row: &Row) -> rusqlite::Result<Assignment> {
    let last_day: Option<Parsed<Date>> = row.get("last_day")?;
    let digits: Option<String> = row.get("digits")?;
    let kind = match (last_day, digits.as_deref().and_then(Digits::typed)) {
        (Some(Parsed(last_day)), _) => AssignmentKind::Homework(Homework {
            last_day,
            is_closed_early: row.get("is_closed_early")?,
        }),
        (None, Some(digits)) => AssignmentKind::Lesson(Lesson::Open {
            digits,
            is_locked: row.get("is_locked")?,
        }),
        (None, None) => AssignmentKind::Lesson(Lesson::Ended),
    };
    Ok(Assignment {
        id: AssignmentId(row.get("id")?),
        class: ClassId(row.get("class")?),
        list_name: row.get("list_name")?,
        words: serde_json::from_str(&row.get::<_, String>("words")?).map_err(unstorable)?,
        rules: RulesVersion(row.get("rules")?),
        picture: row.get::<_, Parsed<_>>("picture")?.0,
        set_on: row.get::<_, Parsed<_>>("set_on")?.0,
        kind,
    })
}

fn assignments(database: &Connection, class: ClassId) -> rusqlite::Result<Vec<Assignment>> {
    database
        .prepare_cached("SELECT * FROM assignments WHERE class = ? ORDER BY set_on, rowid")?
        .query_map([class.0], assignment_of)?
        .collect()
}

pub(super) fn write_assignment(
    database: &Connection,
    assignment: &Assignment,
) -> rusqlite::Result<()> {
    let homework: Option<Homework> = match assignment.kind {
        AssignmentKind::Homework(homework) => Some(homework),
        AssignmentKind::Lesson(_) => None,
    };
    execute(
        database,
        "INSERT INTO assignments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
         ON CONFLICT (id) DO UPDATE SET last_day = ?8, is_closed_early = ?9, digits = ?10, is_locked = ?11",
        params![
            assignment.id.0,
            assignment.class.0,
            assignment.list_name,
            serde_json::to_string(&assignment.words).map_err(unstorable)?,
            assignment.rules.0,
            <&str>::from(assignment.picture),
            assignment.set_on.to_string(),
            homework.map(|homework| homework.last_day.to_string()),
            homework.is_some_and(|homework| homework.is_closed_early),
            assignment.digits().map(|digits| digits.to_string()),
            assignment.is_locked()
        ],
    )
}

fn attempts_at(database: &Connection, assignment: AssignmentId) -> rusqlite::Result<Vec<Attempt>> {
    attempts_where(database, "assignment = ?", assignment.0)
}

fn class_marks(database: &Connection, class: Class) -> rusqlite::Result<ClassMarks> {
    let with_attempts = |assignment: Assignment| {
        let attempts = attempts_at(database, assignment.id)?;
        Ok(Results {
            assignment,
            attempts,
        })
    };
    Ok(ClassMarks {
        roster: roster(database, class.id)?,
        results: assignments(database, class.id)?
            .into_iter()
            .map(with_attempts)
            .collect::<rusqlite::Result<_>>()?,
        class: class.name,
    })
}

/// Every class with its marks as they are at one moment, whether or not the server is running.
pub(in crate::serve) fn read_marks(folder: &Path) -> io::Result<Vec<ClassMarks>> {
    let (mut database, _) = file::open(&folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let mut read = || {
        let moment = database.transaction()?;
        let all = classes(&moment)?.into_iter();
        all.map(|class| class_marks(&moment, class))
            .collect::<rusqlite::Result<_>>()
    };
    read().map_err(io_error)
}

impl ClassStorage for Database {
    fn classes(&self) -> io::Result<Vec<Class>> {
        self.read(classes)
    }

    fn write_class(&self, class: &Class) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "INSERT INTO classes VALUES (?1, ?2, ?3, (SELECT coalesce(max(last_used), 0) + 1 FROM classes))
                 ON CONFLICT (id) DO UPDATE SET name = ?2, link = ?3, last_used = excluded.last_used",
                params![class.id.0, class.name, class.link],
            )
        })
    }

    fn delete_class(&self, class: ClassId, pupils: &[PersonId]) -> io::Result<()> {
        self.delete_for_good(|database| {
            execute(database, "DELETE FROM classes WHERE id = ?", [class.0])?;
            pupils
                .iter()
                .try_for_each(|&pupil| delete_person(database, pupil))
        })
    }

    fn roster(&self, class: ClassId) -> io::Result<Vec<Guest>> {
        self.read(|database| roster(database, class))
    }

    fn classes_of(&self, pupil: PersonId) -> io::Result<Vec<ClassId>> {
        let ids: Vec<i64> = self.read(|database| {
            column(
                database,
                "SELECT class FROM pupils WHERE person = ?",
                [pupil],
            )
        })?;
        Ok(ids.into_iter().map(ClassId).collect())
    }

    fn add_pupils(&self, class: ClassId, pupils: &[(String, Vec<AttemptId>)]) -> io::Result<()> {
        self.check_room_for(pupils.len())?;
        self.write(|database| {
            for (name, attempts) in pupils {
                let (id, name) = (fresh_id(), name.clone());
                insert_person(database, &Guest { id, name }, &ReturnCode::fresh())?;
                keep_person(database, id)?;
                enrol(database, class, id)?;
                attempts::give(database, attempts, id)?;
            }
            Ok(())
        })
    }

    fn is_banned(&self, pupil: PersonId) -> io::Result<bool> {
        Ok(self.profile(pupil)?.is_none_or(|profile| profile.is_banned))
    }

    fn assignments(&self, class: ClassId) -> io::Result<Vec<Assignment>> {
        self.read(|database| assignments(database, class))
    }

    fn assignment(&self, id: AssignmentId) -> io::Result<Option<Assignment>> {
        self.read(|database| {
            let mut query = database.prepare_cached("SELECT * FROM assignments WHERE id = ?")?;
            query.query_map([id.0], assignment_of)?.next().transpose()
        })
    }

    fn open_lessons(&self) -> io::Result<Vec<(Digits, ClassId, AssignmentId)>> {
        let found: Vec<(String, i64, i64)> = self.read(|database| {
            rows(
                database,
                "SELECT digits, class, id FROM assignments WHERE digits > '' ORDER BY rowid",
                [],
            )
        })?;
        let lesson = |(digits, class, id): (String, i64, i64)| {
            Some((Digits::typed(&digits)?, ClassId(class), AssignmentId(id)))
        };
        Ok(found.into_iter().filter_map(lesson).collect())
    }

    fn write_assignment(&self, assignment: &Assignment) -> io::Result<()> {
        self.write(|database| write_assignment(database, assignment))
    }

    fn delete_assignment(&self, id: AssignmentId) -> io::Result<()> {
        self.write(|database| execute(database, "DELETE FROM assignments WHERE id = ?", [id.0]))
    }

    fn attempt(&self, id: AttemptId) -> io::Result<Option<Attempt>> {
        self.read(|database| Ok(attempts_where(database, "attempts.id = ?", id.0)?.pop()))
    }

    fn attempts_at(&self, assignment: AssignmentId) -> io::Result<Vec<Attempt>> {
        self.read(|database| attempts_at(database, assignment))
    }

    fn attempts_of(&self, pupil: PersonId) -> io::Result<Vec<Attempt>> {
        self.read(|database| attempts_where(database, "person = ?", pupil.0))
    }

    fn typed_attempts(&self, class: ClassId) -> io::Result<Vec<Attempt>> {
        let condition =
            "typed_name NOT NULL AND assignment IN (SELECT id FROM assignments WHERE class = ?)";
        self.read(|database| attempts_where(database, condition, class.0))
    }

    fn open_attempt(
        &self,
        assignment: AssignmentId,
        author: &Author,
        device: Option<&str>,
    ) -> io::Result<AttemptId> {
        self.write(|database| {
            let id = attempts::find_or_add(database, assignment, author)?;
            execute(
                database,
                "UPDATE attempts SET device = ?1 WHERE id = ?2 AND device IS NOT ?1",
                params![device, id],
            )?;
            Ok(id)
        })
    }

    fn release_attempt(&self, id: AttemptId) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "UPDATE attempts SET device = NULL WHERE id = ?",
                [id],
            )?;
            // In a locked lesson, even an empty attempt is what lets its pupil back in.
            execute(
                database,
                "DELETE FROM attempts WHERE id = ? AND guesses = ''
                 AND NOT (SELECT is_locked FROM assignments WHERE assignments.id = assignment)",
                [id],
            )
        })
    }

    fn give_attempts(&self, attempts: &[AttemptId], pupil: PersonId) -> io::Result<()> {
        self.write(|database| attempts::give(database, attempts, pupil))
    }

    fn reassign_attempts(&self, owners: &[(AttemptId, PersonId)]) -> io::Result<()> {
        self.write(|database| {
            // A pupil cannot have two attempts even for a moment. No typed name is a number.
            let set_aside = "UPDATE attempts SET person = NULL, typed_name = id WHERE id = ?";
            for (attempt, _) in owners {
                execute(database, set_aside, [attempt])?;
            }
            let give = |&(attempt, pupil)| attempts::give(database, &[attempt], pupil);
            owners.iter().try_for_each(give)
        })
    }

    fn delete_attempts(&self, attempts: &[AttemptId]) -> io::Result<()> {
        self.write(|database| {
            let delete =
                |id: &AttemptId| execute(database, "DELETE FROM attempts WHERE id = ?", [id]);
            attempts.iter().try_for_each(delete)
        })
    }

    fn add_guess(&self, attempt: AttemptId, letter: char, mark: Option<&Mark>) -> io::Result<()> {
        self.write(|database| {
            attempts::add_guesses(database, attempt, &letter.to_string())?;
            let Some(mark) = mark else { return Ok(()) };
            if mark.outcome == Outcome::Found {
                attempts::note_learnt(database, attempt, &mark.word)?;
            }
            attempts::add_mark(database, attempt, mark)
        })
    }

    fn note_learnt(&self, attempt: AttemptId, word: &str) -> io::Result<()> {
        self.write(|database| attempts::note_learnt(database, attempt, word))
    }
}
