//! Setting up a game, or going on with one, in plain text.

use super::{Console, PlainExit, play};
use crate::catalogue::{GameId, Options, each_game};
use crate::content::Reading;
use crate::engine::{Prompt, TextKind};
use crate::session::Start;
use crate::store::{Store, Summary};

pub(super) fn set_up(
    console: &mut Console,
    store: &Store,
    mut options: Options,
) -> Result<(), PlainExit> {
    let game = options.game();
    let history = store.games.history();
    let player = store.players.named_or_present(&options.seating().names[0]);
    history.unlock(&mut options, player.id);
    options.offer_rival(history.next_rival(player.id));
    console.say_all(["", game.name(), &game.guide().pitch])?;
    loop {
        let rows = options.rows();
        console.list_rows(&rows)?;
        if store.games.in_progress().contains(&game) {
            console.say("You have a game in progress. Type continue to go on with it.")?;
        }
        let entry = console.ask("Press Enter to start, or type a number to change that")?;
        if entry.eq_ignore_ascii_case("continue") {
            return resume_one(console, store, Some(game));
        }
        if !entry.is_empty() {
            match Prompt::choice(&entry, rows.len()) {
                Ok(place) => {
                    options.change(place, console.ask_for(&rows[place])?);
                    if rows[place].text_kind() == Some(TextKind::Path) {
                        check_file(console, &mut options)?;
                    }
                }
                Err(why) => console.say(why)?,
            }
            continue;
        }
        if let Err(error) = options.load() {
            console.say(error)?;
            continue;
        }
        if options.own_file().is_some() {
            console.say_all(&options.notices)?;
        }
        match Start::New(Box::new(options.clone())).open(store) {
            Ok(saved) => return each_game!(saved, saved => play::play(console, store, saved)),
            Err(why) => console.say(why)?,
        }
    }
}

/// Reads out the first rows of a file that has just been picked, until its columns are right.
fn check_file(console: &mut Console, options: &mut Options) -> Result<(), PlainExit> {
    let mut columns = None;
    loop {
        let Reading { preview, loaded } = options.reread(columns);
        for row in preview.rows.iter().take(3) {
            let cells = preview
                .headings
                .iter()
                .zip(row)
                .filter(|(_, cell)| !cell.is_empty());
            console.say(
                cells
                    .map(|(heading, cell)| format!("{heading}: {cell}"))
                    .collect::<Vec<_>>()
                    .join(". "),
            )?;
        }
        match loaded {
            Ok(loaded) => {
                console.say_all(loaded.notices)?;
                *options = loaded.value;
            }
            Err(error) => console.say(error)?,
        }
        if preview.columns.len() < 2 {
            return Ok(());
        }
        console.say(format!(
            "The file has {}.",
            crate::text::list(&preview.columns)
        ))?;
        let entry = console
            .ask("Press Enter if that is right, or choose columns, such as word=2,clue=1")?;
        if entry.is_empty() {
            return Ok(());
        }
        columns = entry.parse().map_or_else(
            |why| console.say(why).map(|()| None),
            |chosen| Ok(Some(chosen)),
        )?;
    }
}

pub(super) fn resume_one(
    console: &mut Console,
    store: &Store,
    only: Option<GameId>,
) -> Result<(), PlainExit> {
    let mut saved = store.games.unfinished();
    saved
        .games
        .retain(|summary| only.is_none_or(|only| only == summary.game));
    console.warn_all(&saved.problems);
    let line = |summary: &Summary| {
        let started = summary.header.date.strftime("%Y-%m-%d %H:%M");
        let owners = saved
            .other_owners(summary)
            .map(|names| format!(" by {names}"))
            .unwrap_or_default();
        format!(
            "{}, started {started}{owners}: {}",
            summary.title, summary.headline
        )
    };
    let lines: Vec<String> = saved.games.iter().map(|summary| line(summary)).collect();
    let place = match lines.len() {
        0 => return console.say("No game is in progress."),
        1 => {
            let owners = saved.other_owners(&saved.games[0]);
            console.say_all(owners.map(|names| format!("This game was started by {names}.")))?;
            0
        }
        _ => console.choose(&lines, "Continue which")?,
    };
    let saved = Start::Record(saved.games[place].path.clone()).open(store)?;
    each_game!(saved, saved => play::play(console, store, saved))
}
