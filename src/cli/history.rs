//! `recess history`: lists saved games as a table, JSON or CSV.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::Failure;
use super::args::Format;
use super::output::{answer, print, table, warn_all, write_file};
use crate::engine::WordAttempt;
use crate::store::disk::{csv_file, text_file};
use crate::store::{History, Store, Summary};
use crate::text::spreadsheet_text;

pub(super) fn run(
    store: &Store,
    format: Format,
    csv: bool,
    output: Option<&Path>,
) -> Result<(), Failure> {
    store.sweep();
    let history = store.games.history();
    warn_all(&history.problems);
    let json = || {
        history
            .games
            .iter()
            .map(|game| summary_json(game, &history))
            .collect::<serde_json::Value>()
    };
    let Some(path) = output else {
        return if csv {
            print(spreadsheet(&history)?)
        } else {
            answer(format, json(), || lines(&history))
        };
    };
    let text = match (csv, format.json) {
        (true, _) => csv_file(&spreadsheet(&history)?),
        (_, true) => format!("{}\n", json()),
        _ => text_file(&lines(&history)),
    };
    write_file(path, &text)
}

pub(super) fn summary_json(summary: &Summary, history: &History) -> serde_json::Value {
    let players = history.seats(summary).map(|(name, player)| {
        json!({"name": name, "score": player.score, "won": player.won, "computer": !player.is_person})
    });
    json!({
        "game": summary.game,
        "path": summary.path.to_string_lossy(),
        "moves": summary.moves,
        "finished": summary.finished,
        "mode": summary.mode,
        "seed": summary.header.seed,
        "date": summary.header.date,
        "assisted": summary.header.assisted,
        "result": summary.headline,
        "players": players.collect::<Vec<_>>(),
    })
}

fn started(summary: &Summary) -> String {
    summary.header.date.strftime("%Y-%m-%d %H:%M").to_string()
}

fn lines(history: &History) -> Vec<String> {
    let row = |game: &Summary| {
        let state = format!(
            "{}{}",
            if game.finished { "" } else { "In progress: " },
            game.headline
        );
        [
            started(game),
            game.title.clone(),
            state,
            game.path.display().to_string(),
        ]
    };
    match (history.games.len(), history.problems.len()) {
        (0, 0) => vec!["No games yet.".into()],
        (0, _) => vec!["No game could be read.".into()],
        _ => table(
            ["Started", "Game", "Result", "File"],
            history.games.iter().map(|game| row(game)),
        ),
    }
}

fn spreadsheet(history: &History) -> io::Result<String> {
    const HEADER: [&str; 14] = [
        "date", "game", "mode", "seed", "finished", "ranked", "player", "computer", "score", "won",
        "word", "pass", "found", "misses",
    ];
    fn word(attempt: Option<&WordAttempt>) -> impl Serialize {
        (
            attempt.map(|one| spreadsheet_text(&one.word)),
            attempt.map(|one| one.pass),
            attempt.map(|one| one.found),
            attempt.map(|one| one.misses),
        )
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADER)?;
    for summary in history.games.iter().rev() {
        let seed = spreadsheet_text(&summary.header.seed.to_string());
        let game = (
            started(summary),
            summary.game,
            &summary.mode,
            seed,
            summary.finished,
            summary.ranked_in().is_some(),
        );
        for (name, player) in history.seats(summary) {
            let who = (
                spreadsheet_text(name),
                !player.is_person,
                player.score.to_string(),
                player.won,
            );
            if player.attempts.is_empty() {
                writer.serialize((&game, &who, word(None)))?;
            }
            for attempt in &player.attempts {
                writer.serialize((&game, &who, word(Some(attempt))))?;
            }
        }
    }
    String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?)
        .map_err(io::Error::other)
}
