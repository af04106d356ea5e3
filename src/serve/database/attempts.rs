//! Pupils' attempts at lessons and homework, and their marks.

use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use rusqlite::{Connection, Row, ToSql, params};

use super::{Parsed, execute, rows, value};
use crate::engine::PersonId;
use crate::rooms::Guest;
use crate::rooms::classes::{AssignmentId, Attempt, AttemptId, Author, Mark, Outcome};

impl ToSql for AttemptId {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(to)
    }
}

impl FromSql for AttemptId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

/// The attempts that meet a condition with one parameter, the oldest first.
pub(super) fn attempts_where(
    database: &Connection,
    condition: &'static str,
    parameter: i64,
) -> rusqlite::Result<Vec<Attempt>> {
    let attempt = |row: &Row| {
        let id: AttemptId = row.get(0)?;
        let marks: Vec<(String, Parsed<Outcome>)> = rows(
            database,
            "SELECT word, outcome FROM marks WHERE attempt = ? ORDER BY place",
            [id],
        )?;
        let name: String = row.get(3)?;
        Ok(Attempt {
            id,
            assignment: AssignmentId(row.get(1)?),
            author: match row.get(2)? {
                Some(id) => Author::Pupil(Guest { id, name }),
                None => Author::Typed(name),
            },
            device: row.get(4)?,
            guesses: row.get(5)?,
            marks: marks
                .into_iter()
                .map(|(word, Parsed(outcome))| Mark { word, outcome })
                .collect(),
        })
    };
    database
        .prepare_cached(&format!(
            "SELECT attempts.id, assignment, person, coalesce(name, typed_name), device, guesses
             FROM attempts LEFT JOIN people ON people.id = person WHERE {condition} ORDER BY attempts.id"
        ))?
        .query_map([parameter], attempt)?
        .collect()
}

/// An author's attempt, which is added if they have none.
pub(super) fn find_or_add(
    database: &Connection,
    assignment: AssignmentId,
    author: &Author,
) -> rusqlite::Result<AttemptId> {
    let typed_name = author.pupil().is_none().then(|| author.name());
    let key = params![assignment.0, author.pupil(), typed_name];
    let found: Option<AttemptId> = value(
        database,
        "SELECT id FROM attempts WHERE assignment = ? AND person IS ? AND typed_name IS ?",
        key,
    )?;
    if let Some(id) = found {
        return Ok(id);
    }
    execute(
        database,
        "INSERT INTO attempts (assignment, person, typed_name) VALUES (?, ?, ?)",
        key,
    )?;
    Ok(AttemptId(database.last_insert_rowid()))
}

pub(super) fn give(
    database: &Connection,
    attempts: &[AttemptId],
    pupil: PersonId,
) -> rusqlite::Result<()> {
    for attempt in attempts {
        let both = params![attempt, pupil];
        execute(
            database,
            "DELETE FROM attempts WHERE person = ?2 AND id != ?1
             AND assignment = (SELECT assignment FROM attempts WHERE id = ?1)",
            both,
        )?;
        execute(
            database,
            "UPDATE attempts SET person = ?2, typed_name = NULL WHERE id = ?1",
            both,
        )?;
    }
    Ok(())
}

pub(super) fn add_guesses(
    database: &Connection,
    attempt: AttemptId,
    letters: &str,
) -> rusqlite::Result<()> {
    execute(
        database,
        "UPDATE attempts SET guesses = guesses || ? WHERE id = ?",
        params![letters, attempt],
    )
}

/// Nothing is stored for a pupil who has just been deleted.
pub(super) fn add_mark(
    database: &Connection,
    attempt: AttemptId,
    mark: &Mark,
) -> rusqlite::Result<()> {
    execute(
        database,
        "INSERT INTO marks SELECT id, (SELECT count(*) FROM marks WHERE attempt = ?1), ?2, ?3
         FROM attempts WHERE id = ?1",
        params![attempt, mark.word, <&str>::from(mark.outcome)],
    )
}

pub(super) fn note_learnt(
    database: &Connection,
    attempt: AttemptId,
    word: &str,
) -> rusqlite::Result<()> {
    execute(
        database,
        "UPDATE marks SET outcome = 'learnt' WHERE word = ?2 AND outcome = 'missed' AND attempt IN (
            SELECT ?1 UNION SELECT id FROM attempts WHERE person = (SELECT person FROM attempts WHERE id = ?1)
        )",
        params![attempt, word],
    )
}
