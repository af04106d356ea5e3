//! Games, and the scores that are worked out from them.

use std::io;

use jiff::civil::{Date, DateTime};
use rusqlite::{Connection, params};

use super::{Database, Parsed, column, execute, rows, unstorable, value};
use crate::catalogue::GameId;
use crate::engine::{PersonId, Seat};
use crate::store::storage::record_name;
use crate::store::{Leaderboard, NewRecord, Summary};

/// The most games that one guest may keep.
const MOST_GAMES: usize = 2000;

/// Writes a game over a row, or into a new one. Returns the row. Who sits where is not part of it.
pub(super) fn write_game(
    database: &Connection,
    row: Option<i64>,
    round: Option<&str>,
    record: &NewRecord,
) -> rusqlite::Result<i64> {
    let record = record.clone().without_owners();
    let summary = &record.summary;
    let (json, text) = (
        serde_json::to_string(summary).map_err(unstorable)?,
        record.text().map_err(unstorable)?,
    );
    execute(
        database,
        "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET is_finished = ?4, summary = ?5, record = ?6",
        params![
            row,
            record_name(&summary.header),
            round,
            summary.finished,
            json,
            text
        ],
    )?;
    Ok(row.unwrap_or_else(|| database.last_insert_rowid()))
}

/// Puts a seat's score on the leaderboards, if the game is ranked. The host's are shown to nobody.
pub(super) fn write_score(
    database: &Connection,
    row: i64,
    summary: &Summary,
    (seat, person): (Seat, PersonId),
) -> rusqlite::Result<()> {
    let (Some(contest), Some(own), false) = (
        summary.ranked_in(),
        summary.players.get(seat.0),
        person.is_host(),
    ) else {
        return Ok(());
    };
    let (game, header) = (summary.game, &summary.header);
    execute(
        database,
        "INSERT OR IGNORE INTO contests VALUES (?, ?, ?)",
        [game.id(), &contest.id, &contest.title],
    )?;
    execute(
        database,
        "REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            row,
            person,
            game.id(),
            contest.id,
            own.score,
            game.ranking().merit(own.score),
            header.date.to_string(),
            header.daily.map(|day| day.to_string())
        ],
    )
}

/// A game stays for as long as it is in anyone's history, or in a round's results.
pub(super) fn remove_from_history(
    database: &Connection,
    row: i64,
    person: PersonId,
) -> rusqlite::Result<()> {
    execute(
        database,
        "DELETE FROM scores WHERE game = ? AND person = ?",
        params![row, person],
    )?;
    execute(
        database,
        "UPDATE seats SET is_in_history = 0 WHERE game = ? AND person = ?",
        params![row, person],
    )?;
    execute(
        database,
        "DELETE FROM games WHERE id = ?1 AND round IS NULL
         AND NOT EXISTS (SELECT 1 FROM seats WHERE game = ?1 AND is_in_history)",
        [row],
    )
}

impl Database {
    /// Why a guest may begin no more games, if they have the most allowed.
    pub(super) fn games_limit_reached(&self, guest: PersonId) -> Option<String> {
        let kept: usize = self
            .read(|database| {
                value(
                    database,
                    "SELECT count(*) FROM seats WHERE person = ? AND is_in_history = 1",
                    [guest],
                )
            })
            .ok()??;
        (kept >= MOST_GAMES)
            .then(|| format!("A guest keeps at most {MOST_GAMES} games. Delete some in History."))
    }

    pub(super) fn leaderboards(&self, game: GameId) -> io::Result<Vec<Leaderboard>> {
        self.read(|database| {
            let contests: Vec<(String, String)> = rows(
                database,
                "SELECT id, title FROM contests WHERE kind = ? ORDER BY id",
                [game.id()],
            )?;
            let mut boards: Vec<Leaderboard> = Vec::new();
            for (contest, title) in contests {
                let best: Vec<(String, f64, Parsed<DateTime>)> = rows(
                    database,
                    "SELECT name, score, date FROM scores JOIN people ON people.id = person
                     WHERE kind = ? AND contest = ? AND daily IS NULL AND NOT is_banned
                     ORDER BY merit DESC, date LIMIT ?",
                    params![game.id(), contest, Leaderboard::PLACES],
                )?;
                if !best.is_empty() {
                    let places = best
                        .into_iter()
                        .map(|(name, score, Parsed(date))| (name, score, date.date()));
                    boards.push(Leaderboard {
                        title,
                        places: places.collect(),
                    });
                }
            }
            Ok(boards)
        })
    }

    pub(super) fn daily_scores(&self, game: GameId, day: Date) -> io::Result<Vec<f64>> {
        self.read(|database| {
            column(
                database,
                "SELECT score FROM scores WHERE kind = ? AND daily = ?
                 AND person NOT IN (SELECT id FROM people WHERE is_banned) ORDER BY score",
                [game.id(), &day.to_string()],
            )
        })
    }
}
