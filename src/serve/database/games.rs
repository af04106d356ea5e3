//! Guests' games, and the scores that are worked out from them.

use std::io;

use jiff::civil::{Date, DateTime};
use rusqlite::{Connection, params};

use super::{Database, execute, rows, value};
use crate::catalogue::GameId;
use crate::rooms::{Guest, GuestId};
use crate::store::storage::{SharedScores, record_name};
use crate::store::{Leaderboard, NewRecord, Summary};

/// The most games that one guest may keep.
const MOST_GAMES: usize = 2000;

pub(super) fn insert_game(
    database: &Connection,
    guest: &Guest,
    record: &NewRecord,
) -> rusqlite::Result<()> {
    let name = record_name(&record.summary.header);
    insert_game_as(
        database,
        guest,
        &name,
        record.summary.finished,
        Some(&record.summary),
        &record.text,
    )
}

/// Stores a game, with its score if it is ranked. A damaged one has no summary.
pub(super) fn insert_game_as(
    database: &Connection,
    guest: &Guest,
    name: &str,
    is_finished: bool,
    summary: Option<&Summary>,
    text: &str,
) -> rusqlite::Result<()> {
    // Without its summary a game is only slower to list.
    let json: Option<String> = summary.and_then(|summary| serde_json::to_string(summary).ok());
    execute(
        database,
        "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT (guest, name) DO UPDATE SET finished = ?3, summary = ?4, record = ?5",
        params![guest.id.0, name, is_finished, json, text],
    )?;
    // The host's games are shown to nobody, and a guest is ranked only under their own name.
    if let Some(summary) = summary
        && let Some(contest) = summary.ranked_in()
        && let Some(own) = summary.person(&guest.name)
        && !guest.id.is_host()
    {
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
                guest.id.0,
                name,
                game.id(),
                contest.id,
                own.score,
                game.ranking().merit(own.score),
                header.date.to_string(),
                header.daily.map(|day| day.to_string())
            ],
        )?;
    }
    Ok(())
}

pub(super) fn delete_game(
    database: &Connection,
    guest: &GuestId,
    name: &str,
) -> rusqlite::Result<()> {
    execute(
        database,
        "DELETE FROM scores WHERE guest = ? AND name = ?",
        [&guest.0, name],
    )?;
    execute(
        database,
        "DELETE FROM games WHERE guest = ? AND name = ?",
        [&guest.0, name],
    )
}

impl Database {
    /// Why a guest may begin no more games, if they have the most allowed.
    pub(super) fn games_limit_reached(&self, guest: &GuestId) -> Option<String> {
        let kept: usize = self
            .read(|database| {
                value(
                    database,
                    "SELECT count(*) FROM games WHERE guest = ?",
                    [&guest.0],
                )
            })
            .ok()??;
        (kept >= MOST_GAMES)
            .then(|| format!("A guest keeps at most {MOST_GAMES} games. Delete some in History."))
    }
}

impl SharedScores for Database {
    fn leaderboards(&self, game: GameId) -> io::Result<Vec<Leaderboard>> {
        self.read(|database| {
            let contests: Vec<(String, String)> = rows(
                database,
                "SELECT id, title FROM contests WHERE game = ? ORDER BY id",
                [game.id()],
            )?;
            let mut boards: Vec<Leaderboard> = Vec::new();
            for (contest, title) in contests {
                let best: Vec<(String, f64, String)> = rows(
                    database,
                    "SELECT guests.name, score, date FROM scores JOIN guests ON guests.id = guest
                     WHERE game = ? AND contest = ? AND daily IS NULL
                     ORDER BY merit DESC, date LIMIT ?",
                    params![game.id(), contest, Leaderboard::PLACES],
                )?;
                let places: Vec<(String, f64, Date)> = best
                    .into_iter()
                    .map(|(name, score, date)| {
                        (
                            name,
                            score,
                            date.parse::<DateTime>().unwrap_or_default().date(),
                        )
                    })
                    .collect();
                if !places.is_empty() {
                    boards.push(Leaderboard { title, places });
                }
            }
            Ok(boards)
        })
    }

    fn daily_scores(&self, game: GameId, day: Date) -> io::Result<Vec<f64>> {
        let scores: Vec<(f64,)> = self.read(|database| {
            rows(
                database,
                "SELECT score FROM scores WHERE game = ? AND daily = ? ORDER BY score",
                [game.id(), &day.to_string()],
            )
        })?;
        Ok(scores.into_iter().map(|(score,)| score).collect())
    }
}
