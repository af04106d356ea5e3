//! The classes of schema 1, where a lesson or homework was a race, and was marked at its end.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use jiff::civil::{Date, DateTime};
use rusqlite::Connection;

use super::old_room::OldRoom;
use super::people::find;
use crate::catalogue::{HostFile, HostFiles};
use crate::engine::{Game, PersonId, Playthrough, Seat};
use crate::games::hangman::{Hangman, LONGEST_LIST, ListEntry, ModeSetup, Move};
use crate::rooms::Guest;
use crate::rooms::classes::{
    Assignment, AssignmentId, AssignmentKind, Author, ClassId, Digits, Homework, Lesson, Mark,
    Outcome,
};
use crate::serve::database::attempts::{add_guesses, add_mark, find_or_add};
use crate::serve::database::classes::{enrol, write_assignment};
use crate::serve::database::{Parsed, column, execute, rows, value};
use crate::store::{HangmanArt, RecordFile};

/// `None` if the record is damaged.
fn replay(text: String) -> Option<Playthrough<Hangman>> {
    RecordFile::parse(Path::new(""), text).ok()?.replay().ok()
}

fn words_of(game: &Playthrough<Hangman>) -> Option<Arc<[ListEntry]>> {
    match &game.setup().deal {
        ModeSetup::List { words } => Some(Arc::clone(words)),
        _ => None,
    }
}

/// An ended lesson of a week. One of its games gives the day and the rules, if any is left.
fn lesson(
    class: ClassId,
    week: Date,
    words: Arc<[ListEntry]>,
    game: Option<&Playthrough<Hangman>>,
) -> Assignment {
    let days = game.map(|game| game.header.date.date());
    Assignment {
        id: AssignmentId(rand::random()),
        class,
        list_name: String::new(),
        words,
        rules: game.map_or(Hangman::RULES, |game| game.header.rules),
        picture: HangmanArt::Balloons,
        set_on: days
            .filter(|&day| (0..7).contains(&(day - week).get_days()))
            .unwrap_or(week),
        kind: AssignmentKind::Lesson(Lesson::Ended),
    }
}

fn mark(word: String, found: bool) -> Mark {
    let outcome = if found {
        Outcome::Found
    } else {
        Outcome::Missed
    };
    Mark { word, outcome }
}

/// Makes a lesson or homework of a class's race whose marks were still to be filed. False for any
/// other room, which stays a room.
pub(super) fn take_in_race(
    database: &Connection,
    code: &str,
    old: &OldRoom,
) -> rusqlite::Result<bool> {
    let class: Option<i64> = value(
        database,
        "SELECT id FROM classes WHERE name = ?",
        [&old.class],
    )?;
    let Some(class) = class.map(ClassId) else {
        return Ok(false);
    };
    let forget_game = |id: &str| {
        execute(
            database,
            "DELETE FROM old_room_games WHERE room = ? AND id = ?",
            [code, id],
        )
    };
    // Its marks, its results and its pupils' games are all stored elsewhere.
    if old.is_filed {
        return old
            .records
            .iter()
            .try_for_each(|id| forget_game(id))
            .map(|()| true);
    }
    // Only a room's first race was marked. Its number says nothing, since removing the only racer
    // began another.
    let earlier: Option<i64> = value(
        database,
        "SELECT 1 FROM old_results WHERE room = ? AND opener = ?",
        [code, &old.opener.id],
    )?;
    let mut games: Vec<Option<Playthrough<Hangman>>> = Vec::new();
    for id in &old.records {
        let sql = "SELECT record FROM old_room_games WHERE room = ? AND id = ?";
        games.push(value(database, sql, [code, id])?.and_then(replay));
    }
    let assignment = match earlier {
        Some(_) => None,
        None => open_assignment(database, class, old, games.iter().flatten().next())?,
    };
    let Some(assignment) = assignment else {
        return Ok(false);
    };
    write_assignment(database, &assignment)?;
    let mut played: Vec<(Author, &Playthrough<Hangman>)> = Vec::new();
    for (place, member) in old.members.iter().enumerate() {
        let guest = find(database, &member.guest.id)?;
        let author = match (guest, &member.held_name) {
            _ if old.removed.contains(&member.guest.id) => None,
            (Some(_), Some(unchecked)) => Some(Author::Typed(unchecked.clone())),
            (guest, _) => guest.map(Author::Pupil),
        };
        if let Some(pupil) = author.as_ref().and_then(Author::pupil) {
            enrol(database, class, pupil)?;
        }
        if let Some(Some(game)) = games.get(place) {
            played.extend(author.map(|author| (author, game)));
            forget_game(&old.records[place])?;
        }
    }
    // A pupil who changed device may have two seats. The game that went furthest counts.
    played.sort_by_key(|(_, game)| Reverse(game.state().attempts(Seat(0)).len()));
    for (place, (author, game)) in played.iter().enumerate() {
        if played[..place].iter().all(|(other, _)| other != author) {
            take_in_game(database, &assignment, author, game)?;
        }
    }
    Ok(true)
}

/// `None` if the race has lost its words.
fn open_assignment(
    database: &Connection,
    class: ClassId,
    old: &OldRoom,
    game: Option<&Playthrough<Hangman>>,
) -> rusqlite::Result<Option<Assignment>> {
    let list: Option<String> = value(
        database,
        "SELECT content FROM host_files WHERE id = ?",
        [&old.host_file],
    )?;
    let unplayed = || {
        let list = HostFile::from_json("", &list?).ok()?;
        Some(list.words().iter().take(LONGEST_LIST).cloned().collect())
    };
    let opened_on = || Some(old.active_at.as_ref()?.parse::<DateTime>().ok()?.date());
    let words = game.and_then(words_of).or_else(unplayed);
    let (Some(words), Some(week)) = (words, old.week.or_else(opened_on)) else {
        return Ok(None);
    };
    let kind = match old.open_until {
        Some(last_day) => AssignmentKind::Homework(Homework {
            last_day,
            is_closed_early: false,
        }),
        None => AssignmentKind::Lesson(Lesson::Open {
            digits: unused_digits(database)?,
            is_locked: old.is_locked,
        }),
    };
    let list_name = value(
        database,
        "SELECT name FROM lists WHERE host_file = ?",
        [&old.host_file],
    )?;
    Ok(Some(Assignment {
        list_name: list_name.unwrap_or_default(),
        kind,
        ..lesson(class, week, words, game)
    }))
}

fn unused_digits(database: &Connection) -> rusqlite::Result<Digits> {
    let used: Vec<String> = column(
        database,
        "SELECT digits FROM assignments WHERE digits NOT NULL",
        [],
    )?;
    Ok(Digits::fresh(|digits| used.contains(&digits.to_string())))
}

/// Takes in the first pass through the list, which is all that was ever marked.
fn take_in_game(
    database: &Connection,
    assignment: &Assignment,
    author: &Author,
    game: &Playthrough<Hangman>,
) -> rusqlite::Result<()> {
    let letter = |mv: &Move| match *mv {
        Move::Guess(letter) => Some(letter),
        _ => None,
    };
    let guesses: String = game
        .steps()
        .iter()
        .map_while(|step| letter(&step.mv))
        .collect();
    let attempt = find_or_add(database, assignment.id, author)?;
    add_guesses(database, attempt, &guesses)?;
    let first_goes = game
        .state()
        .attempts(Seat(0))
        .into_iter()
        .filter(|word| word.pass == 1);
    for word in first_goes {
        add_mark(database, attempt, &mark(word.word, word.found))?;
    }
    Ok(())
}

/// Makes an ended lesson of each round that has marks. It must follow the rooms and the games.
pub(super) fn take_in_marks(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch("CREATE INDEX old_marks_by_round ON old_marks (round)")?;
    let rounds: Vec<(String, i64, Parsed<Date>)> = rows(
        database,
        "SELECT round, id, week FROM old_marks JOIN classes ON name = class
         GROUP BY round ORDER BY min(old_marks.rowid)",
        [],
    )?;
    for (round, class, Parsed(week)) in rounds {
        let record = value(
            database,
            "SELECT record FROM games WHERE round = ?",
            [&round],
        )?;
        let game = record.and_then(replay);
        let words = match game.as_ref().and_then(words_of) {
            Some(words) => words,
            None => marked_words(database, &round)?,
        };
        let lesson = lesson(ClassId(class), week, words, game.as_ref());
        write_assignment(database, &lesson)?;
        let marks: Vec<(PersonId, String, bool)> = rows(
            database,
            "SELECT person, word, found FROM old_marks JOIN old_ids ON id = guest
             WHERE round = ? ORDER BY old_marks.rowid",
            [&round],
        )?;
        for (id, word, found) in marks {
            let author = Author::Pupil(Guest {
                id,
                name: String::new(),
            });
            add_mark(
                database,
                find_or_add(database, lesson.id, &author)?,
                &mark(word, found),
            )?;
        }
    }
    note_words_found_later(database)
}

/// The list of a round that has no game left: the words that anyone played.
fn marked_words(database: &Connection, round: &str) -> rusqlite::Result<Arc<[ListEntry]>> {
    let words: Vec<(String, Option<String>)> = rows(
        database,
        "SELECT word, clue FROM old_marks WHERE round = ? GROUP BY word ORDER BY min(rowid)",
        [round],
    )?;
    let list = HostFiles::of_words(
        words
            .iter()
            .map(|(word, clue)| (word.as_str(), clue.as_deref())),
    );
    Ok(list.0.iter().flat_map(HostFile::words).cloned().collect())
}

fn note_words_found_later(database: &Connection) -> rusqlite::Result<()> {
    execute(
        database,
        "WITH dated AS MATERIALIZED (
            SELECT attempt, place, outcome, max(outcome = 'found') OVER (
                PARTITION BY coalesce(person, typed_name), word ORDER BY set_on DESC, assignments.rowid DESC
            ) AS is_found_since
            FROM marks JOIN attempts ON attempts.id = attempt JOIN assignments ON assignments.id = assignment
         )
         UPDATE marks SET outcome = 'learnt' WHERE (attempt, place) IN (
            SELECT attempt, place FROM dated WHERE outcome = 'missed' AND is_found_since
         )",
        [],
    )
}
